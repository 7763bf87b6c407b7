import itertools
from dataclasses import astuple

import numpy as np
import pytest
from mlxtend.evaluate import bias_variance_decomp

from slm_core.datasets import noisy_sine
from slm_core.evaluation import bias_variance, bias_variance_observed, simulate_predictions
from slm_core.method import PolynomialRegression


@pytest.mark.parametrize("n_rounds", [2, 3, 4])
def test_estimates_are_exactly_unbiased(n_rounds):
    values, truth = np.array([0.0, 1, 5]), 0.5  # the prediction is one of three, equally likely
    runs = [np.array(run)[:, None] for run in itertools.product(values, repeat=n_rounds)]
    bias_squared, variance = (values.mean() - truth) ** 2, values.var()
    risk = bias_squared + variance + 4

    known = [astuple(bias_variance(run, [truth], noise_variance=4)) for run in runs]
    assert np.mean(known, axis=0) == pytest.approx([bias_squared, variance, 4, risk])
    observed = [astuple(bias_variance_observed(run, [truth + e])) for run in runs for e in (-2, 2)]
    assert np.mean(observed, axis=0) == pytest.approx([bias_squared + 4, variance, risk])


def test_noise_never_enters_the_squared_bias():
    predictions = np.random.default_rng(0).normal(size=(5, 2))
    quiet, loud = (bias_variance(predictions, [0, 1], noise_variance=v) for v in (0, [1, 5]))
    assert loud.bias_squared == quiet.bias_squared and loud.noise == 3
    assert loud.risk == pytest.approx(np.mean((predictions - [0, 1]) ** 2) + 3)
    assert not hasattr(bias_variance_observed(predictions, [0, 1]), "bias_squared")


def test_simulation_reaches_the_closed_form_of_the_cubic():
    grid = (np.arange(200) + 0.5) / 200
    predictions = simulate_predictions(
        PolynomialRegression(3), lambda rng: noisy_sine(rng=rng), grid, n_rounds=500, rng=0
    )
    result = bias_variance(predictions, np.sin(2 * np.pi * grid), noise_variance=0.01)
    assert result.bias_squared == pytest.approx(0.006613855343, rel=0.15)
    assert result.variance == pytest.approx(0.003302197802, rel=0.15)


def test_differs_from_mlxtend_only_by_the_stated_correction():
    predictions = []

    class Recorded(PolynomialRegression):
        def predict(self, X):
            predictions.append(super().predict(X))
            return predictions[-1]

    (x, y), (x_test, y_test) = noisy_sine(30, rng=0), noisy_sine(9, rng=1)
    risk, bias, variance = bias_variance_decomp(
        Recorded(2), x[:, None], y, x_test[:, None], y_test, "mse", num_rounds=10, random_seed=0
    )
    ours = bias_variance_observed(predictions, y_test)
    assert astuple(ours) == pytest.approx((bias - variance / 9, variance * 10 / 9, risk))


@pytest.mark.parametrize(
    ("predictions", "f_true", "noise", "error", "message"),
    [
        ([[1, 2]], [1, 2], 0, ValueError, "2 or more"),
        ([1, 2], [1, 2], 0, ValueError, "one row a round"),
        ([[1], [2]], [1, 2], 0, ValueError, "each of the 2 entries of f_true"),
        ([[1], [2]], [[1]], 0, ValueError, "np.ravel"),
        ([[1], [2]], np.sin, 0, TypeError, "not a function"),
        ([[1], [np.nan]], [1], 0, ValueError, "predictions has a missing value"),
        ([["a"], ["b"]], [1], 0, ValueError, "predictions holds text"),
        ([[1], [2]], [1], -1, ValueError, "must not be negative"),
        ([[1], [2]], [1], [1, 2], ValueError, "noise_variance must be one number"),
    ],
)
def test_bad_input(predictions, f_true, noise, error, message):
    with pytest.raises(error, match=message):
        bias_variance(predictions, f_true, noise_variance=noise)
