"""CART by its definition, which tries every threshold and every link afresh."""

import numpy as np

from slm_core.algorithm._cart import PruningPath, prune


def grow(X, y, leaf_loss):
    """Return a tree as (j, s, left tree, right tree), and a leaf as its samples' y."""
    best, least = None, np.inf
    for j, x in enumerate(X.T):
        values = np.unique(x)
        for s in (values[:-1] + values[1:]) / 2:
            loss = leaf_loss(y[x <= s]) + leaf_loss(y[x > s])
            if loss < least - 1e-10:
                best, least = (j, s), loss
    if best is None or np.all(y == y[0]):
        return y
    holds = X[:, best[0]] <= best[1]
    return *best, grow(X[holds], y[holds], leaf_loss), grow(X[~holds], y[~holds], leaf_loss)


def weakest_links(left, right, risk):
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
