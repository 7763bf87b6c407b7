"""Metrics of predicted labels: the confusion matrix, and ratios of its counts."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from slm_core._inputs import (
    Ints,
    Labels,
    check_choice,
    in_one_unit,
    label_list,
    listed,
    with_column,
)
from slm_core.evaluation._metric_inputs import (
    class_labels,
    class_pair,
    encode_pair,
    mark_positives,
    ratio,
)

MAX_CLASSES = 5_000  # a matrix of 200 MB


@dataclass(frozen=True)
class PrecisionRecallF1:
    """The result of `precision_recall_f1`.

    Attributes
    ----------
    precision : float
        The share of the predicted positives that are positive.
    recall : float
        The share of the positives that are predicted positive.
    f1 : float
        The number of true positives, over the mean of those two denominators.
    """

    precision: float
    recall: float
    f1: float

    def __repr__(self) -> str:
        return (
            f"PrecisionRecallF1(precision={self.precision:.4g}, recall={self.recall:.4g}, "
            f"f1={self.f1:.4g})"
        )


def confusion_matrix(
    y_true: ArrayLike, y_pred: ArrayLike, *, labels: ArrayLike | None = None
) -> Ints:
    r"""Count how often each class is taken for each class. Rows are the truth.

    $$
    C_{jk} = \sum_{i=1}^N \mathbf{1}[y_i = j \text{ and } \hat y_i = k]
    $$

    Parameters
    ----------
    y_true, y_pred : array_like of shape (n,)
        The true and the predicted labels: numbers or text, of 5,000 classes at most.
    labels : array_like of shape (K,), optional
        The order of the rows and columns. By default, the sorted labels of both arrays.

    Returns
    -------
    ndarray of shape (K, K)
        The counts, which sum to n.

    Notes
    -----
    scikit-learn silently drops the samples whose label is missing from `labels`. Here that is an
    error.

    Examples
    --------
    >>> confusion_matrix(["cat", "dog", "dog"], ["cat", "cat", "dog"]).tolist()
    [[1, 0], [1, 1]]
    """
    classes, rows, columns = encode_pair(y_true, y_pred)
    order = classes if labels is None else class_labels(labels, "labels")
    size = len(order)
    if size > MAX_CLASSES:
        raise ValueError(
            f"A confusion matrix takes {MAX_CLASSES:,} classes at most, got {size:,}: "
            f"{listed(order)}. If the target is continuous, judge it by squared_loss or cut it "
            "into classes; otherwise use precision_recall_f1, which has no limit."
        )
    if labels is not None:
        place = _places(classes, order)
        rows, columns = place[rows], place[columns]
    return np.bincount(rows * size + columns, minlength=size * size).reshape(size, size)


def precision_recall_f1(
    y_true: ArrayLike, y_pred: ArrayLike, *, positive: Any = 1, average: str = "binary"
) -> PrecisionRecallF1:
    r"""Compute precision, recall and F1 from the counts of true and false positives.

    $$
    \mathrm{precision} = \frac{TP}{TP + FP}, \qquad \mathrm{recall} = \frac{TP}{TP + FN}, \qquad
    F_1 = \frac{2\,TP}{2\,TP + FP + FN}
    $$

    Parameters
    ----------
    y_true, y_pred : array_like of shape (n,)
        The true and the predicted labels: numbers or text.
    positive : label, default 1
        The class that is looked for. Only `average="binary"` uses it.
    average : {"binary", "macro", "micro"}, default "binary"
        `"binary"` is for two classes. The others let each label of either array be the positive
        one in turn: `"macro"` averages the ratios, and `"micro"` adds the counts before dividing.

    Returns
    -------
    PrecisionRecallF1
        With `precision`, `recall` and `f1`.

    Notes
    -----
    A ratio 0/0 is NaN, with a warning, and so is a macro average that includes one; scikit-learn
    puts 0 in its place by default. F1 comes from the counts, so it is 0 when every positive is
    missed, even if precision is undefined. Macro F1 is the mean of the classes' F1, as in
    scikit-learn, and not the harmonic mean of macro precision and macro recall.

    Examples
    --------
    >>> precision_recall_f1([1, 1, 1, 1, 0], [1, 1, 0, 0, 0])
    PrecisionRecallF1(precision=1, recall=0.5, f1=0.6667)
    """
    if check_choice(average, "average", ("binary", "macro", "micro")) == "binary":
        classes, counts = np.array([positive]), _binary_counts(y_true, y_pred, positive)
    else:
        classes, counts = _class_counts(y_true, y_pred)
    if average == "micro":
        classes, counts = classes[:1], counts.sum(axis=1, keepdims=True)
    tp, fp, fn = counts

    def undefined(metric: str, where: str, whole: Ints) -> str:
        absent = listed(classes[whole == 0])
        return f"{metric} is undefined (NaN): no label in {where} is among {absent}."

    precision = ratio(tp, tp + fp, undefined("Precision", "y_pred", tp + fp))
    recall = ratio(tp, tp + fn, undefined("Recall", "y_true", tp + fn))
    f1 = ratio(2 * tp, 2 * tp + fp + fn, undefined("F1", "y_true or y_pred", tp + fp + fn))
    return PrecisionRecallF1(float(precision.mean()), float(recall.mean()), float(f1.mean()))


def balanced_accuracy(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    r"""Average the recall of the $K$ classes in `y_true`, so that each counts equally.

    $$
    \frac{1}{K} \sum_{k=1}^K \frac{TP_k}{TP_k + FN_k}
    $$

    Parameters
    ----------
    y_true, y_pred : array_like of shape (n,)
        The true and the predicted labels: numbers or text.

    Returns
    -------
    float
        Between 0 and 1. Predicting one of the classes for every sample gives $1/K$.

    Notes
    -----
    A label that occurs only in `y_pred` is an error like any other. The value is scikit-learn's,
    which also warns in that case.

    Examples
    --------
    >>> balanced_accuracy([0, 0, 0, 1], [0, 0, 0, 0])
    0.5
    """
    _, (tp, _, fn) = _class_counts(y_true, y_pred)
    present = tp + fn > 0
    return float(np.mean(tp[present] / (tp + fn)[present]))


def _binary_counts(y_true: ArrayLike, y_pred: ArrayLike, positive: Any) -> Ints:
    """Return TP, FP and FN of the positive class, as a column."""
    truth, predicted = class_pair(y_true, y_pred)
    remedy = "Pass average='macro' or average='micro'."
    named = {with_column("y_true", y_true): truth, with_column("y_pred", y_pred): predicted}
    actual, flagged = mark_positives(positive, remedy, **named)
    tp = np.count_nonzero(actual & flagged)
    return np.array([[tp], [np.count_nonzero(flagged) - tp], [np.count_nonzero(actual) - tp]])


def _class_counts(y_true: ArrayLike, y_pred: ArrayLike) -> tuple[Labels, Ints]:
    """Return the classes, and a column of TP, FP and FN for each, without the K by K matrix."""
    classes, truth, predicted = encode_pair(y_true, y_pred)
    tp, flagged, actual = (
        np.bincount(codes, minlength=len(classes))
        for codes in (truth[truth == predicted], predicted, truth)
    )
    return classes, np.array([tp, flagged - tp, actual - tp])


def _places(classes: Labels, order: Labels) -> Ints:
    """Return the position of each class in `order`."""
    classes, order = in_one_unit(classes, order, "The data and labels")
    place = {label: k for k, label in enumerate(order.tolist())}
    if len(place) < len(order):
        raise ValueError(f"labels must name each class once, got {listed(order)}.")
    if missing := [k for k, label in enumerate(classes.tolist()) if label not in place]:
        raise ValueError(
            f"The data hold the label {label_list(classes)[missing[0]]!r}, which is not in "
            f"labels={listed(order)}. Add it, or drop those samples first."
        )
    return np.array([place[label] for label in classes.tolist()], dtype=np.intp)
