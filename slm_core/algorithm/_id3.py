"""ID3 and C4.5: grow a tree with one branch for each value of a feature."""

from collections.abc import Callable
from typing import Any

import numpy as np

from slm_core._inputs import Ints
from slm_core.algorithm._cart import TIE


def grow_multiway(
    X: Ints,
    y: Ints,
    gain: Callable[[Ints, Ints], float],
    min_gain: float,
    max_depth: float,
) -> dict[str, Any]:
    """Return a node: its y, each feature's gain, the best feature and its branches."""
    gains = {}
    if max_depth > 0 and np.any(y != y[0]):
        # A feature that was tested above has one value here, and so is left out.
        gains = {j: gain(y, x) for j, x in enumerate(X.T) if np.any(x != x[0])}
    most = max(gains.values(), default=-np.inf)
    if most < min_gain:
        return {"y": y, "gains": gains, "feature": None, "branches": {}}
    best = next(j for j in gains if gains[j] >= most - TIE)
    branches = {}
    for value in np.unique(X[:, best]):
        rows = X[:, best] == value
        branches[value] = grow_multiway(X[rows], y[rows], gain, min_gain, max_depth - 1)
    return {"y": y, "gains": gains, "feature": best, "branches": branches}
