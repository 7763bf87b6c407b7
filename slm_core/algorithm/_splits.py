"""The best threshold test for every node on one level of a tree, found all at once.

The rows of the level are held in `order`, with one line a feature. In each line the rows of a node
stand together, sorted by that feature, and the nodes follow one another in the same sequence.
"""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from slm_core._validation import Floats, Ints

Impurity: TypeAlias = Callable[[Floats], Floats]

TIE = 1e-10  # Mean losses this close are equal but for rounding; the first of them wins.
BLOCK = 2**15  # Features are searched in blocks of about this many values, which fit in the cache.


def best_splits(
    columns: Floats, y: Ints, share: Floats, order: Ints, sizes: Ints, impurity: Impurity
) -> tuple[Ints, Floats]:
    """Return each node's best feature and threshold; -1 and NaN if its rows are all one point.

    `columns` is X transposed, `share` is a row's part of its node's weight, and `sizes` holds the
    number of rows in each node.
    """
    n_features, n_rows = order.shape
    last, step = np.cumsum(sizes) - 1, max(1, BLOCK // n_rows)
    cost = np.empty((n_features, len(sizes)))
    position = np.empty(cost.shape, dtype=np.intp)
    for start in range(0, n_features, step):
        block = slice(start, start + step)
        rows = order[block]
        x = columns[block].take(rows + columns.shape[1] * np.arange(len(rows))[:, None])
        labels = y.take(rows)
        cuts = _candidates(x, labels, last)
        cost[block], position[block] = _best_cuts(cuts, labels, share.take(rows), last, impurity)

    least = cost.min(axis=0)
    feature = np.argmax(cost <= least + TIE, axis=0)
    below = position[feature, np.arange(len(sizes))]
    above = np.minimum(below + 1, last)
    threshold = midpoint(*columns[feature, order[feature, [below, above]]])
    return np.where(least < np.inf, feature, -1), np.where(least < np.inf, threshold, np.nan)


def midpoint(low: Floats, high: Floats) -> Floats:
    """Return a threshold half way, or `low` where no float lies between the two."""
    middle = low / 2 + high / 2
    return np.where((low <= middle) & (middle < high), middle, low)


def _candidates(x: Floats, y: Ints, last: Ints) -> NDArray[np.bool_]:
    """Mark the rows after which a cut is worth trying, and the last row of each node.

    No cut parts equal values. And as impurities are concave, the best cut never parts two rows of
    one class, unless one of them shares its value with a third row.
    """
    gap = np.ones((len(x), x.shape[1] + 1), dtype=bool)
    gap[:, 1:-1] = x[:, :-1] != x[:, 1:]
    cuts = gap[:, 1:].copy()
    cuts[:, :-1] &= ~(gap[:, :-2] & gap[:, 2:] & (y[:, :-1] == y[:, 1:]))
    cuts[:, last] = True
    return cuts


def _best_cuts(
    cuts: NDArray[np.bool_], y: Ints, share: Floats, last: Ints, impurity: Impurity
) -> tuple[Floats, Ints]:
    """Return the least cost for each feature and node, and the last row to the left of that cut."""
    at, start, stop = _list_cuts(cuts, last)
    left, right = _weights_on_each_side(y, share, at, start, stop)
    cost = impurity(left) + impurity(right)
    cost[stop - 1] = np.inf  # a cut after a node's last row parts nothing
    least, best = _first_least(cost, start, stop)
    row = at[best] % cuts.shape[1]
    return least.reshape(len(cuts), -1), row.reshape(len(cuts), -1)


def _list_cuts(cuts: NDArray[np.bool_], last: Ints) -> tuple[Ints, Ints, Ints]:
    """Return `at`, `start` and `stop`: each pair of a feature and a node owns at[start:stop]."""
    n_features, n_rows = cuts.shape
    at = np.flatnonzero(cuts)
    stop = 1 + np.searchsorted(at, (n_rows * np.arange(n_features)[:, None] + last).ravel())
    return at, np.append(0, stop[:-1]), stop


def _weights_on_each_side(
    y: Ints, share: Floats, at: Ints, start: Ints, stop: Ints
) -> tuple[Floats, Floats]:
    """Return the weight of each class to the left and to the right of each cut, within its node."""
    # running[k, c] is the weight of class k before cut number c, counting the cuts from 1.
    width, n_cuts = len(at) + 1, stop - start
    next_cut = np.repeat(np.arange(1, width), np.diff(at, prepend=-1))
    between = np.bincount(y.ravel() * width + next_cut, share.ravel(), (y.max() + 1) * width)
    running = between.reshape(-1, width).cumsum(axis=1)
    left = running[:, 1:] - running[:, start].repeat(n_cuts, axis=1)
    right = running[:, stop].repeat(n_cuts, axis=1) - running[:, 1:]
    return left, right


def _first_least(cost: Floats, start: Ints, stop: Ints) -> tuple[Floats, Ints]:
    """Return the least of each cost[start:stop], and the first index that ties with it."""
    least = np.minimum.reduceat(cost, start)
    ties = np.flatnonzero(cost <= (least + TIE).repeat(stop - start))
    return least, ties[np.searchsorted(ties, start)]
