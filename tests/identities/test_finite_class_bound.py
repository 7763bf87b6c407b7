from itertools import product

import sympy as sp

N, d, delta, w, s = sp.symbols("N d delta w s", positive=True)


def test_solve_for_margin():
    square = sp.Symbol("square", real=True)
    (solution,) = sp.solve(d * sp.exp(-2 * N * square) - delta, square)
    assert sp.simplify(solution - (sp.log(d) + sp.log(1 / delta)) / (2 * N)) == 0


def test_exact_failure():
    q = sp.Symbol("q")
    for size in range(1, 7):
        union = sum(
            sp.prod(q if flattered else 1 - q for flattered in outcome)
            for outcome in product([False, True], repeat=size)
            if any(outcome)
        )
        assert sp.expand(union - (1 - (1 - q) ** size)) == 0


def test_three_brackets():
    risk, empirical = sp.symbols("R R_hat", cls=sp.Function)
    learned, best = sp.symbols("f_hat f_star")
    brackets = [
        risk(learned) - empirical(learned),
        empirical(learned) - empirical(best),
        empirical(best) - risk(best),
    ]
    assert sum(brackets) == risk(learned) - risk(best)


def test_threshold_risk():
    x, flip, edge = sp.Symbol("x", real=True), sp.Rational(1, 10), sp.Rational(3, 10)
    positive = sp.Piecewise((1 - flip, x > edge), (flip, True))  # P(Y = 1 | x)
    for theta in (sp.Rational(i, 100) for i in range(0, 101, 10)):
        risk = sp.integrate(positive, (x, 0, theta)) + sp.integrate(1 - positive, (x, theta, 1))
        assert risk == flip + sp.Rational(8, 10) * abs(theta - edge)


def test_share_of_budget():
    margin = sp.sqrt((sp.log(1 / w) + sp.log(1 / delta)) / (2 * N))
    assert sp.simplify(sp.exp(-2 * N * margin**2)) == w * delta


def test_average_gap():
    log_d = sp.Symbol("log_d", positive=True)
    bound = sp.expand(sp.log(sp.exp(log_d) * sp.exp(s**2 / (8 * N))) / s)
    assert sp.simplify(bound - (log_d / s + s / (8 * N))) == 0
    (best,) = sp.solve(bound.diff(s), s)
    assert sp.simplify(best - sp.sqrt(8 * N * log_d)) == 0
    assert sp.simplify(bound.subs(s, best) - sp.sqrt(log_d / (2 * N))) == 0
