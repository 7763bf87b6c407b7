"""The loss of a generative model, which answers for the input as well as the label."""

import numpy as np
from numpy.typing import ArrayLike

from slm_core._inputs import Floats, as_labels, as_matrix, check_same_length, with_column
from slm_core.strategy._inputs import class_indices


def joint_log_loss(
    y_true: ArrayLike, log_joint: ArrayLike, *, labels: ArrayLike | None = None
) -> Floats:
    r"""Charge minus the logarithm of the probability, or density, of the whole sample.

    $$
    L(x, y, P) = -\ln P(x, y) = -\ln P(y \mid x) - \ln P(x)
    $$

    `log_joint` holds $\ln P(x, k)$ with one column a class, as `predict_joint_log_proba` returns
    it; minus infinity stands for probability 0. `y_true` and `labels` are as for `log_loss`. The
    result has one loss a sample, in nats. For a density it can be negative.

    Examples
    --------
    >>> joint_log_loss(["b", "a"], [[-1.0, -3.0], [-np.inf, -2.0]], labels=["a", "b"]).tolist()
    [3.0, inf]
    """
    truth, given = as_labels(y_true, "y_true"), np.asarray(log_joint)
    impossible = given == -np.inf
    scores = as_matrix(np.where(impossible, 0, given) if impossible.any() else given, "log_joint")
    check_same_length(y_true=truth, log_joint=scores)
    columns = class_indices(truth, labels, scores.shape[1], with_column("y_true", y_true))
    own = np.arange(len(truth)), columns
    return np.where(impossible[own], np.inf, 0.0 - scores[own])
