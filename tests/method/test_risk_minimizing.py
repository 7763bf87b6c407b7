"""Composed methods, against the dedicated estimators and against scikit-learn and scipy."""

from functools import partial

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.figure import Figure
from scipy.optimize import minimize
from sklearn import linear_model, svm
from sklearn.datasets import load_breast_cancer, load_diabetes, load_iris
from sklearn.utils.estimator_checks import parametrize_with_checks

from slm_core import algorithm
from slm_core.datasets import noisy_sine
from slm_core.evaluation import cross_validate
from slm_core.imbalance import SMOTE, Resampled
from slm_core.method import (
    SVM,
    ConvergenceWarning,
    LinearRegression,
    LogisticRegression,
    RiskMinimizingClassifier,
    RiskMinimizingRegressor,
)
from slm_core.model import polynomial_features
from slm_core.multiclass import ECOC, OneVsOne, OneVsRest
from slm_core.plot import decision_regions, fitted_curve
from slm_core.strategy import (
    absolute_loss,
    hinge_loss,
    l1_penalty,
    l2_penalty,
    log_loss,
    logistic_loss,
    perceptron_loss,
    squared_loss,
    zero_one_loss,
)

DIABETES, CANCER = load_diabetes(return_X_y=True, scaled=False), load_breast_cancer(return_X_y=True)
x, SINE = noisy_sine(10, rng=0)
WIDE = np.random.default_rng(0).normal(size=(20, 31))
REGRESSIONS = {
    "unscaled": (*DIABETES, 50),
    "all zero": (*DIABETES, 1e5),
    "huge targets": (DIABETES[0], 1e6 * DIABETES[1] + 1e9, 1e7),
    "tiny targets": (DIABETES[0], 1e-9 * DIABETES[1], 1e-8),
    "degree 9": (polynomial_features(x, 9), SINE, 1e-5),
    "wide": (WIDE[:, 1:], WIDE[:, :4].sum(axis=1), 0.1),
}


def huber(y, score):
    error = np.abs(y - score)
    return np.where(error <= 1, error**2 / 2, error - 0.5)


def squared_hinge(y, score):
    return np.maximum(1 - y * score, 0) ** 2


def own_l1(w):
    return np.abs(w).sum()


def risk_of(peer, model, X, y):
    """The objective of `model` at the weights of `peer`."""
    w = np.ravel(peer.coef_)
    return model.loss(y, X @ w + peer.intercept_).mean() + model.lam * model.penalty(w)


def assert_as_good(model, peer, X, y, rel=1e-6):
    model.fit(X, y)
    assert model.risk_ == pytest.approx(risk_of(model, model, X, y), rel=1e-12, abs=0)
    assert model.risk_ == pytest.approx(risk_of(peer.fit(X, y), model, X, y), rel=rel, abs=0)


@pytest.mark.filterwarnings("ignore:The risk keeps falling")  # one check weighs one class alone
@parametrize_with_checks([RiskMinimizingRegressor(), RiskMinimizingClassifier()])
def test_scikit_learn_protocol(estimator, check):
    check(estimator)


@pytest.mark.parametrize("data", REGRESSIONS)
@pytest.mark.parametrize(
    ("name", "penalty"), [("l2", l2_penalty), ("l1", l1_penalty), ("l1", own_l1)]
)
def test_ridge_and_the_lasso_with_its_zeros(data, name, penalty):
    X, y, lam = REGRESSIONS[data]
    model = RiskMinimizingRegressor(penalty=penalty, lam=lam)
    assert_as_good(model, peer := LinearRegression(penalty=name, lam=lam), X, y)
    assert np.array_equal(model.coef_ == 0, peer.coef_ == 0)


@pytest.mark.parametrize("lam", [1e-4, 1])
def test_logistic_regression_and_the_linear_svm(lam):
    X, y = CANCER[0], 2 * CANCER[1] - 1
    assert_as_good(RiskMinimizingClassifier(lam=lam), LogisticRegression(lam=lam), X, y)
    peer = SVM(kernel="linear", C=1 / (2 * len(y) * lam))
    assert_as_good(RiskMinimizingClassifier(loss=hinge_loss, lam=lam), peer, X, y, rel=1e-3)


@pytest.mark.parametrize("q", [0.1, 0.5, 0.9])
def test_quantile_regression(q):
    def pinball(y, score):
        return np.maximum(q * (y - score), (q - 1) * (y - score))

    model = RiskMinimizingRegressor(loss=pinball, penalty=own_l1, lam=0.5)
    assert_as_good(model, peer := linear_model.QuantileRegressor(quantile=q, alpha=0.5), *DIABETES)
    assert np.array_equal(model.coef_ == 0, peer.coef_ == 0) and not model.coef_.all()


