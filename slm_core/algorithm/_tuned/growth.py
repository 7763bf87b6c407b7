"""`_cart.grow` a level at a time, with positive sample weights, into flat arrays."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from slm_core._inputs import Floats, Ints
from slm_core.algorithm._tuned.splits import CutCost, Level, SortedFeatures, best_splits

Nodes: TypeAlias = dict[str, NDArray[Any]]
Impurity: TypeAlias = Callable[[Floats], Floats]
Summary: TypeAlias = tuple[Nodes, Floats, NDArray[np.bool_], CutCost]
"""What the tree keeps of each node on a level, each row's `Level.shares`, which nodes are impure,
and the cost of a cut. It is made from the rows' y, weights and nodes, and the number of nodes."""

TINY = np.finfo(float).tiny


def grow_classes(
    X: Floats, y: Ints, weights: Floats, *, n_classes: int, impurity: Impurity, max_depth: int
) -> Nodes:
    """Return the arrays of a classification tree."""

    def summarize(y: Ints, w: Floats, node: Ints, n: int) -> Summary:
        counts = np.bincount(node * n_classes + y, w, n * n_classes).reshape(n, n_classes)
        total, shares = counts.sum(axis=1), np.zeros((n_classes, len(y)))
        shares[y, np.arange(len(y))] = w / total[node]
        whole = np.ascontiguousarray(counts.T / total)

        def cost(right: Floats, nodes: Ints, n_cuts: Ints) -> Floats:
            left = whole.take(nodes, axis=1).repeat(n_cuts, axis=1) - right
            return impurity(np.abs(left, out=left)) + impurity(right)  # 0 may round to below 0

        return {"counts": counts}, shares, np.count_nonzero(counts, axis=1) > 1, cost

    return _grow(SortedFeatures(X, n_classes), y, weights, summarize, max_depth)[0]


def grow_means(
    features: SortedFeatures, y: Floats, weights: Floats, *, max_depth: int
) -> tuple[Nodes, Ints]:
    """Return the arrays of a least-squares regression tree, and the leaf of each row."""
    return _grow(features, y, weights, _summarize_values, max_depth)


def _summarize_values(y: Floats, w: Floats, node: Ints, n: int) -> Summary:
    """Scale y to t in [0, 1] within each node, so that no offset or unit affects a split."""
    low, high = np.full(n, np.inf), np.full(n, -np.inf)
    np.minimum.at(low, node, y)
    np.maximum.at(high, node, y)
    total = np.bincount(node, w, n)
    share, t = w / total[node], (y - low[node]) / np.maximum(high - low, TINY)[node]
    middle = np.bincount(node, share * t, n)
    mean = low + (high - low) * middle
    with np.errstate(over="ignore"):
        error = np.bincount(node, w * (y - mean[node]) ** 2, n)
    kept = {"counts": total[:, None], "value": mean, "error": error}
    return kept, np.array([share, share * (t - middle[node])]), high > low, _change_in_error


def _change_in_error(right: Floats, *_: Ints) -> Floats:
    """With the share w of the weight and the sum s of the residuals on one side: -s² / w(1 - w)."""
    w, s = right
    return s * s / np.minimum(w * (w - 1), -1e-15)


def _grow(
    features: SortedFeatures,
    y: Floats | Ints,
    weights: Floats,
    summarize: Callable[[Any, Floats, Ints, int], Summary],
    max_depth: int,
) -> tuple[Nodes, Ints]:
    rows = np.arange(len(y))  # the rows that reach this level
    node = np.zeros(len(y), dtype=np.intp)  # the node of each, numbered within the level
    leaf, goes_left = node.copy(), np.ones(len(y), dtype=bool)
    blocks, levels, n_nodes, n_above = features.blocks, [], 1, 0
    for depth in range(max_depth + 1):
        leaf[rows] = n_above + node
        kept, shares, impure, cost = summarize(y[rows], weights[rows], node, n_nodes)
        feature, threshold = np.full(n_nodes, -1), np.full(n_nodes, np.nan)
        if depth < max_depth and impure.any():
            if depth:
                side = np.zeros(len(y), dtype=np.int8)
                side[rows] = (2 - goes_left[rows]) * impure[node]
                blocks = [block.regroup(side) for block in blocks]
            place = np.zeros(len(y), dtype=np.intp)
            place[rows] = np.arange(len(rows))
            level = Level(y, leaf - n_above, shares.take(place, axis=1), np.bincount(node), cost)
            feature, threshold = best_splits(features, blocks, level)

        # The next level holds all the left children, and then all the right ones.
        splits = feature >= 0
        n_splits, child = int(splits.sum()), np.cumsum(splits) - 1
        n_above += n_nodes
        left, right = np.where(splits, [n_above + child, n_above + n_splits + child], -1)
        tests = {"feature": feature, "threshold": threshold, "left": left, "right": right}
        levels.append(kept | tests | {"depth": np.full(n_nodes, depth)})
        if not n_splits:
            break
        rows, node = rows[splits[node]], node[splits[node]]
        goes_left[rows] = features.X[rows, feature[node]] <= threshold[node]
        node, n_nodes = child[node] + n_splits * ~goes_left[rows], 2 * n_splits
    return {name: np.concatenate([level[name] for level in levels]) for name in levels[0]}, leaf
