"""The identities of the chapter on naive Bayes."""

from itertools import product

import sympy as sp
from sympy import stats

u, v, a, n, S = sp.symbols("u v a n S", positive=True)
FACES = (u, v, 1 - u - v)


def over_dice(polynomial):
    """Integrate over all three-sided dice."""
    inner = sp.Poly(polynomial, v).integrate().as_expr().subs(v, 1 - u)
    return sp.Poly(inner, u).integrate().eval(1)


def powers(exponents):
    return sp.prod(face**exponent for face, exponent in zip(FACES, exponents, strict=True))


def B(alpha):
    return sp.prod(map(sp.gamma, alpha)) / sp.gamma(sum(alpha))


def test_likelihood_splits():
    samples = [((0, 1), 0), ((0, 2), 0), ((1, 1), 1), ((0, 1), 1), ((0, 1), 0)]
    pi = sp.symbols("pi:2", positive=True)
    cells = product(range(2), range(2), range(3))
    theta = {cell: sp.Symbol(f"theta{cell}", positive=True) for cell in cells}
    likelihood = sp.prod(pi[k] * theta[k, 0, x[0]] * theta[k, 1, x[1]] for x, k in samples)
    claimed = sum(sum(y == k for _, y in samples) * sp.log(pi[k]) for k in range(2))
    for (k, j, value), parameter in theta.items():
        claimed += sum(y == k and x[j] == value for x, y in samples) * sp.log(parameter)
    assert sp.expand_log(sp.log(likelihood)) == claimed


def test_smoothing():
    for counts, added in product([(0, 0, 0), (1, 2, 3), (4, 0, 1)], [1, 2]):
        posterior = powers(counts) * powers([added - 1] * 3)
        for face, count in zip(FACES, counts, strict=True):
            mean = over_dice(face * posterior) / over_dice(posterior)
            assert mean == sp.Rational(count + added, sum(counts) + 3 * added)


def test_dirichlet_integral():
    assert sp.expand((S * sp.Matrix(FACES)).jacobian([u, v, S]).det()) == S**2
    for alpha in product([1, 2, 4], repeat=3):
        assert over_dice(powers([value - 1 for value in alpha])) == B(alpha)


def test_dirichlet_mean():
    first, *rest = alpha = sp.symbols("alpha:3", positive=True)
    assert sp.gammasimp(B([first + 1, *rest]) / B(alpha)) == first / sum(alpha)


def test_normal_block():
    mu, *zs = sp.symbols("mu z:3", real=True)
    density = stats.density(stats.Normal("Z", mu, sp.sqrt(v)))
    loss = -sum(sp.expand_log(sp.log(density(z))) for z in zs) / 3
    mean = sum(zs) / 3
    s2 = sum((z - mean) ** 2 for z in zs) / 3
    claimed = sp.log(2 * sp.pi * v) / 2 + (s2 + (mean - mu) ** 2) / (2 * v)
    assert sp.expand(loss - claimed) == 0
    assert sp.expand(loss.subs(mu, mean).diff(v) - (v - s2) / (2 * v**2)) == 0


def test_smoothing_shrinks():
    average = n / (n + S * a) * u / n + S * a / (n + S * a) / S
    assert sp.cancel((u + a) / (n + S * a) - average) == 0


def test_echo():
    q = u / (u + v)  # u and v are the value's probabilities in the two classes
    for m in range(1, 5):
        assert sp.cancel((u**m / 2) / (u**m / 2 + v**m / 2) - q**m / (q**m + (1 - q) ** m)) == 0
