"""CART: the best split of one node, and the best subtrees of a grown tree."""

from collections.abc import Callable
from dataclasses import dataclass
from heapq import heappop, heappush
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from slm_core._inputs import Floats, Ints

RunningLoss: TypeAlias = Callable[[Any, Floats], Floats]

TIE = 1e-10  # Losses this close are equal but for rounding; the first of them wins.


def best_split(X: Floats, y: Any, w: Floats, running_loss: RunningLoss) -> tuple[int, float, float]:
    """Return the feature j and the threshold s whose two sides lose least, and the loss.

    The samples have the weights w. Along each row of its arguments, `running_loss`
    gives the total loss of a leaf that holds the first 1, 2, 3, ... samples.
    """
    order = np.argsort(X.T)  # row j sorts the samples by feature j
    x, y, w = np.sort(X.T), y[order], w[order]
    left = running_loss(y, w)
    right = running_loss(y[:, ::-1], w[:, ::-1])[:, ::-1]
    loss = left[:, :-1] + right[:, 1:]  # of a cut between samples i and i + 1
    loss[x[:, :-1] == x[:, 1:]] = np.inf  # no threshold parts equal values
    j, i = np.argwhere(loss <= loss.min() + TIE)[0]
    return j, midpoint(x[j, i], x[j, i + 1]), loss[j, i]


def midpoint(low: Any, high: Any) -> Any:
    """Return a threshold half way, or `low` where no float lies between the two."""
    middle = low / 2 + high / 2
    return np.where((low <= middle) & (middle < high), middle, low)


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
    """The nested subtrees that pruning can give, from the largest to the root alone."""

    lams: Floats
    n_leaves: Ints
    risks: Floats


def pruning_path(left: Ints, right: Ints, risk: Floats) -> PruningPath:
    """Cut the weakest links in turn, finding those of each branch from those of its children.

    A link is a group of splits that are cut together, kept as (-g, the risk that it saves, the
    leaves that it adds, its top node). A split takes in every link below that would outlast it.
    """
    links: list[list[tuple[float, float, int, int]]] = [[] for _ in risk]
    for t in np.flatnonzero(left >= 0)[::-1].tolist():  # children first
        few, heap = sorted((links[left[t]], links[right[t]]), key=len)
        for link in few:
            heappush(heap, link)
        saved, added = float(risk[t] - risk[left[t]] - risk[right[t]]), 1
        while heap and -heap[0][0] >= saved / added:
            link = heappop(heap)
            saved, added = saved + link[1], added + link[2]
        heappush(heap, (-saved / added, saved, added, t))
        links[t] = heap

    path = [(0.0, int(np.sum(left < 0)), float(risk[left < 0].sum()))]
    for _, saved, added, t in sorted(links[0], reverse=True):
        lam, n_leaves, total = path[-1]
        if saved - added * lam <= TIE * (risk[t] + lam):  # it ties with the last link
            path.pop()
        else:
            lam = saved / added
        path.append((lam, n_leaves - added, total + saved))
    return PruningPath(*map(np.array, zip(*path, strict=True)))
