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

    `intercept` is $b$, and `coef` holds the $p$ weights $w$.
    """

    intercept: float
    coef: Floats


def ridge(X: ArrayLike, y: ArrayLike, *, lam: float) -> LinearFit:
    r"""Minimize the mean squared error plus a penalty on the squared length of the weights.

    $$
    \min_{w, b} \frac{1}{N} \sum_{i=1}^N (y_i - w^\top x_i - b)^2 + \lambda \lVert w \rVert_2^2
    $$

    It is solved as least squares, with a row added for each weight, since the normal equations
    would lose digits. `LinearRegression` is faster, and takes more than 2,000 features.

    Parameters
    ----------
    X, y
        The features, of shape (N, p) and without a column of ones, and the N targets.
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
