"""Ridge regression, of which least squares is a special case."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from slm_core._inputs import Floats, check_real
from slm_core.algorithm._inputs import as_samples
from slm_core.algorithm._problem import check_size
from slm_core.algorithm._rank import column_sizes


@dataclass(frozen=True, eq=False)
class LinearFit:
    r"""The function $f(x) = w^\top x + b$ that a solver found.

    Attributes
    ----------
    intercept : float
        The intercept $b$.
    coef : ndarray of shape (p,)
        The weights $w$.
    """

    intercept: float
    coef: Floats


def ridge(X: ArrayLike, y: ArrayLike, *, lam: float) -> LinearFit:
    r"""Minimize the mean squared error plus a penalty on the squared length of the weights.

    $$
    \min_{w, b} \frac{1}{N} \sum_{i=1}^N (y_i - w^\top x_i - b)^2 + \lambda \lVert w \rVert_2^2
    $$

    With centred features $\mathbf{A}$ and targets $r$, the solution is
    $w = (\mathbf{A}^\top \mathbf{A} + N \lambda \mathbf{I})^{-1} \mathbf{A}^\top r$. Forming
    $\mathbf{A}^\top \mathbf{A}$ would lose digits, so it is found as the least-squares solution
    for $\mathbf{A}$ stacked on $\sqrt{N \lambda}\,\mathbf{I}$. `LinearRegression` solves the same
    problem faster, and for more than 2,000 features.

    Parameters
    ----------
    X
        The features, of shape (N, p), without a column of ones.
    y
        The targets, of shape (N,).
    lam
        The weight $\lambda \ge 0$ of the penalty. scikit-learn's `alpha` is $N \lambda$.

    Examples
    --------
    >>> ridge([[-1], [1]], [0, 4], lam=1).coef.round(6).tolist()
    [1.0]
    """
    (X, y), lam = as_samples(X, y), check_real(lam, "lam", low=0)
    N, p = X.shape
    check_size(X[0], "Use LinearRegression", limit=2000)
    A, r = np.where(np.ptp(X, axis=0), X - X.mean(axis=0), 0), y - y.mean()
    # The penalty is the squared error on p more rows, whose targets are 0.
    rows = np.vstack([A, np.sqrt(N * lam) * np.eye(p)])
    sizes = column_sizes(rows)  # lstsq would take a column in small units for rounding
    w = np.linalg.lstsq(rows / sizes, np.append(r, np.zeros(p)), rcond=None)[0] / sizes
    return LinearFit(intercept=float(y.mean() - X.mean(axis=0) @ w), coef=w)
