"""Linear methods and descent solvers give the same answer in any units, and from any start."""

import math
from functools import partial

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import sparse
from scipy.optimize import linprog
from sklearn import linear_model

from slm_core.algorithm import gradient_descent, lasso, newton, quasi_newton, ridge
from slm_core.datasets import load_engel
from slm_core.method import (
    ConvergenceWarning,
    GradientBoosting,
    LinearRegression,
    LogisticRegression,
    MaxEnt,
    PolynomialRegression,
    RiskMinimizingClassifier,
    RiskMinimizingRegressor,
)
from slm_core.strategy import (
    absolute_loss,
    empirical_risk,
    hinge_loss,
    l1_penalty,
    l2_penalty,
    logistic_loss,
    squared_loss,
)

rng = np.random.default_rng(0)
X = rng.normal(size=(60, 3))
Y = X @ [1, -2, 0] + 5 + rng.normal(size=60)
SIGNS = np.where(Y + rng.normal(size=60) > 5, 1, -1)
MIXED = np.array([1e12, 1, 1e-12])
CONSTANT = np.full((60, 1), 1712345678912345.0)
GROUPS, COUNTS = [[0], [0], [1], [1]], np.array([1.0, 3, 4, 8])

units = pytest.mark.parametrize(("u", "v"), [(1e12, 1e12), (1e12, 1e-12), (1e-12, 1e12)])
descents = pytest.mark.parametrize("solver", [gradient_descent, newton, quasi_newton])


def poisson(y, f):
    return np.exp(f) - y * f


def pinball(y, f):
    return np.maximum(0.9 * (y - f), 0.1 * (f - y))


def weights(model):
    return np.r_[np.ravel(model.coef_), model.intercept_]


@descents
@pytest.mark.parametrize(("u", "v"), [(1, 1), (1e12, 1e-24), (1e-12, 1e24)])
@pytest.mark.parametrize(
    ("f", "start", "best"),
    [
        (lambda x: np.cosh(x - 2), 50, 2),
        (lambda x: np.cosh(x - 2) - 1, 50, 2),
        (lambda x: x**4 + (x - 1) ** 2, 1e12, 0.5897545),  # the real root of 2x³ + x - 1
        (lambda x: x**2 - 8.2 * x + 4.1**2, 0, 4.1),
        (lambda x: math.hypot(1, x - 1), 1e9, 1),
        (lambda x: x * math.log(x), 1e6, 1 / math.e),
        (lambda x: x**2, 1, 0),
    ],
)
def test_a_descent_finds_the_minimum_and_says_so(solver, u, v, f, start, best):
    found = solver(lambda x: v * f(x[0] / u), [start * u])
    assert found.converged and found.theta[0] / u == pytest.approx(best, abs=1e-6)


@descents
@pytest.mark.parametrize("u", [1, MIXED[::2]])
@pytest.mark.parametrize("start", [-1.2, 1e6, 1e12])
def test_converged_is_never_false_praise_in_a_curved_valley(solver, u, start):
    def valley(x):
        a, b = x / u
        return (1 - a) ** 2 + 100 * (b - a**2) ** 2

    found = solver(valley, np.full(2, start) * u, max_iter=80)
    assert found.converged == np.allclose(found.theta / u, 1)


@descents
def test_a_gradient_of_the_wrong_sign_is_no_convergence(solver):
    assert not solver(lambda x: (x[0] - 4) ** 2, [0], gradient=lambda x: 8 - 2 * x).converged


@descents
def test_many_unknowns_are_refused_at_once(solver):
    with pytest.raises(ValueError, match="30,000 unknowns"):
        solver(lambda x: x @ x, np.ones(30_000))


def test_gradient_descent_takes_many_unknowns_with_their_gradient():
    goal = np.linspace(1, 2, 30_000)
    found = gradient_descent(
        lambda x: np.sum((x - goal) ** 2), 0 * goal, gradient=lambda x: 2 * (x - goal)
    )
    assert found.converged
    assert_allclose(found.theta, goal)


