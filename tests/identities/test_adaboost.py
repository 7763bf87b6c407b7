"""The identities of the chapter on AdaBoost."""

import itertools

import sympy as sp

alpha, f = sp.symbols("alpha f", real=True)
right, wrong = sp.symbols("right wrong", positive=True)
e = wrong / (right + wrong)  # any number strictly between 0 and 1
factor = (1 - e) * sp.exp(-alpha) + e * sp.exp(alpha)
step = sp.log(sp.cancel((1 - e) / e)) / 2


def normalizer(error):
    return 2 * sp.sqrt(sp.factor(error * (1 - error)))


def test_one_step():
    margins = sp.symbols("m:3", real=True)
    losses = [sp.exp(-m) for m in margins]
    for hits in itertools.product([1, -1], repeat=3):
        after = sum(sp.exp(-(m + alpha * hit)) for m, hit in zip(margins, hits, strict=True))
        mistakes = sum(loss for loss, hit in zip(losses, hits, strict=True) if hit < 0)
        claim = factor.subs({wrong: mistakes, right: sum(losses) - mistakes}, simultaneous=True)
        assert sp.cancel(sp.expand(after) / sum(losses) - claim) == 0


def test_best_step():
    assert sp.simplify(factor.diff(alpha).subs(alpha, step)) == 0
    assert sp.factor(factor.diff(alpha, 2)).is_positive


def test_risk_product():
    assert sp.simplify(factor.subs(alpha, step) - normalizer(e)) == 0
    # Three rounds in exact arithmetic, with stumps that err on these samples.
    losses, product = [sp.Integer(1)] * 10, 1
    for mistakes in ({6, 7, 8}, {3, 4, 5}, {0, 1, 2, 9}):
        error = sp.simplify(sum(losses[i] for i in mistakes) / sum(losses))
        a = sp.log((1 - error) / error) / 2
        losses = [loss * sp.exp(a if i in mistakes else -a) for i, loss in enumerate(losses)]
        product *= normalizer(error)
        assert sp.simplify(sum(losses) / 10 - product) == 0


def test_edge():
    gamma = sp.Rational(1, 2) - e
    assert sp.simplify(normalizer(e) - sp.sqrt(sp.factor(1 - 4 * gamma**2))) == 0


def test_half():
    assert sp.simplify(e * sp.exp(step) / normalizer(e)) == sp.Rational(1, 2)


def test_half_log_odds():
    q = 1 / (1 + sp.exp(-2 * f))
    slope = (q * sp.exp(-alpha) + (1 - q) * sp.exp(alpha)).diff(alpha)
    assert sp.simplify(slope.subs(alpha, f)) == 0
    assert sp.simplify(sp.log(sp.simplify(q / (1 - q))) / 2) == f


def test_additive():
    g, h = sp.Function("g"), sp.Function("h")
    vote = {(a, b): g(a) + h(b) for a in (0, 1) for b in (0, 1)}
    assert vote[0, 0] + vote[1, 1] - vote[0, 1] - vote[1, 0] == 0
