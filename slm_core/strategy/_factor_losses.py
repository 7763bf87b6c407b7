"""How far `W @ H` is from a matrix `X`, without forming that product if `X` is sparse."""

from typing import Any

import numpy as np

from slm_core._inputs import Floats, is_sparse
from slm_core._inputs.counts import entries, product_at, sum_of_logs


def squared_distance(X: Any, W: Floats, H: Floats) -> float:
    """Return the sum of (x - y)² over the entries x of `X` and y of `W @ H`."""
    if not is_sparse(X):  # the expansion below loses the digits that an offset takes up
        return float(np.sum((X - W @ H) ** 2))
    x = entries(X)
    total = np.vdot(x, x) - 2 * np.vdot(W, X @ H.T) + np.vdot(W.T @ W, H @ H.T)
    return max(float(total), 0.0)


def divergence(X: Any, W: Floats, H: Floats) -> float:
    """Return the sum of x ln(x / y) - x + y over the entries x of `X` and y of `W @ H`."""
    x = entries(X)
    logs = sum_of_logs(X, x) - sum_of_logs(X, product_at(X, W, H))
    return max(float(logs - x.sum() + W.sum(axis=0) @ H.sum(axis=1)), 0.0)
