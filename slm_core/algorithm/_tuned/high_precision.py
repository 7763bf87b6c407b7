"""Polynomial fits that float64 cannot carry, solved with as many decimal digits as they need.

The powers of calendar years agree so closely that rounding them already destroys the fit. A better
basis is no cure when there is a penalty, since that is on the coefficients of these very powers.
"""

from decimal import Decimal
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from slm_core._inputs import Floats

Decimals: TypeAlias = NDArray[Any]


def as_decimals(values: Floats) -> Decimals:
    """Return the same numbers, exactly, in an array of `Decimal` objects."""
    return np.array([Decimal(value) for value in values.tolist()], dtype=object)


def digits_at_risk(nodes: Floats, degree: int) -> int:
    """Bound the digits that the normal equations lose, from well-spread distinct inputs."""
    log_size, log_gap = np.log10(np.abs(nodes).max()), np.log10(np.diff(np.sort(nodes)).min())
    return int(2 * (len(nodes) - 1) * (log_size - log_gap + 0.5) + 2 * degree * abs(log_size))


def solve_powers(x: Floats, y: Floats, degree: int, *, l1: Decimal, l2: Decimal) -> Decimals:
    """Minimize the mean squared error + l1 |w|_1 + l2 |w|²; the intercept comes first."""
    points, target = as_decimals(x), as_decimals(y)
    power, x_moments, y_moments = np.full(len(x), Decimal(1)), [], []
    for j in range(2 * degree + 1):
        x_moments.append(power.sum() / len(x))
        if j <= degree:
            y_moments.append(power @ target / len(x))
        power = power * points
    moments, k = np.array(x_moments), np.arange(1, degree + 1)
    gram = moments[k[:, None] + k] - np.outer(moments[k], moments[k])
    gram[k - 1, k - 1] += l2
    c = np.array(y_moments[1:]) - moments[k] * y_moments[0]
    w = _eliminate(gram, c)
    if l1:
        # Start from whichever of least squares and zero has the lower objective.
        w = _active_set(gram, c, l1 / 2, w if l1 * np.abs(w).sum() < c @ w else c * 0)
    return np.append(y_moments[0] - moments[k] @ w, w)


def _eliminate(gram: Decimals, c: Decimals) -> Decimals:
    """Solve a positive definite system by Gaussian elimination."""
    M, w = np.column_stack([gram, c]), c * 0
    for j in range(len(c)):
        M[j + 1 :, j:] -= np.outer(M[j + 1 :, j] / M[j, j], M[j, j:])
    for j in reversed(range(len(c))):
        w[j] = (M[j, -1] - M[j, :-1] @ w) / M[j, j]
    return w


def _active_set(gram: Decimals, c: Decimals, bound: Decimal, w: Decimals) -> Decimals:
    """Minimize w' gram w - 2 c'w + 2 bound |w|_1. Each step lowers it, so no signs recur."""
    signs = np.sign(w)
    while True:
        active, goal = np.flatnonzero(signs), c * 0
        goal[active] = _eliminate(gram[np.ix_(active, active)], (c - bound * signs)[active])
        if crossing := [i for i in active if goal[i] * signs[i] < 0]:
            # Go towards the optimum for these signs until a weight reaches zero, and drop it.
            step, i = min((w[i] / (w[i] - goal[i]), i) for i in crossing)
            w = w + step * (goal - w)
            w[i], signs[i] = Decimal(0), 0
            continue
        # At that optimum, admit the zero weight that the residual pulls hardest.
        w, pull = goal, np.where(signs == 0, c - gram @ goal, 0)
        j = np.argmax(np.abs(pull))
        if abs(pull[j]) <= bound:
            return w
        signs[j] = 1 if pull[j] > 0 else -1
