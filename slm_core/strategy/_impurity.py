"""Impurities: the total loss of a group of samples that all get the group's class frequencies.

A `total_` function takes class counts, or sums of weights, with one row a class and one column a
group. It returns the size of each group times its impurity, which is 0 for an empty group. A
`running_` function takes rows of targets y and weights w, and returns that total for the first
1, 2, 3, ... samples of each row, in a time that does not grow with the number of classes.
"""

from collections.abc import Callable

import numpy as np

from slm_core._inputs import Floats, Ints

TINY = np.finfo(float).tiny


def total_entropy(counts: Floats) -> Floats:
    r"""Return the total log loss in bits, $N H = N \log_2 N - \sum_k N_k \log_2 N_k$."""
    return _x_log_x(counts.sum(axis=0)) - _x_log_x(counts).sum(axis=0)


def total_gini(counts: Floats) -> Floats:
    r"""Return the total Brier loss, $N \operatorname{Gini} = N - \sum_k N_k^2 / N$."""
    n = counts.sum(axis=0)
    return n - (counts * counts).sum(axis=0) / np.maximum(n, TINY)


def running_entropy(y: Ints, w: Floats) -> Floats:
    """Return `total_entropy` of the first 1, 2, 3, ... samples of each row."""
    return _x_log_x(w.cumsum(axis=1)) - _sum_over_classes(_x_log_x, y, w)


def running_gini(y: Ints, w: Floats) -> Floats:
    """Return `total_gini` of the first 1, 2, 3, ... samples of each row."""
    n = w.cumsum(axis=1)
    return n - _sum_over_classes(np.square, y, w) / np.maximum(n, TINY)


def running_squared_error(y: Floats, w: Floats) -> Floats:
    """Return the squared error about their mean of the first 1, 2, 3, ... samples of each row."""
    n = w.cumsum(axis=1)
    return (w * y**2).cumsum(axis=1) - (w * y).cumsum(axis=1) ** 2 / np.maximum(n, TINY)


def _sum_over_classes(f: Callable[[Floats], Floats], y: Ints, w: Floats) -> Floats:
    """Return the running sum over k of f(N_k). Each sample changes only its own class's term."""
    order = np.argsort(y.astype(np.uint16), kind="stable")  # by class; 16 bits sort in one pass
    rows, classes = np.arange(len(y))[:, None], np.sort(y[0])  # all rows hold the same samples
    w = w[rows, order]
    before = np.zeros(w.shape)
    w[:, :-1].cumsum(axis=1, out=before[:, 1:])
    before -= before[:, classes.searchsorted(classes)]  # N_k, before the sample joins
    change = np.empty(w.shape)
    change[rows, order] = f(before + w) - f(before)
    return change.cumsum(axis=1)


def _x_log_x(x: Floats) -> Floats:
    return x * np.log2(np.maximum(x, TINY))


IMPURITIES = {"gini": total_gini, "entropy": total_entropy}
RUNNING = {"gini": running_gini, "entropy": running_entropy}
