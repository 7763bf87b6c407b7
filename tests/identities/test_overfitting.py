"""The identities of the chapter on overfitting, derived on small symbolic problems."""

import sympy as sp

SIGMA = sp.Symbol("sigma", positive=True)


def vector(name, n):
    return sp.Matrix(sp.symbols(f"{name}:{n}", real=True))


def square(v):
    return v.dot(v)


def expectation(expression, errors, variances=None):
    """Average a quadratic over uncorrelated errors of mean zero; only their squares survive."""
    polynomial = sp.Poly(expression, *errors)
    assert polynomial.total_degree() <= 2
    variances = variances or [SIGMA**2] * len(errors)
    squares = (polynomial.coeff_monomial(e**2) * v for e, v in zip(errors, variances, strict=True))
    return polynomial.coeff_monomial(1) + sum(squares)


X = sp.ones(3, 1).row_join(vector("x", 3))
Y = vector("y", 3)
SOLVER = (X.T * X).adjugate() * X.T / sp.expand((X.T * X).det())


def test_normal_equations():
    theta = vector("theta", 2)
    gradient = sp.Matrix([square(Y - X * theta) / 3]).jacobian(theta)
    (stationary,) = sp.linsolve(list(gradient), list(theta))
    assert (sp.Matrix(stationary) - SOLVER * Y).applyfunc(sp.cancel).is_zero_matrix
    assert (X.T * (Y - X * SOLVER * Y)).applyfunc(sp.cancel).is_zero_matrix


def test_pythagoras():
    v, theta = vector("v", 2), vector("theta", 2)
    r = Y - X * theta
    left = square(Y - X * (theta + v))
    assert sp.expand(left - (square(r) - 2 * v.dot(X.T * r) + square(X * v))) == 0
    rest = sp.expand(left - square(r) - square(X * v))
    assert sp.cancel(rest.subs(dict(zip(theta, SOLVER * Y, strict=True)))) == 0


def test_test_error():
    x, error, b, w = sp.symbols("x epsilon b w", real=True)
    fit, truth = b + w * x, sp.sin(2 * sp.pi * x)
    risk = sp.integrate(sp.expand(expectation((truth + error - fit) ** 2, [error])), (x, 0, 1))
    distance = sp.integrate(sp.expand((fit - truth) ** 2), (x, 0, 1))
    assert sp.simplify(risk - distance) == SIGMA**2


def test_square_rule():
    a, c, errors = sp.Symbol("a"), vector("c", 3), vector("e", 3)
    found = expectation((a + c.dot(errors)) ** 2, errors)
    assert sp.expand(found - a**2 - SIGMA**2 * square(c)) == 0


def test_linear_risk():
    h, mu, errors = vector("h", 3), vector("mu", 3), vector("e", 3)
    f, fresh = sp.symbols("f fresh")
    found = expectation((f + fresh - h.dot(mu + errors)) ** 2, [*errors, fresh])
    assert sp.expand(found - (f - h.dot(mu)) ** 2 - SIGMA**2 * square(h) - SIGMA**2) == 0


def test_optimism():
    hat, mu = vector("H", 9).reshape(3, 3), vector("mu", 3)
    errors, fresh = vector("e", 3), vector("f", 3)
    fitted = hat * (mu + errors)
    gap = (square(mu + fresh - fitted) - square(mu + errors - fitted)) / 3
    assert sp.expand(expectation(gap, [*errors, *fresh]) - 2 * SIGMA**2 * hat.trace() / 3) == 0


def test_hat_trace():
    assert sp.cancel((X * SOLVER).trace()) == 2
    for degree in range(10):
        design = sp.Matrix(10, degree + 1, lambda i, j: sp.Rational(i, 9) ** j)
        assert (design * (design.T * design).inv() * design.T).trace() == degree + 1


def test_gauss_markov():
    design = sp.Matrix([[1, 0], [1, 1], [1, 3], [1, sp.Symbol("x", real=True)]])
    c, theta, errors = vector("c", 2), vector("theta", 2), vector("e", 4)
    a0 = design * (design.T * design).inv() * c
    d = sp.Matrix.hstack(*design.T.nullspace()) * vector("t", 2)  # every unbiased rival

    def variance(a):
        miss = sp.cancel(a.dot(design * theta) - c.dot(theta))
        assert miss == 0
        return expectation(a.dot(errors) ** 2, errors)

    assert sp.cancel(variance(a0 + d) - variance(a0) - SIGMA**2 * square(d)) == 0


def test_weighted_mean():
    variances, errors = sp.symbols("v:3", positive=True), vector("e", 3)
    free = sp.symbols("a:2")
    weights = sp.Matrix([*free, 1 - sum(free)])
    variance = expectation(weights.dot(errors) ** 2, errors, variances)
    best = sp.solve([variance.diff(a) for a in free], free)
    precision = sum(1 / v for v in variances)
    for weight, v in zip(weights.subs(best), variances, strict=True):
        assert sp.cancel(weight - 1 / v / precision) == 0
    assert sp.cancel(variance.subs(best) - 1 / precision) == 0

    pair = expectation((free[0] * errors[0] + (1 - free[0]) * errors[1]) ** 2, errors[:2], [1, 9])
    assert pair.subs(free[0], sp.Rational(1, 2)) == sp.Rational(5, 2)
    assert sp.minimum(pair, free[0]) == sp.Rational(9, 10)


def test_midrange_variance():
    u, v, s = sp.symbols("u v s")
    k = sp.Symbol("k", integer=True, nonnegative=True)
    n = k + 2
    integral = sum(
        coefficient / (k + power + 1) for (power,), coefficient in sp.Poly((1 - s) ** 3).terms()
    )
    variance = 2 / ((n + 1) * (n + 2))
    assert sp.cancel(n * (n - 1) / 3 * integral - variance) == 0

    density = 90 * (v - u) ** 8 / 2**10
    ten = sp.integrate(sp.expand(((u + v) / 2) ** 2 * density), (u, -1, v), (v, -1, 1))
    assert ten == variance.subs(k, 8) == sp.Rational(1, 66)
    assert sp.integrate(u**2 / 2, (u, -1, 1)) / 10 == sp.Rational(1, 30)
