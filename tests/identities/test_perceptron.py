"""The identities of the chapter on the perceptron."""

import sympy as sp


def vector(name, size=3):
    return sp.Matrix(sp.symbols(f"{name}:{size}", real=True))


def signed(x, y):
    return y * sp.Matrix([*x, 1])


def test_margin_gain():
    x, v = vector("x", 2), vector("v")
    for y in (-1, 1):
        z = signed(x, y)
        gradient = sp.Matrix([-y * (v[:2, 0].dot(x) + v[2])]).jacobian(v).T
        assert sp.expand((v - gradient).dot(z) - v.dot(z)) == x.dot(x) + 1


def test_progress():
    u, v, z = map(vector, "uvz")
    assert sp.expand(u.dot(v + z) - u.dot(v)) == u.dot(z)


def test_growth():
    v, z = map(vector, "vz")
    assert sp.expand((v + z).norm() ** 2) == v.norm() ** 2 + 2 * v.dot(z) + z.norm() ** 2


def test_dual_score():
    alpha, y, x = vector("alpha"), vector("y"), vector("x", 2)
    samples = [vector(name, 2) for name in "abc"]
    v = sum((alpha[j] * signed(samples[j], y[j]) for j in range(3)), sp.zeros(3, 1))
    dual = sum(alpha[j] * y[j] * (samples[j].dot(x) + 1) for j in range(3))
    assert sp.expand(v[:2, 0].dot(x) + v[2] - dual) == 0


def test_simplex():
    for n in range(2, 7):
        X = sp.sqrt(n) * (sp.eye(n) - sp.ones(n) / n)
        Z = sp.Matrix.hstack(*(signed(X.row(i), (-1) ** i) for i in range(n)))
        assert sp.expand(Z.T * Z) == n * sp.eye(n)


def test_offset_bound():
    c = sp.Symbol("c", nonnegative=True)
    u = sp.Matrix([1, -c]).normalized()
    left, right = signed([c - 1], -1), signed([c + 1], 1)
    assert sp.simplify(u.dot(left) - u.dot(right)) == 0
    assert sp.expand(right.dot(right) - left.dot(left)).is_nonnegative
    bound = right.dot(right) / sp.simplify(u.dot(right)) ** 2
    assert sp.expand(bound - (c**2 + 1) * (c**2 + 2 * c + 2)) == 0
