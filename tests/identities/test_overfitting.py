"""The identities of the chapter on overfitting, derived on small symbolic problems."""

import sympy as sp

from tests.identities.vectors import square, vector

SIGMA = sp.Symbol("sigma", positive=True)


def expectation(expression, errors, variances=None):
    """Average a quadratic over uncorrelated errors of mean zero; only their squares survive."""
    polynomial = sp.Poly(expression, *errors)
    assert polynomial.total_degree() <= 2
    variances = variances or [SIGMA**2] * len(errors)
    squares = (polynomial.coeff_monomial(e**2) * v for e, v in zip(errors, variances, strict=True))
    return polynomial.coeff_monomial(1) + sum(squares)


def test_test_error(formula):
    x, error, b, w = sp.symbols("x epsilon b w", real=True)
    fit, truth = b + w * x, sp.sin(2 * sp.pi * x)
    risk = sp.integrate(sp.expand(expectation((truth + error - fit) ** 2, [error])), (x, 0, 1))
    distance = sp.integrate(sp.expand((fit - truth) ** 2), (x, 0, 1))
    left, right = formula.sides(
        {r"R(\hat f)": risk, r"\int_0^1 (\hat f(x) - f^*(x))^2 dx": distance, r"\sigma": SIGMA}
    )
    assert sp.simplify(left - right) == 0


def test_square_rule(formula):
    a, c, errors = sp.Symbol("a"), vector("c", 3), vector("e", 3)
    found = expectation((a + c.dot(errors)) ** 2, errors)
    left, right = formula.sides(
        {
            r"\mathbb{E}(a + \sum_i c_i\varepsilon_i)^2": found,
            r"\sum_i c_i^2": square(c),
            "a": a,
            r"\sigma": SIGMA,
        }
    )
    assert sp.expand(left - right) == 0


def test_linear_risk(formula):
    h, mu, errors = vector("h", 3), vector("mu", 3), vector("e", 3)
    f, fresh = sp.symbols("f fresh")
    found = expectation((f + fresh - h.dot(mu + errors)) ** 2, [*errors, fresh])
    left, right = formula.sides(
        {
            r"\mathbb{E}(Y - \hat f(x))^2": found,
            "f^*(x)": f,
            r"\bar f(x)": h.dot(mu),
            r"\sum_i h_i(x)^2": square(h),
            r"\sigma": SIGMA,
        }
    )
    assert sp.expand(left - right) == 0


def test_optimism(formula):
    hat, mu = vector("H", 9).reshape(3, 3), vector("mu", 3)
    errors, fresh = vector("e", 3), vector("f", 3)
    fitted = hat * (mu + errors)
    gap = (square(mu + fresh - fitted) - square(mu + errors - fitted)) / 3
    left, right = formula.sides(
        {
            r"\mathbb{E}[\hat R' - \hat R]": expectation(gap, [*errors, *fresh]),
            r"\operatorname{tr}\mathbf{H}": hat.trace(),
            r"\sigma": SIGMA,
            "N": 3,
        }
    )
    assert sp.expand(left - right) == 0


def test_hat_trace(formula):
    for degree in range(10):
        design = sp.Matrix(10, degree + 1, lambda i, j: sp.Rational(i, 9) ** j)
        trace = (design * (design.T * design).inv() * design.T).trace()
        left, right = formula.sides({r"\operatorname{tr}\mathbf{H}": trace, "M": degree})
        assert left == right
