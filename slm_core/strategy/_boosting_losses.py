"""What gradient boosting asks of a loss: its negative gradient, and the best step in each leaf."""

from dataclasses import dataclass

import numpy as np

from slm_core._inputs import Floats, Ints
from slm_core.strategy._chords import Elementwise, chords, slopes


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

    def __init__(self, losses: Elementwise, weights: Floats, start: Floats) -> None:
        self.losses, self.weights = losses, weights
        # For a leaf whose minimizers have no bound: about 4 under the logistic loss.
        self.limit = 2 * np.median(chords(losses, start, np.abs(losses(start)).mean()).width)

    def negative_gradient(self, f: Floats) -> Floats:
        """Return central differences."""
        return -slopes(self.losses, f, 1e-7 * self._scales(f))

    def best_steps(self, f: Floats, leaf: Ints) -> Floats:
        """Return the middle of each leaf's minimizers, which may fill an interval."""
        scales = self._scales(f)
        unit = np.median(scales)
        edges = np.array([self._edge(f, leaf, side, scales, unit) for side in (-1, +1)])
        bounded = np.abs(edges).max(axis=0) < 1e26 * unit
        steps = np.where(bounded, edges, np.clip(edges, -self.limit, self.limit)).mean(axis=0)
        return np.where(np.bincount(leaf) > 0, steps, 0.0)

    def _scales(self, f: Floats) -> Floats:
        """Return how far each score must move for its loss to bend by about its own size."""
        sizes = np.abs(self.losses(f))
        typical = max(np.median(sizes), 1e-12 * sizes.mean())  # whatever the outliers
        return chords(self.losses, f, sizes + typical).width

    @np.errstate(all="ignore")
    def _edge(self, f: Floats, leaf: Ints, side: int, scales: Floats, unit: float) -> Floats:
        """Bisect, in all leaves at once, for the least minimizer (side -1) or the greatest."""
        u = np.zeros(leaf.max() + 1)  # the step is unit * sinh(u), which reaches 3e27 units
        for half in 2.0 ** np.arange(5, -33, -1):
            c = unit * np.sinh(u)[leaf]
            pull = -self.weights * slopes(self.losses, f + c, 1e-7 * (scales + np.abs(c)))
            # A total that is zero but for rounding counts as a pull towards `side`.
            total = np.bincount(leaf, pull + side * 1e-8 * np.abs(pull))
            direction = np.where(total == 0, side, np.sign(total))
            u += half * np.where(np.isfinite(total), direction, -np.sign(u))  # back from overflow
        return unit * np.sinh(u)
