"""The identities of the chapter on support vector machines, on four points in the plane."""

import itertools

import sympy as sp

X = sp.Matrix(4, 2, sp.symbols("x:4:2", real=True))
w, y = sp.Matrix(sp.symbols("w:2", real=True)), sp.Matrix([1, 1, -1, -1])
b, t = sp.symbols("b t", real=True)
C, gamma, d = sp.symbols("C gamma d", positive=True)
a = sp.symbols("a:3", real=True)
alpha = sp.Matrix([*a, a[0] + a[1] - a[2]])  # the last is fixed by sum(alpha * y) = 0
margins = [y[i] * (X.row(i).dot(w) + b) for i in range(4)]
hinges = [sp.Max(0, 1 - m, evaluate=False) for m in margins]
primal = w.dot(w) / 2 + C * sum(hinges)
w_alpha = X.T * alpha.multiply_elementwise(y)
g = y - X * w_alpha


def dual(alpha, X=X, y=y):
    pairs = itertools.product(range(len(y)), repeat=2)
    terms = (alpha[i] * alpha[j] * y[i] * y[j] * X.row(i).dot(X.row(j)) for i, j in pairs)
    return sum(alpha) - sum(terms) / 2


def change(i, j):
    """Return what the dual gains when beta_i rises by t and beta_j falls by t."""
    moved = alpha + t * (y[i] * sp.eye(4).col(i) - y[j] * sp.eye(4).col(j))
    assert sp.expand(moved.dot(y)) == 0
    return sp.expand(dual(moved) - dual(alpha))


def eta(i, j):
    return (X.row(i) - X.row(j)).norm() ** 2


def test_hinge_risk():
    lam = sp.Symbol("lam")
    risk = sum(hinges) / 4 + lam * w.dot(w)
    assert sp.solve(sp.expand(primal / (4 * C) - risk, deep=False), lam) == [1 / (2 * 4 * C)]


def test_dual():
    lagrangian = sp.expand(w.dot(w) / 2 + alpha.dot([1 - m for m in margins]))
    assert lagrangian.diff(b) == 0 and sp.hessian(lagrangian, w) == sp.eye(2)
    least = sp.solve(list(lagrangian.diff(w)), list(w))
    assert sp.expand(w.subs(least) - w_alpha) == sp.zeros(2, 1)
    assert sp.expand(lagrangian.subs(least) - dual(alpha)) == 0


def test_gap():
    brackets = sum(C * hinges[i] - alpha[i] * (1 - margins[i]) for i in range(4))
    difference = primal - dual(alpha) - (w - w_alpha).dot(w - w_alpha) / 2 - brackets
    assert sp.expand(difference) == 0


def test_pair_move():
    for i, j in [(0, 1), (0, 2), (3, 1), (2, 3)]:
        assert sp.expand(change(i, j) - t * (g[i] - g[j]) + t**2 * eta(i, j) / 2) == 0


def test_shortfall():
    for i in range(4):
        margin = margins[i].subs(dict(zip(w, w_alpha, strict=True)))
        assert sp.expand(1 - margin - y[i] * (g[i] - b)) == 0


def test_best_step():
    slope, curvature = sp.symbols("slope curvature", positive=True)
    parabola = t * slope - t**2 * curvature / 2
    (best,) = sp.solve(parabola.diff(t), t)
    assert best == slope / curvature and parabola.diff(t, 2).is_negative
    assert parabola.subs(t, best) == slope**2 / (2 * curvature)


def test_quadratic_kernel():
    def phi(u, v):
        root = sp.sqrt(2)
        return sp.Matrix([1, root * u, root * v, u**2, root * u * v, v**2])

    assert sp.expand((X.row(0).dot(X.row(1)) + 1) ** 2) == phi(*X.row(0)).dot(phi(*X.row(1)))


def test_gaussian_features():
    x, z, n = *sp.symbols("x z", real=True), sp.Symbol("n", integer=True, nonnegative=True)
    phi = sp.sqrt((2 * gamma) ** n / sp.factorial(n)) * x**n * sp.exp(-gamma * x**2)
    total = sp.summation(phi * phi.subs(x, z), (n, 0, sp.oo))
    assert sp.simplify(total / sp.exp(-gamma * (x - z) ** 2)) == 1


def test_two_points():
    points = sp.Matrix([[b, t], [b + d * sp.cos(gamma), t + d * sp.sin(gamma)]])
    value = sp.simplify(dual([a[0], a[0]], points, [1, -1]))
    assert sp.expand(value) == 2 * a[0] - a[0] ** 2 * d**2 / 2
    assert sp.expand(value - 2 / d**2 + d**2 / 2 * (a[0] - 2 / d**2) ** 2) == 0
