"""Principal component analysis."""

from contextlib import suppress
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from slm_core._inputs import Floats, as_matrix, check_int, check_real
from slm_core.algorithm._pca import centred_blocks, principal_axes
from slm_core.method._named_features import NamedFeatures

MAX_WORK = 10**11


class PCA(NamedFeatures):
    r"""Project samples on the perpendicular directions in which they vary most.

    $$
    z = V^\top (x - \bar x)
    $$

    The columns of $V$ are the first eigenvectors of the covariance matrix. The features are centred
    but not scaled: if their units differ, put a `Standardizer` first. $N p \min(N, p)$ may be
    $10^{11}$ at most.

    Parameters
    ----------
    n_components
        The number $k$ of directions; by default $\min(N, p)$. A fraction, such as 0.9, keeps the
        fewest that explain that share of the variance.

    Attributes
    ----------
    components_ : ndarray of shape (k, p)
        The directions, as rows of length 1. The largest entry of each is positive.
    explained_variance_ : ndarray of shape (k,)
        The variance along each, with N - 1 as the divisor.
    explained_variance_ratio_ : ndarray of shape (k,)
        Its share of the total variance.
    mean_ : ndarray of shape (p,)
        The mean of each column.
    n_components_ : int
        The number of directions kept.

    Examples
    --------
    >>> pca = PCA(1).fit([[0, 0], [3, 4], [6, 8]])
    >>> pca.components_.round(2).tolist(), pca.explained_variance_.round(2).tolist()
    ([[0.6, 0.8]], [25.0])
    >>> pca.transform([[9, 12]]).round(2).tolist()
    [[10.0]]
    """

    def __init__(self, n_components: int | float | None = None) -> None:
        self.n_components = n_components

    def fit(self, X: ArrayLike, y: Any = None) -> Self:
        """Learn from `X`, of shape (N, p). `y` is there for pipelines, and is not used."""
        rows = self.fit_input(X)
        N, p = rows.shape
        k, share = min(N, p), None
        if N * p * k > MAX_WORK:
            raise ValueError(
                f"X has {N:,} samples and {p:,} features, so a fit would take minutes: N p "
                f"min(N, p) may be {MAX_WORK:.0e} at most. Fit a random subset of the samples."
            )
        if not any(block.any() for block in centred_blocks(rows, rows[0])):
            raise ValueError(f"X does not vary over its {N} sample(s), so it has no components.")
        if isinstance(self.n_components, float | np.floating) and self.n_components <= 1:
            share = check_real(
                self.n_components, "A share n_components", low=0, high=1, strict=True
            )
        elif self.n_components is not None:
            k = check_int(self.n_components, "n_components", low=1)
        if k > min(N, p):
            raise ValueError(
                f"X has {N} sample(s) and {p} feature(s), so n_components can be {min(N, p)} at "
                f"most, got {k}."
            )
        total = np.nan
        with np.errstate(over="ignore", invalid="ignore"), suppress(np.linalg.LinAlgError):
            mean = _mean(rows)
            axes, variances, total = principal_axes(rows, mean, k)
        if not 1e-280 < total < 1e280:
            raise ValueError("The values of X are too large or too small to square. Change units.")
        if share is not None:
            k = min(k, 1 + int(np.sum(variances.cumsum() < (share - 1e-12) * total)))
        self.mean_, self.components_, self.n_components_ = mean, axes[:k], k
        self.explained_variance_ = variances[:k]
        self.explained_variance_ratio_ = variances[:k] / total
        return self

    def transform(self, X: ArrayLike) -> Floats:
        """Return the scores: each row's coordinates along the components."""
        blocks = centred_blocks(self.predict_input(X), self.mean_)
        return self._output(np.vstack([block @ self.components_.T for block in blocks]), X)

    def inverse_transform(self, X: ArrayLike) -> Floats:
        """Return the points, in the space of the features, that have the scores `X`."""
        self._check_fitted()
        scores = as_matrix(X)
        if scores.shape[1] != self.n_components_:
            raise ValueError(
                f"X has {scores.shape[1]} columns, but there are {self.n_components_} components. "
                "Give the scores that transform returns."
            )
        return self.mean_ + scores @ self.components_


def _mean(X: Floats) -> Floats:
    """Return the mean row. A column that hardly varies is averaged again, without its offset."""
    mean = np.ones(len(X)) @ X / len(X)
    for j in np.flatnonzero(np.abs(mean - X[0]) < 1e-6 * np.abs(X[0])):
        mean[j] = X[0, j] + np.mean(X[:, j] - X[0, j])
    return mean
