"""Risks: one number that says how well a model does on a whole sample."""

from collections.abc import Callable
from copy import copy
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from slm_core._inputs import as_weights, check_real


def empirical_risk(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    loss: Callable[[Any, Any], ArrayLike],
    sample_weight: ArrayLike | None = None,
) -> float:
    r"""Return the mean loss over a sample.

    $$
    \hat R(f) = \frac{1}{N} \sum_{i=1}^N L(y_i, f(x_i))
    $$

    With weights $v_i$ it is $\sum_i v_i L(y_i, f(x_i)) / \sum_i v_i$. If `y_true` lists the
    possible outcomes and the weights are their probabilities, that is the expected risk.

    Parameters
    ----------
    y_true : array_like of shape (n,)
        The true outputs.
    y_pred : array_like
        The predictions, in the form that `loss` takes: labels, numbers or probabilities.
    loss : callable
        `loss(y_true, y_pred)` gives one value a sample. Set its options with
        `functools.partial`.
    sample_weight : array_like of shape (n,), optional
        Non-negative weights. A sample of weight 0 is left out, even if its loss is infinite.

    Examples
    --------
    >>> from slm_core.strategy import squared_loss
    >>> empirical_risk([1, 2], [1, 4], loss=squared_loss)
    2.0
    >>> empirical_risk([1, 2], [1, 4], loss=squared_loss, sample_weight=[3, 1])
    1.0
    """
    _check_function(loss, "loss", "squared_loss")
    losses = np.asarray(loss(copy(y_true), copy(y_pred)), dtype=np.float64)  # it may write to them
    if losses.ndim != 1 or losses.shape != np.shape(y_true)[:1]:
        raise ValueError(
            f"loss must return one value a sample, but gave shape {losses.shape} for y_true of "
            f"shape {np.shape(y_true)}. Use a loss that does not average, and flat arrays."
        )
    if losses.size == 0:
        raise ValueError("y_true is empty; give at least one sample.")
    if (undefined := np.isnan(losses)).any():
        raise ValueError(
            f"loss gave NaN at position {np.argmax(undefined)}; check that sample, or drop it."
        )
    if sample_weight is None:
        return float(np.mean(losses))
    weights = as_weights(sample_weight, len(losses))
    counted = weights > 0
    return float(np.average(losses[counted], weights=weights[counted]))


def structural_risk(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    w: ArrayLike,
    *,
    loss: Callable[[Any, Any], ArrayLike],
    penalty: Callable[[Any], float],
    lam: float,
    sample_weight: ArrayLike | None = None,
) -> float:
    r"""Return the empirical risk plus a price for the model's complexity.

    $$
    \frac{1}{N} \sum_{i=1}^N L(y_i, f(x_i)) + \lambda J(w)
    $$

    Parameters
    ----------
    y_true, y_pred, loss, sample_weight
        As for `empirical_risk`.
    w : array_like
        The model's weights, without the intercept.
    penalty : callable
        `penalty(w)` gives $J(w)$, as `l1_penalty` and `l2_penalty` do.
    lam : float
        The weight $\lambda$ of the penalty, at least 0.

    Examples
    --------
    >>> from slm_core.strategy import l2_penalty, squared_loss
    >>> structural_risk([1, 2], [1, 4], [3], loss=squared_loss, penalty=l2_penalty, lam=0.5)
    6.5
    """
    _check_function(penalty, "penalty", "l2_penalty")
    lam = check_real(lam, "lam", low=0)
    risk = empirical_risk(y_true, y_pred, loss=loss, sample_weight=sample_weight)
    return risk + lam * check_real(penalty(copy(w)), "penalty(w)")


def _check_function(value: Any, name: str, example: str) -> None:
    if not callable(value):
        raise TypeError(
            f"{name} must be a function, such as slm_core.strategy.{example}, got {value!r}."
        )
