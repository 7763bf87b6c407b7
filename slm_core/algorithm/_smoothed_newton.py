"""Newton's method for a sum of convex terms with kinks, which are rounded off less and less.

The function is sum_i term_i(z_i @ theta), with the z_i in the rows of Z. Each test here compares
two changes of one term, or of its argument, so that units play no part.
"""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from slm_core._inputs import Floats

Chords: TypeAlias = tuple[Floats, Floats, Floats]  # each term's slope, curvature and width


def smoothed_newton(
    Z: Floats,
    terms: Callable[[Floats], Floats],
    chords: Callable[[Floats, float], Chords],
    theta: Floats,
    idle: Floats,
) -> tuple[Floats, bool]:
    """Return the minimizer, and whether it is one. No step has a part along the rows of `idle`.

    `chords(theta, sag)` describes the terms with each kink rounded off to that depth. Where those
    slopes balance, the sum is within one `sag` for each term of its minimum.
    """
    if not (values := terms(Z @ theta)).any():
        return theta, True
    first = sag = np.abs(values).mean()
    scale, drift = chords(theta, sag)[2], 0  # drift counts the levels in a row that moved far
    for _ in range(60):
        if (found := _balance(Z, chords, sag, theta, idle)) is None:
            break  # lost in rounding
        moved = np.any(np.abs(Z @ (found - theta)) > scale / 20 + np.abs(Z @ found) / 1000)
        drift = drift + 1 if moved else 0
        theta, before, values = found, values, terms(Z @ found)
        if not (sizes := np.sort(np.abs(values[values != 0]))).size:
            return theta, True
        # Neither outliers count, nor the terms that sit at a kink: one for each unknown.
        free = sizes[len(theta) :]
        typical = max(np.median(free) if free.size else 0, 1e-9 * sizes.mean())
        gain = abs(np.mean(values - before))
        if sag <= 1e-9 * typical and min(gain, sag) <= 1e-13 * typical:
            break
        sag = min(sag / (10 if gain > sag / 10_000 else 300), sizes.mean())  # faster without kinks
    return theta, bool(drift < 3 and sag < max(np.abs(values).mean() / 1000, 1e-9 * first))


def _balance(
    Z: Floats, chords: Callable[[Floats, float], Chords], sag: float, theta: Floats, idle: Floats
) -> Floats | None:
    """Take Newton steps until one stays well within every chord; None if that never happens."""
    slope, curvature, width = chords(theta, sag)
    for _ in range(100):
        T = whitening(Z, curvature, idle)
        step = -T @ (slope @ Z @ T)
        move = Z @ step
        if (widths := np.max(np.abs(move) / width)) <= 1 / 3:
            return theta + step
        # Seek the bottom by the slope alone: a far sample's loss would swamp the others' values.
        steepness, short, t, long = -slope @ move, 0.0, 1.0, np.inf
        while short < 0.9 * long and long * widths > 0.01:
            there = chords(theta + t * step, sag)
            along = there[0] @ move
            if along <= steepness / 2:
                short, (slope, curvature, width) = t, there
                if along >= -steepness / 2:
                    break
            else:
                long = t
            if short > 1e20:
                raise ValueError("The risk falls without end, so it has no minimum.")
            t = 2 * t if long == np.inf else (short + long) / 2
        if short * widths <= 0.01:
            break  # the slopes are rounding noise
        theta = theta + short * step
    return None


def whitening(Z: Floats, curvature: Floats, idle: Floats) -> Floats:
    """Return a T for which T T' inverts the Hessian, Z' diag(curvature) Z, apart from `idle`."""
    rows = np.sqrt(np.abs(curvature))[:, None] * Z
    gram = rows.T @ rows
    scale = np.sqrt(np.where(gram.diagonal() > 0, gram.diagonal(), 1.0))
    pins = idle / scale
    pins /= np.linalg.norm(pins, axis=1, keepdims=True)
    try:
        R = np.linalg.cholesky(gram / scale / scale[:, None] + pins.T @ pins).T
    except np.linalg.LinAlgError:
        R = np.zeros_like(gram)
    if R.diagonal().min() < 1e-6:  # slower, but keeps the digits that the product loses
        rows = np.vstack([rows / scale, pins, 1e-16 * np.eye(len(R))])
        R = np.asarray(np.linalg.qr(rows, mode="r"))
    if len(R) < 100:  # spares a page the download of scipy
        return np.linalg.inv(R) / scale[:, None]
    from scipy.linalg.lapack import dtrtri

    return dtrtri(R)[0] / scale[:, None]
