"""AdaBoost: forward stagewise descent on the exponential loss, a stump at a time."""

from collections.abc import Callable, Iterator
from typing import TypeAlias

import numpy as np

from slm_core._inputs import Floats
from slm_core.algorithm._cart import midpoint

Stump: TypeAlias = tuple[int, float, int]  # the feature, the threshold, and the vote up to it

TIE = 1e-12  # Weighted errors this close are equal but for rounding; the first of them wins.
EPS = np.finfo(float).eps


def boost(
    X: Floats,
    y: Floats,
    w: Floats,
    find_stump: Callable[[Floats], Stump],
    exponential_loss: Callable[[Floats, Floats], Floats],
) -> Iterator[tuple[Stump, float, float]]:
    """Yield each round's stump, weight and error, while a stump beats chance.

    `y` holds -1 and +1, and `find_stump(w)` is the best stump for the weights `w`.
    """
    while True:
        w = w / w.sum()
        j, threshold, sign = stump = find_stump(w)
        G = np.where(X[:, j] <= threshold, sign, -sign)
        error = w @ (y != G)
        if error >= 0.5 - TIE:
            return
        alpha = np.log((1 - error) / max(error, EPS)) / 2  # 18 for a perfect stump
        yield stump, alpha, error
        if np.all(y == G):
            return
        w = w * exponential_loss(y, alpha * G)  # exp(-alpha y G)


def stump_search(X: Floats, y: Floats) -> Callable[[Floats], Stump]:
    r"""Sort each feature once; return the function from w to the first stump of least error.

    A stump's weighted error is $(1 - r) / 2$, where $r = \sum_i w_i y_i G(x_i)$. If it votes +1 up
    to its threshold, then $r$ is twice the sum of the products $w_i y_i$ up to there, less their
    total; the opposite vote gives $-r$.
    """
    order = np.argsort(np.ascontiguousarray(X.T), axis=1)
    x = np.take_along_axis(X.T, order, axis=1)
    thresholds = np.full(x.shape, np.inf)  # a cut after the last row makes a constant stump
    thresholds[:, :-1] = midpoint(x[:, :-1], x[:, 1:])
    is_cut = np.ones(x.shape, dtype=bool)
    is_cut[:, :-1] = x[:, :-1] != x[:, 1:]
    cuts = np.flatnonzero(is_cut)

    def find_stump(w: Floats) -> Stump:
        products = w * y
        r = 2 * products.take(order).cumsum(axis=1).take(cuts) - products.sum()
        size = np.abs(r)
        best = np.argmax(size >= size.max() - TIE)
        return int(cuts[best] // len(X)), thresholds.item(cuts[best]), 1 if r[best] > 0 else -1

    return find_stump
