"""The identities of "The learning problem", derived for samples of symbols."""

import pytest
import sympy as sp

w, b = sp.symbols("w b", real=True)
sizes = pytest.mark.parametrize("n", [2, 3, 4])


def sample(n):
    return sp.Matrix(sp.symbols(f"x:{n}", real=True)), sp.Matrix(sp.symbols(f"y:{n}", real=True))


def mean(u):
    return sum(u) / len(u)


def s(u, v):
    return mean([(ui - mean(u)) * (vi - mean(v)) for ui, vi in zip(u, v, strict=True)])


def errors(x, y):
    return y - w * x - b * sp.ones(len(x), 1)


def score(x, y):
    return mean([e**2 for e in errors(x, y)])


@sizes
def test_least_squares_line(n):
    x, y = sample(n)
    A, rhs = sp.linear_eq_to_matrix([score(x, y).diff(t).expand() for t in (w, b)], [w, b])
    slope = s(x, y) / s(x, x)
    assert (
        (A * sp.Matrix([slope, mean(y) - slope * mean(x)]) - rhs)
        .applyfunc(sp.cancel)
        .is_zero_matrix
    )
    # A is the Hessian: positive definite, so the minimizer is unique, exactly when s_xx > 0.
    assert A[1, 1] > 0
    assert sp.expand(A.det() - 4 * s(x, x)) == 0


@sizes
def test_centred_score(n):
    x, y = sample(n)
    centred = s(y, y) - 2 * w * s(x, y) + w**2 * s(x, x) + (mean(y) - w * mean(x) - b) ** 2
    assert sp.expand(score(x, y) - centred) == 0


@pytest.mark.parametrize("n", [2, 3])
def test_completed_square(n):
    x, y = sample(n)
    sxx, sxy, syy = sp.symbols("sxx sxy syy")
    claim = sxx * (w - sxy / sxx) ** 2 + (mean(y) - w * mean(x) - b) ** 2 + syy - sxy**2 / sxx
    claim = claim.expand().subs({sxx: s(x, x), sxy: s(x, y), syy: s(y, y)})
    assert sp.expand(score(x, y) - claim) == 0


@sizes
def test_line_gradient(n):
    x, y = sample(n)
    assert sp.expand(score(x, y).diff(w) + 2 * errors(x, y).dot(x) / n) == 0
    assert sp.expand(score(x, y).diff(b) + 2 * mean(errors(x, y))) == 0


@pytest.mark.parametrize("n", [1, 2, 3])
def test_through_origin(n):
    x, y = sample(n)
    total = (y - w * x).dot(y - w * x)
    [best] = sp.solve(total.diff(w), w)
    assert sp.cancel(best - x.dot(y) / x.dot(x)) == 0
    assert sp.cancel(sp.together(total - total.subs(w, best) - (w - best) ** 2 * x.dot(x))) == 0
