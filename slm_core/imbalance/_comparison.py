"""The scores of the remedies on shared folds, and what may be concluded from them."""

import textwrap
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import stdtrit

from slm_core._inputs import Floats, check_choice

METRICS = {
    "balanced_accuracy": "balanced accuracy",
    "f1": "F1",
    "average_precision": "average precision",
    "brier": "Brier score",
}
_ROUNDING = 1e-12  # scores lie in [0, 1], and a smaller difference is no evidence


@dataclass(frozen=True)
class PairedDifference:
    """One remedy's score minus another's.

    Attributes
    ----------
    mean : float
        The mean difference over the folds.
    low, high : float
        The ends of its 95% interval, corrected for overlapping folds.
    """

    mean: float
    low: float
    high: float

    def __repr__(self) -> str:
        return f"PairedDifference(mean={self.mean:.3g}, low={self.low:.3g}, high={self.high:.3g})"


@dataclass(frozen=True, repr=False, eq=False)
class RemedyComparison:
    """What `compare_remedies` measured. Printed, it is a table and a verdict on each metric.

    Attributes
    ----------
    scores : dict of dict of ndarray
        `scores[remedy][metric]` has one score a fold, with the folds in one order throughout. The
        remedies are `"none"`, `"threshold"`, `"weights"`, `"undersampling"`, `"oversampling"` and
        `"SMOTE"`; the metrics are `"balanced_accuracy"`, `"f1"`, `"average_precision"` and
        `"brier"`, of which only the last is better when lower.
    skipped : dict of str
        The reason for each remedy or metric that is missing from `scores`.
    positive : label
        The minority class.
    n_positive, n_samples : int
        Its size, and that of the data.
    test_over_train : float
        The mean size of a held-out fold, over that of a training set.
    """

    scores: dict[str, dict[str, Floats]]
    skipped: dict[str, str]
    positive: Any
    n_positive: int
    n_samples: int
    test_over_train: float

    @property
    def metrics(self) -> list[str]:
        """The metrics that could be measured."""
        return list(self.scores["none"])

    @property
    def contenders(self) -> dict[str, list[str]]:
        """For each metric, the remedy with the best mean, then those not shown to be worse."""
        return {metric: self._contenders(metric) for metric in self.metrics}

    @property
    def winners(self) -> dict[str, str | None]:
        """For each metric, the remedy whose intervals against all others exclude 0, or `None`."""
        return {
            metric: names[0] if len(names) == 1 < len(self.scores) else None
            for metric, names in self.contenders.items()
        }

    def difference(self, metric: str, remedy: str, other: str = "none") -> PairedDifference:
        r"""Return the score of `remedy` minus that of `other`, with a 95% interval.

        Let the $J$ differences, one a fold, have the mean $\bar d$ and the sample variance $s^2$.
        Nadeau and Bengio's interval, with $t$ from Student's distribution, is

        $$
        \bar d \pm t_{J-1,\,0.975}
        \sqrt{\Bigl(\frac1J + \frac{N_\text{test}}{N_\text{train}}\Bigr) s^2}.
        $$

        The second term allows for the correlation between folds, and is an approximation.
        """
        check_choice(metric, "metric", self.metrics)
        first = self.scores[check_choice(remedy, "remedy", self.scores)][metric]
        d = first - self.scores[check_choice(other, "other", self.scores)][metric]
        J = len(d)
        margin = stdtrit(J - 1, 0.975) * np.sqrt((1 / J + self.test_over_train) * d.var(ddof=1))
        return PairedDifference(float(d.mean()), float(d.mean() - margin), float(d.mean() + margin))

    def _contenders(self, metric: str) -> list[str]:
        sign = 1 if metric == "brier" else -1
        ranked = sorted(self.scores, key=lambda remedy: sign * self.scores[remedy][metric].mean())
        return [remedy for remedy in ranked if not self._beats(metric, ranked[0], remedy)]

    def _beats(self, metric: str, remedy: str, other: str) -> bool:
        gap = self.difference(metric, remedy, other)
        return (-gap.high if metric == "brier" else gap.low) > _ROUNDING

    def __repr__(self) -> str:
        n_folds = len(self.scores["none"]["f1"])
        heading = [
            f"Positive class {self.positive!r}: {self.n_positive:,} of {self.n_samples:,} samples.",
            f"Mean ± standard deviation over {n_folds} folds.",
        ]
        notes = [f"{METRICS[metric]}: {self._verdict(metric)}" for metric in self.metrics]
        notes += [f"{METRICS.get(name, name)} skipped: {why}" for name, why in self.skipped.items()]
        wrapped = [textwrap.fill(note, 76, subsequent_indent="  ") for note in notes]
        legend = ["* the best, or not shown to be worse (corrected paired 95% interval)"]
        return "\n".join([*heading, "", *self._table(), *legend, "", *wrapped])

    def _table(self) -> list[str]:
        contenders = self.contenders
        rows = [
            ["", *(METRICS[metric].rpartition(" ")[0] for metric in self.metrics)],
            ["remedy", *(METRICS[metric].rpartition(" ")[2] for metric in self.metrics)],
        ]
        for remedy, scores in self.scores.items():
            cells = (
                f"{s.mean():.3f} ± {s.std(ddof=1):.3f}{'*' if remedy in contenders[metric] else ''}"
                for metric, s in scores.items()
            )
            rows.append([remedy, *cells])
        return ["".join([f"{name:15}", *(f"{c:16}" for c in row)]).rstrip() for name, *row in rows]

    def _verdict(self, metric: str) -> str:
        if winner := self.winners[metric]:
            return f"the winner is {'to do nothing' if winner == 'none' else winner}."
        better = [remedy for remedy in self.scores if self._beats(metric, remedy, "none")]
        if not better:
            return "no winner. No remedy is shown to beat doing nothing."
        return f"no winner. Better than doing nothing: {', '.join(better)}."
