"""The lasso, by coordinate descent."""

import numpy as np
from numpy.typing import ArrayLike

from slm_core._inputs import check_int, check_real
from slm_core._warnings import ConvergenceWarning, warn
from slm_core.algorithm._inputs import as_samples
from slm_core.algorithm._ridge import LinearFit

UNSETTLED = (
    "Coordinate descent was still moving after max_iter sweeps, as happens on strongly correlated "
    "columns. Raise max_iter, or use LinearRegression(penalty='l1'), which is exact."
)


def lasso(
    X: ArrayLike,
    y: ArrayLike,
    *,
    lam: float,
    tol: float = 1e-10,
    max_iter: int = 10_000,
) -> LinearFit:
    r"""Minimize the mean squared error plus a penalty on the absolute values of the weights.

    $$
    \min_{w, b} \frac{1}{N} \sum_{i=1}^N (y_i - w^\top x_i - b)^2 + \lambda \lVert w \rVert_1
    $$

    Each weight in turn is set to its best value with the others fixed. That value is a soft
    threshold, so it is often exactly 0. On strongly correlated columns, such as high powers, the
    sweeps make slow progress; `LinearRegression` solves the same problem in finitely many steps.

    Parameters
    ----------
    X, y
        As for `ridge`.
    lam
        The weight $\lambda \ge 0$ of the penalty. scikit-learn's `alpha` is $\lambda / 2$.
    tol
        Stop when the steps of a sweep, each times its column's spread, sum to this fraction of the
        spread of `y`.
    max_iter
        The most sweeps to make before giving up with a warning.

    Examples
    --------
    >>> X = [[-1, -1], [-1, 1], [1, -1], [1, 1]]
    >>> lasso(X, [-2.1, -1.9, 1.9, 2.1], lam=1).coef.round(6).tolist()
    [1.5, 0.0]
    """
    (X, y), lam = as_samples(X, y), check_real(lam, "lam", low=0)
    tol = check_real(tol, "tol", low=0)
    N, p = X.shape
    A, w, residual = X - X.mean(axis=0), np.zeros(p), y - y.mean()
    for _ in range(check_int(max_iter, "max_iter", low=1)):
        before = w.copy()
        for j in np.flatnonzero(np.ptp(X, axis=0)):  # a constant column keeps 0
            a = A[:, j]
            residual = residual + w[j] * a  # what the other features leave
            pull = a @ residual
            w[j] = (pull - np.clip(pull, -N * lam / 2, N * lam / 2)) / (a @ a)
            residual = residual - w[j] * a
        if np.abs(w - before) @ A.std(axis=0) <= tol * np.std(y):
            break
    else:
        warn(UNSETTLED, ConvergenceWarning)
    return LinearFit(intercept=float(y.mean() - X.mean(axis=0) @ w), coef=w)
