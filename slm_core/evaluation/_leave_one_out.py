"""Leave-one-out for ridge, for many penalties at the cost of one factorization."""

import warnings
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy import linalg

from slm_core._inputs import Floats, Ints, as_floats, as_matrix, as_target
from slm_core.algorithm._rank import column_rounding, column_sizes
from slm_core.algorithm._tuned.least_squares import centre, stable_ridge

MIN_SLACK = 1e-7  # a smaller 1 - H_ii, found by subtraction, has lost half of its digits
BLOCK = 2**22  # the number of residuals held at once


@dataclass(frozen=True, repr=False, eq=False)
class RidgeLOO:
    """The leave-one-out risk of ridge along a list of penalties.

    Attributes
    ----------
    lams : ndarray of shape (n_lams,)
        The penalties, in the order given.
    risks : ndarray of shape (n_lams,)
        The mean squared leave-one-out error of each.
    best_lam : float
        The penalty of least risk; among equals, the largest.
    """

    lams: Floats
    risks: Floats
    best_lam: float

    def __repr__(self) -> str:
        return (
            f"RidgeLOO(best_lam={self.best_lam:.4g} with risk {self.risks.min():.4g}; "
            f"tried {len(self.lams)} from {self.lams.min():.4g} to {self.lams.max():.4g})"
        )


