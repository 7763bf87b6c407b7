"""The identities of the chapter on generative and discriminative models."""

from itertools import product

import sympy as sp
from sympy import stats

# Any positive joint distribution: rows are values of x, and columns are classes.
CELLS = sp.Matrix(2, 3, sp.symbols("c:6", positive=True))
JOINT = CELLS / sum(CELLS)
pi0, pi1 = sp.symbols("pi:2", positive=True)


def chance(name):
    """Return a symbol that runs over (0, 1)."""
    odds = sp.Symbol(name, positive=True)
    return odds / (1 + odds)


def ln(value):
    return sp.expand_log(sp.log(sp.factor(value)))


def posterior(priors, likelihoods):
    joint = [prior * likelihood for prior, likelihood in zip(priors, likelihoods, strict=True)]
    return [term / sum(joint) for term in joint]


def test_bayes_rule():
    priors = [sum(JOINT[:, k]) for k in range(3)]
    by_rule = posterior(priors, [JOINT[0, k] / priors[k] for k in range(3)])
    assert all(sp.cancel(by_rule[k] - JOINT[0, k] / sum(JOINT[0, :])) == 0 for k in range(3))


def test_loss_split():
    conditional = CELLS[0, 1] / sum(CELLS[0, :])
    assert sp.expand(-ln(JOINT[0, 1]) + ln(conditional) + ln(sum(JOINT[0, :]))) == 0


def test_linear_log_odds():
    t0, t1 = ([chance(f"t{k}{j}") for j in range(2)] for k in range(2))
    w = [ln(v * (1 - u) / (u * (1 - v))) for u, v in zip(t0, t1, strict=True)]
    b = ln(pi1 / pi0) + sum(ln((1 - v) / (1 - u)) for u, v in zip(t0, t1, strict=True))
    for x in product([0, 1], repeat=2):
        likelihoods = [sp.prod(t[j] if x[j] else 1 - t[j] for j in range(2)) for t in (t0, t1)]
        p0, p1 = posterior([pi0, pi1], likelihoods)
        assert sp.expand(ln(p1 / p0) - (w[0] * x[0] + w[1] * x[1] + b)) == 0


def test_marginalize():
    first, z = chance("first"), sp.Symbol("z", real=True)
    masses = [cell / sum(CELLS[0, :]) for cell in CELLS[0, :]]
    assert sp.cancel(sum(pi0 * first * mass for mass in masses) - pi0 * first) == 0
    density = stats.density(stats.Normal("X", 1, 2))(z)
    total = pi0 * first * sp.integrate(density, (z, -sp.oo, sp.oo))
    assert sp.simplify(total - pi0 * first) == 0


def test_normal_log_odds():
    x, m0, m1 = sp.symbols("x mu:2", real=True)
    s0, s1 = sp.symbols("sigma:2", positive=True)
    f0, f1 = (stats.density(stats.Normal("X", m, s))(x) for m, s in ((m0, s0), (m1, s1)))
    log_odds = sp.expand_log(sp.log(pi1 * f1 / (pi0 * f0)))
    claimed = ln(pi1 * s0 / (pi0 * s1)) + ((x - m0) / s0) ** 2 / 2 - ((x - m1) / s1) ** 2 / 2
    assert sp.expand(log_odds - claimed) == 0
    assert sp.expand(log_odds.subs(s1, s0).diff(x) - (m1 - m0) / s0**2) == 0


def test_prior_shift():
    new0, new1, *likelihoods = sp.symbols("new:2 f:2", positive=True)
    (p0, p1), (q0, q1) = (posterior(priors, likelihoods) for priors in ([pi0, pi1], [new0, new1]))
    assert sp.cancel(q1 / q0 - p1 / p0 * (new1 / new0) / (pi1 / pi0)) == 0
