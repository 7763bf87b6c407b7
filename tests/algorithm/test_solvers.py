"""The plain solvers, against known answers and against the tuned forms that estimators use."""

from functools import partial

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import rosen, rosen_der

from slm_core.algorithm import (
    dual_perceptron,
    gradient_descent,
    lasso,
    newton,
    primal_perceptron,
    quasi_newton,
    ridge,
    smo,
)
from slm_core.algorithm._quasi_newton import bfgs, dfp
from slm_core.datasets import noisy_sine
from slm_core.method import ConvergenceWarning, LinearRegression, Perceptron
from slm_core.model import polynomial_features

seeded = settings(derandomize=True, deadline=None, max_examples=8, database=None)
generators = st.integers(0, 2**32 - 1).map(np.random.default_rng)
descents = pytest.mark.parametrize(
    "solver", [gradient_descent, newton, quasi_newton, partial(quasi_newton, update="dfp")]
)


@descents
@pytest.mark.parametrize("given_gradient", [False, True])
@seeded
@given(generators)
def test_the_minimum_of_a_quadratic(solver, given_gradient, rng):
    A, b = rng.normal(size=(12, 3)), rng.normal(size=3)
    H = A.T @ A

    def f(x):
        return x @ H @ x / 2 - b @ x  # 0 at the start, and negative at the end

    found = solver(f, np.zeros(3), gradient=(lambda x: H @ x - b) if given_gradient else None)
    assert found.converged and found.path.shape == (found.n_iter + 1, 3)
    assert found.theta == pytest.approx(np.linalg.solve(H, b), abs=1e-5)
    assert np.diff([f(x) for x in found.path]).max() < 1e-15


@pytest.mark.parametrize("solver", [newton, quasi_newton, partial(quasi_newton, update="dfp")])
def test_a_curved_valley(solver):
    assert solver(rosen, [-1.2, 1], gradient=rosen_der).theta == pytest.approx([1, 1], abs=1e-5)


@descents
def test_steps_keep_out_of_where_the_function_is_undefined(solver):
    assert solver(lambda x: 9 * x - np.log(x), [5.0]).theta == pytest.approx([1 / 9], abs=1e-5)


@descents
def test_a_start_at_the_minimum_and_too_few_steps(solver):
    found = solver(lambda x: x @ x, [0, 0])
    assert found.converged and found.theta.tolist() == [0, 0]
    found = solver(rosen, [-1.2, 1], max_iter=2)
    assert (found.converged, found.n_iter) == (False, 2)


@descents
def test_bad_problems_are_explained(solver):
    with pytest.raises(ValueError, match="one finite number"):
        solver(lambda x: x**2, [1, 2])
    with pytest.raises(ValueError, match="each of the 2 unknowns"):
        solver(lambda x: x @ x, [1, 2], gradient=lambda x: 2 * x[0])
    with pytest.raises(TypeError, match="must be functions"):
        solver(3.0, [1])


@descents
def test_a_function_without_a_minimum_is_never_called_solved(solver):
    try:
        assert not solver(lambda x: x[0], [1.0], max_iter=50).converged
    except ValueError as error:
        assert "no minimum" in str(error)


@pytest.mark.parametrize("solver", [gradient_descent, newton, quasi_newton])
@pytest.mark.parametrize(
    ("f", "start", "has_minimum"),
    [
        (lambda x: np.exp(x[0]), [-200], False),
        (lambda x: np.exp(x[0]), [-300], False),
        (lambda x: np.logaddexp(0, -x[0]) + x[1] ** 2, [200, 0], False),
        (lambda x: x[0] ** -4.0, [1e20], False),
        (lambda x: x[0] ** 4, [1.3e-20], True),
        (lambda x: max(x[0], 0) ** 4, [1.3e-20], True),
    ],
)
def test_tending_to_zero_is_told_from_reaching_it(solver, f, start, has_minimum):
    assert solver(f, start).converged == has_minimum


@pytest.mark.parametrize(("rate", "converges"), [(0.1, True), (0.9, True), (1.1, False)])
def test_a_fixed_learning_rate(rate, converges):
    found = gradient_descent(lambda x: x @ x, [1], gradient=lambda x: 2 * x, learning_rate=rate)
    assert found.path[:5, 0] == pytest.approx((1 - 2 * rate) ** np.arange(5))
    assert found.converged == converges


@seeded
@given(generators)
def test_each_update_meets_the_secant_condition_and_they_are_dual(rng):
    A, delta = rng.normal(size=(9, 4)), rng.normal(size=4)
    G, y = A.T @ A, rng.uniform(1, 2, 4) * delta
    assert bfgs(G, delta, y) @ y == pytest.approx(delta)
    assert dfp(G, delta, y) @ y == pytest.approx(delta)
    assert bfgs(G, delta, y) @ dfp(np.linalg.inv(G), y, delta) == pytest.approx(np.eye(4), abs=1e-9)


@pytest.mark.parametrize(("solver", "penalty"), [(ridge, "l2"), (lasso, "l1")])
@seeded
@given(generators, st.sampled_from([(30, 4), (8, 12), (1200, 3)]), st.sampled_from([0.05, 1]))
def test_plain_and_tuned_regression_agree(solver, penalty, rng, shape, lam):
    X = np.column_stack([rng.normal(3, size=shape), np.full(shape[0], 0.1)])
    y = X[:, 0] - 2 * X[:, 1] + rng.normal(size=len(X))
    plain, tuned = solver(X, y, lam=lam), LinearRegression(penalty=penalty, lam=lam).fit(X, y)
    assert plain.coef == pytest.approx(tuned.coef_, abs=1e-6)
    assert plain.intercept == pytest.approx(tuned.intercept_, abs=1e-5)
    assert solver is ridge or np.array_equal(plain.coef == 0, tuned.coef_ == 0)


def test_coordinate_descent_says_when_it_stalls():
    x, y = noisy_sine(10, rng=0)
    with pytest.warns(ConvergenceWarning, match="correlated"):
        lasso(polynomial_features(x, 9), y, lam=1e-7, max_iter=50)


@pytest.mark.parametrize("solver", [primal_perceptron, dual_perceptron])
@seeded
@given(generators)
def test_plain_and_tuned_perceptrons_make_the_same_updates(solver, rng):
    X = rng.integers(-5, 6, size=(150, 3))
    y = np.where(X @ [2, -1, 1] > 0.5, 1, -1)
    plain, tuned = solver(X, y), Perceptron(dual=solver is dual_perceptron).fit(X, y)
    assert plain.updates.tolist() == tuned.updates_.tolist() and plain.n_mistakes == 0
    assert [*plain.coef, plain.intercept] == [*tuned.coef_[0], *tuned.intercept_]


@pytest.mark.parametrize("solver", [primal_perceptron, dual_perceptron])
def test_the_plain_perceptron_counts_what_it_leaves_wrong(solver):
    run = solver([[0], [0]], [1, -1], max_updates=7)
    assert (len(run.updates), run.n_mistakes) == (7, 1)


@pytest.mark.parametrize(
    ("K", "y", "message"),
    [
        (np.ones((3, 2)), [1, 1, -1], "X @ X.T"),
        (np.eye(2), [0, 1], r"only -1 and \+1"),
        (np.eye(2), [1, 1], "both"),
    ],
)
def test_smo_explains_bad_input(K, y, message):
    with pytest.raises(ValueError, match=message):
        smo(K, y, C=1)
