"""Derivatives by central differences, for functions that come without them."""

from collections.abc import Callable
from typing import Any

import numpy as np

from slm_core._inputs import Floats


def numerical_gradient(f: Callable[[Floats], Any], theta: Floats, h: Any = None) -> Floats:
    r"""Return $(f(\theta + h e_j) - f(\theta - h e_j)) / 2h$ for each $j$.

    If `f` is itself a gradient, the result is the Hessian.

    Examples
    --------
    >>> numerical_gradient(lambda w: w @ w, np.array([1.0, -3.0])).round(6).tolist()
    [2.0, -6.0]
    """
    h = 1e-6 * np.maximum(np.abs(theta), 1) if h is None else np.full(len(theta), h)
    return np.array([(f(theta + e) - f(theta - e)) / (2 * e.max()) for e in np.diag(h)])


def loss_slopes(loss: Callable[[Floats, Floats], Any], y: Floats, score: Floats) -> Floats:
    """Return the derivative of each sample's loss with respect to its score.

    Each loss depends on one score, so two calls give them all. The step shrinks with the error,
    which frees it from the units of `y`, and keeps it from straddling a kink at an error of 0.

    Examples
    --------
    >>> loss_slopes(lambda y, s: abs(y - s), np.zeros(2), np.array([-5.0, 1e-9])).tolist()
    [-1.0, 1.0]
    """
    h = 1e-7 * np.abs(y - score) + 1e-12 * np.abs(score) + 1e-150
    above, below = score + h, score - h
    return np.subtract(loss(y, above), loss(y, below), dtype=float) / (above - below)
