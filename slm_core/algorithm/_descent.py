"""Gradient descent, and the result of every method that walks downhill."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from slm_core._inputs import Floats, check_real
from slm_core.algorithm._problem import (
    Function,
    Gradient,
    at_minimum,
    check_problem,
    negligible,
    rounding,
    way_down,
)


@dataclass(frozen=True, eq=False)
class Descent:
    r"""The walk of a solver towards a minimum.

    Attributes
    ----------
    path : ndarray of shape (n_iter + 1, p)
        The start, and the point after each step. A solver gives up at 40 million numbers.
    converged : bool
        Whether steps from the last point were tried, and none lowered $f$ by more than `tol` times
        $\lvert f \rvert$, or than rounding does. A saddle can pass beyond 20 unknowns, or in
        `newton` with a given gradient. It is false for $e^x$, which has no minimum, but true for
        $1 + e^x$, which rounding makes level.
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


@np.errstate(over="ignore")
def gradient_descent(
    f: Function,
    start: ArrayLike,
    *,
    gradient: Gradient | None = None,
    learning_rate: float | None = None,
    tol: float = 1e-15,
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
        A function that gives $\nabla f(\theta)$. By default differences of `f` estimate it, for
        up to 1,000 unknowns.
    learning_rate
        A fixed $\eta$. If it is too large, the path diverges. By default each step tries twice
        the last $\eta$, and halves it until $f$ falls by $\eta \lVert \nabla f \rVert^2 / 2$.
    tol
        Stop when no step gains this fraction of $\lvert f \rvert$.
    max_iter
        The most steps to take.

    Examples
    --------
    >>> found = gradient_descent(lambda x: (x[0] - 4) ** 2, [0], learning_rate=0.25)
    >>> found.path[:4, 0].round(6).tolist(), found.converged
    ([0.0, 2.0, 3.0, 3.5], True)
    """
    f, gradient, theta, max_iter = check_problem(f, gradient, start, tol, max_iter)
    path, value, g = [theta], f(theta), gradient(theta)
    if learning_rate is None:  # the first step must show, whatever the units
        eta = max(1.0, 1e6 * rounding(theta, value, g) / (g @ g or 1))
    else:
        eta = check_real(learning_rate, "learning_rate", low=0, strict=True)
    for _ in range(max_iter):
        if learning_rate is None:  # search for a step that goes far enough down
            eta *= 2
            while f(theta - eta * g) > value - (eta * g) @ g / 2:
                eta /= 2
        new_value = f(theta - eta * g)
        if new_value == np.inf:
            return Descent(np.array(path), converged=False)
        stalled = value - new_value <= negligible(value, tol)
        if stalled and (new_value == value or way_down(f, theta, g, tol) is None):
            break
        theta = theta - eta * g
        value, g = new_value, gradient(theta)
        path.append(theta)
    return Descent(np.array(path), converged=at_minimum(f, theta, g, tol))
