import numpy as np
import pandas as pd
import pytest
from scipy.optimize import minimize
from scipy.special import xlogy
from sklearn import linear_model
from sklearn.utils.estimator_checks import check_estimator

from slm_core._warnings import ConvergenceWarning
from slm_core.method import MaxEnt, _log_linear
from slm_core.multiclass import OneVsOne, OneVsRest
from slm_core.strategy import _score_risk as score_risk

DUMMY, OUTCOMES = [[0]] * 20, list("AAAAABCCCCCCCCCCCDDE")


def test_check_estimator():
    check_estimator(MaxEnt(), on_skip=None)


def test_li_hang_example():
    model = MaxEnt([lambda x, y: y in "AB"], lam=0).fit(DUMMY, OUTCOMES)
    assert model.predict_proba([[0]])[0] == pytest.approx([3 / 20] * 2 + [7 / 30] * 3, rel=1e-12)


def test_redundant_and_useless_features_change_nothing():
    features = [lambda x, y: y in "AB", lambda x, y: 1e6 * (y in "CDE"), lambda x, y: 1e8]
    model = MaxEnt(features, lam=0).fit(DUMMY, OUTCOMES)
    assert model.predict_proba([[0]])[0] == pytest.approx([3 / 20] * 2 + [7 / 30] * 3)


@pytest.mark.filterwarnings("ignore:Values in x were outside bounds")
@pytest.mark.parametrize("seed", range(3))
def test_it_solves_the_constrained_entropy_problem(seed):
    rng = np.random.default_rng(seed)
    table, x, y = rng.normal(size=(2, 4, 3)), np.arange(60) % 2, rng.integers(4, size=60)
    features = [lambda x, y, j=j: table[x[0], y, j] for j in range(3)]
    model = MaxEnt(features, lam=0).fit(x[:, None], y)
    A = np.r_[table.reshape(8, 3).T / 2, np.kron(np.eye(2), np.ones(4))]
    b = np.r_[table[x, y].mean(axis=0), 1, 1]
    primal = minimize(
        lambda p: xlogy(p, p).sum(),
        np.full(8, 0.25),
        bounds=[(0, 1)] * 8,
        constraints={"type": "eq", "fun": lambda p: A @ p - b},
        tol=1e-12,
    )
    assert model.predict_proba([[0], [1]]).ravel() == pytest.approx(primal.x, abs=1e-5)


@pytest.mark.parametrize("max_dense", [0, 1000])
def test_a_penalty_relaxes_each_constraint_by_twice_lam_times_its_weight(max_dense, monkeypatch):
    monkeypatch.setattr(_log_linear, "MAX_DENSE", max_dense)
    monkeypatch.setattr(score_risk, "MAX_DENSE", max_dense)
    frame = pd.DataFrame({"sky": ["sun", "sun", "rain", "fog"], "wind": [1.5, 9, 4, 2]})
    y, weights = ["out", "in", "in", "out"], [3, 1, 2, 2]
    features = [lambda x, y: x[0] == "sun" and y == "out", lambda x, y: x[1] * (y == "in")]
    model = MaxEnt(features, lam=0.05).fit(frame, y, weights)
    rows, proba = frame.to_numpy(), model.predict_proba(frame)
    for f, w in zip(features, model.coef_, strict=True):
        expected = np.sum(proba * [[f(x, k) for k in model.classes_] for x in rows], axis=1)
        shortfall = np.average(list(map(f, rows, y)) - expected, weights=weights)
        assert shortfall == pytest.approx(0.1 * w, abs=1e-8)


def test_the_default_features_are_those_documented_and_give_softmax_regression():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(80, 2)), rng.integers(3, size=80)
    features = [lambda x, y, j=j, k=k: (*x, 1)[j] * (y == k) for k in range(3) for j in range(3)]
    default = MaxEnt(lam=0).fit(X, y)
    expected = linear_model.LogisticRegression(C=np.inf, tol=1e-10).fit(X, y).predict_proba(X)
    assert default.predict_proba(X) == pytest.approx(expected, abs=1e-6)
    assert MaxEnt(features, lam=0).fit(X, y).predict_proba(X) == pytest.approx(expected, abs=1e-6)
    scores = np.array([[[f(x, k) for f in features] for k in range(3)] for x in X]) @ default.coef_
    assert np.diff(scores) == pytest.approx(np.diff(default.predict_log_proba(X)))


def test_a_constraint_that_the_uniform_distribution_meets_leaves_it_uniform():
    features = [lambda x, y: 1, lambda x, y: (y == "B") - (y == "E")]
    model = MaxEnt(features, lam=0).fit(DUMMY, OUTCOMES)
    assert model.predict_proba([[0]])[0] == pytest.approx([0.2] * 5)


def test_an_offset_inside_a_feature_function():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(200, 1))
    y, features = X[:, 0] + rng.logistic(size=200) > 0, [lambda x, y: x[0] * y, lambda x, y: y]
    clean, shifted = (MaxEnt(features, lam=0).fit(Z, y).predict_proba(Z) for Z in (X, X + 1e8))
    assert shifted == pytest.approx(clean, abs=1e-6)


def test_a_constraint_that_needs_an_infinite_weight_warns():
    with pytest.warns(ConvergenceWarning, match="positive lam"):
        model = MaxEnt([lambda x, y: x == ("a",) and y == 1], lam=0).fit([["a"], ["b"]], [1, 0])
    assert model.predict_proba([["a"], ["new"]])[:, 1] == pytest.approx([1, 0.5])


@pytest.mark.parametrize("features", [[], [1], len, "xy"])
def test_features_must_be_a_list_of_functions(features):
    with pytest.raises(TypeError, match="list of functions"):
        MaxEnt(features).fit(DUMMY, OUTCOMES)


@pytest.mark.parametrize("value", [None, "1", np.nan, np.inf, [1]])
def test_a_feature_must_return_a_number(value):
    with pytest.raises(ValueError, match=r"features\[1\] returned"):
        MaxEnt([lambda x, y: 1, lambda x, y: value]).fit(DUMMY, OUTCOMES)


@pytest.mark.parametrize("dtype", [object, "string", "category"])
def test_a_missing_value_is_refused(dtype):
    frame = pd.DataFrame({"sky": ["sun", None]}, dtype=dtype)
    with pytest.raises(ValueError, match=r"'sky'.*missing"):
        MaxEnt([lambda x, y: y]).fit(frame, [0, 1])


def test_too_large_a_table_is_refused_before_any_feature_is_called():
    with pytest.raises(ValueError, match="LogisticRegression"):
        MaxEnt([lambda x, y: 1 / 0] * 30).fit([[0]] * 1000, range(1000))


def test_features_that_never_tell_the_classes_apart_are_refused():
    X, y = [[0], [1], [2]] * 2, list("abc") * 2
    with pytest.raises(ValueError, match=r"nothing can be learned.*\['a', 'b', 'c'\]"):
        MaxEnt([lambda x, y: y == "A", lambda x, y: x[0]]).fit(X, y)
    for wrapper in (OneVsRest, OneVsOne):
        with pytest.raises(ValueError, match=r"labels \[0, 1\]"):
            wrapper(MaxEnt([lambda x, y: x[0] * (y == "a")])).fit(X, y)
