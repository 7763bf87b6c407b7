"""`_cart.weakest_links` in one pass over the tree, instead of one pass for each link."""

from heapq import heappop, heappush

import numpy as np

from slm_core._inputs import Floats, Ints
from slm_core.algorithm._cart import TIE, PruningPath


def pruning_path(left: Ints, right: Ints, risk: Floats) -> PruningPath:
    """Find the links of each branch from those of its two children.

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