@units
@pytest.mark.parametrize("name", ["l1", "l2"])
def test_penalized_least_squares_beside_a_constant_column(u, v, name):
    peer = linear_model.Lasso(0.15, tol=1e-13) if name == "l1" else linear_model.Ridge(60 * 0.3)
    solver, function = (lasso, l1_penalty) if name == "l1" else (ridge, l2_penalty)
    lam, expected = 0.3 * u * (v if name == "l1" else u), np.append(peer.fit(X, Y).coef_, 0)
    data = np.c_[X * u, CONSTANT], Y * v
    found = [solver(*data, lam=lam).coef] + [
        kind(penalty=penalty, lam=lam).fit(*data).coef_
        for kind in (LinearRegression, RiskMinimizingRegressor)
        for penalty in (name, function)
    ]
    for coef in found:
        assert_allclose(coef * u / v, expected, rtol=1e-7)


def test_least_squares_with_columns_in_different_units():
    expected = linear_model.LinearRegression().fit(X, Y).coef_
    for solver in (ridge, lasso):
        assert_allclose(solver(X * MIXED, Y, lam=0).coef * MIXED, expected, rtol=1e-7)
    for solver in (None, gradient_descent, newton, quasi_newton):
        model = RiskMinimizingRegressor(solver=solver).fit(X * MIXED, 1e12 * Y)
        assert_allclose(model.coef_ * MIXED / 1e12, expected, atol=1e-6)


@units
def test_a_polynomial(u, v):
    model = PolynomialRegression(3).fit(X[:, 0] * u, Y * v)
    assert_allclose(model.predict(X[:, 0] * u) / v, np.polyval(np.polyfit(X[:, 0], Y, 3), X[:, 0]))


@units
def test_the_quantile_line(u, v):
    engel = load_engel()
    peer = linear_model.QuantileRegressor(quantile=0.9, alpha=0).fit(engel.X, engel.y)
    line = RiskMinimizingRegressor(loss=pinball).fit(engel.X * u, engel.y * v)
    assert_allclose(weights(line) * [u / v, 1 / v], weights(peer), rtol=1e-8)


@pytest.mark.parametrize("seed", range(12))
def test_a_quantile_lasso_on_awkward_tables_reaches_the_linear_programs_minimum(seed):
    rng = np.random.default_rng(seed)
    N, p, lam = rng.choice([1, 5, 40]), rng.choice([1, 8]), rng.choice([0, 0.1])
    table = np.round(rng.standard_cauchy((N, p)))
    table, y = np.c_[table, table[:, 0], np.ones(N)], np.round(table[:, 0] + rng.normal(size=N))
    Z, (u, v) = np.c_[table, np.ones(N), np.eye(N)], 10.0 ** rng.choice([-12, 0, 12], 2)
    prices = [np.r_[np.full(p + 2, lam), 0, np.full(N, q / N)] for q in (0.9, 0.1)]
    least = linprog(np.concatenate(prices), A_eq=np.c_[Z, -Z], b_eq=y).fun
    model = RiskMinimizingRegressor(loss=pinball, penalty="l1", lam=lam * u).fit(table * u, y * v)
    assert model.risk_ / v == pytest.approx(least, rel=1e-8, abs=1e-10)


@pytest.mark.parametrize("far", [1e6, 1e15])
def test_a_far_target_does_not_move_the_median_plane(far):
    peer = linear_model.QuantileRegressor(alpha=0).fit(X, np.r_[100, Y[1:]])
    model = RiskMinimizingRegressor(loss=absolute_loss).fit(X, np.r_[far, Y[1:]])
    assert_allclose(weights(model), weights(peer), atol=1e-6)


def test_targets_with_a_large_offset():
    peer = linear_model.QuantileRegressor(alpha=0).fit(X, Y)
    model = RiskMinimizingRegressor(loss=absolute_loss).fit(X + 1e6, Y + 2.0**36)
    assert_allclose(model.coef_, peer.coef_, atol=1e-2)  # y keeps five decimals


@pytest.mark.parametrize("slope", [1, 1e6])
def test_a_loss_that_is_huge_at_the_start(slope):
    x = np.arange(100.0)
    y = slope * x + np.sin(x)
    model = RiskMinimizingRegressor(loss=lambda y, s: np.exp(y - s) - (y - s) - 1).fit(
        x[:, None], y
    )
    pull = np.expm1(y - model.predict(x[:, None]))
    assert_allclose([pull.mean(), pull @ x / x.sum()], 0, atol=1e-6)


