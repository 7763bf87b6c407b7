"""The lasso, solved through its dual in finitely many steps."""

import numpy as np
from numpy.typing import ArrayLike

from slm_core._inputs import Floats
from slm_core.algorithm._rank import column_sizes
from slm_core.algorithm._ridge import LinearFit
from slm_core.algorithm._tuned.least_squares import centre, gram_factor, least_squares
from slm_core.algorithm._tuned.nonnegative import nonnegative_least_squares

MAX_SIDE = 2000  # the time grows as the cube of the shorter side of X


def exact_lasso(
    X: ArrayLike, y: ArrayLike, *, lam: float, origin: Floats | float = 0.0
) -> LinearFit:
    """Solve the problem of `lasso`, with exact zeros, however correlated the columns are.

    If p >= N and rounding hides lam (below about 1e-12 on standardized data), the fit passes
    through the data but may not have the least norm.
    """
    if lam == 0:
        return least_squares(X, y, origin)
    A, r, x_mean, y_mean = centre(X, y, origin)
    N, p = A.shape
    if min(N, p) > MAX_SIDE:
        raise ValueError(
            f"X has shape {N, p}, and for the exact lasso one of the two must be {MAX_SIDE:,} at "
            "most. slm_core.algorithm.lasso takes more, by coordinate descent."
        )
    if (R := gram_factor(A, 0.0, max_condition=1e3)) is not None:  # costs three digits at most
        A, r = R, np.asarray(np.linalg.solve(R.T, r @ A))  # p rows with the same minimizer
    # The residual is the point e nearest to r with |A.T @ e| <= N lam / 2.
    # Each bound has two sides, and w is the difference of their multipliers.
    multipliers = slab_multipliers(A, r, bound=N * lam / 2)
    w = multipliers[:p] - multipliers[p:]
    return LinearFit(float(y_mean - x_mean @ w), w)


def slab_multipliers(A: Floats, r: Floats, *, bound: float) -> Floats:
    """Project r on {e: A.T e <= bound, -A.T e <= bound}; return the 2p Lagrange multipliers.

    For |r| = 1, put the constraints' normals in the columns of G and the amounts by which r
    violates them in h. If u >= 0 minimizes |G u|² + (1 - h·u)², its optimality conditions are
    those of the projection with the multipliers u / (1 - h·u).
    """
    both = np.column_stack([A, r])
    sizes = column_sizes(both)
    both /= sizes
    if len(both) > 2 * both.shape[1]:
        both = np.asarray(np.linalg.qr(both, mode="r"))  # the same inner products, from p + 1 rows
    lengths = np.maximum(np.linalg.norm(both, axis=0), 1.0)
    both, sizes = both / lengths, sizes * lengths
    G, units = np.hstack([both[:, :-1], -both[:, :-1]]), np.tile(sizes[:-1], 2)
    with np.errstate(over="ignore"):
        h = both[:, -1] @ G - np.minimum(bound / sizes[-1] / units, 2.0)  # beyond 1, none binds
    if h.max() <= 0:
        return np.zeros(len(h))
    u = nonnegative_least_squares(np.vstack([G, h]), np.append(np.zeros(len(G)), 1.0))
    return u / (1 - h @ u) * sizes[-1] / units
