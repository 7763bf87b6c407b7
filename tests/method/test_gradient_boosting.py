"""Gradient boosting against Li Hang's example, closed forms and scikit-learn."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.utils.estimator_checks import parametrize_with_checks

from slm_core.method import GradientBoosting
from slm_core.strategy import absolute_loss, log_loss, squared_loss

rng = np.random.default_rng(0)
X = rng.normal(size=(120, 3)).astype(np.float32).astype(float)
Y = X[:, 0] + X[:, 1] ** 2 + rng.normal(size=120)


def pinball(y, f):
    return np.maximum(0.9 * (y - f), 0.1 * (f - y))


@parametrize_with_checks([GradientBoosting(n_rounds=5, learning_rate=0.5)])
def test_scikit_learn_contract(estimator, check):
    check(estimator)


def test_li_hang_example_8_2():
    x, y = np.arange(1, 11)[:, None], [5.56, 5.7, 5.91, 6.4, 6.8, 7.05, 8.9, 8.7, 9, 9.05]
    model = GradientBoosting(n_rounds=6, learning_rate=1, max_depth=1).fit(x, y)
    assert [tree.threshold[0] for tree in model.trees_] == [6.5, 3.5, 6.5, 4.5, 6.5, 2.5]
    errors = [1.93001, 0.800675, 0.478008, 0.305559, 0.228915, 0.172178]
    assert_allclose(10 * model.risks_[1:], errors, rtol=3e-6)
    assert_allclose(
        model.predict(x)[[0, 2, 3, 4, 9]], [5.63, 5.81831, 6.55164, 6.8197, 8.95016], 1e-6
    )


@pytest.mark.parametrize("loss", [squared_loss, lambda y, f: (y - f) ** 2 / 2])
def test_it_agrees_with_scikit_learn(loss):
    w = np.linspace(0.5, 2, len(Y))
    ours = GradientBoosting(loss=loss, n_rounds=12).fit(X, Y, w)
    theirs = GradientBoostingRegressor(n_estimators=12, random_state=0).fit(X, Y, w)
    assert_allclose(list(ours.staged_predict(X)), list(theirs.staged_predict(X)), atol=1e-7)
    assert_allclose(ours.predict(X), theirs.predict(X), atol=1e-7)


@pytest.mark.parametrize("outlier", [0, 1e9])
def test_the_absolute_loss_steps_by_medians(outlier):
    y = np.append(Y[:-1], outlier)
    model = GradientBoosting(loss=absolute_loss, n_rounds=1, learning_rate=1).fit(X, y)
    assert_allclose(model.start_, np.median(y), atol=1e-5)
    f = model.predict(X)
    for value in np.unique(f):
        assert_allclose(value, np.median(y[f == value]), atol=1e-5)


@pytest.mark.parametrize("loss", [squared_loss, absolute_loss, pinball])
def test_every_round_lowers_the_risk_that_it_reports(loss):
    model = GradientBoosting(loss=loss, n_rounds=8).fit(X, Y)
    assert_allclose(model.risks_[0], min(loss(Y, c).mean() for c in [*Y, Y.mean()]), rtol=1e-6)
    assert_allclose(model.risks_[1:], [loss(Y, f).mean() for f in model.staged_predict(X)])
    assert (np.diff(model.risks_) < 0).all()


@pytest.mark.parametrize(
    ("settings", "error", "message"),
    [
        ({"loss": "huber"}, TypeError, "loss must be a function"),
        ({"loss": lambda y, f: np.mean((y - f) ** 2)}, ValueError, "one value a sample"),
        ({"loss": lambda y, f: 1.0 * (abs(y - f) > 0.5)}, ValueError, "flat between its jumps"),
        ({"loss": log_loss}, ValueError, "logistic_loss"),
        ({"learning_rate": 0}, ValueError, "learning_rate"),
        ({"learning_rate": 2}, ValueError, "learning_rate"),
        ({"n_rounds": 0}, ValueError, "n_rounds"),
    ],
)
def test_bad_settings(settings, error, message):
    with pytest.raises(error, match=message):
        GradientBoosting(**settings).fit(X, Y)
