"""Log loss and focal loss as functions of scores, with the derivatives that a solver needs.

No probability is formed and then passed to a logarithm, so every finite score has a finite loss.
Each loss returns three things: its value for every sample, of shape (n,); its gradient with
respect to the scores, of their shape; and a function that multiplies each row of its argument by
that sample's Hessian. Where focal loss is concave, its curvature is replaced by 0, so that a
Newton step always points downhill.
"""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from slm_core._inputs import Floats, Ints

RowProduct: TypeAlias = Callable[[Floats], Floats]
Expansion: TypeAlias = tuple[Floats, Floats, RowProduct]
ScoreLoss: TypeAlias = Callable[[Ints, Floats], Expansion]


def log_odds_loss(m: Floats, gamma: float) -> tuple[Floats, Floats, Floats]:
    r"""Return the focal loss and two derivatives, where the true class has the log-odds $m$.

    With $p = \sigma(m)$, $q = 1 - p$ and $u = -\ln p$,

    $$
    \ell = q^\gamma u, \quad \ell' = -q^\gamma (\gamma p u + q), \quad
    \ell'' = q^\gamma p \, \bigl(\gamma u (\gamma p - q) + (2 \gamma + 1) q\bigr).
    $$

    Examples
    --------
    >>> [part.tolist() for part in log_odds_loss(np.array([-1000.0, 1000.0]), 2.0)]
    [[1000.0, 0.0], [-1.0, -0.0], [-0.0, 0.0]]
    """
    u = np.maximum(-m, 0) + np.log1p(np.exp(-np.abs(m)))
    p, q = np.exp(-u), -np.expm1(-u)
    if gamma == 0:
        return u, -q, p * q
    damping = q**gamma
    slope = -damping * (gamma * p * u + q)
    curvature = damping * p * (gamma * u * (gamma * p - q) + (2 * gamma + 1) * q)
    return damping * u, slope, curvature


def sigmoid_loss(y: Ints, scores: Floats, *, gamma: float = 0.0) -> Expansion:
    """Expand the loss of two classes, 0 and 1; the one column of `scores` is the log-odds of 1."""
    sign = 2.0 * y - 1
    value, slope, curvature = log_odds_loss(sign * scores[:, 0], gamma)
    return value, (sign * slope)[:, None], lambda v: np.maximum(curvature, 0)[:, None] * v


def softmax_loss(y: Ints, scores: Floats, *, gamma: float = 0.0) -> Expansion:
    r"""Expand the loss of the classes 0 to K − 1, with one column of `scores` for each.

    The true class has the log-odds $m = s_y - \ln \sum_{k \ne y} e^{s_k}$. If $r$ is the softmax
    of its rivals' scores, then $\nabla m = e_y - r$ and
    $\nabla^2 m = r r^\top - \operatorname{diag} r$, and the chain rule does the rest.
    """
    is_true = y[:, None] == np.arange(scores.shape[1])
    rivals = np.where(is_true, -np.inf, scores)
    best = rivals.max(axis=1, keepdims=True)
    r = np.exp(rivals - best)
    total = r.sum(axis=1, keepdims=True)
    r /= total
    value, slope, curvature = log_odds_loss(scores[is_true, None] - best - np.log(total), gamma)
    grad_m = is_true - r

    def times_hessian(v: Floats) -> Floats:
        along = np.maximum(curvature, 0) * np.sum(grad_m * v, axis=1, keepdims=True)
        return along * grad_m - slope * r * (v - np.sum(r * v, axis=1, keepdims=True))

    return value[:, 0], slope * grad_m, times_hessian
