"""Newton's method with a backtracking line search."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from slm_core._inputs import Floats
from slm_core.algorithm._derivatives import numerical_hessian
from slm_core.algorithm._descent import Descent
from slm_core.algorithm._problem import (
    Function,
    Gradient,
    at_minimum,
    check_problem,
    check_size,
    fades,
    negligible,
    way_down,
)
from slm_core.algorithm._tuned.newton_step import Hessian, solve


def newton(
    f: Function,
    start: ArrayLike,
    *,
    gradient: Gradient | None = None,
    hessian: Callable[[Floats], Hessian] | None = None,
    tol: float = 1e-15,
    max_iter: int = 200,
) -> Descent:
    r"""Minimize a smooth function by steps $\theta \leftarrow \theta - t H^{-1} g$.

    The length $t$ starts at 1 and is halved until the function falls enough. Where $H$ is not
    positive definite its diagonal is raised until it is, so that the step points downhill.

    Parameters
    ----------
    f, start, tol, max_iter
        As for `gradient_descent`.
    gradient, hessian
        Functions that give $g$ and $H$ at $\theta$. By default differences estimate them, for up
        to 100 unknowns.

    Examples
    --------
    >>> newton(lambda x: np.cosh(x[0] - 2), [0]).theta.round(6).tolist()
    [2.0]
    """
    f, gradient, theta, max_iter = check_problem(f, gradient, start, tol, max_iter)
    if hessian is None:
        check_size(theta, "Pass the Hessian, use quasi_newton", limit=100)
        hessian = partial(numerical_hessian, f, gradient)
    path = [theta]
    for _ in range(max_iter):
        value, g = f(theta), gradient(theta)
        step = -solve(hessian(theta), g)  # solves H @ step = -g
        if -g @ step <= negligible(value, tol):  # the parabola promises no more; ask f itself
            if (further := way_down(f, theta, g, tol, [step])) is None:
                return Descent(np.array([*path, theta + step]), converged=not fades(f, theta, g))
            step = further
        t = 1.0
        while f(theta + t * step) > value + 1e-4 * t * np.minimum(g @ step, 0):
            t /= 2
        if f(theta + t * step) == value:  # stuck: in rounding, or at a kink
            return Descent(np.array(path), converged=at_minimum(f, theta, g, tol))
        theta = theta + t * step
        path.append(theta)
    return Descent(np.array(path), converged=False)
