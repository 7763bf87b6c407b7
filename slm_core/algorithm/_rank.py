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
    rounding = np.full(X.shape[1], ROUNDING)
    for j in np.flatnonzero(X[0].astype(np.float32) == X[0]):
        x, single = X[:, j], X[:, j].astype(np.float32)
        counts = np.array_equal(np.rint(x), x) and np.abs(x).max() <= 2**24  # these are exact
        if not counts and np.array_equal(single, x) and (single.view(np.int32) & 7).any():
            rounding[j] *= 2**29  # it fits float32, and needs the last bits of that
    lengths = np.sqrt(np.einsum("ij,ij->j", X, X) / len(X))
    return rounding * (lengths if np.isfinite(lengths).all() else column_sizes(X))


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
