"""The identities of the chapter on estimating a coin."""

import itertools

import sympy as sp
from sympy import stats

p, a, b, k, n, alpha, beta = sp.symbols("p a b k n alpha beta", positive=True)


def beta_density(a, b):
    return stats.density(stats.Beta("p", a, b))(p)


def quotient(expression, kernel):
    """Divide, with 1 - p as a positive symbol so that its powers cancel."""
    q = sp.Symbol("q", positive=True)
    return sp.expand((expression / kernel).subs(1 - p, q)).subs(q, 1 - p)


def risk(estimate):
    """Return E[(estimate - p)^2] for any n, from the binomial moment generating function."""
    t = sp.Symbol("t")
    generating = (1 - p + p * sp.exp(t)) ** n
    terms = sp.Poly((estimate - p) ** 2, k).terms()
    return sum(c * generating.diff(t, power).subs(t, 0) for (power,), c in terms)


def test_coin_likelihood():
    tosses = sp.symbols("y:5", integer=True)
    product = sp.prod(p**y * (1 - p) ** (1 - y) for y in tosses)
    assert sp.powsimp(product) == p ** sum(tosses) * (1 - p) ** (5 - sum(tosses))
    coin = stats.density(stats.Bernoulli("Y", p))
    for ys in itertools.product([0, 1], repeat=5):
        assert sp.prod(coin(y) for y in ys) == product.subs(dict(zip(tosses, ys, strict=True)))


def test_likelihood_slope():
    slope = sp.diff(p**k * (1 - p) ** (n - k), p)
    middle = k * p ** (k - 1) * (1 - p) ** (n - k) - (n - k) * p**k * (1 - p) ** (n - k - 1)
    kernel = p ** (k - 1) * (1 - p) ** (n - k - 1)
    for form in (slope, middle):
        assert sp.expand(quotient(form, kernel) - (k - n * p)) == 0


def test_conjugacy():
    product = p**k * (1 - p) ** (n - k) * beta_density(a, b)
    claimed = p ** (a + k - 1) * (1 - p) ** (b + n - k - 1) / sp.beta(a, b)
    assert sp.simplify(product / claimed) == 1


def test_posterior_mean():
    mean = sp.simplify(stats.E(stats.Beta("p", alpha, beta)))
    assert sp.simplify(mean - alpha / (alpha + beta)) == 0
    assert sp.simplify(mean.subs({alpha: a + k, beta: b + n - k}) - (k + a) / (n + a + b)) == 0


def test_posterior_loss():
    t, mean, second_moment = sp.symbols("t m1 m2")

    def expectation(polynomial):
        moments = [1, mean, second_moment]
        return sum(c * moments[power] for (power,), c in sp.Poly(polynomial, p).terms())

    variance = expectation((p - mean) ** 2)
    assert sp.expand(expectation((p - t) ** 2) - variance - (mean - t) ** 2) == 0


def test_mean_by_parts():
    slope = sp.diff(p**alpha * (1 - p) ** beta, p)
    kernel = p ** (alpha - 1) * (1 - p) ** (beta - 1)
    assert sp.expand(quotient(slope, kernel) - (alpha - (alpha + beta) * p)) == 0


def test_shrinkage():
    weight = n / (n + a + b)
    assert sp.simplify(1 - weight - (a + b) / (n + a + b)) == 0
    assert sp.simplify(weight * k / n + (1 - weight) * a / (a + b) - (k + a) / (n + a + b)) == 0


def test_posterior_mode():
    density = beta_density(alpha, beta)
    (mode,) = sp.solve(sp.simplify(density.diff(p) / density), p)
    assert sp.simplify(mode - (alpha - 1) / (alpha + beta - 2)) == 0
    updated = mode.subs({alpha: a + k, beta: b + n - k})
    assert sp.simplify(updated - (k + a - 1) / (n + a + b - 2)) == 0


def test_mle_risk():
    assert sp.cancel(risk(k / n) - p * (1 - p) / n) == 0


def test_posterior_mean_risk():
    claimed = (n * p * (1 - p) + (a * (1 - p) - b * p) ** 2) / (n + a + b) ** 2
    assert sp.cancel(risk((k + a) / (n + a + b)) - claimed) == 0


def test_risk_difference():
    claimed = (n + 1 - (2 * n + 1) * (2 * p - 1) ** 2) / (n * (n + 2) ** 2)
    assert sp.cancel(risk(k / n) - risk((k + 1) / (n + 2)) - claimed) == 0


def test_constant_risk():
    root = sp.Symbol("root", positive=True)
    level = risk((k + a) / (n + 2 * a)).subs({a: root / 2, n: root**2})
    assert sp.cancel(level - root**2 / 4 / (root**2 + root) ** 2) == 0
    assert sp.cancel(level - 1 / (4 * (root + 1) ** 2)) == 0