@pytest.mark.parametrize("v", [1e-12, 1e-3, 1e7, 1e12])
@pytest.mark.parametrize(
    "model",
    [
        RiskMinimizingRegressor(loss=poisson),
        RiskMinimizingRegressor(loss=poisson, solver=gradient_descent),
        GradientBoosting(loss=poisson, n_rounds=2, learning_rate=1),
    ],
)
def test_scores_that_are_logarithms(model, v):
    assert_allclose(np.exp(model.fit(GROUPS, COUNTS * v).predict([[0], [1]])) / v, [2, 6], 1e-5)


@units
@pytest.mark.parametrize("loss", [squared_loss, absolute_loss, lambda y, f: (y - f) ** 2])
def test_boosting(u, v, loss):
    model = GradientBoosting(loss=loss, n_rounds=2, max_depth=1)
    plain = model.fit(X, Y).predict(X)
    table = np.c_[X * u, CONSTANT]
    assert_allclose(model.fit(table, Y * v).predict(table) / v, plain, rtol=1e-6)


@pytest.mark.parametrize(("loss", "y"), [(hinge_loss, SIGNS), (absolute_loss, Y * (Y > 6))])
def test_full_trees_fit_the_data_though_most_samples_start_on_a_kink(loss, y):
    model = GradientBoosting(loss=loss, n_rounds=3, learning_rate=1, max_depth=None).fit(X, y)
    assert model.risks_[-1] < 1e-8


@pytest.mark.parametrize("v", [1e-12, 1, 1e12])
@pytest.mark.parametrize("price", [np.sqrt, lambda size: np.minimum(10 * size, 0.5)])
def test_a_penalty_with_a_local_minimum_at_zero(v, price):
    def penalty(w):
        return price(np.abs(w) / v).sum()

    plain = linear_model.LinearRegression().fit(X[:, :2], Y)  # the third column is noise
    bound = np.mean((Y - plain.predict(X[:, :2])) ** 2) + penalty(v * plain.coef_) / 2
    model = RiskMinimizingRegressor(penalty=penalty, lam=v**2 / 2).fit(X, Y * v)
    assert model.risk_ / v**2 <= bound + 1e-9 and model.coef_[2] == 0


@pytest.mark.parametrize("slope", [1, 1000])
def test_a_loss_that_is_flat_far_from_the_data_ignores_the_outliers(slope):
    def capped(y, score):
        return np.minimum((y - score) ** 2, 36)

    y = np.r_[np.full(10, 1e4), (Y + slope * X[:, 0])[10:]]
    peer = linear_model.LinearRegression().fit(X[10:], y[10:])
    model = RiskMinimizingRegressor(loss=capped).fit(X, y)
    assert_allclose(weights(model), weights(peer), atol=1e-5)


def test_leaves_of_one_class_take_steps_that_do_not_grow():
    model = GradientBoosting(loss=logistic_loss, n_rounds=8, learning_rate=1, max_depth=None)
    steps = [np.abs(tree.value).max() for tree in model.fit(X, SIGNS).trees_]
    assert 2 < min(steps) <= max(steps) < 5


CLASSIFIERS = pytest.mark.parametrize(
    "kind", [LogisticRegression, RiskMinimizingClassifier, MaxEnt]
)


def log_odds(model, table):
    if isinstance(model, MaxEnt):
        return np.diff(model.predict_log_proba(table))[:, 0]
    return model.decision_function(table)


@CLASSIFIERS
@pytest.mark.parametrize("change", ["units", "constant", "far value", "far row", "float32"])
def test_log_odds(kind, change):
    peer = linear_model.LogisticRegression(C=1e20, solver="newton-cholesky", tol=1e-12)
    expected = peer.fit(X, SIGNS).decision_function(X)
    single = X.astype(np.float32)
    table = {
        "units": X * MIXED,
        "constant": np.c_[X, CONSTANT],
        "far value": np.r_[X, [[1e15, 0, 0]]],
        "far row": np.r_[X, [[1e12, -1e12, 1e12]]],
        "float32": np.c_[single, single[:, 0] + single[:, 1]],
    }[change]
    model = kind(lam=0).fit(table, np.append(SIGNS, 1)[: len(table)])
    assert_allclose(log_odds(model, table[:60]), expected, atol=1e-5)


