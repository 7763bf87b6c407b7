"""Unpenalized polynomial fits to the last digit: QR, then one step of iterative refinement.

Refinement helps only if the residual and the gradient are more accurate than the first solve, so
both are computed in double-double arithmetic, where a number is the sum of a pair of floats.
"""

import math
from functools import cache

import numpy as np
from numpy.polynomial import chebyshev

from slm_core._inputs import Floats

Pair = tuple[Floats, Floats]

# Within these limits one step of refinement is enough.
MAX_DEGREE = 20
MAX_CONDITION = 1e5

BLOCK = 1024  # samples at a time, so that the many temporaries stay in the cache


def refined_fit(x: Floats, y: Floats, degree: int, centre: float, scale: float) -> Pair | None:
    """Fit y by powers of t = (x - centre) * scale, which lies in [-1, 1].

    Return the coefficients and their corrections, or None if the problem is too ill-conditioned.
    """
    if degree > MAX_DEGREE:
        return None
    V = np.vander((x - centre) * scale, degree + 1, increasing=True)
    B = _chebyshev_to_powers(degree)
    R = np.asarray(np.linalg.qr(np.column_stack([V @ B, y]), mode="r"))[: degree + 1]
    U, s, Wt = np.linalg.svd(R[:, :-1])
    if s[0] > MAX_CONDITION * s[-1]:
        return None
    M = B @ Wt.T / s  # M M.T is the inverse of the Gram matrix of the powers
    coef = M @ (U.T @ R[:, -1])

    t = _multiply(_two_sum(x, np.array(-centre)), _pair(np.array(scale)))
    blocks = (slice(start, start + BLOCK) for start in range(0, len(x), BLOCK))
    parts = np.vstack([_gradient((t[0][b], t[1][b]), y[b], coef) for b in blocks])
    gradient = np.array([math.fsum(column) for column in parts.T.tolist()])
    return coef, M @ (M.T @ gradient)


def _gradient(t: Pair, y: Floats, coef: Floats) -> Pair:
    """Return the inner product of the residual with each power of t."""
    powers = _powers(t, len(coef) - 1)
    fitted, fitted_low = _sum(_multiply(powers, _pair(coef[:, None])), axis=0)
    residual, error = _two_sum(y, -fitted)
    return _sum(_multiply(powers, _two_sum(residual, error - fitted_low)), axis=1)


@cache
def _chebyshev_to_powers(degree: int) -> Floats:
    """Return the matrix whose column k holds the coefficients of the Chebyshev polynomial T_k."""
    B = np.zeros((degree + 1, degree + 1))
    for k, unit in enumerate(np.eye(degree + 1)):
        B[: k + 1, k] = chebyshev.cheb2poly(unit)
    return B


def _powers(t: Pair, degree: int) -> Pair:
    """Return t**0, ..., t**degree in rows, doubling the highest power at each step."""
    high, low = np.ones((degree + 1, len(t[0]))), np.zeros((degree + 1, len(t[0])))
    high[1], low[1] = t
    k = 1
    while k < degree:
        count = min(k, degree - k)
        old, new = slice(1, count + 1), slice(k + 1, k + count + 1)
        high[new], low[new] = _multiply((high[old], low[old]), (high[k], low[k]))
        k += count
    return high, low


def _pair(a: Floats) -> Pair:
    return a, np.zeros(())


def _two_sum(a: Floats, b: Floats) -> Pair:
    """Return a + b rounded, and the rounding error (Knuth)."""
    total = a + b
    b_kept = total - a
    return total, (a - (total - b_kept)) + (b - b_kept)


def _split(a: Floats) -> Pair:
    """Cut a float into two halves so short that their products are exact (Veltkamp)."""
    stretched = a * (2.0**27 + 1)
    high = stretched - (stretched - a)
    return high, a - high


def _multiply(a: Pair, b: Pair) -> Pair:
    """Return the product of two pairs (Dekker)."""
    (a1, a2), (b1, b2), product = _split(a[0]), _split(b[0]), a[0] * b[0]
    error = (a1 * b1 - product) + a1 * b2 + a2 * b1 + a2 * b2
    return product, error + (a[0] * b[1] + a[1] * b[0])


def _sum(terms: Pair, axis: int) -> Pair:
    """Sum pairs: their parts on a coarse common grid add exactly, and what is left is tiny."""
    high, low = terms
    anchor = 4 * np.abs(high).sum(axis=axis, keepdims=True)
    coarse = (anchor + high) - anchor
    return _two_sum(coarse.sum(axis=axis), ((high - coarse) + low).sum(axis=axis))
