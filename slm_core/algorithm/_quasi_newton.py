"""Quasi-Newton methods, which learn the curvature from the gradients that they meet."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from slm_core._inputs import Floats, check_choice
from slm_core._warnings import ConvergenceWarning, warn
from slm_core.algorithm._descent import Descent
from slm_core.algorithm._problem import (
    Function,
    Gradient,
    check_problem,
    check_size,
    fades,
    negligible,
    way_down,
)


def quasi_newton(
    f: Function,
    start: ArrayLike,
    *,
    gradient: Gradient | None = None,
    update: str = "bfgs",
    tol: float = 1e-15,
    max_iter: int = 10_000,
) -> Descent:
    r"""Minimize a function by steps along $-G g$, where $G$ estimates the inverse Hessian.

    $G$ starts as the identity. After a step $\delta$ that changes the gradient by $y$, it is
    corrected so that $G y = \delta$. In practice BFGS also finds the minimum of a function with
    kinks, if it does not start on one: it takes a kink for a very sharp bend.

    Parameters
    ----------
    f, start, tol, max_iter
        As for `gradient_descent`. There may be 1,000 unknowns.
    gradient
        A function that gives $g = \nabla f(\theta)$. By default differences of `f` estimate it.
    update : {"bfgs", "dfp"}
        The correction. DFP is the older one, and is slow to recover from a poor $G$.

    Examples
    --------
    >>> def valley(x):
    ...     return (1 - x[0]) ** 2 + 100 * (x[1] - x[0] ** 2) ** 2
    >>> quasi_newton(valley, [-1, 1]).theta.round(5).tolist()
    [1.0, 1.0]
    """
    f, gradient, theta, max_iter = check_problem(f, gradient, start, tol, max_iter)
    check_size(theta, "Use gradient_descent")
    correct = UPDATES[check_choice(update, "update", UPDATES)]
    path, G, value, g = [theta], np.eye(len(theta)), f(theta), gradient(theta)
    for _ in range(max_iter):
        delta, new_value, new_g = line_search(f, gradient, theta, value, g, -G @ g)
        if value - new_value <= negligible(value, tol):  # a minimum, or a poor G
            further = way_down(f, theta, g, tol)
            if further is None or g @ further >= 0:  # a saddle, or a wrong gradient
                return Descent(np.array(path), converged=further is None and not fades(f, theta, g))
            delta, new_value, new_g = line_search(f, gradient, theta, value, g, further)
        theta, y, value, g = theta + delta, new_g - g, new_value, new_g
        if delta @ y > 0:  # keeps G positive definite
            G = correct(G, delta, y)
        path.append(theta)
    return Descent(np.array(path), converged=False)


def dfp(G: Floats, delta: Floats, y: Floats) -> Floats:
    r"""Return $G + \delta \delta^\top / \delta^\top y - G y y^\top G / y^\top G y$."""
    Gy = G @ y
    return G + np.outer(delta, delta) / (delta @ y) - np.outer(Gy, Gy) / (y @ Gy)


def bfgs(G: Floats, delta: Floats, y: Floats) -> Floats:
    r"""Return $(I - u y^\top) G (I - y u^\top) + u \delta^\top$; $u = \delta / \delta^\top y$."""
    u = delta / (delta @ y)
    left = G - np.outer(u, y @ G)  # (I - u y') G
    return left - np.outer(left @ y, u) + np.outer(u, delta)


UPDATES = {"bfgs": bfgs, "dfp": dfp}


@np.errstate(over="ignore")
def line_search(
    f: Function, gradient: Gradient, theta: Floats, value: float, g: Floats, d: Floats
) -> tuple[Floats, float, Floats]:
    """Find a step along `d` that lowers `f` and flattens its slope: Wolfe's conditions.

    Return the step, with the value and the gradient at its end. It is 0 if `f` does not fall.
    """
    found, slope = (0 * d, value, g), g @ d
    short, t, long = 0.0, 1.0, np.inf
    while slope < 0 and short < 0.999999999 * long and np.any(theta + t * d != theta):
        if not (new_value := f(theta + t * d)) <= value + 1e-4 * (t * d) @ g:
            long = t  # f has not fallen enough
        else:
            found = t * d, new_value, gradient(theta + t * d)
            if found[2] @ d >= 0.5 * slope:
                break
            if np.abs(t * d).max() > 1e100 or new_value == -np.inf:
                raise ValueError("The function falls without end, so it has no minimum.")
            short = t  # f is still falling steeply
        t = 2 * t if long == np.inf else (short + long) / 2
    return found


def lbfgs(
    objective: Callable[[Floats], tuple[float, Floats]],
    curvature: Floats,
    *,
    max_iter: int,
    tol: float,
) -> tuple[Floats, Floats]:
    """Minimize a positive function from zero; return the minimizer and each iteration's value.

    `objective` gives the value and the gradient. `curvature` is a rough guess at the diagonal of
    the Hessian, which changes the speed and not the answer. The search stops when an iteration
    lowers the value by less than the fraction `tol` of it.
    """
    from scipy.optimize import minimize

    scale, values = curvature**-0.5, []

    def rescaled(z: Floats) -> tuple[float, Floats]:
        value, gradient = objective(scale * z)
        return value, scale * gradient

    def record(intermediate_result: dict[str, float]) -> None:
        values.append(intermediate_result["fun"])
        if len(values) > 1 and values[-2] - values[-1] <= tol * values[-1]:
            raise StopIteration

    options = {"maxiter": max_iter, "maxcor": 5, "ftol": 0, "gtol": 1e-12}
    found = minimize(
        rescaled,
        np.zeros_like(scale),
        jac=True,
        method="L-BFGS-B",
        callback=record,
        options=options,
    )
    if found.status == 1:
        message = f"L-BFGS was still gaining after max_iter={max_iter}; raise it, or lam, or tol."
        warn(message, ConvergenceWarning)
    return scale * found.x, np.array(values)
