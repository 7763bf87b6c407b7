"""CART as the chapter states it: split, grow and prune, one node at a time.

`leaf_loss(y)` is the total loss of the samples `y` when they share one leaf: their number times
their impurity, or their squared error about their mean. The estimators grow the same trees with
`_tuned.growth`, which is faster.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from slm_core._inputs import Floats, Ints

LeafLoss: TypeAlias = Callable[[Any], float]

TIE = 1e-10  # Losses this close are equal but for rounding; the first of them wins.


def best_split(X: Floats, y: Any, leaf_loss: LeafLoss) -> tuple[int, float] | None:
    """Return the feature j and the threshold s whose two sides lose least."""
    best, least = None, np.inf
    for j, x in enumerate(X.T):
        values = np.unique(x)
        for s in (values[:-1] + values[1:]) / 2:
            loss = leaf_loss(y[x <= s]) + leaf_loss(y[x > s])
            if loss < least - TIE:
                best, least = (j, s), loss
    return best


def grow(X: Floats, y: Any, leaf_loss: LeafLoss, max_depth: float = np.inf) -> Any:
    """Return a tree as (j, s, left tree, right tree), and a leaf as its samples' y."""
    if max_depth == 0 or np.all(y == y[0]):
        return y
    split = best_split(X, y, leaf_loss)
    if split is None:  # all the rows are one point
        return y
    j, s = split
    holds = X[:, j] <= s
    left = grow(X[holds], y[holds], leaf_loss, max_depth - 1)
    right = grow(X[~holds], y[~holds], leaf_loss, max_depth - 1)
    return j, s, left, right


def prune(left: Ints, right: Ints, risk: Floats, lam: float) -> NDArray[np.bool_]:
    """Mark the nodes that are worth splitting when a leaf costs its `risk` plus `lam`.

    Following the marks from the root gives the subtree of least cost. Children have
    higher numbers than their parents, and a leaf has the children -1.
    """
    cost = risk + lam  # of each node as a leaf
    splits = np.zeros(len(cost), dtype=bool)
    for node in np.flatnonzero(left >= 0)[::-1]:  # children first
        below = cost[left[node]] + cost[right[node]]
        if below < cost[node] * (1 - TIE):
            cost[node], splits[node] = below, True
    return splits


@dataclass(frozen=True, eq=False)
class PruningPath:
    """The nested subtrees that pruning can give, from the largest to the root alone.

    Attributes
    ----------
    lams : ndarray
        The price of a leaf from which each subtree is the best, up to the next such price. The
        first is 0.
    n_leaves : ndarray of int
        The size of each subtree.
    risks : ndarray
        Its mean loss on the training set, without the penalty.
    """

    lams: Floats
    n_leaves: Ints
    risks: Floats


def weakest_links(left: Ints, right: Ints, risk: Floats) -> PruningPath:
    """Cut the branches that save the least risk per leaf, until the root is alone."""
    lam, path = 0.0, []
    while True:
        splits = prune(left, right, risk, lam)
        nodes = [0]  # of the subtree that is best at this price, parents first
        for t in nodes:
            if splits[t]:
                nodes += [left[t], right[t]]
        below, leaves, g = risk.copy(), np.ones(len(risk), dtype=int), []
        for t in reversed(nodes):
            if splits[t]:
                below[t] = below[left[t]] + below[right[t]]
                leaves[t] = leaves[left[t]] + leaves[right[t]]
                g.append((risk[t] - below[t]) / (leaves[t] - 1))
        path.append((lam, leaves[0], below[0]))
        if not g:
            return PruningPath(*map(np.array, zip(*path, strict=True)))
        lam = min(g)
