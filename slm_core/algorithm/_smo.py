"""Sequential minimal optimization of the dual of the support vector machine."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from slm_core._inputs import Floats, as_matrix, check_int, check_real
from slm_core.algorithm._inputs import as_signs
from slm_core.algorithm._tuned.kernel_rows import KernelRows


@dataclass(frozen=True, eq=False)
class DualSolution:
    r"""Where `smo` stopped.

    Attributes
    ----------
    beta : ndarray of shape (N,)
        The signed multipliers $\beta_i = \alpha_i y_i$.
    intercept : float
        The intercept $b$.
    n_iter : int
        The number of pairs updated.
    violation : float
        The largest violation of the KKT conditions that is left.
    """

    beta: Floats
    intercept: float
    n_iter: int
    violation: float


def smo(
    K: Any, y: ArrayLike, *, C: float, tol: float = 1e-3, max_iter: int = 200_000
) -> DualSolution:
    r"""Solve the dual of the support vector machine, two multipliers at a time.

    With $\beta_i = \alpha_i y_i$, it maximizes $y^\top \beta - \frac12 \beta^\top K \beta$ subject
    to $\sum_i \beta_i = 0$ and $0 \le \alpha_i \le C$. The first of each pair has the steepest
    slope, and the second promises the largest gain.

    Parameters
    ----------
    K : array_like of shape (N, N)
        The kernel matrix.
    y
        The labels, each −1 or +1, with both present.
    C
        The bound $C > 0$; `np.inf` gives the hard margin.
    tol
        The largest violation of the KKT conditions to accept.
    max_iter
        The most pairs to update.

    Examples
    --------
    >>> X = np.array([[3, 3], [4, 3], [1, 1]])
    >>> found = smo(X @ X.T, [1, 1, -1], C=np.inf)
    >>> found.beta.tolist(), found.intercept
    ([0.25, 0.0, -0.25], -2.0)
    """
    K, y = check_dual(K, y, C, tol, max_iter)
    low, high = np.minimum(C * y, 0), np.maximum(C * y, 0)
    beta, g = np.zeros(len(y)), y.copy()  # g = y - K @ beta
    diagonal = K.diagonal()
    rounding = 1e-14 * np.abs(diagonal) + 1e-150  # keeps eta positive, in any units
    for n_iter in range(int(max_iter) + 1):
        i = int(np.where(beta < high, g, -np.inf).argmax())
        slope = np.maximum(g[i] - g, 0) * (beta > low)
        if slope.max() <= tol or n_iter == max_iter:
            break
        eta = np.maximum(diagonal[i] + diagonal - 2 * K[i], rounding)
        j = int((slope**2 / eta).argmax())
        room_i, room_j = high[i] - beta[i], beta[j] - low[j]
        t = min(slope[j] / eta[j], room_i, room_j)
        beta[i] = high[i] if t == room_i else beta[i] + t
        beta[j] = low[j] if t == room_j else beta[j] - t
        g -= t * (K[i] - K[j])
    free = (low < beta) & (beta < high)  # on the margin, where g equals b
    b = g[free].mean() if free.any() else (g[i] + g[beta > low].min()) / 2
    return DualSolution(beta, float(b), n_iter, float(slope.max()))


def check_dual(K: Any, y: ArrayLike, C: float, tol: float, max_iter: int) -> tuple[Any, Floats]:
    """Validate the arguments of `smo`."""
    if np.inf != C:
        check_real(C, "C", low=0, strict=True)
    check_real(tol, "tol", low=0)
    check_int(max_iter, "max_iter", low=1)
    signs = as_signs(y)
    if np.ptp(signs) == 0:
        raise ValueError(f"y must hold both -1 and +1, but every label is {signs[0]:g}.")
    if not isinstance(K, KernelRows) and (K := as_matrix(K, "K")).shape != signs.shape * 2:
        raise ValueError(
            f"K must hold the kernel of every pair of the {len(signs)} samples, got shape "
            f"{K.shape}. For the linear kernel, pass X @ X.T."
        )
    return K, signs
