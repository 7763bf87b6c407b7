"""The identities of "Loss and risk", derived for distributions whose entries are symbols."""

from itertools import product

import pytest
import sympy as sp

c = sp.Symbol("c", real=True)


def distribution(k):
    """Return k symbolic values, each with a symbolic probability; the probabilities sum to 1."""
    free = sp.symbols(f"p:{k - 1}", positive=True)
    return dict(zip(sp.symbols(f"y:{k}", real=True), [*free, 1 - sum(free)], strict=True))


def expect(law, g, n=1):
    """Return the expectation of g over n independent draws, by listing every sample."""
    return sp.expand(sum(sp.prod(law[y] for y in ys) * g(*ys) for ys in product(law, repeat=n)))


def moments(law):
    mu = expect(law, lambda y: y)
    return mu, expect(law, lambda y: (y - mu) ** 2)


def test_total_risk():
    joint = sp.Matrix(2, 3, sp.symbols("p:6", positive=True))
    L, f = sp.Function("L"), sp.Function("f")
    risk = sum(joint[x, y] * L(y, f(x)) for x in range(2) for y in range(3))
    marginal = [sum(joint.row(x)) for x in range(2)]
    r = [sum(joint[x, y] / marginal[x] * L(y, f(x)) for y in range(3)) for x in range(2)]
    assert sp.simplify(risk - sum(marginal[x] * r[x] for x in range(2))) == 0


@pytest.mark.parametrize("guess", range(5))
def test_zero_one_risk(guess):
    law = dict(enumerate(distribution(4).values()))
    assert sp.expand(expect(law, lambda y: int(y != guess)) - (1 - law.get(guess, 0))) == 0


def test_squared_risk():
    law = distribution(3)
    mu, variance = moments(law)
    assert sp.expand(expect(law, lambda y: (y - c) ** 2) - variance - (mu - c) ** 2) == 0


def test_cross_entropy():
    pairs = list(zip(*(sp.symbols(f"{s}:4", positive=True) for s in "pq"), strict=True))
    entropy = -sum(p * sp.log(p) for p, _ in pairs)
    claim = entropy - sum(p * sp.log(q / p) for p, q in pairs)
    assert sp.expand(-sum(p * sp.log(q) for p, q in pairs) - claim) == 0


def test_line_risk():
    x, z, sigma = sp.symbols("x z sigma", real=True)
    miss = sp.sin(2 * sp.pi * x) - (1 - 2 * x)
    normal = sp.exp(-(z**2) / 2) / sp.sqrt(2 * sp.pi)
    given_x = sp.integrate(sp.expand((c + sigma * z) ** 2 * normal), (z, -sp.oo, sp.oo))
    assert sp.expand(given_x - sigma**2 - c**2) == 0
    risk = sp.integrate(given_x.subs(c, miss).expand(), (x, 0, 1))
    assert sp.expand(risk - (sigma**2 + sp.Rational(5, 6) - 2 / sp.pi)) == 0


@pytest.mark.parametrize(("k", "n"), [(3, 1), (3, 2), (2, 3)])
def test_risk_moments(k, n):
    law = distribution(k)  # of the loss
    risk, v = moments(law)
    assert sp.expand(expect(law, lambda *z: sum(z) / n, n) - risk) == 0
    assert sp.expand(expect(law, lambda *z: (sum(z) / n) ** 2, n) - risk**2 - v / n) == 0


def test_absolute_forecast():
    p, odds = sp.symbols("p odds", positive=True)
    q = odds / (1 + odds)  # any number in (0, 1)
    risk = sum(weight * sp.Abs(sp.together(y - q)) for y, weight in {1: p, 0: 1 - p}.items())
    assert sp.simplify(risk - (p + (1 - 2 * p) * q)) == 0


@pytest.mark.parametrize(("k", "n"), [(3, 2), (2, 3)])
def test_optimism(k, n):
    law = distribution(k)
    _, variance = moments(law)
    empirical = expect(law, lambda *ys: sum((y - sum(ys) / n) ** 2 for y in ys) / n, n)
    expected = expect(law, lambda *ys: expect(law, lambda y: (y - sum(ys) / n) ** 2), n)
    assert sp.expand(empirical - (variance - variance / n)) == 0
    assert sp.expand(expected - (variance + variance / n)) == 0


@pytest.mark.parametrize("n", [1, 3])
def test_shrunken_slope(n):
    x, y = (sp.Matrix(sp.symbols(f"{s}:{n}", real=True)) for s in "xy")
    lam = sp.Symbol("lam", positive=True)
    objective = (y - c * x).dot(y - c * x) / n + lam * c**2
    [best] = sp.solve(objective.diff(c), c)
    assert sp.cancel(best - x.dot(y) / (x.dot(x) + n * lam)) == 0
    assert objective.diff(c, 2).is_positive


def test_log_loss_of_a_narrow_normal_density_is_negative():
    y = sp.Symbol("y", real=True)
    bell = sp.exp(-(y**2) / (2 * sp.Rational(1, 10) ** 2))
    at_mode = bell.subs(y, 0) / sp.integrate(bell, (y, -sp.oo, sp.oo))
    assert float(-sp.log(at_mode)) == pytest.approx(-1.383647, abs=5e-7)
