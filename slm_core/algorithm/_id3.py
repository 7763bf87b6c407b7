"""ID3 and C4.5: grow a tree with one branch for each value of a feature."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from slm_core._inputs import Floats, Ints
from slm_core.algorithm._cart import TIE
from slm_core.algorithm._counts import pair_counts


class Level(NamedTuple):
    """The nodes at one depth. Each array has one row a node."""

    parent: Ints  # its number in the level above
    value: Ints  # of the parent's feature
    counts: Floats  # of each class
    gains: Floats  # of each feature, or -inf if it was not considered
    feature: Ints  # that the node tests, or -1 at a leaf


def grow_multiway(
    X: Ints, y: Ints, gain: Callable[..., Floats], min_gain: float, max_depth: int
) -> Iterator[Level]:
    """Yield the levels of the tree, treating all the nodes of a level at once."""
    n_values, n_classes = int(X.max()) + 1, y.max() + 1
    node = np.zeros(len(y), dtype=np.intp)  # where each sample is: at first, the root
    parent = value = np.array([0])
    for depth in range(max_depth + 1):
        counts = pair_counts(node, y, (len(parent), n_classes))
        mixed = np.count_nonzero(counts, axis=1) > 1  # a node of one class is a leaf
        go_on = mixed[node] & (depth < max_depth)
        X, y, node = X[go_on], y[go_on], node[go_on]

        gains = gain(y, X, node, len(parent))  # -inf for a feature with one value here
        most = gains.max(axis=1)
        best = np.argmax(gains >= most[:, None] - TIE, axis=1)
        best[most < min_gain] = -1  # a leaf too
        yield Level(parent, value, counts, gains, best)

        go_on = best[node] >= 0
        if not go_on.any():
            return
        X, y, node = X[go_on], y[go_on], node[go_on]
        x = X[np.arange(len(X)), best[node]]  # each value of it makes a child
        children, node = np.unique(node * n_values + x, return_inverse=True)
        parent, value = np.divmod(children, n_values)
