"""Impurities: the total loss of a group of samples that all get the group's class frequencies.

Each function takes class counts, or sums of weights, with one row a class and one column a group.
It returns the size of each group times its impurity, which is 0 for an empty group.
"""

import numpy as np

from slm_core._inputs import Floats

TINY = np.finfo(float).tiny


def total_entropy(counts: Floats) -> Floats:
    r"""Return the total log loss in bits, $N H = N \log_2 N - \sum_k N_k \log_2 N_k$.

    Examples
    --------
    >>> total_entropy(np.array([[2.0, 4.0], [2.0, 0.0]])).tolist()
    [4.0, 0.0]
    """
    return _x_log_x(counts.sum(axis=0)) - _x_log_x(counts).sum(axis=0)


def total_gini(counts: Floats) -> Floats:
    r"""Return the total Brier loss, $N \operatorname{Gini} = N - \sum_k N_k^2 / N$.

    Examples
    --------
    >>> total_gini(np.array([[2.0, 3.0, 0.0], [2.0, 0.0, 0.0]])).tolist()
    [2.0, 0.0, 0.0]
    """
    n = counts.sum(axis=0)
    return n - (counts * counts).sum(axis=0) / np.maximum(n, TINY)


def _x_log_x(x: Floats) -> Floats:
    return x * np.log2(np.maximum(x, TINY))


IMPURITIES = {"gini": total_gini, "entropy": total_entropy}