@pytest.mark.parametrize("u", [1e-12, 1e12])
def test_penalized_classifiers(u):
    peer = linear_model.LogisticRegression(C=1 / 1.2, solver="newton-cholesky", tol=1e-12)
    expected, lam = peer.fit(X, SIGNS).decision_function(X), 0.01 * u**2
    for table in (X * u, sparse.csr_array(np.c_[X * u, np.zeros((60, 20))])):
        model = LogisticRegression(lam=lam).fit(table, SIGNS)
        assert_allclose(model.decision_function(table), expected, atol=1e-7)
    functions = [lambda x, y, j=j: x[j] * (y == 1) for j in range(3)]
    assert_allclose(
        MaxEnt(functions, lam=lam).fit(X * u, SIGNS).coef_ * u,
        peer.set_params(fit_intercept=False).fit(X, SIGNS).coef_[0],
        atol=1e-7,
    )
    hinge = partial(RiskMinimizingClassifier, loss=hinge_loss)
    assert hinge(lam=lam).fit(X * u, SIGNS).risk_ == pytest.approx(
        hinge(lam=0.01).fit(X, SIGNS).risk_, rel=1e-10
    )


def test_a_far_value_among_thousands_of_sparse_columns():
    table = np.c_[np.r_[X[:, 0] * (X[:, 2] > 0), 1e12], np.eye(61, 5000)]
    peer = linear_model.LogisticRegression(C=1 / 1.22, tol=1e-12).fit(table[:60], SIGNS)
    model = LogisticRegression(lam=0.01).fit(sparse.csr_array(table), np.append(SIGNS, 1))
    assert_allclose(model.coef_, peer.coef_, atol=1e-5)


def test_separable_classes_in_large_units_still_have_one_minimum():
    signs = np.sign(X[:, 0])
    for model in (LogisticRegression(), RiskMinimizingClassifier()):
        margins = signs * model.fit(X * 1e12, signs).decision_function(X * 1e12)
        pull = (signs / (1 + np.exp(margins.clip(max=700)))) @ X * 1e12 / 60
        assert_allclose(pull, 2e-4 * np.ravel(model.coef_), rtol=1e-3)


@pytest.mark.parametrize(
    ("model", "y"),
    [
        (RiskMinimizingClassifier(lam=0), [0, 1, 1, 1]),
        (RiskMinimizingRegressor(loss=poisson), [0, 0, 1, 2]),
    ],
)
def test_only_a_risk_without_a_minimum_warns(model, y):
    with pytest.warns(ConvergenceWarning, match="no minimum"):
        model.fit(GROUPS, y)


@pytest.mark.parametrize("u", [1e-12, 1, 1e12])
def test_the_rounding_of_float32_is_no_signal(u):
    single = (X[:, :2] * u).astype(np.float32)
    table, exact = (np.c_[part, part.sum(axis=1)] for part in (single, X[:, :2]))
    with pytest.warns(UserWarning, match="minimum-norm"):
        coef = LinearRegression().fit(table, Y).coef_
    assert_allclose(coef * u, np.linalg.pinv(exact - exact.mean(axis=0)) @ Y, atol=1e-5)
    assert np.abs(RiskMinimizingRegressor().fit(table, Y).coef_ * u).max() < 3


def test_counts_that_fit_float32_are_exact():
    rng = np.random.default_rng(1)
    k = rng.integers(-2, 3, size=60)
    first = rng.integers(8e6, 16e6, size=60)
    assert_allclose(LinearRegression().fit(np.c_[first, first + k], k).coef_, [-1, 1], atol=1e-6)


@pytest.mark.parametrize(
    ("model", "shape", "message"),
    [
        (RiskMinimizingRegressor(), (4000, 1000), "2,267 samples"),
        (RiskMinimizingRegressor(penalty=np.linalg.norm, lam=1), (5, 101), "limit is 100"),
        (RiskMinimizingRegressor(penalty=np.linalg.norm, lam=1), (22_223, 100), "22,222 samples"),
        (RiskMinimizingRegressor(loss=lambda y, s: abs(y - s) ** 0.5), (200_000, 1), "192,233"),
        (LinearRegression(penalty="l1", lam=1), (2001, 2001), "coordinate descent"),
        (PolynomialRegression(100), (100_000, 1), "samples at most"),
        (LinearRegression(penalty=np.linalg.norm), (5, 1), "RiskMinimizingRegressor"),
    ],
)
def test_what_a_method_cannot_take_is_refused(model, shape, message):
    column = np.linspace(0, 1, shape[0])
    with pytest.raises(ValueError, match=message):
        model.fit(np.broadcast_to(column[:, None], shape), column)


