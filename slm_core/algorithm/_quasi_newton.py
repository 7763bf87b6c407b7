"""L-BFGS on rescaled unknowns, for smooth problems whose Hessian is out of reach."""

from collections.abc import Callable

import numpy as np
from scipy.optimize import minimize

from slm_core._validation import ConvergenceWarning, Floats
from slm_core._warnings import warn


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

    Examples
    --------
    >>> def bowl(w):
    ...     return 1 + np.sum((w - 3) ** 2), 2 * (w - 3)
    >>> lbfgs(bowl, np.ones(2), max_iter=50, tol=1e-12)[0].round(6).tolist()
    [3.0, 3.0]
    """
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
