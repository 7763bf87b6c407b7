"""How far a non-negative table is from a single topic.

Multiplicative updates, and so EM, find that one topic at once. They separate further topics at a
rate about equal to the contrast, so on a table with a large offset they all but stand still.
"""

from typing import Any

import numpy as np

from slm_core._inputs import Floats
from slm_core._inputs.counts import entries, product_at, with_entries
from slm_core.algorithm._counts import shares
from slm_core.algorithm._nmf import Loss
from slm_core.algorithm._plsa import Tables

ROUNDING = 1e-12


def one_topic(X: Any) -> Tables:
    """Return the factors of the table of rank 1 that has the row and column sums of `X`."""
    return X.sum(axis=1)[:, None], X.sum(axis=0)[None] / X.sum()


def contrast(X: Any, loss: Loss) -> tuple[float, float]:
    """Return the loss of `one_topic`, and the contrast: its ratio to that of twice the table."""
    lengths, topic = one_topic(X)
    left = loss(X, lengths, topic)
    return left, left / loss(X, 2 * lengths, topic)


def without_offset(X: Any) -> tuple[Any, float]:
    """Return the Y ≥ 0 and the least s for which `X` is s Y + (1 - s) times `one_topic`.

    If there is little to remove, or nothing would be left, return `X` and 1.
    """
    x, (lengths, topic) = entries(X), one_topic(X)
    if np.count_nonzero(x) < np.count_nonzero(lengths) * np.count_nonzero(topic):
        return X, 1.0
    level = product_at(X, lengths, topic)
    s = float(1 - np.min(x[level > 0] / level[level > 0]))
    if not ROUNDING < s < 0.5:
        return X, 1.0
    return with_entries(X, np.maximum(level + (x - level) / s, 0)), s


def with_offset(X: Any, W: Floats, H: Floats, s: float) -> Tables:
    """From factors of `without_offset(X)`, return the shares and the topics that fit `X`."""
    lengths, theta = X.sum(axis=1)[:, None], shares(W * H.sum(axis=1))
    return s * theta + (1 - s) * (lengths.T @ theta) / X.sum(), shares(H)
