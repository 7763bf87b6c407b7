from itertools import product

import sympy as sp

s, t, N, W, delta = sp.symbols("s t N W delta", positive=True)
p, r = sp.symbols("p r", positive=True)
u = sp.Symbol("u", real=True)
PHI = sp.log(1 - p + p * sp.exp(u)) - u * p


def three_point_law(name):
    """Return (value, probability) pairs, all of them symbols."""
    a, b = sp.symbols(f"p_{name}:2")
    return list(zip(sp.symbols(f"{name}:3"), [a, b, 1 - a - b], strict=True))


def test_product_of_factors():
    laws = [three_point_law(name) for name in "xy"]
    means = sp.symbols("mu:2")
    joint = sum(px * py * sp.exp(s * (x + y - sum(means))) for (x, px), (y, py) in product(*laws))
    factors = [
        sum(chance * sp.exp(s * (x - mean)) for x, chance in law)
        for law, mean in zip(laws, means, strict=True)
    ]
    assert sp.expand(joint - sp.prod(factors)) == 0


def test_chord():
    z = sp.Symbol("z")
    chord = sp.interpolate([(0, 1), (1, sp.exp(u))], z)
    assert sp.expand(chord - (1 - z + z * sp.exp(u))) == 0
    law = three_point_law("z")
    mean = sum(value * chance for value, chance in law)
    expected = sp.exp(-u * mean) * sum(chord.subs(z, value) * chance for value, chance in law)
    assert sp.expand(expected - sp.exp(PHI).subs(p, mean)) == 0


def test_curvature():
    q, half = p * sp.exp(u) / (1 - p + p * sp.exp(u)), sp.Rational(1, 2)
    assert sp.simplify(PHI.diff(u) - (q - p)) == 0
    assert sp.simplify(PHI.diff(u, 2) - q * (1 - q)) == 0
    assert sp.simplify(PHI.diff(u, 2) - (half**2 - (q - half) ** 2)) == 0
    assert PHI.subs(u, 0) == PHI.diff(u).subs(u, 0) == 0


def test_best_exponent():
    exponent = -s * N * t + s**2 * W / 8
    (best,) = sp.solve(exponent.diff(s), s)
    assert best == 4 * N * t / W
    assert sp.expand(exponent - (W / 8 * (s - best) ** 2 - 2 * N**2 * t**2 / W)) == 0


def test_half_width():
    (square,) = sp.solve(2 * sp.exp(-2 * N * u) - delta, u)
    assert sp.simplify(square - sp.log(2 / delta) / (2 * N)) == 0


def test_relative_entropy():
    # Odds range over all positive numbers, which tells sympy that p and r lie in (0, 1).
    a, b, growth = sp.symbols("a b growth", positive=True)
    odds = {p: a / (1 + a), r: b / (1 + b)}
    bracket = (PHI - u * (r - p)).subs(u, sp.log(growth))
    (best,) = sp.solve(bracket.diff(growth), growth)
    assert sp.simplify(best - r * (1 - p) / (p * (1 - r))) == 0
    divergence = r * sp.log(r / p) + (1 - r) * sp.log((1 - r) / (1 - p))
    total = (bracket.subs(growth, best) + divergence).subs(odds)
    total = total.replace(sp.log, lambda argument: sp.log(sp.factor(argument)))
    assert sp.simplify(sp.expand_log(total)) == 0


def test_the_heavy_tailed_loss_has_mean_one_half_and_a_finite_variance():
    density = -((1 + t) ** -3).diff(t)
    moments = [sp.integrate(t**k * density, (t, 0, sp.oo)) for k in range(3)]
    assert moments == [1, sp.Rational(1, 2), 1]
    assert sp.limit(sp.exp(s * t) * density, t, sp.oo) == sp.oo
