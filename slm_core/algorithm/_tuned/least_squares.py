"""Least squares and ridge that keep their digits, whatever the units and offsets of the columns.

Each solver takes an `origin`, and gives as the intercept the value of the fit there.
"""

import math

import numpy as np
from numpy.typing import ArrayLike

from slm_core._inputs import Floats
from slm_core._warnings import warn
from slm_core.algorithm._inputs import as_samples
from slm_core.algorithm._rank import above_rounding, column_rounding, column_sizes
from slm_core.algorithm._ridge import LinearFit


def least_squares(X: ArrayLike, y: ArrayLike, origin: Floats | float = 0.0) -> LinearFit:
    """Minimize the mean squared error; if many fits do, warn and return the one of least |w|."""
    X, y = as_samples(X, y)
    A, r, x_mean, y_mean = centre(X, y, origin)
    w, rank = solve_least_norm(A, r, column_rounding(X))
    if rank < len(w):
        warn_not_unique(
            f"The {len(r)} sample(s) determine only {rank + 1} of the {len(w) + 1} coefficients "
            "(there are too few, or some columns of X are constant or depend on others)",
            "drop columns",
        )
    return LinearFit(float(y_mean - x_mean @ w), w)


def stable_ridge(
    X: ArrayLike, y: ArrayLike, *, lam: float, origin: Floats | float = 0.0
) -> LinearFit:
    """Solve the problem of `ridge`."""
    if lam == 0:
        return least_squares(X, y, origin)
    A, r, x_mean, y_mean = centre(X, y, origin)
    N, p = A.shape
    if p > N:  # w lies in the span of the rows, so at most N directions matter
        basis = row_basis(A)
        w = basis @ _solve_stacked(A @ basis, r, N * lam)
    elif (R := gram_factor(A, N * lam, max_condition=1e8)) is not None:
        w = np.linalg.solve(R, np.linalg.solve(R.T, r @ A))
        # One step of refinement wins back the digits that A'A loses.
        w += np.linalg.solve(R, np.linalg.solve(R.T, (r - A @ w) @ A - N * lam * w))
    else:
        w = _solve_stacked(A, r, N * lam)
    return LinearFit(float(y_mean - x_mean @ w), w)


def _solve_stacked(A: Floats, r: Floats, alpha: float) -> Floats:
    """Minimize |r - A w|² + alpha |w|²: the penalty is the error on p more rows of target 0."""
    (N, p), root, size = A.shape, math.sqrt(alpha), float(np.abs(A).max())
    if 1e-100 < 1e-4 * size * math.sqrt(N * p) < root < 1e100:
        # The condition is below 1e8, so the normal equations will do, refined once.
        inverse = np.linalg.inv(A.T @ A + alpha * np.eye(p))
        w = inverse @ (r @ A)
        return w + inverse @ ((r - A @ w) @ A - alpha * w)
    both = root * np.eye(N + p, p + 1, -N)
    both[:N, :p], both[:N, p] = A, r
    if root > 1e-6 * size:  # the rank is then beyond doubt, and plain QR will do
        R = np.asarray(np.linalg.qr(both, mode="r"))
        return np.asarray(np.linalg.solve(R[:p, :p], R[:p, p]), dtype=np.float64)
    return solve_least_norm(both[:, :p], both[:, p])[0]


def centre(
    X: ArrayLike, y: ArrayLike, origin: Floats | float = 0.0
) -> tuple[Floats, Floats, Floats, float]:
    """Validate a training set; return X and y less their means, and the means, X's from origin."""
    features, target = as_samples(X, y)
    # Taking off the first sample first turns a constant column into exact zeros.
    A, r = features - features[0], target - target[0]
    x_shift, y_shift = A.sum(axis=0) / len(r), r.sum() / len(r)
    A -= x_shift
    return A, r - y_shift, features[0] - origin + x_shift, target[0] + y_shift


def gram_factor(A: Floats, alpha: float, *, max_condition: float) -> Floats | None:
    """Return the triangular R with R'R = A'A + alpha I, if A is tall and that is safe.

    The product is many times faster than a QR factorization, but squares the condition.
    """
    N, p = A.shape
    if max(1000, 2 * p) > N:
        return None
    with np.errstate(all="ignore"):
        gram = A.T @ A + np.diag(np.full(p, alpha))
        lengths = np.sqrt(np.diag(gram))
    if not (lengths.min() > 1e-100 and lengths.max() < 1e100):
        return None
    eigenvalues = np.linalg.eigvalsh(gram / lengths / lengths[:, None])
    if eigenvalues[-1] > max_condition * eigenvalues[0]:
        return None
    return np.asarray(np.linalg.cholesky(gram).T, dtype=np.float64)


def solve_least_norm(A: Floats, r: Floats, noise: Floats | float = 0.0) -> tuple[Floats, int]:
    """Return the shortest w that minimizes |r - A w|, and the rank of A, whatever its units.

    `noise` is the `column_rounding` of the data, which is no signal.
    """
    sizes = column_sizes(A)
    rounding = noise / sizes
    varies = A.any(axis=0) & (rounding < 1)
    w, sizes, rounding = np.zeros(len(sizes)), sizes[varies], rounding[varies]
    if not varies.any():
        return w, 0
    both = np.column_stack([A[:, varies] / sizes, r])
    R = np.asarray(np.linalg.qr(both, mode="r"))  # the same inner products, from few rows
    U, s, V = np.linalg.svd(R[:, :-1], full_matrices=False)
    kept, blur = above_rounding(s, V, rounding, A.shape)
    rank, V = int(kept.sum()), V[kept]
    z = (R[:, -1] @ U[:, kept] / s[kept]) @ V / sizes
    # Only the weights of columns that depend on others are free to move.
    doubt = max(1e-6, blur[~kept].max(initial=0) / s[kept].min(initial=np.inf))
    free = (V**2).sum(axis=0) < 1 - doubt**2
    if (n_bound := rank - int(np.sum(~free))) > 0:
        # They fit equally well while C w is unchanged; the shortest lie in the span of C's rows.
        C = np.linalg.svd(R[:, :-1][:, free], full_matrices=False)[2][:n_bound] * sizes[free]
        basis = row_basis(C)
        z[free] = basis @ np.linalg.solve(C @ basis, C @ z[free])
    w[varies] = z
    return w, rank


def row_basis(A: Floats) -> Floats:
    """Return orthonormal columns whose span holds the rows of A."""
    from scipy.linalg import qr

    # Largest first, with pivoting: only then does QR keep the digits of the small features.
    order = np.argsort(-np.abs(A).max(axis=0))
    return qr(A.T[order], mode="economic", pivoting=True)[0][np.argsort(order)]


def warn_not_unique(reason: str, remedy: str) -> None:
    """Say why least squares has many solutions, and which one is returned."""
    warn(
        f"{reason}, so many fits are equally good. Returning the minimum-norm solution: the one "
        "with the least sum of squared coefficients, intercept aside. "
        f"To make the fit unique, {remedy} or set lam > 0.",
    )
