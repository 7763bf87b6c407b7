r"""Sequential minimal optimization of the dual of the support vector machine.

In terms of $\beta_i = \alpha_i y_i$ the problem is to maximize
$y^\top \beta - \frac12 \beta^\top K \beta$, with $\sum_i \beta_i = 0$ and each $\beta_i$ between
0 and $C y_i$. Its gradient is the residual $g = y - K \beta$.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from slm_core._validation import Floats


@dataclass(frozen=True, eq=False)
class DualSolution:
    """The signed multipliers, the intercept, the steps taken and the KKT violation left."""

    beta: Floats
    intercept: float
    n_iter: int
    violation: float


def smo(
    row: Callable[[int], Floats],
    diagonal: Floats,
    y: Floats,
    *,
    C: float,
    tol: float,
    max_iter: int,
) -> DualSolution:
    """Move weight from one multiplier to another until no pair violates the KKT conditions.

    `row(i)` is row i of the kernel matrix, and `y` holds both -1 and +1. The first of each pair
    has the steepest slope, and the second promises the largest gain to second order.

    Examples
    --------
    >>> X, y = np.array([[3.0, 3], [4, 3], [1, 1]]), np.array([1.0, 1, -1])
    >>> K = X @ X.T
    >>> found = smo(lambda i: K[i], K.diagonal(), y, C=10, tol=1e-9, max_iter=100)
    >>> found.beta.tolist(), found.intercept
    ([0.25, 0.0, -0.25], -2.0)
    """
    low, high = np.minimum(C * y, 0), np.maximum(C * y, 0)
    beta, g = np.zeros(len(y)), y.copy()  # g = y - K @ beta
    for n_iter in range(max_iter + 1):
        i = int(np.where(beta < high, g, -np.inf).argmax())
        slope = np.maximum(g[i] - g, 0) * (beta > low)
        if slope.max() <= tol or n_iter == max_iter:
            break
        eta = np.maximum(diagonal[i] + diagonal - 2 * row(i), 1e-12)
        j = int((slope**2 / eta).argmax())
        room_i, room_j = high[i] - beta[i], beta[j] - low[j]
        t = min(slope[j] / eta[j], room_i, room_j)
        beta[i] = high[i] if t == room_i else beta[i] + t
        beta[j] = low[j] if t == room_j else beta[j] - t
        g -= t * (row(i) - row(j))
    b = _intercept(g, beta < high, beta > low)
    return DualSolution(beta, b, n_iter, float(slope.max()))


def _intercept(g: Floats, can_rise: np.ndarray, can_fall: np.ndarray) -> float:
    """Return the residual of the free multipliers, or else the middle of what KKT allows."""
    if (free := can_rise & can_fall).any():
        return float(g[free].mean())
    return float(g[can_rise].max() + g[can_fall].min()) / 2
