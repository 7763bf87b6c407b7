"""The fits that have a closed form: counts, their shares, and each class's mean and variance."""

import numpy as np

from slm_core._inputs import Floats, Ints


def pair_counts(
    rows: Ints, columns: Ints, shape: tuple[int, int], weights: Floats | None = None
) -> Floats:
    """Return a table of how often each (row, column) occurs, or of its total weight."""
    cells = np.bincount(rows * shape[1] + columns, weights, shape[0] * shape[1])
    return cells.reshape(shape).astype(np.float64, copy=False)


def shares(counts: Floats, otherwise: Floats | None = None) -> Floats:
    """Scale each row to sum to 1; one without counts is uniform, or taken from `otherwise`."""
    totals = counts.sum(axis=-1, keepdims=True)
    empty = np.full(counts.shape, 1 / counts.shape[-1] if otherwise is None else otherwise)
    return np.divide(counts, totals, out=empty, where=totals > 0)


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
