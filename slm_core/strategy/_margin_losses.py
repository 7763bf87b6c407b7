"""Losses that judge a score by its margin: the score times the label, which is −1 or +1."""

import numpy as np
from numpy.typing import ArrayLike

from slm_core._inputs import Floats, as_floats, as_labels, check_same_length, with_column


def perceptron_loss(y_true: ArrayLike, score: ArrayLike) -> Floats:
    r"""Return $\max(0, -y s)$ for each sample: how far its score is on the wrong side of 0.

    `y_true` holds −1 and +1, and `score` is as `decision_function` returns it.

    Examples
    --------
    >>> perceptron_loss([1, 1, -1], [2.0, 0.5, 0.5]).tolist()
    [0.0, 0.0, 0.5]
    """
    return np.maximum(0 - _margins(y_true, score), 0)


def hinge_loss(y_true: ArrayLike, score: ArrayLike) -> Floats:
    r"""Return $\max(0, 1 - y s)$ for each sample: how far its margin falls short of 1.

    `y_true` holds −1 and +1, and `score` is as `decision_function` returns it.

    Examples
    --------
    >>> hinge_loss([1, 1, -1], [2.0, 0.5, 0.5]).tolist()
    [0.0, 0.5, 1.5]
    """
    return np.maximum(1 - _margins(y_true, score), 0)


def logistic_loss(y_true: ArrayLike, score: ArrayLike) -> Floats:
    r"""Return $\ln(1 + e^{-y s})$ for each sample: the log loss, if $s$ is the log-odds of +1.

    `y_true` holds −1 and +1, and `score` is as `decision_function` returns it.

    Examples
    --------
    >>> logistic_loss([1, 1, -1], [0.0, 2.0, 1000.0]).round(3).tolist()
    [0.693, 0.127, 1000.0]
    """
    return np.logaddexp(0, -_margins(y_true, score))


def exponential_loss(y_true: ArrayLike, score: ArrayLike) -> Floats:
    r"""Return $e^{-y s}$ for each sample: an upper bound on the 0-1 loss of the score's sign.

    The arguments are as for `hinge_loss`. A loss that is too large for a float is infinite.

    Examples
    --------
    >>> exponential_loss([1, 1, -1], [0.0, 1.0, 1.0]).round(3).tolist()
    [1.0, 0.368, 2.718]
    """
    with np.errstate(over="ignore"):
        return np.exp(-_margins(y_true, score))


def _margins(y_true: ArrayLike, score: ArrayLike) -> Floats:
    labels, scores = as_labels(y_true, "y_true"), as_floats(score, "score", ndim=1)
    check_same_length(y_true=labels, score=scores)
    others = labels[np.abs(labels) != 1] if labels.dtype.kind in "biuf" else labels
    if others.size:
        raise ValueError(
            f"{with_column('y_true', y_true)} must hold only -1 and +1, got {others.item(0)!r}. "
            "Convert the labels with np.where(y_true == estimator.classes_[1], 1, -1)."
        )
    return labels * scores