def ridge_loo(X: ArrayLike, y: ArrayLike, *, lams: ArrayLike) -> RidgeLOO:
    r"""Return the risks that N refits of `LinearRegression(lam=lam)` would give, one row left out.

    $$
    \mathrm{LOO}(\lambda) = \frac1N \sum_{i=1}^N
    \Bigl(\frac{y_i - \hat y_i}{1 - H_{ii}}\Bigr)^2, \qquad \hat y = \mathbf{H} y
    $$

    Here $\mathbf{H}$ is the hat matrix of the fit to all rows that minimizes the *sum* of squared
    errors plus $(N - 1) \lambda \lVert w \rVert_2^2$, because each refit averages over $N - 1$
    rows. So scikit-learn's `RidgeCV` gives the same risks at `alpha = (N - 1) * lam`.

    Parameters
    ----------
    X : array_like of shape (N, p)
        The features, without a column of ones. There may be more columns than rows. They are not
        standardized, so a penalty depends on their units.
    y : array_like of shape (N,)
        The targets.
    lams : array_like of shape (n_lams,)
        The penalties $\lambda \ge 0$ to try. Where 0 leaves a refit undetermined, it is the
        solution of least $\lVert w \rVert_2$.

    Examples
    --------
    >>> result = ridge_loo([[0], [1], [2], [3]], [0, 2, 1, 3], lams=[0, 1, 100])
    >>> result.risks.round(3).tolist(), result.best_lam
    ([1.327, 1.824, 2.215], 0.0)
    """
    lams = as_floats(lams, "lams", ndim=1).copy()
    if lams.min() < 0:
        raise ValueError(f"lams must not be negative, got {lams.min()}; try np.logspace(-6, 2).")
    A, r, _, _ = centre(X, as_target(y))
    N, p = A.shape
    if N < 2:
        raise ValueError("Leave-one-out needs at least 2 samples, got 1.")

    # I - H = P + U diag(shrunk) U', where P projects on what no weights could ever fit.
    U, d, P_diagonal, P_r = _decompose(A, r, column_rounding(as_matrix(X)))
    U_squared, U_r, interpolated = U**2, (U.T @ r)[:, None], P_diagonal == 0
    risks = np.empty(len(lams))
    step = max(1, BLOCK // N)
    for start in range(0, len(lams), step):
        block = lams[start : start + step]
        root = np.sqrt(N - 1) * np.sqrt(block)
        length = np.hypot(d[:, None], root)
        shrunk = (root / length) ** 2  # alpha / (d² + alpha), with alpha = (N - 1) lam
        residual, slack = U @ (shrunk * U_r), U_squared @ shrunk
        residual += P_r[:, None]
        slack += P_diagonal[:, None]
        if p < N - 1:
            for i, j in np.argwhere(slack < MIN_SLACK):
                residual[i, j], slack[i, j] = _refit_error(X, r, i, block[j]), 1
        elif interpolated.any():
            # Both sides of the ratio vanish with alpha, so cancel it; then 0 is no special case.
            shrunk = (length.min(axis=0) / length) ** 2
            residual[interpolated] = U[interpolated] @ (shrunk * U_r)
            slack[interpolated] = U_squared[interpolated] @ shrunk
        residual /= slack
        risks[start : start + step] = np.einsum("ij,ij->j", residual, residual) / N
    return RidgeLOO(lams, risks, float(lams[risks == risks.min()].max()))


def _decompose(A: Floats, r: Floats, rounding: Floats) -> tuple[Floats, Floats, Floats, Floats]:
    """Return U and d of the SVD of A, and diag(P) and P r for the projector P off U and 1."""
    N, p = A.shape
    sizes = column_sizes(A)
    # With the columns scaled, the rank does not depend on units. The longest is pivoted first.
    scaled = np.column_stack([np.full(N, 2.0), A / sizes])
    noise = np.finfo(float).eps * max(N, p, 10)
    Q, R, order = _factor(scaled, noise, np.r_[0, rounding / sizes])
    rank = np.count_nonzero(np.diag(R))
    span, rest = Q[:, :rank], Q[:, rank:]
    if p < N - 1:
        P_diagonal, P_r = 1 - np.einsum("ij,ij->i", span, span), r - span @ (span.T @ r)
    else:  # Q is square, so nothing need be subtracted
        rest = np.where(np.linalg.norm(rest, axis=1, keepdims=True) > 10 * noise, rest, 0)
        P_diagonal, P_r = np.sum(rest**2, axis=1), rest @ (rest.T @ r)
    if rank == 1:
        return span[:, 1:], np.zeros(0), P_diagonal, P_r
    # Jacobi's SVD keeps small singular values accurate when the columns differ widely in scale.
    core = R[1:rank, 1:] * sizes[order[1:] - 1]
    d, _, V, scale, _, info = linalg.lapack.dgejsv(core.T, joba=2, jobu=0, jobv=0, jobr=0, jobp=0)
    if info:
        raise np.linalg.LinAlgError("The SVD of X did not converge; rescale its columns.")
    return span[:, 1:] @ V, d * (scale[0] / scale[1]), P_diagonal, P_r


def _factor(scaled: Floats, noise: float, rounding: Floats) -> tuple[Floats, Floats, Ints]:
    """Return a pivoted QR. A column that differs from others by their `rounding` adds no rank."""
    for _ in range(len(rounding)):  # each turn but the last makes one column exactly dependent
        Q, R, order = linalg.qr(scaled, mode="economic", pivoting=True, check_finite=False)
        R[np.abs(R) < noise * np.linalg.norm(R, axis=0)] = 0
        rank = int(np.count_nonzero(np.diag(R)))
        # Column k of the inverse makes the unit vector Q[:, k], and magnifies the rounding.
        inverse = linalg.solve_triangular(R[:rank, :rank], np.eye(rank), check_finite=False)
        blur = np.linalg.norm(rounding[order[:rank], None] * inverse, axis=0) * np.sqrt(len(Q)) / 4
        if not (blur > 1).any():
            break
        k = np.argmax(blur > 1)
        scaled[:, order[k]] = Q[:, :k] @ R[:k, k]
    return Q, R, order


def _refit_error(X: ArrayLike, r: Floats, i: int, lam: float) -> float:
    """Really leave out row i: it decides its own fitted value almost alone."""
    A = as_matrix(X)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)  # that the fit is not unique
        fit = stable_ridge(np.delete(A, i, axis=0), np.delete(r, i), lam=lam)
    return float(r[i] - fit.intercept - A[i] @ fit.coef)
