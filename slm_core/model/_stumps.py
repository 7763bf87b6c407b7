"""A weighted vote of stumps, which are trees with one test."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from slm_core._inputs import Floats, Ints


@dataclass(frozen=True, eq=False)
class Stumps:
    r"""The additive model $f(x) = \sum_m \alpha_m G_m(x)$, in which each $G_m$ is a stump.

    Each array has one entry a stump. A fitted `AdaBoost` keeps one of these as `stumps_`.

    Attributes
    ----------
    feature : ndarray of int
        The column $j$ that a stump tests.
    threshold : ndarray of float
        Its threshold $s$. An infinite one makes the stump a constant.
    sign : ndarray of int
        Its vote, −1 or +1, where $x^{(j)} \le s$. Elsewhere it votes the other way.
    alpha : ndarray of float
        The weight $\alpha_m > 0$ of its vote.

    Examples
    --------
    >>> from slm_core.method import AdaBoost
    >>> stumps = AdaBoost().fit([[1], [2], [4]], [-1, -1, 1]).stumps_
    >>> stumps.threshold.tolist(), stumps.sign.tolist()
    ([3.0], [-1])
    """

    feature: Ints
    threshold: Floats
    sign: Ints
    alpha: Floats


def weighted_votes(stumps: Stumps, X: Floats) -> Iterator[Floats]:
    r"""Yield $\alpha_m G_m(x)$ at the rows of `X`, for one stump after another."""
    votes = stumps.sign * stumps.alpha
    for j, s, vote in zip(stumps.feature, stumps.threshold, votes, strict=True):
        yield np.where(X[:, j] <= s, vote, -vote)
