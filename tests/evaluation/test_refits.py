import numpy as np
import pandas as pd
import pytest
from sklearn.dummy import DummyRegressor
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeRegressor

from slm_core.datasets import noisy_sine
from slm_core.evaluation import bootstrap_predictions, simulate_predictions
from slm_core.method import LinearRegression


def sample(rng):
    x, y = noisy_sine(5, rng=rng)
    return x[:, None], y


def test_every_estimator_meets_the_same_training_sets():
    tree, dummy = DecisionTreeRegressor(min_samples_leaf=5), DummyRegressor()  # both the mean
    first, second = (
        simulate_predictions(e, sample, [[0]], n_rounds=9, rng=0) for e in (tree, dummy)
    )
    assert first == pytest.approx(second)
    assert len(np.unique(first)) == 9


def test_the_bootstrap_mean_has_its_exact_moments():
    y = np.array([0.0, 1, 2, 7, 20])
    means = bootstrap_predictions(DummyRegressor(), y[:, None], y, [[0]], n_rounds=1000, rng=0)
    assert means.mean() == pytest.approx(y.mean(), abs=0.5)
    assert means.var() == pytest.approx(y.var() / 5, rel=0.2)


def test_features_stay_with_their_targets_under_a_shuffled_index():
    frame = pd.DataFrame({"a": np.arange(20.0)}, index=np.arange(20)[::-1])
    y, new = pd.Series(3 * np.arange(20.0)), pd.DataFrame({"a": [1, 100]})
    predictions = bootstrap_predictions(LinearRegression(), frame, y, new, n_rounds=4, rng=0)
    assert predictions == pytest.approx(np.tile([3, 300], (4, 1)))
    with pytest.raises(ValueError, match="X has the columns"):
        bootstrap_predictions(LinearRegression(), frame, y, new.rename(columns={"a": "b"}), rng=0)
    frame.iloc[13, 0] = np.nan
    with pytest.raises(ValueError, match=r"column 'a'.* position 13\."):
        bootstrap_predictions(LinearRegression(), frame, y, new, rng=0)


def test_a_rare_class_is_in_every_resample():
    X, y = [[0], [1], [2], [50]], ["common"] * 3 + ["rare"]
    predictions = bootstrap_predictions(KNeighborsClassifier(1), X, y, [[0], [50]], n_rounds=30)
    assert predictions.tolist() == [["common", "rare"]] * 30


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"sample": sample(0)}, TypeError, "use bootstrap_predictions"),
        ({"sample": lambda rng: rng.random(2)}, TypeError, "must return a pair"),
        ({"sample": lambda rng: (np.eye(2), np.eye(2))}, ValueError, "one value for each"),
        ({"n_rounds": 0}, ValueError, "n_rounds must be at least 1"),
        ({"X_test": 0.5}, TypeError, "X_test must be an array"),
    ],
)
def test_bad_input(options, error, message):
    good = {"estimator": DummyRegressor(), "sample": sample, "X_test": [[0]]}
    with pytest.raises(error, match=message):
        simulate_predictions(**good | options)
