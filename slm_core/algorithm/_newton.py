"""Newton's method with a backtracking line search."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from slm_core._inputs import Floats
from slm_core.algorithm._derivatives import numerical_gradient
from slm_core.algorithm._descent import Descent, Function, Gradient, check_problem
from slm_core.algorithm._tuned.newton_step import Hessian, solve


def newton(
    f: Function,
    start: ArrayLike,
    *,
    gradient: Gradient | None = None,
    hessian: Callable[[Floats], Hessian] | None = None,
    tol: float = 1e-12,
    max_iter: int = 200,
) -> Descent:
    r"""Minimize a smooth function by steps $\theta \leftarrow \theta - t H^{-1} g$.

    The length $t$ starts at 1 and is halved until the function falls enough. Where $H$ is not
    positive definite its diagonal is raised until it is, so that the step points downhill.

    Parameters
    ----------
    f
        The function. It takes a flat array, and returns one number.
    start
        The first $\theta$.
    gradient, hessian
        Functions that give $g$ and $H$ at $\theta$. By default differences estimate them.
    tol
        Stop when the decrement $g^\top H^{-1} g$, twice the fall that the quadratic model
        predicts, is this fraction of $\lvert f \rvert$ at its largest along the path. That test
        does not depend on the units of $\theta$.
    max_iter
        The most steps to take.

    Examples
    --------
    >>> newton(lambda x: np.cosh(x[0] - 2), [0]).theta.round(6).tolist()
    [2.0]
    """
    f, gradient, theta = check_problem(f, gradient, start, tol, max_iter)
    hessian = hessian or partial(numerical_gradient, gradient, h=1e-4)
    path, first = [theta], f(theta)
    for _ in range(int(max_iter)):
        value, g = f(theta), gradient(theta)
        step = -solve(hessian(theta), g)  # solves H @ step = -g
        decrement = -g @ step
        if decrement <= tol * max(abs(first), abs(value)):
            return Descent(np.array([*path, theta + step]), converged=True)
        t = 1.0
        while f(theta + t * step) > value - 1e-4 * t * decrement:
            t /= 2
        theta = theta + t * step
        if f(theta) == value:
            break  # stuck at a kink, or in rounding
        path.append(theta)
    return Descent(np.array(path), converged=False)
