"""`_growth.node_by_node` for all the nodes of a level at once."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from slm_core._inputs import Floats, Ints
from slm_core.algorithm._growth import Nodes, Samples, Search, average_values, grow
from slm_core.algorithm._tuned.splits import CutCost, Level, SortedFeatures, best_splits

Costs: TypeAlias = Callable[[Nodes, Samples, int], tuple[Floats, CutCost]]
"""From a level's summary and the number of rows of X, to `Level.shares` and `Level.cost`."""


def level_by_level(features: SortedFeatures, costs: Costs) -> Search:
    """Return the search for one tree, which keeps the sorted entries from level to level."""
    blocks, n = features.blocks, len(features.X)

    def search(kept: Nodes, samples: Samples, impure: NDArray[np.bool_]) -> tuple[Ints, Floats]:
        nonlocal blocks
        node, y = np.zeros(n, dtype=np.intp), np.zeros(n, dtype=samples.y.dtype)
        node[samples.rows], y[samples.rows] = samples.node, samples.y
        if len(impure) > 1:  # the left children come first, and are half of the nodes
            sides = np.repeat([1, 2], len(impure) // 2) * impure
            side = np.zeros(n, dtype=np.int8)
            side[samples.rows] = sides[samples.node]
            blocks = [block.regroup(side) for block in blocks]
        shares, cost = costs(kept, samples, n)
        level = Level(y, node, shares, np.bincount(samples.node), cost)
        return best_splits(features, blocks, level)

    return search


def class_costs(
    impurity: Callable[[Floats], Floats], kept: Nodes, samples: Samples, n: int
) -> tuple[Floats, CutCost]:
    """A cut costs the impurity of its two sides."""
    whole = np.ascontiguousarray(kept["counts"].T / kept["counts"].sum(axis=1))
    shares = np.zeros((len(whole), n))
    shares[samples.y, samples.rows] = samples.share

    def cost(right: Floats, nodes: Ints, n_cuts: Ints) -> Floats:
        left = whole.take(nodes, axis=1).repeat(n_cuts, axis=1) - right
        return impurity(np.abs(left, out=left)) + impurity(right)  # 0 may round to below 0

    return shares, cost


def value_costs(_: Nodes, samples: Samples, n: int) -> tuple[Floats, CutCost]:
    """With the share w of the weight and the sum s of the residuals on one side: -s² / w(1 - w)."""
    shares = np.zeros((2, n))
    shares[0, samples.rows], shares[1, samples.rows] = samples.share, samples.share * samples.y

    def cost(right: Floats, *_: Ints) -> Floats:
        w, s = right
        return s * s / np.minimum(w * (w - 1), -1e-15)

    return shares, cost


def grow_means(
    features: SortedFeatures, y: Floats, weights: Floats, *, max_depth: int
) -> tuple[Nodes, Ints]:
    """Return the arrays of a least-squares regression tree, and the leaf of each row."""
    search = level_by_level(features, value_costs)
    return grow(features.X, partial(average_values, y, weights), search, max_depth)
