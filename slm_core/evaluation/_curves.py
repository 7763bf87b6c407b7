"""Metrics of scores: what happens at every threshold."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from slm_core._inputs import Floats, Ints, as_floats, check_same_length, with_column
from slm_core.evaluation._metric_inputs import class_labels, mark_positives, ratio


@dataclass(frozen=True, eq=False)
class PrecisionRecallCurve:
    """The result of `precision_recall_curve`.

    Attributes
    ----------
    precision, recall : ndarray of shape (m,)
        Entry j is for the rule `score >= thresholds[j]`.
    thresholds : ndarray of shape (m,)
        The distinct scores, from the highest down.
    average_precision : float
        The mean, over the positives, of the precision at their own score.
    """

    precision: Floats
    recall: Floats
    thresholds: Floats
    average_precision: float

    def __repr__(self) -> str:
        return (
            f"PrecisionRecallCurve({len(self.thresholds)} thresholds, "
            f"average_precision={self.average_precision:.4g})"
        )


@dataclass(frozen=True, eq=False)
class ROCCurve:
    """The result of `roc_curve`.

    Attributes
    ----------
    fpr, tpr : ndarray of shape (m + 1,)
        The false and true positive rates. Entry j is for the rule `score >= thresholds[j]`.
    thresholds : ndarray of shape (m + 1,)
        Infinity, which flags nothing, and then the distinct scores from the highest down.
    auc : float
        The area under the straight lines that join the points.
    """

    fpr: Floats
    tpr: Floats
    thresholds: Floats
    auc: float

    def __repr__(self) -> str:
        return f"ROCCurve({len(self.thresholds)} thresholds, auc={self.auc:.4g})"


def precision_recall_curve(
    y_true: ArrayLike, score: ArrayLike, *, positive: Any = 1
) -> PrecisionRecallCurve:
    r"""Compute precision and recall at every threshold, and the average precision.

    $$
    \mathrm{AP} = \sum_{j=1}^m (\mathrm{recall}_j - \mathrm{recall}_{j-1})\, \mathrm{precision}_j,
    \qquad \mathrm{recall}_0 = 0
    $$

    Tied scores form one point, so the order of the samples does not matter.

    Parameters
    ----------
    y_true : array_like of shape (n,)
        The true labels, of two classes.
    score : array_like of shape (n,)
        Any finite numbers that are higher for `positive`, such as its probability.
    positive : label, default 1
        The class that is looked for.

    Returns
    -------
    PrecisionRecallCurve
        With `precision`, `recall`, `thresholds` and `average_precision`.

    Notes
    -----
    scikit-learn lists the same points in the opposite order, and adds one with precision 1 and
    recall 0 that no threshold attains. Without any positive, recall and average precision are NaN
    here, with a warning; scikit-learn gives 1 and 0.

    Examples
    --------
    >>> curve = precision_recall_curve([0, 1, 1], [0.9, 0.6, 0.3])
    >>> curve.precision.round(2).tolist(), curve.recall.tolist()
    ([0.0, 0.5, 0.67], [0.0, 0.5, 1.0])
    """
    thresholds, tp, fp = _counts_by_threshold(y_true, score, positive)
    precision = tp / (tp + fp)
    recall = ratio(tp, tp[-1], f"Recall is undefined (NaN): y_true never holds {positive!r}.")
    average_precision = float(np.diff(recall, prepend=0) @ precision)
    return PrecisionRecallCurve(precision, recall, thresholds, min(average_precision, 1.0))


def roc_curve(y_true: ArrayLike, score: ArrayLike, *, positive: Any = 1) -> ROCCurve:
    r"""Compute the false and true positive rates at every threshold, and the area under them.

    The area is the share of the pairs of a positive and a negative that are ranked correctly, with
    a tie counting half:

    $$
    \mathrm{AUC} = \frac{1}{N^+ N^-} \sum_{i \text{ positive}} \sum_{l \text{ negative}}
    \Bigl(\mathbf{1}[s_i > s_l] + \tfrac12 \mathbf{1}[s_i = s_l]\Bigr)
    $$

    Parameters
    ----------
    y_true : array_like of shape (n,)
        The true labels, of two classes.
    score : array_like of shape (n,)
        Any finite numbers that are higher for `positive`, such as its probability.
    positive : label, default 1
        The class that is looked for.

    Returns
    -------
    ROCCurve
        With `fpr`, `tpr`, `thresholds` and `auc`. If `y_true` has only one class, the rate of the
        other and the area are NaN, with a warning.

    Notes
    -----
    Every distinct score keeps its point, as with scikit-learn's `drop_intermediate=False`.

    Examples
    --------
    >>> roc_curve([0, 0, 1, 1], [0.1, 0.5, 0.5, 0.8])
    ROCCurve(4 thresholds, auc=0.875)
    """
    thresholds, tp, fp = _counts_by_threshold(y_true, score, positive)
    thresholds, tp, fp = np.r_[np.inf, thresholds], np.r_[0, tp], np.r_[0, fp]
    tpr = ratio(tp, tp[-1], f"The ROC curve is undefined (NaN): y_true never holds {positive!r}.")
    fpr = ratio(fp, fp[-1], f"The ROC curve is undefined (NaN): y_true holds only {positive!r}.")
    # Trapezoids in whole numbers, so that the only rounding is that of the last division.
    widths = np.diff(fp).astype(np.int64)  # the area would overflow a browser's 32-bit integers
    twice_area, n_pairs = int(widths @ (tp[:-1] + tp[1:])), int(tp[-1]) * int(fp[-1])
    return ROCCurve(fpr, tpr, thresholds, twice_area / (2 * n_pairs) if n_pairs else np.nan)


def _counts_by_threshold(
    y_true: ArrayLike, score: ArrayLike, positive: Any
) -> tuple[Floats, Ints, Ints]:
    """Return the distinct scores from the highest down, with TP and FP at or above each."""
    truth, scores = class_labels(y_true, "y_true"), as_floats(score, "score")
    if scores.ndim != 1:
        raise ValueError(
            f"score must hold one number a sample, got shape {scores.shape}. From predict_proba, "
            "take the column of the positive class, as in proba[:, 1]."
        )
    check_same_length(y_true=truth, score=scores)
    remedy = "Set one class against the rest by passing y_true == label."
    (actual,) = mark_positives(positive, remedy, **{with_column("y_true", y_true): truth})
    # Sorting the values twice is several times faster than one argsort.
    values, group_sizes = np.unique(scores, return_counts=True)
    groups_of_positives = np.searchsorted(values, np.sort(scores[actual]))
    tp = np.bincount(groups_of_positives, minlength=len(values))[::-1].cumsum()
    return values[::-1], tp, group_sizes[::-1].cumsum() - tp
