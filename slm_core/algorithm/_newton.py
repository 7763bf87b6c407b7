"""Newton's method with a backtracking line search."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from scipy.linalg import LinAlgError, cho_factor, cho_solve
from scipy.sparse.linalg import LinearOperator, cg

from slm_core._validation import Floats

Hessian: TypeAlias = Floats | Callable[[Floats], Floats]
"""A positive semidefinite matrix, or a function that multiplies a vector by one."""
Objective: TypeAlias = Callable[[Floats], tuple[float, Floats, Callable[[], Hessian]]]
"""Gives the value, the gradient, and a function that computes the Hessian when it is needed."""

MAX_DENSE = 1000
"""With more unknowns than this, multiplying by the Hessian is cheaper than forming it."""
TOLERANCE = 1e-12


@dataclass(frozen=True, eq=False)
class NewtonResult:
    """Where the method ended, its last step, the number of steps, and whether it was done."""

    theta: Floats
    step: Floats
    n_iter: int
    converged: bool


def newton(objective: Objective, theta: Floats, *, max_iter: int) -> NewtonResult:
    r"""Minimize a non-negative function by steps $\theta \leftarrow \theta - t H^{-1} g$.

    The length $t$ starts at 1 and is halved until the function falls enough. The method stops
    when the decrement $g^\top H^{-1} g$, twice the fall that the quadratic model predicts, is
    negligible beside the starting value. That test does not depend on the units of $\theta$.

    Examples
    --------
    >>> def cosh(x):
    ...     return np.cosh(x - 2).sum(), np.sinh(x - 2), lambda: np.diag(np.cosh(x - 2))
    >>> newton(cosh, np.zeros(1), max_iter=20).theta.round(9).tolist()
    [2.0]
    """
    value, gradient, hessian = objective(theta)
    negligible = TOLERANCE * value
    for n_iter in range(1, max_iter + 1):
        step = -solve(hessian(), gradient)
        decrement = -gradient @ step
        if decrement <= negligible:
            return NewtonResult(theta + step, step, n_iter, converged=True)
        for t in 0.5 ** np.arange(60):
            trial = objective(theta + t * step)
            if trial[0] <= value - 1e-4 * t * decrement:
                break
        else:
            break  # rounding hides any further fall
        theta, (value, gradient, hessian) = theta + t * step, trial
    return NewtonResult(theta, step, n_iter, converged=False)


def solve(hessian: Hessian, gradient: Floats) -> Floats:
    """Solve H d = g, also where redundant parameters make H singular."""
    if callable(hessian):
        shape, size = (len(gradient),) * 2, float(np.linalg.norm(gradient))
        operator = LinearOperator(shape, lambda v: hessian(v) + 1e-10 * size * v, dtype=float)
        return cg(operator, gradient, rtol=np.clip(size**0.5, 1e-3, 0.1), maxiter=1000)[0]
    scale = np.sqrt(np.where(np.diag(hessian) > 0, np.diag(hessian), 1.0))
    balanced = hessian / scale / scale[:, None]
    for damping in 10.0 ** np.arange(-13, 2, 2):
        try:
            factor = cho_factor(balanced + damping * np.eye(len(scale)))
        except LinAlgError:
            continue
        return cho_solve(factor, gradient / scale) / scale
    return gradient / scale**2
