"""The identities of the chapter on nearest neighbours."""

import itertools

import sympy as sp

eta, other, x = sp.symbols("eta other x", real=True)


def error_of_vote(truth, voters):
    """Sum the probabilities of all tosses in which the voters' majority misses the truth."""
    return sum(
        sp.prod(p if toss else 1 - p for p, toss in zip([truth, *voters], tosses, strict=True))
        for tosses in itertools.product([0, 1], repeat=1 + len(voters))
        if (2 * sum(tosses[1:]) > len(voters)) != tosses[0]
    )


def test_vote():
    c, labels = sp.Symbol("c"), sp.symbols("y:3")
    loss = sum(sp.Piecewise((1, sp.Ne(y, c)), (0, True)) for y in labels) / 3
    share = sum(sp.KroneckerDelta(y, c) for y in labels) / 3
    for values in itertools.product(range(3), repeat=3):
        assert (loss + share).subs(dict(zip(labels, values, strict=True)) | {c: 1}) == 1


def test_two_tosses():
    error = error_of_vote(eta, [other])
    assert sp.expand(error - eta * (1 - other) - (1 - eta) * other) == 0
    assert sp.expand(error - 2 * eta * (1 - eta) - (1 - 2 * eta) * (other - eta)) == 0


def test_limit_risk():
    r, (p, q) = sp.Matrix(sp.symbols("r:3")), sp.symbols("p q")
    mean = sp.Matrix([p, q, 1 - p - q]).dot
    bayes, variance = mean(r), mean([(value - mean(r)) ** 2 for value in r])
    limit = mean([error_of_vote(value, [value]) for value in r])
    assert sp.expand(limit - 2 * bayes * (1 - bayes) + 2 * variance) == 0


def test_ramp():
    assert sp.integrate(sp.Min(x, 1 - x).rewrite(sp.Piecewise), (x, 0, 1)) == sp.Rational(1, 4)
    assert sp.integrate(error_of_vote(x, [x]), (x, 0, 1)) == sp.Rational(1, 3)


def test_expansion():
    a, b = (sp.Matrix(sp.symbols(f"{name}:3", real=True)) for name in "ab")
    assert sp.expand((a - b).norm() ** 2) == a.norm() ** 2 - 2 * a.dot(b) + b.norm() ** 2


def test_three_neighbours():
    error, s, m = error_of_vote(x, [x] * 3), x * (1 - x), x**3 + 3 * x**2 * (1 - x)
    assert sp.expand(error - x * (1 - m) - (1 - x) * m) == 0
    assert sp.expand(error - s - 4 * s**2) == 0
    assert sp.integrate(error, (x, 0, 1)) == sp.Rational(3, 10)