def test_the_elastic_net():
    model = RiskMinimizingRegressor(penalty=lambda w: own_l1(w) + w @ w / 2, lam=20)
    peer = linear_model.ElasticNet(alpha=20, l1_ratio=0.5, tol=1e-12, max_iter=10**5)
    assert_as_good(model, peer, *DIABETES)
    assert np.array_equal(model.coef_ == 0, peer.coef_ == 0) and not model.coef_.all()


def test_the_squared_hinge():
    X, y = CANCER[0] / CANCER[0].std(axis=0), 2 * CANCER[1] - 1
    peer = svm.LinearSVC(C=1 / (2 * len(y) * 0.01), dual=False, intercept_scaling=1e3, tol=1e-12)
    model = RiskMinimizingClassifier(loss=squared_hinge, lam=0.01)
    assert_as_good(model, peer, X - X.mean(axis=0), y)


def test_poisson_regression():
    model = RiskMinimizingRegressor(loss=lambda y, score: np.exp(score) - y * score)
    peer = linear_model.PoissonRegressor(alpha=0, solver="newton-cholesky", tol=1e-10)
    assert_as_good(model, peer, *DIABETES, rel=1e-10)


@pytest.mark.parametrize("wild", [30, 1e6])
def test_huber_loss_clips_the_pull_of_a_wild_target(wild):
    X, y = WIDE[:, :2], np.r_[wild, WIDE[1:, :3].sum(axis=1)]
    pull = np.clip(y - RiskMinimizingRegressor(loss=huber).fit(X, y).predict(X), -1, 1)
    assert [*pull @ X, pull.sum()] == pytest.approx([0, 0, 0], abs=1e-3)


def test_a_penalty_that_ties_weights_together():
    X, y = WIDE[:, :4], WIDE[:, :2] @ [2, 1] + 0.1 * WIDE[:, 4]
    model = RiskMinimizingRegressor(penalty=lambda w: np.hypot(w[::2], w[1::2]).sum(), lam=0.5)
    w = model.fit(X, y).coef_
    slopes = 2 * (model.predict(X) - y) @ X / len(y)
    assert w[2:].tolist() == [0, 0] and np.hypot(*slopes[2:]) < 0.5
    assert slopes[:2] == pytest.approx(-0.5 * w[:2] / np.hypot(*w[:2]), abs=1e-4)


@pytest.mark.parametrize("loss", [squared_loss, huber])
@pytest.mark.parametrize(
    "solver",
    [
        algorithm.gradient_descent,
        algorithm.newton,
        partial(algorithm.quasi_newton, update="dfp"),
        lambda f, start, gradient: minimize(f, start, method="Powell", tol=1e-10).x,
    ],
)
def test_any_solver_on_any_basis(solver, loss):
    choices = {"basis": partial(polynomial_features, degree=3), "loss": loss, "lam": 1e-3}
    model = RiskMinimizingRegressor(solver=solver, **choices).fit(x[:, None], 3 * SINE)
    default = RiskMinimizingRegressor(**choices).fit(x[:, None], 3 * SINE)
    assert model.risk_ == pytest.approx(default.risk_, rel=1e-6)
    assert model.predict([[2.0]]) == pytest.approx(model.coef_ @ [2, 4, 8] + model.intercept_)


@pytest.mark.parametrize(
    ("solver", "penalty"), [(algorithm.ridge, l2_penalty), (algorithm.lasso, l1_penalty)]
)
def test_a_solver_that_knows_one_strategy(solver, penalty):
    model = RiskMinimizingRegressor(penalty=penalty, lam=50, solver=solver)
    assert_as_good(model, RiskMinimizingRegressor(penalty=penalty, lam=50), *DIABETES)
    with pytest.raises(ValueError, match="only squared_loss"):
        model.set_params(loss=huber).fit(*DIABETES)


@pytest.mark.parametrize("solver", [algorithm.gradient_descent, algorithm.newton])
def test_a_solver_for_smooth_risks_warns_at_a_kink(solver):
    with pytest.warns(ConvergenceWarning, match="kink"):
        RiskMinimizingRegressor(loss=absolute_loss, solver=partial(solver, max_iter=100)).fit(
            *DIABETES
        )


def test_the_rounding_of_a_column_is_no_signal():
    t, y = WIDE[:, 0], WIDE[:, :2].sum(axis=1)
    model = RiskMinimizingRegressor().fit(np.c_[t, 2020 + t, (1 + t) - t], y)
    half = np.polyfit(t, y, 1)[0] / 2
    assert model.coef_ == pytest.approx([half, half, 0], abs=1e-6)


