"""The design matrix of a log-linear model, dense or sparse, in units that suit Newton's method."""

from typing import Any

import numpy as np

from slm_core._inputs import Floats, is_sparse

_ROWS = 1024  # samples handled at once, so that their copies stay in the cache


def scaled_design(X: Any, lam: float) -> tuple[Any, Floats, Floats]:
    """Return Z = (X - origin, 1) / scale, whose entries lie in [-1, 1], with origin and scale."""
    if is_sparse(X):
        return _sparse_design(X, lam)
    origin = np.median(X[:: 1 + len(X) // 1000], axis=0)
    Z, sizes = np.empty((len(X), X.shape[1] + 1), order="F"), np.zeros(X.shape[1] + 1)
    for start in range(0, len(X), _ROWS):
        block = Z[start : start + _ROWS]
        block[:, :-1], block[:, -1] = X[start : start + _ROWS] - origin, 1
        sizes = np.maximum(sizes, np.abs(block).max(axis=0))
    scale = units(sizes, lam)
    Z *= 1 / scale
    return Z, origin, scale


def _sparse_design(X: Any, lam: float) -> tuple[Any, Floats, Floats]:
    from scipy import sparse

    # Only a column that is mostly filled is moved, so that Z stays sparse.
    n, p = X.shape
    origin, filled = np.zeros(p), np.flatnonzero(np.bincount(X.indices, minlength=p) > n / 2)
    origin[filled] = np.median(X[:, filled].toarray(), axis=0)
    ones = sparse.csr_array(np.ones((n, 1)))
    Z = sparse.hstack([X - ones @ sparse.csr_array(origin[None]), ones], format="csr")
    scale = units(abs(Z).max(axis=0).toarray().ravel(), lam)
    Z.data /= scale[Z.indices]
    return Z, origin, scale


def units(sizes: Floats, lam: float) -> Floats:
    """Return a unit for each column in which neither it nor its penalty's weight exceeds 1."""
    scale = np.maximum(sizes, np.sqrt(lam))
    return np.where(scale > 0, scale, 1.0)


def decorrelate(Z: Floats, lams: Floats) -> tuple[Floats, Floats]:
    """Return a basis in which the columns of Z are orthogonal, and the penalty's weights in it.

    A feature with a large offset nearly repeats a constant one, and the Hessian would square that
    ill-conditioning. Directions that change neither scores nor penalty get a basis vector of zeros.
    """
    root = np.diag(np.sqrt(lams))
    _, sizes, axes = np.linalg.svd(np.linalg.qr(np.vstack([Z / np.sqrt(len(Z)), root]), mode="r"))
    kept = sizes > 1e-13 * sizes[0]
    whitening = axes[kept].T / sizes[kept]
    _, roots, rotation = np.linalg.svd(root @ whitening)  # makes the penalty diagonal again
    padding = (0, len(lams) - len(roots))
    return np.pad(whitening @ rotation.T, ((0, 0), padding)), np.pad(roots**2, padding)