def test_a_loss_may_overwrite_its_arguments():
    def careless(y, score):
        y -= score
        return y**2

    y = Y.copy()
    for kind in (RiskMinimizingRegressor, partial(GradientBoosting, n_rounds=2)):
        expected = kind().fit(X, Y).predict(X)
        assert_allclose(kind(loss=careless).fit(X, y).predict(X), expected, rtol=1e-6)
    assert empirical_risk(y, y, loss=careless) == 0 and np.array_equal(y, Y)


@pytest.mark.parametrize(
    ("loss", "message"),
    [
        (lambda y, s: np.logaddexp(0, s) - y * s, "labels 0 and 1"),
        (lambda y, s: y * np.logaddexp(0, -s) + (1 - y) * np.logaddexp(0, s), "labels 0 and 1"),
        (lambda y, s: (y - s) ** 2 / np.std(y - s), "other samples"),
    ],
)
def test_a_loss_that_breaks_the_contract(loss, message):
    with pytest.raises(ValueError, match=message):
        RiskMinimizingClassifier(loss=loss).fit(X, SIGNS)


NO_MINIMUM_HERE = {
    "saddle": (lambda x: x[0] ** 2 + (x[1] ** 2 - 1) ** 2, [1, 0], 0),
    "slanted saddle": (lambda x: x[0] * x[1] + x[0] ** 4 + x[1] ** 4, [0, 0], -1 / 8),
    "maximum": (lambda x: np.cos(x[0]), [0], -1),
    "crease": (lambda x: abs(x[0] - 1) + 2 * abs(x[0] + x[1]), [3, 2], 0),
}


@pytest.mark.parametrize("solver", [gradient_descent, newton, quasi_newton])
@pytest.mark.parametrize("name", NO_MINIMUM_HERE)
@pytest.mark.parametrize("unit", [1e-12, 1.0])
def test_a_level_point_or_a_crease_is_no_minimum(solver, name, unit):
    f, start, least = NO_MINIMUM_HERE[name]
    found = solver(lambda x: unit * f(x / unit), unit * np.array(start), max_iter=70)
    assert not found.converged or f(found.theta / unit) < least + 1e-9


def test_newton_crosses_a_concave_slope():
    found = newton(lambda x: -np.exp(-(x[0] ** 2)), [5])
    assert found.converged
    assert abs(found.theta[0]) < 1e-7


def truncated(y, score, ceiling=3.0):
    return np.minimum(np.abs(y - score), ceiling)


@pytest.mark.parametrize("unit", [1e-12, 1.0, 1e12])
def test_boosting_under_a_loss_with_a_ceiling_finds_each_bulk(unit):
    X, y = np.repeat([[0], [1]], 5, axis=0), np.array([0, 0.5, 1, 1.5, 90, 2, 2.5, 3, 3.5, -90])
    loss = partial(truncated, ceiling=3 * unit)
    model = GradientBoosting(loss=loss, n_rounds=1, learning_rate=1).fit(X, y * unit)
    assert_allclose(model.predict([[0], [1]]) / unit, [0.75, 2.75], atol=1e-5)


def test_boosting_refuses_a_loss_for_the_labels_0_and_1():
    with pytest.raises(ValueError, match="labels 0 and 1"):
        GradientBoosting(loss=lambda y, f: np.logaddexp(0, f) - y * f).fit([[0], [1]], [-1, 1])


def test_a_truncated_loss_ends_at_the_median_fit_of_its_inliers():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(300, 8))
    y = X @ rng.normal(size=8) + rng.standard_t(2, size=300)
    residuals = y - RiskMinimizingRegressor(loss=truncated).fit(X, y).predict(X)
    near = np.abs(residuals) < 3
    peer = linear_model.QuantileRegressor(alpha=0).fit(X[near], y[near])
    assert_allclose(residuals[near], y[near] - peer.predict(X[near]), atol=1e-5)