@settings(derandomize=True, deadline=None, max_examples=6, database=None)
@given(st.integers(0, 2**32 - 1), st.sampled_from([logistic_loss, squared_hinge]))
def test_weights_are_repeated_rows_and_order_and_names_change_nothing(seed, loss):
    rng = np.random.default_rng(seed)
    X, y, counts = rng.normal(size=(30, 3)), np.arange(30) % 2, np.arange(30) % 3
    rows, columns = rng.permutation(np.repeat(np.arange(30), counts)), rng.permutation(3)
    model = RiskMinimizingClassifier(loss=loss, penalty=l1_penalty, lam=0.05)
    w = model.fit(X, y, counts).coef_
    model.fit(X[rows][:, columns].tolist(), np.where(y[rows], "a", "b"))
    assert model.coef_ == pytest.approx(-w[columns], abs=1e-4)
    assert np.array_equal(model.coef_ == 0, w[columns] == 0)


def test_in_cross_validation_the_wrappers_and_the_plots():
    X, y = load_iris(return_X_y=True)
    model = RiskMinimizingClassifier(loss=lambda y, s: np.maximum(1 - y * s, 0) ** 2, lam=1e-3)
    for wrapper in (OneVsRest(model), OneVsOne(model), ECOC(model, random_state=0)):
        assert wrapper.fit(X, y).score(X, y) > 0.9
    assert Resampled(model, SMOTE(random_state=0)).fit(X, y == 2).score(X, y == 2) > 0.9
    ours, theirs = (
        cross_validate(kind(lam=1), *DIABETES, loss=squared_loss, rng=0).risks
        for kind in (RiskMinimizingRegressor, LinearRegression)
    )
    assert ours == pytest.approx(theirs)
    ax = Figure().subplots()
    decision_regions(model.fit(X[:, :2], y == 0), X[:, :2], y == 0, ax=ax)
    assert ax.images
    curve = RiskMinimizingRegressor(basis=partial(polynomial_features, degree=3))
    ax = Figure().subplots()
    fitted_curve(curve.fit(x[:, None], SINE), x, SINE, ax=ax)
    grid, drawn = max(ax.lines, key=lambda line: len(line.get_xdata())).get_data()
    assert drawn == pytest.approx(np.polyval(np.polyfit(x, SINE, 3), grid), abs=1e-6)


@pytest.mark.parametrize(
    ("choice", "message"),
    [
        ({"loss": "huber"}, "loss must be a function"),
        ({"loss": lambda y, s: np.mean((y - s) ** 2)}, "one value a sample"),
        ({"loss": lambda y, s: y * np.nan}, "NaN"),
        ({"loss": lambda y, s: y - s}, "no minimum"),
        ({"penalty": np.abs}, r"penalty\(w\) must be a number"),
        ({"lam": -1}, "lam must be"),
        ({"basis": 3}, "basis must be a function"),
        ({"basis": lambda X: np.tile(X, 101)}, "limit is 1,000"),
        ({"basis": lambda X: np.where(X.mean() < X, X, np.nan)}, "defined for every input"),
        ({"basis": lambda X: (X - X.mean(axis=0)) / X.std(axis=0)}, "outside the function"),
        ({"basis": lambda X: X @ X.T}, "outside the function"),
        ({"loss": log_loss}, "logistic_loss"),
        ({"solver": lambda f, start, grad: start}, "has that name"),
        ({"solver": lambda f, start, gradient: minimize(f, start, tol=1e9)}, "its x"),
        ({"solver": "newton"}, "solver must be a function"),
        ({"solver": algorithm.smo}, r"solver\(f, start, gradient\)"),
        ({"solver": lambda f, start, gradient: start[:2]}, "must return 11 numbers"),
    ],
)
def test_bad_choices_are_explained(choice, message):
    with pytest.raises((TypeError, ValueError), match=message):
        RiskMinimizingRegressor(**choice).fit(*DIABETES)


@pytest.mark.parametrize("loss", [lambda y, score: y * score <= 0, zero_one_loss])
def test_the_zero_one_loss_cannot_guide_a_solver(loss):
    with pytest.raises(ValueError, match="hinge_loss"):
        RiskMinimizingClassifier(loss=loss).fit(*CANCER)


def test_a_loss_that_forgives_every_error_is_minimized_by_the_penalty_alone():
    model = RiskMinimizingRegressor(loss=lambda y, s: np.maximum(abs(y - s) - 9, 0), lam=1)
    assert model.fit(x[:, None], SINE).risk_ < 1e-30


def test_a_loss_that_zero_weights_minimize_warns():
    with pytest.warns(UserWarning, match="asks for a margin"):
        RiskMinimizingClassifier(loss=perceptron_loss).fit([[0], [1], [2], [3]], [0, 1, 0, 1])
