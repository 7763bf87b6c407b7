"""Gradient boosting: gradient descent on the predictions, with a tree for each step."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from slm_core._inputs import Floats, Ints


def gradient_boost(
    f: Floats,
    negative_gradient: Callable[[Floats], Floats],
    fit_tree: Callable[[Floats], tuple[Any, Ints]],
    best_steps: Callable[[Floats, Ints], Floats],
    learning_rate: float,
) -> Iterator[tuple[Any, Floats, Floats]]:
    """Improve the predictions f; yield each tree, its leaves' steps and the new f."""
    while True:
        residuals = negative_gradient(f)  # -dL(y_i, f_i) / df_i for each sample
        tree, leaf = fit_tree(residuals)  # by least squares; sample i is in leaf[i]
        c = best_steps(f, leaf)  # c[j] minimizes the sum of L(y_i, f_i + c) in leaf j
        f = f + learning_rate * c[leaf]
        yield tree, learning_rate * c, f


@dataclass(frozen=True, eq=False)
class SquaredError:
    """The gradient and the steps of the squared loss, which have formulas."""

    y: Floats
    weights: Floats

    def negative_gradient(self, f: Floats) -> Floats:
        """Return the residuals: half the negative gradient, which gives the same tree."""
        return self.y - f

    def best_steps(self, f: Floats, leaf: Ints) -> Floats:
        """Return the mean residual of each leaf, and 0 for a number that is no leaf."""
        total = np.bincount(leaf, self.weights)
        return np.bincount(leaf, self.weights * (self.y - f)) / np.where(total > 0, total, 1)


class AnyLoss:
    """The gradient and the steps of a convex loss, from its values alone."""

    def __init__(self, loss: Callable[[Floats, Floats], Floats], y: Floats, weights: Floats):
        self.loss, self.y, self.weights = loss, y, weights
        values = np.unique(y)
        self.scale = np.median(np.abs(values - np.median(values))) or 1.0  # whatever the outliers
        self.reach = max(2 * np.ptp(y), self.scale)

    def negative_gradient(self, f: Floats) -> Floats:
        """Return central differences. The loss is elementwise, so two calls give them all."""
        h = 1e-7 * (self.scale + np.abs(self.y - f)) + 1e-13 * np.abs(f)
        below, above = f - h, f + h
        return (self.loss(self.y, below) - self.loss(self.y, above)) / (above - below)

    def best_steps(self, f: Floats, leaf: Ints) -> Floats:
        """Return the middle of each leaf's minimizers, which may fill an interval."""
        steps = (self._edge(f, leaf, -1) + self._edge(f, leaf, +1)) / 2
        return np.where(np.bincount(leaf) > 0, steps, 0.0)

    def _edge(self, f: Floats, leaf: Ints, side: int) -> Floats:
        """Bisect, in all leaves at once, for the least minimizer (side -1) or the greatest."""
        c, step = np.zeros(leaf.max() + 1), self.reach / 2
        while step > 1e-9 * self.scale:
            with np.errstate(all="ignore"):
                pull = self.weights * self.negative_gradient(f + c[leaf])
                # A total that is zero but for rounding counts as a pull towards `side`.
                total = np.bincount(leaf, pull + side * 1e-8 * np.abs(pull))
            direction = np.where(total == 0, side, np.sign(total))
            c += step * np.where(np.isfinite(total), direction, -np.sign(c))  # back from overflow
            step /= 2
        return c
