"""Gradient descent, and what every method that walks downhill has in common."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from slm_core._inputs import Floats, as_floats, check_int, check_real
from slm_core.algorithm._derivatives import numerical_gradient

Function: TypeAlias = Callable[[Floats], float]
Gradient: TypeAlias = Callable[[Floats], Floats]


@dataclass(frozen=True, eq=False)
class Descent:
    """The walk of a solver towards a minimum.

    Attributes
    ----------
    path : ndarray of shape (n_iter + 1, p)
        The start, and the point after each step.
    converged : bool
        Whether the solver met its test for stopping, and did not give up.
    """

    path: Floats
    converged: bool

    @property
    def theta(self) -> Floats:
        """The last point."""
        return self.path[-1]

    @property
    def n_iter(self) -> int:
        """The number of steps."""
        return len(self.path) - 1


def gradient_descent(
    f: Function,
    start: ArrayLike,
    *,
    gradient: Gradient | None = None,
    learning_rate: float | None = None,
    tol: float = 1e-6,
    max_iter: int = 10_000,
) -> Descent:
    r"""Minimize a smooth function by steps $\theta \leftarrow \theta - \eta \, \nabla f(\theta)$.

    Parameters
    ----------
    f
        The function. It takes a flat array, and returns one number.
    start
        The first $\theta$.
    gradient
        A function that gives $\nabla f(\theta)$. By default differences of `f` estimate it.
    learning_rate
        A fixed $\eta$. If it is too large, the path diverges. By default each step tries twice
        the last $\eta$, and halves it until $f$ falls by $\eta \lVert \nabla f \rVert^2 / 2$.
    tol
        Stop when the gradient is this fraction of its first length.
    max_iter
        The most steps to take.

    Examples
    --------
    >>> found = gradient_descent(lambda x: (x[0] - 4) ** 2, [0], learning_rate=0.25)
    >>> found.path[:4, 0].round(6).tolist(), found.converged
    ([0.0, 2.0, 3.0, 3.5], True)
    """
    f, gradient, theta = check_problem(f, gradient, start, tol, max_iter)
    if learning_rate is not None:
        check_real(learning_rate, "learning_rate", low=0, strict=True)
    path, g, eta = [theta], gradient(theta), learning_rate or 1.0
    first = np.linalg.norm(g)
    while tol * first < np.linalg.norm(g) < 1e100 and len(path) <= max_iter:
        if learning_rate is None:  # search for a step that goes far enough down
            value, eta = f(theta), 2 * eta
            while f(theta - eta * g) > value - eta * (g @ g) / 2:
                eta /= 2
            if f(theta - eta * g) == value:
                break  # stuck at a kink, or in rounding
        theta = theta - eta * g
        g = gradient(theta)
        path.append(theta)
    return Descent(np.array(path), converged=bool(np.linalg.norm(g) <= tol * first))


def check_problem(
    f: Function, gradient: Gradient | None, start: ArrayLike, tol: float, max_iter: int
) -> tuple[Function, Gradient, Floats]:
    """Validate a solver's arguments. Where `f` is NaN it counts as infinite, so steps avoid it."""
    check_real(tol, "tol", low=0)
    check_int(max_iter, "max_iter", low=1)
    theta = as_floats(start, "start", ndim=1)
    if not (callable(f) and (gradient is None or callable(gradient))):
        raise TypeError("f and gradient must be functions; pass them, not their values.")
    if np.size(first := f(theta)) != 1 or not np.isfinite(first):
        raise ValueError(f"f must return one finite number, but f(start) is {first!r}.")

    def value(point: Floats) -> float:
        with np.errstate(all="ignore"):
            number = np.asarray(f(point), dtype=float).item()
        return np.inf if np.isnan(number) else number

    def slopes(point: Floats) -> Floats:
        g = np.array((gradient or partial(numerical_gradient, value))(point), dtype=float)
        if g.shape != point.shape or not np.isfinite(g).all():
            raise ValueError(
                f"The gradient must hold one finite number for each of the {len(point)} unknowns, "
                f"but at {point} it is {g}. Check it, and that the function has a minimum."
            )
        return g

    return value, slopes, theta
