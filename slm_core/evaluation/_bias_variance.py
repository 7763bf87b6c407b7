"""Split the squared error of many refits into its parts."""

from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from slm_core._inputs import as_floats


def _one_field_a_line(result: Any) -> str:
    lines = (f"    {field.name}={getattr(result, field.name):.6g},\n" for field in fields(result))
    return f"{type(result).__name__}(\n{''.join(lines)})"


@dataclass(frozen=True, repr=False)
class BiasVariance:
    """The parts of the expected squared error, each a mean over the test inputs.

    Attributes
    ----------
    bias_squared : float
        The squared distance from the mean prediction to the truth. It holds no noise. The
        estimate is unbiased, and so can fall just below 0 when the true value is near 0.
    variance : float
        The variance of the prediction from one training set to another.
    noise : float
        The variance of the noise, which no method can predict.
    risk : float
        The sum of the three.
    """

    bias_squared: float
    variance: float
    noise: float
    risk: float

    def __repr__(self) -> str:
        return _one_field_a_line(self)


@dataclass(frozen=True, repr=False)
class ObservedBiasVariance:
    """The parts of the squared error that can be told apart without knowing the truth.

    Attributes
    ----------
    bias_squared_plus_noise : float
        The squared distance from the mean prediction to the observed outputs.
    variance : float
        The variance of the prediction from one training set to another.
    risk : float
        The sum of the two, which is the mean squared error of all the predictions.
    """

    bias_squared_plus_noise: float
    variance: float
    risk: float

    def __repr__(self) -> str:
        return _one_field_a_line(self)


def bias_variance(
    predictions: ArrayLike, f_true: ArrayLike, *, noise_variance: ArrayLike
) -> BiasVariance:
    r"""Estimate squared bias and variance under squared loss, when the truth is known.

    At one test input, let the $S$ predictions $\hat f_s$ have the mean $m$. Then

    $$
    \text{variance} = \frac{1}{S - 1} \sum_{s=1}^S (\hat f_s - m)^2, \qquad
    \text{bias}^2 = (m - f^*)^2 - \frac{\text{variance}}{S}.
    $$

    The last term takes off what the chance error of $m$ adds on average, so both estimates are
    unbiased. Each is then averaged over the test inputs.

    Parameters
    ----------
    predictions : array_like of shape (n_rounds, n_test)
        One row for each training set, as from `simulate_predictions`; two rows at least.
    f_true : array_like of shape (n_test,)
        The true function $f^*$ at the test inputs, *without* noise. If you have only observed
        outputs, use `bias_variance_observed`.
    noise_variance : float or array_like of shape (n_test,)
        The variance $\sigma^2$ of the noise, not its standard deviation.

    Returns
    -------
    BiasVariance

    Examples
    --------
    >>> bias_variance([[1], [3]], [0], noise_variance=0.5)
    BiasVariance(
        bias_squared=3,
        variance=2,
        noise=0.5,
        risk=5.5,
    )
    """
    bias_squared, variance, n_test = _split_error(predictions, f_true, "f_true")
    noises = as_floats(noise_variance, "noise_variance")
    if noises.shape not in ((), (n_test,)):
        raise ValueError(
            f"noise_variance must be one number, or one for each of the {n_test} test inputs, "
            f"got shape {noises.shape}."
        )
    if noises.min() < 0:
        raise ValueError(f"noise_variance must not be negative, got {noises.min()}.")
    noise = float(noises.mean())
    return BiasVariance(bias_squared, variance, noise, bias_squared + variance + noise)


def bias_variance_observed(predictions: ArrayLike, y_test: ArrayLike) -> ObservedBiasVariance:
    r"""Estimate the variance under squared loss, and what is left, from observed outputs.

    One output $y$ at an input cannot say how much of a miss is bias and how much is noise. With
    the mean $m$ and the variance of `bias_variance`, only their sum can be estimated:

    $$
    \text{bias}^2 + \text{noise} = (m - y)^2 - \frac{\text{variance}}{S}.
    $$

    mlxtend's `bias_variance_decomp` calls $(m - y)^2$ the bias, and divides its variance by $S$
    instead of $S - 1$. The totals agree.

    Parameters
    ----------
    predictions : array_like of shape (n_rounds, n_test)
        One row for each training set, as from `bootstrap_predictions`; two rows at least.
    y_test : array_like of shape (n_test,)
        The observed outputs, on which no fit was trained.

    Returns
    -------
    ObservedBiasVariance

    Examples
    --------
    >>> bias_variance_observed([[1], [3]], [0])
    ObservedBiasVariance(
        bias_squared_plus_noise=3,
        variance=2,
        risk=5,
    )
    """
    rest, variance, _ = _split_error(predictions, y_test, "y_test")
    return ObservedBiasVariance(rest, variance, rest + variance)


def _split_error(predictions: ArrayLike, target: ArrayLike, name: str) -> tuple[float, float, int]:
    """Return the squared miss of the mean prediction, the variance, and the number of inputs."""
    if callable(target):
        raise TypeError(f"{name} must hold values, not a function; pass {name}(X_test).")
    refits, values = as_floats(predictions, "predictions"), as_floats(target, name, ndim=1)
    if refits.ndim != 2 or refits.shape[1] != len(values):
        raise ValueError(
            f"predictions must have one row a round and a column for each of the {len(values)} "
            f"entries of {name}, got shape {refits.shape}."
        )
    if len(refits) < 2:
        raise ValueError("predictions has 1 round, but a variance needs 2 or more; raise n_rounds.")
    errors = refits - values
    variance = errors.var(axis=0, ddof=1).mean()
    miss = np.mean(errors.mean(axis=0) ** 2) - variance / len(refits)
    return float(miss), float(variance), len(values)
