"""The identities of the chapter on the perceptron."""

import sympy as sp

from tests.identities.vectors import vector


def signed(x, y):
    return y * sp.Matrix([*x, 1])


def test_margin_gain(formula):
    x, v = vector("x", 2), vector("v")
    for y in (-1, 1):
        z = signed(x, y)
        gradient = sp.Matrix([-v.dot(z)]).jacobian(v).T
        names = {"y_i": y, r"x_i^\top x_i": x.dot(x), r"\lVert x_i \rVert_2": x.norm()}
        left, right = formula.sides(names)
        assert sp.expand(left) == sp.expand(right) == sp.expand((v - gradient).dot(z) - v.dot(z))


def test_progress(formula):
    u, v, z = map(vector, "uvz")
    left, right = formula.sides(
        {r"u^\top v_k": u.dot(v + z), r"u^\top v_{k-1}": u.dot(v), r"u^\top z_i": u.dot(z)}
    )
    assert sp.expand(left - right) == 0


def test_growth(formula):
    v, z = map(vector, "vz")
    vectors = {"v_k": v + z, "v_{k-1}": v, "z_i": z}
    names = {rf"\lVert {name} \rVert_2": value.norm() for name, value in vectors.items()}
    left, right = formula.sides(names | {r"v_{k-1}^\top z_i": v.dot(z)})
    assert sp.expand(left - right) == 0


def test_dual_score(formula):
    alpha, y, x = vector("alpha"), vector("y"), vector("x", 2)
    samples = [vector(name, 2) for name in "abc"]
    v = sum((alpha[j] * signed(samples[j], y[j]) for j in range(3)), sp.zeros(3, 1))
    total = sum(alpha[j] * y[j] * samples[j].dot(x) for j in range(3))
    left, right = formula.sides(
        {r"w^\top x": v[:2, 0].dot(x), "b": v[2], r"\sum_{j=1}^N \alpha_j y_j x_j^\top x": total}
    )
    assert sp.expand(left - right) == 0


def test_simplex(formula):
    for n in range(2, 7):
        X = sp.sqrt(n) * (sp.eye(n) - sp.ones(n) / n)
        z = [signed(X.row(i), (-1) ** i) for i in range(n)]
        for j in range(n):
            names = {r"z_i^\top z_j": z[0].dot(z[j]), "N": n, r"\mathbf{1}[i = j]": int(j == 0)}
            left, right = formula.sides(names)
            assert sp.expand(left - right) == 0


def test_offset_bound(formula):
    c = sp.Symbol("c", nonnegative=True)
    u = sp.Matrix([1, -c]).normalized()
    near, far = signed([c - 1], -1), signed([c + 1], 1)
    assert sp.simplify(u.dot(near) - u.dot(far)) == 0
    assert sp.expand(far.dot(far) - near.dot(near)).is_nonnegative
    left, right = formula.sides({"r": far.norm(), r"\gamma": u.dot(far), "c": c})
    assert sp.simplify(left - right) == 0
