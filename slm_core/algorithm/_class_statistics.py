"""The closed-form fits of naive Bayes: counts, means and variances within each class."""

import numpy as np

from slm_core._inputs import Floats, Ints


def smoothed_frequencies(counts: Floats, smoothing: float) -> Floats:
    r"""Turn counts along the last axis into $(n_v + a) / (n + S a)$, with `smoothing` $a$.

    With no counts and no smoothing the result is uniform, which is its limit as $a \to 0$.

    Examples
    --------
    >>> smoothed_frequencies(np.array([5.0, 2.0, 0.0]), 1.0).tolist()
    [0.6, 0.3, 0.1]
    """
    padded = counts + smoothing
    total = padded.sum(axis=-1, keepdims=True)
    uniform = np.full(padded.shape, 1 / padded.shape[-1])
    return np.divide(padded, total, out=uniform, where=total > 0)


def count_table(y: Ints, values: Ints, weights: Floats | None, shape: tuple[int, int]) -> Floats:
    """Return the total weight of the samples with each class (row) and value (column)."""
    cells = np.bincount(y * shape[1] + values, weights, minlength=shape[0] * shape[1])
    return cells.reshape(shape).astype(np.float64)


def class_moments(X: Floats, y: Ints, weights: Floats, n_classes: int) -> tuple[Floats, Floats]:
    """Return each class's means and variances, of shape (K, p); an empty class gets zeros.

    The variance is the maximum likelihood one: it divides by the total weight.
    """
    means, variances = np.zeros((2, n_classes, X.shape[1]))
    for k in np.unique(y):
        rows, shares = X[y == k], weights[y == k] / weights[y == k].sum()
        first = rows[0].copy()
        rows -= first  # exact for a constant feature, and accurate at a large offset
        shift = shares @ rows
        rows -= shift
        means[k], variances[k] = first + shift, shares @ np.square(rows, out=rows)
    return means, variances
