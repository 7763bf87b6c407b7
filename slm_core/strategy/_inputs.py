"""Check the arguments of a loss, so that each loss can read like its formula."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from slm_core._inputs import (
    Floats,
    Ints,
    Labels,
    as_floats,
    as_labels,
    check_same_length,
    comparable,
    with_column,
)

# Rows of single-precision probabilities miss 1 by about 1e-7 for each class.
ROW_SUM_TOLERANCE = 1e-5


def number_pair(y_true: ArrayLike, y_pred: ArrayLike) -> tuple[Floats, Floats]:
    """Return the truth and the prediction as flat arrays of numbers, equal in length."""
    return _pair(y_true, y_pred, partial(as_floats, ndim=1))


def label_pair(y_true: ArrayLike, y_pred: ArrayLike) -> tuple[Labels, Labels]:
    """Return the truth and the prediction as flat arrays of labels that can be compared."""
    truth, predicted = _pair(y_true, y_pred, as_labels)
    names = with_column("y_true", y_true), with_column("y_pred", y_pred)
    truth, predicted = comparable(truth, predicted, *names)
    if (scores := _fractional(predicted)).size and not _fractional(truth).size:
        raise ValueError(
            f"{names[1]} holds scores or probabilities, such as {scores[0]}, "
            f"but {names[0]} holds labels. "
            "Turn them into labels first, or judge probabilities by log_loss."
        )
    return truth, predicted


def classes_and_proba(
    y_true: ArrayLike, proba: ArrayLike, labels: ArrayLike | None
) -> tuple[Ints, Floats]:
    """Return each sample's index in `labels`, and probabilities of shape (n,) or (n, K)."""
    truth, p = as_labels(y_true, "y_true"), as_floats(proba, "proba")
    if p.ndim == 0:
        p = np.broadcast_to(p, truth.shape)
    if p.ndim > 2 or p.shape[1:] == (1,):
        raise ValueError(
            f"proba must have shape (n,), or (n, K) with two or more classes, got {p.shape}; "
            "a single column can be flattened with np.ravel(proba)."
        )
    check_same_length(y_true=truth, proba=p)
    if p.min() < 0 or p.max() > 1:
        raise ValueError(
            f"proba must lie in [0, 1], got {p.min() if p.min() < 0 else p.max()}. "
            "Pass probabilities, not scores, percentages or densities."
        )
    if p.ndim == 2 and (off := np.abs(p.sum(axis=1) - 1) > ROW_SUM_TOLERANCE).any():
        row = int(np.argmax(off))
        raise ValueError(
            f"Each row of proba must sum to 1, but row {row} sums to {p[row].sum():.8g}. "
            "Give a column for every class, and divide each row by its sum."
        )
    n_classes = 2 if p.ndim == 1 else p.shape[1]
    return class_indices(truth, labels, n_classes, with_column("y_true", y_true)), p


def _pair(y_true: Any, y_pred: Any, read: Callable[[Any, str], Labels]) -> tuple[Labels, Labels]:
    truth = read(y_true, "y_true")
    if np.isscalar(y_pred):
        return truth, np.broadcast_to(read([y_pred], "y_pred"), truth.shape)
    predicted = read(y_pred, "y_pred")
    check_same_length(y_true=truth, y_pred=predicted)
    return truth, predicted


def _fractional(labels: Labels) -> Labels:
    return labels[labels != np.round(labels)] if labels.dtype.kind == "f" else labels[:0]


def class_indices(truth: Labels, labels: ArrayLike | None, n_classes: int, name: str) -> Ints:
    """Return each sample's index in `labels`; messages call `truth` by `name`."""
    classes = list(range(n_classes)) if labels is None else as_labels(labels, "labels").tolist()
    index = {label: k for k, label in enumerate(classes)}
    if not len(classes) == len(index) == n_classes:
        raise ValueError(
            f"labels must name each of the {n_classes} classes of proba once, got {classes}."
        )
    present, codes = np.unique(truth, return_inverse=True)
    if unknown := [label for label in present.tolist() if label not in index]:
        raise ValueError(
            f"{name} holds {unknown[0]!r}, which is not among the labels {classes}. Pass labels= "
            "with the classes in the order of proba's columns, or as [negative, positive]."
        )
    return np.array([index[label] for label in present.tolist()], dtype=np.intp)[codes]
