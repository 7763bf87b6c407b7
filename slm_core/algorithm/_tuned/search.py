"""Put a linear model's risk to a solver in coordinates where the units of the data do no harm."""

from collections.abc import Callable
from typing import Any

import numpy as np

from slm_core._inputs import Floats, as_floats
from slm_core._warnings import ConvergenceWarning, warn
from slm_core.algorithm._descent import Function, Gradient
from slm_core.algorithm._inputs import ROUNDING


def search(
    solver: Callable[..., Any], risk: Function, gradient: Gradient, T: Floats, y: Floats
) -> Floats:
    """Minimize `risk` over theta = (w, b), letting the solver move z, where theta = T z."""
    middle = np.median(y)
    # Weights of exactly 0 would start the solver on the kink of a penalty.
    start = np.full(len(T), 0.01 * min(np.abs(y - middle).mean(), 1.0) / len(T))
    with np.errstate(all="ignore"):
        starts = [np.append(start[:-1], b) for b in (0.0, middle)]
        start = min(starts, key=lambda z: np.nan_to_num(risk(T @ z), nan=np.inf))
    found = solver(lambda z: risk(T @ z), start, gradient=lambda z: gradient(T @ z) @ T)
    if not getattr(found, "converged", True):
        warn(
            "The solver stopped before it converged. Give it more steps, as in "
            "partial(quasi_newton, max_iter=100_000), or raise lam; a fixed learning_rate may be "
            "too large. If the loss or the penalty has a kink, use quasi_newton.",
            ConvergenceWarning,
        )
    z = getattr(found, "theta", found)
    if np.shape(z) != start.shape:
        raise ValueError(
            f"The solver must return {len(start)} numbers, like start: the point where f is least "
            f"(of scipy's result, its x). It returned {z!r:.60}."
        )
    return _with_exact_zeros(risk, T @ as_floats(z, "The solver's result"))


def whitening(A: Floats, origin: Floats, shares: Floats, lam: float) -> Floats:
    """Return the T under which ridge's risk on the centred features A is a round bowl.

    Directions in which the features vary by no more than their rounding are left out.
    """
    rows = np.sqrt(shares)[:, None] * A
    rows[:, np.ptp(A, axis=0) <= 2 * ROUNDING * np.abs(origin)] = 0
    rows = np.vstack([rows, np.sqrt(lam) * np.eye(A.shape[1])])
    scale = np.linalg.norm(rows, axis=0)
    scale[scale == 0] = np.inf
    _, sizes, axes = np.linalg.svd(np.linalg.qr(rows / scale, mode="r"))
    rounding = np.abs(axes) @ (np.abs(origin) / scale) + sizes[0] * len(sizes)
    kept = sizes > ROUNDING * rounding
    T = np.eye(len(scale) + 1)
    T[:-1, :-1] = (axes[kept].T / sizes[kept]) @ axes[kept] / scale[:, None]
    return T


def _with_exact_zeros(risk: Function, theta: Floats) -> Floats:
    """Set to 0 each weight that does as well there: a solver only comes close to a kink."""
    value = risk(theta)
    for j in np.argsort(np.abs(theta[:-1])):
        trial = theta.copy()
        trial[j] = 0
        with np.errstate(all="ignore"):
            if risk(trial) <= value + 1e-13 * abs(value):
                theta = trial
    return theta
