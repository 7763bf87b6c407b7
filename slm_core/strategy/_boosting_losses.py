"""What gradient boosting asks of a loss: its negative gradient, and the best step in each leaf."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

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
    """The gradient and the steps of a loss, from its values alone."""

    def __init__(self, losses: Elementwise, weights: Floats, start: Floats) -> None:
        self.losses, self.weights = losses, weights
        # For a leaf whose minimizers have no bound: about 4 under the logistic loss.
        self.limit = 2 * np.median(self._widths(start, np.abs(losses(start)).mean()))

    def negative_gradient(self, f: Floats) -> Floats:
        """Return central differences."""
        return -slopes(self.losses, f, 1e-7 * self._scales(f))

    @np.errstate(all="ignore")
    def best_steps(self, f: Floats, leaf: Ints) -> Floats:
        """Return the middle of each leaf's minimizers, which may fill an interval."""
        scales, before = self._scales(f), self.losses(f)
        unit = np.median(scales)

        def harms(c: Floats) -> NDArray[np.bool_]:
            rise = self.losses(f + c[leaf]) - before
            doubt = 1e-8 * np.abs(rise) + 1e-13 * np.abs(before)
            return ~(np.bincount(leaf, self.weights * (rise - doubt)) <= 0)

        def edge(side: int) -> Floats:
            """Bisect, in all leaves at once, for the least minimizer (side -1) or the greatest."""
            u = np.zeros(leaf.max() + 1)  # the step is unit * sinh(u), which reaches 3e27 units
            for half in 2.0 ** np.arange(5, -33, -1):
                c = unit * np.sinh(u)
                h = 1e-7 * (scales + np.abs(c[leaf]))
                pull = -self.weights * slopes(self.losses, f + c[leaf], h)
                # A total that is zero but for rounding counts as a pull towards `side`.
                total = np.bincount(leaf, pull + side * 1e-8 * np.abs(pull))
                lost = ~np.isfinite(total) | (half > 1e-3 and harms(c))  # overflow, or a plateau
                u += half * np.where(lost, -np.sign(u), np.where(total == 0, side, np.sign(total)))
            return unit * np.sinh(u)

        edges = np.array([edge(-1), edge(+1)])
        bounded = np.abs(edges).max(axis=0) < 1e26 * unit
        steps = np.where(bounded, edges, np.clip(edges, -self.limit, self.limit)).mean(axis=0)
        return np.where((np.bincount(leaf) == 0) | harms(steps), 0.0, steps)

    def _scales(self, f: Floats) -> Floats:
        """Return how far each score must move for its loss to bend by about its own size."""
        sizes = np.abs(self.losses(f))
        typical = max(np.median(sizes), 1e-12 * sizes.mean())  # whatever the outliers
        return self._widths(f, sizes + typical)

    def _widths(self, f: Floats, sag: Floats) -> Floats:
        width = chords(self.losses, f, sag).width
        found = width < 1e50  # a loss with a ceiling may never bend so much
        return np.where(found, width, np.median(width[found]) if found.any() else 1.0)
