"""Losses: the price of each prediction, one value a sample."""

import numpy as np
from numpy.typing import ArrayLike

from slm_core._inputs import Floats, Ints, check_real
from slm_core.strategy._inputs import classes_and_proba, label_pair, number_pair


def zero_one_loss(y_true: ArrayLike, y_pred: ArrayLike) -> Floats:
    r"""Charge 1 for a wrong label and 0 for a right one.

    $$
    L(y, \hat y) = \mathbf{1}[y \ne \hat y]
    $$

    The labels are numbers or text. `y_pred` may be one label, which is then predicted for every
    sample. The result has one loss a sample, and its mean is the error rate.

    Examples
    --------
    >>> zero_one_loss(["cat", "dog", "dog"], ["cat", "cat", "dog"]).tolist()
    [0.0, 1.0, 0.0]
    """
    y, y_hat = label_pair(y_true, y_pred)
    return (y != y_hat).astype(np.float64)


def squared_loss(y_true: ArrayLike, y_pred: ArrayLike) -> Floats:
    r"""Charge the square of the error, with no factor of ½.

    $$
    L(y, \hat y) = (y - \hat y)^2
    $$

    `y_pred` may be one number, which is then predicted for every sample. The result has one loss a
    sample. The constant with the least mean loss is the mean of `y_true`.

    Examples
    --------
    >>> squared_loss([1, 2, 3], [1, 4, 0]).tolist()
    [0.0, 4.0, 9.0]
    """
    y, y_hat = number_pair(y_true, y_pred)
    return (y - y_hat) ** 2


def absolute_loss(y_true: ArrayLike, y_pred: ArrayLike) -> Floats:
    r"""Charge the size of the error.

    $$
    L(y, \hat y) = \lvert y - \hat y \rvert
    $$

    `y_pred` may be one number, which is then predicted for every sample. The result has one loss a
    sample. A constant with the least mean loss is a median of `y_true`.

    Examples
    --------
    >>> absolute_loss([1, 2, 3], [1, 4, 0]).tolist()
    [0.0, 2.0, 3.0]
    """
    y, y_hat = number_pair(y_true, y_pred)
    return np.abs(y - y_hat)


def log_loss(y_true: ArrayLike, proba: ArrayLike, *, labels: ArrayLike | None = None) -> Floats:
    r"""Charge minus the natural logarithm of the probability given to the true class.

    $$
    L(y, P) = -\ln P(y \mid x)
    $$

    The result has one loss a sample, in nats. Nothing is clipped: a true class that was given
    probability 0 costs infinity.

    Parameters
    ----------
    y_true : array_like of shape (n,)
        The true labels.
    proba : array_like of shape (n,) or (n, K), or one number
        The probability of the positive class, or one column a class with rows that sum to 1.
        A single number is predicted for every sample.
    labels : array_like of shape (K,), optional
        The classes in the order of the columns, such as a classifier's `classes_`; for a flat
        `proba`, the negative class and then the positive one. By default 0 to K − 1.

    Examples
    --------
    >>> log_loss([1, 0, 1], [0.5, 0.9, 0.0]).round(3).tolist()
    [0.693, 2.303, inf]
    >>> log_loss(["sun"], [[0.1, 0.1, 0.8]], labels=["fog", "rain", "sun"]).round(3).tolist()
    [0.223]
    """
    return _surprise(*classes_and_proba(y_true, proba, labels))


def focal_loss(
    y_true: ArrayLike,
    proba: ArrayLike,
    *,
    alpha: float | None = None,
    gamma: float = 2.0,
    labels: ArrayLike | None = None,
) -> Floats:
    r"""Charge the log loss, damped on the samples that are already predicted well.

    $$
    L(y, P) = -\alpha_y \, (1 - p_y)^\gamma \ln p_y, \qquad p_y = P(y \mid x)
    $$

    Parameters
    ----------
    y_true, proba, labels
        As for `log_loss`. Of two classes, the second is the positive one.
    alpha : float in [0, 1], optional
        For two classes: $\alpha_y$ is `alpha` for positives and `1 - alpha` for negatives, and a
        class of weight 0 costs nothing. By default every class has weight 1.
    gamma : float, default 2.0
        The strength of the damping, at least 0. With 0 and no `alpha`, this is the log loss.

    Examples
    --------
    >>> (log_loss([1, 1], [0.9, 0.5]) / focal_loss([1, 1], [0.9, 0.5])).round(6).tolist()
    [100.0, 4.0]
    """
    gamma = check_real(gamma, "gamma", low=0)
    y, p = classes_and_proba(y_true, proba, labels)
    surprise = _surprise(y, p)
    loss = (-np.expm1(-surprise)) ** gamma * surprise  # 1 - p_y, accurate also near p_y = 1
    if alpha is None:
        return loss
    alpha = check_real(alpha, "alpha", low=0, high=1)
    if p.ndim == 2 and p.shape[1] > 2:
        raise ValueError(
            f"alpha={alpha} weighs two classes, but proba has {p.shape[1]}. Leave alpha out, and "
            "weigh the classes by the sample_weight of empirical_risk."
        )
    alpha_y = np.where(y == 1, alpha, 1 - alpha)
    return alpha_y * np.where(alpha_y > 0, loss, 0.0)


def _surprise(y: Ints, p: Floats) -> Floats:
    """Return -ln P(y | x) for class indices `y`."""
    with np.errstate(divide="ignore"):
        if p.ndim == 1:
            log_p = np.where(y == 1, np.log(p), np.log1p(-p))
        else:
            log_p = np.log(p[np.arange(len(y)), y])
    return 0.0 - log_p  # a bare minus would turn a loss of 0.0 into -0.0
