from functools import partial

import numpy as np
import pytest
from sklearn.linear_model import Ridge
from sklearn.metrics import mean_squared_error

from slm_core.strategy import empirical_risk, l2_penalty, log_loss, squared_loss, structural_risk


def test_integer_weights_repeat_samples():
    rng = np.random.default_rng(0)
    (y, guess), counts = rng.normal(size=(2, 30)), rng.integers(4, size=30)
    repeated = mean_squared_error(y.repeat(counts), guess.repeat(counts))
    risk = empirical_risk(y, guess, loss=squared_loss, sample_weight=counts)
    assert risk == pytest.approx(repeated)


def test_an_infinite_loss_counts_unless_its_weight_is_zero():
    risk = partial(empirical_risk, [1, 1], [0.5, 0], loss=log_loss)
    assert risk() == risk(sample_weight=[1, 1e-9]) == np.inf
    assert risk(sample_weight=[1, 0]) == pytest.approx(np.log(2))


def test_ridge_with_alpha_n_lam_minimizes_the_structural_risk():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(20, 3)), rng.normal(size=20)
    fit = Ridge(alpha=20 * 0.3).fit(X, y)

    def objective(w):
        guess = X @ w + fit.intercept_
        return structural_risk(y, guess, w, loss=squared_loss, penalty=l2_penalty, lam=0.3)

    for step in 1e-4 * rng.normal(size=(20, 3)):
        assert objective(fit.coef_) < objective(fit.coef_ + step)


def test_structural_risk_weighs_the_loss_but_not_the_penalty():
    options = {"loss": squared_loss, "penalty": l2_penalty, "sample_weight": [3, 1]}
    assert structural_risk([1, 2], [1, 4], [3], lam=0.5, **options) == 1 + 4.5


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"loss": "squared"}, TypeError, "loss must be a function"),
        ({"loss": mean_squared_error}, ValueError, "one value a sample"),
        ({"loss": lambda y, guess: [0, np.nan]}, ValueError, "NaN at position 1"),
        ({"penalty": "l2"}, TypeError, "penalty must be a function"),
        ({"penalty": np.abs}, TypeError, r"penalty\(w\) must be a number"),
        ({"lam": -1}, ValueError, "lam"),
        ({"sample_weight": [1]}, ValueError, "sample_weight"),
        ({"sample_weight": [1, -1]}, ValueError, "sample_weight"),
        ({"sample_weight": [0, 0]}, ValueError, "sample_weight"),
    ],
)
def test_bad_options_are_named(options, error, message):
    options = {"loss": squared_loss, "penalty": l2_penalty, "lam": 1} | options
    with pytest.raises(error, match=message):
        structural_risk([1, 2], [1, 4], [3, 1], **options)


def test_a_users_loss_cannot_average_nothing():
    with pytest.raises(ValueError, match="y_true is empty"):
        empirical_risk([], [], loss=np.subtract)
