"""Tell the directions in which features vary from those in which only their rounding does."""

import numpy as np
from numpy.typing import NDArray

from slm_core._inputs import Floats
from slm_core.algorithm._inputs import ROUNDING


def column_sizes(A: Floats) -> Floats:
    """Return the largest magnitude in each column, or 1 for a column of zeros."""
    sizes = np.abs(A).max(axis=0)
    return np.where(sizes > 0, sizes, 1.0)


@np.errstate(over="ignore")
def column_rounding(X: Floats) -> Floats:
    """Bound the rounding of a typical entry in each column: 1e9 times more if it was float32."""
    sizes, single = column_sizes(X), X.astype(np.float32)
    fills_single = (single == X).all(axis=0) & (single.view(np.int32) & 7).any(axis=0)
    counts = (np.rint(X) == X).all(axis=0) & (sizes <= 2**24)  # these are exact
    rounding = np.where(fills_single & ~counts, 2**29 * ROUNDING, ROUNDING)
    return rounding * sizes * np.sqrt(np.mean((X / sizes) ** 2, axis=0))


def above_rounding(
    s: Floats, V: Floats, rounding: Floats, shape: tuple[int, ...]
) -> tuple[NDArray[np.bool_], Floats]:
    """Say which singular values are signal, and return what the columns' rounding adds to each."""
    blur = np.linalg.norm(V * rounding, axis=1) * np.sqrt(shape[0]) / 4
    return s > np.maximum(ROUNDING / 4 * max(*shape, 10) * s[0], blur), blur


def idle_directions(X: Floats, lam: float) -> tuple[Floats, Floats]:
    """Return orthonormal rows v for which v / sizes moves no score or penalty, and those sizes."""
    (N, p), noise = X.shape, column_rounding(X)
    A = np.where(np.ptp(X, axis=0) > 2 * noise, X - X[0], 0.0)
    A = np.vstack([A - A.mean(axis=0), np.sqrt(N * lam) * np.eye(p)])
    sizes = column_sizes(np.ptp(A[:N], axis=0)[None] + np.sqrt(lam))
    _, s, V = np.linalg.svd(np.linalg.qr(A / sizes, mode="r"))
    return V[~above_rounding(s, V, np.where(noise < sizes, noise / sizes, 0), X.shape)[0]], sizes
