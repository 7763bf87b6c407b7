from dataclasses import astuple

import numpy as np
import pytest
import sympy as sp

from slm_core.method import PolynomialRegression
from slm_core.theory import polynomial_risk

X = np.linspace(0, 1, 10)


def sine(x):
    return np.sin(2 * np.pi * x)


@pytest.mark.parametrize(
    ("degree", "risk"),
    [(0, 0.511), (1, 0.2340905143), (3, 0.01991605315), (5, 0.01521405572), (9, 0.07554758926)],
)
def test_risk_of_least_squares_on_the_sine(degree, risk):
    result = polynomial_risk(sine, X, degree=degree, noise_std=0.1)
    assert result.risk == pytest.approx(risk, rel=1e-9)
    assert result.degrees_of_freedom == pytest.approx(degree + 1)


def test_degree_five_is_best():
    assert (
        np.argmin([polynomial_risk(sine, X, degree=m, noise_std=0.1).risk for m in range(10)]) == 5
    )


def test_parts_of_the_cubic():
    result = polynomial_risk(sine, X, degree=3, noise_std=0.1)
    assert astuple(result)[:3] == pytest.approx((0.006613855343, 0.003302197802, 0.01), rel=1e-9)


def test_parts_of_ridge():
    result = polynomial_risk(sine, X, degree=9, noise_std=0.1, lam=5e-6)
    found = (result.bias_squared, result.variance, result.risk, result.degrees_of_freedom)
    expected = (0.001140770913, 0.004560399939, 0.01570117085, 5.575348707)
    assert found == pytest.approx(expected, rel=1e-9)


@pytest.mark.parametrize("lam", [0, sp.Rational(1, 7), 10**30])
@pytest.mark.parametrize("unit", [1, 1000])
def test_every_field_against_rational_arithmetic(lam, unit):
    t = sp.Symbol("t")
    points, truth = [unit * k for k in (-1, 0, 2, 2, 3, 5)], (t / unit) ** 4
    design = sp.Matrix([[p**j for j in range(4)] for p in points])
    solver = (design.T * design + 6 * lam * sp.diag(0, 1, 1, 1)).inv() * design.T
    h, hat = sp.Matrix([[t**j for j in range(4)]]) * solver, design * solver
    f, rest = sp.Matrix([truth.subs(t, p) for p in points]), sp.eye(6) - hat

    def average(polynomial):
        primitive = sp.Poly(polynomial, t).integrate()
        return (primitive(5 * unit) - primitive(-unit)) / (6 * unit)

    bias, variance = average((h.dot(f) - truth) ** 2), 4 * average(h.dot(h))
    training = ((rest * f).dot(rest * f) + 4 * (rest * rest.T).trace()) / 6
    expected = [bias, variance, 4, bias + variance + 4, training, hat.trace()]
    result = polynomial_risk(
        lambda x: (x / unit) ** 4, points, degree=3, noise_std=2, lam=float(lam)
    )
    assert astuple(result) == pytest.approx([float(value) for value in expected], rel=1e-9)


@pytest.mark.parametrize("seed", range(6))
def test_it_is_the_risk_of_the_estimator(seed):
    """Errors of ±√n at one input at a time have mean 0 and covariance I: enumerate them."""
    rng = np.random.default_rng(seed)
    x, x_test, lam = rng.uniform(-1, 2, 8), rng.uniform(-1, 2, 5), 0.01 * (seed % 2)
    outputs = sine(x) + np.sqrt(8) * np.vstack([np.eye(8), -np.eye(8)])
    fits = [PolynomialRegression(seed, lam=lam).fit(x, y) for y in outputs]
    test = np.mean([(fit.predict(x_test) - sine(x_test)) ** 2 for fit in fits]) + 1
    training = np.mean((np.array([fit.predict(x) for fit in fits]) - outputs) ** 2)
    result = polynomial_risk(sine, x[:, None], degree=seed, noise_std=1, lam=lam, x_test=x_test)
    assert (result.risk, result.training_risk) == pytest.approx((test, training), rel=1e-8)


def test_least_squares_does_not_depend_on_the_origin():
    result = polynomial_risk(lambda x: sine((x - 2000) / 9), 2000 + 9 * X, degree=9, noise_std=0.1)
    assert result.risk == pytest.approx(0.07554758926, rel=1e-9)
    assert 0 <= result.training_risk < 1e-15


def test_ridge_allows_more_coefficients_than_points():
    assert 1 < polynomial_risk(sine, X, degree=30, noise_std=0.1, lam=1e-6).degrees_of_freedom < 10


def test_one_point():
    result = polynomial_risk(np.exp, [3], degree=0, noise_std=1)
    assert astuple(result) == pytest.approx((0, 1, 1, 2, 0, 1), abs=1e-12)


def test_repr_is_readable():
    assert "    risk=0.511,\n" in repr(polynomial_risk(sine, X, degree=0, noise_std=0.1))


def test_a_truth_that_works_in_place_leaves_x_alone():
    x = X.copy()
    polynomial_risk(lambda x: np.sin(x, out=x), x, degree=1, noise_std=1)
    assert np.array_equal(x, X)


@pytest.mark.parametrize(
    ("change", "error", "message"),
    [
        ({"degree": 10}, ValueError, "10 distinct"),
        ({"x": [0, 0, 1, 1]}, ValueError, "2 distinct"),
        ({"degree": 10**6}, ValueError, "degree must be at most"),
        ({"degree": 2.5}, TypeError, "degree"),
        ({"lam": -1}, ValueError, "lam"),
        ({"noise_std": -0.1}, ValueError, "noise_std"),
        ({"x": [0, np.nan]}, ValueError, "x has a missing"),
        ({"x": np.ones((5, 2))}, ValueError, "x must have shape"),
        ({"x_test": 0.5}, ValueError, "x_test must have shape"),
        ({"x_test": []}, ValueError, "x_test is empty"),
        ({"truth": sine(X)}, TypeError, "truth must be a function"),
        ({"truth": lambda x: 1.0}, ValueError, "one value for each input"),
        ({"x": np.linspace(0, 1, 101), "degree": 100}, ValueError, "ill-conditioned"),
        ({"x": X * 1e200, "lam": 1}, ValueError, "ill-conditioned"),
    ],
)
def test_bad_input(change, error, message):
    with pytest.raises(error, match=message):
        polynomial_risk(**({"truth": sine, "x": X, "degree": 3, "noise_std": 0.1} | change))
