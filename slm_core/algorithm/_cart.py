"""Grow a classification tree greedily, and find its best subtree."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from slm_core._validation import Floats, Ints
from slm_core.algorithm._splits import Impurity, best_splits


def grow(
    X: Floats, y: Ints, weights: Floats, *, n_classes: int, impurity: Impurity, max_depth: int
) -> dict[str, NDArray[Any]]:
    """Split every impure node by its best test, a level at a time; return the arrays of a tree.

    The weights must be positive. Each feature is sorted once, and a level then costs O(pNK).
    """
    columns = np.ascontiguousarray(X.T)
    order = np.argsort(columns, axis=1)
    rows = np.arange(len(y))  # the rows that reach this level
    node = np.zeros(len(y), dtype=np.intp)  # the node of each, numbered within the level
    goes_left = np.ones(len(y), dtype=bool)
    levels, n_nodes, n_above = [], 1, 0
    for depth in range(max_depth + 1):
        counts = np.bincount(node * n_classes + y[rows], weights[rows], n_nodes * n_classes)
        counts = counts.reshape(n_nodes, n_classes)
        feature, threshold = np.full(n_nodes, -1), np.full(n_nodes, np.nan)
        impure = np.count_nonzero(counts, axis=1) > 1
        if depth < max_depth and impure.any():
            order = _regroup(order, rows[impure[node]], goes_left)
            share = np.empty(len(y))
            share[rows] = weights[rows] / counts.sum(axis=1)[node]
            sizes = np.bincount(node)[impure]
            found = best_splits(columns, y, share, order, sizes, impurity)
            feature[impure], threshold[impure] = found

        # The next level holds all the left children, and then all the right ones.
        splits = feature >= 0
        n_splits, child = int(splits.sum()), np.cumsum(splits) - 1
        n_above += n_nodes
        left, right = np.where(splits, [n_above + child, n_above + n_splits + child], -1)
        levels.append((feature, threshold, left, right, np.full(n_nodes, depth), counts))
        if not n_splits:
            break
        rows, node = rows[splits[node]], node[splits[node]]
        goes_left[rows] = columns[feature[node], rows] <= threshold[node]
        node, n_nodes = child[node] + n_splits * ~goes_left[rows], 2 * n_splits

    names = "feature", "threshold", "left", "right", "depth", "counts"
    return dict(zip(names, map(np.concatenate, zip(*levels, strict=True)), strict=True))


def _regroup(order: Ints, rows: Ints, goes_left: NDArray[np.bool_]) -> Ints:
    """Keep only `rows`, and put those that go left first. Within a node they stay sorted."""
    side = np.zeros(len(goes_left), dtype=np.int8)
    side[rows] = 2 - goes_left[rows]
    sides = side.take(order).ravel()
    return np.hstack([order.compress(sides == s).reshape(len(order), -1) for s in (1, 2)])


def prune(left: Ints, right: Ints, risk: Floats, lam: float) -> NDArray[np.bool_]:
    """Mark the nodes that are worth splitting when each leaf costs its `risk` plus `lam`.

    Following the marks from the root gives the subtree of least cost. Children must have higher
    numbers than their parents, and a leaf has the children -1.
    """
    cost = risk + lam  # of each node as a leaf
    splits = np.zeros(len(cost), dtype=bool)
    for node in np.flatnonzero(left >= 0)[::-1]:  # children first
        below = cost[left[node]] + cost[right[node]]
        if below < cost[node]:
            cost[node], splits[node] = below, True
    return splits
