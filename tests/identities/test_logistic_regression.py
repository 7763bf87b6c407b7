"""The identities of the chapter on logistic regression and maximum entropy."""

import sympy as sp

s, y, lam = sp.symbols("s y lambda", real=True)
N = 3
theta = sp.Matrix(sp.symbols("w b", real=True))
Z = sp.Matrix([[x, 1] for x in sp.symbols(f"x:{N}", real=True)])
ys, ps = (sp.Matrix(sp.symbols(f"{name}:{N}", real=True)) for name in "yp")
V = sp.diag(*(p * (1 - p) for p in ps))
D = sp.diag(1, 0)


def sigmoid(score):
    return 1 / (1 + sp.exp(-score))


def derivatives():
    """Return the gradient and Hessian of the objective, in terms of the probabilities."""
    scores = Z * theta
    F = sum(sp.log(1 + sp.exp(t)) - label * t for t, label in zip(scores, ys, strict=True)) / N
    F += lam * theta[0] ** 2
    odds = {
        sp.exp(k * t): (p / (1 - p)) ** k for t, p in zip(scores, ps, strict=True) for k in (1, 2)
    }
    return (d.xreplace(odds).applyfunc(sp.cancel) for d in (F.diff(theta), sp.hessian(F, theta)))


def vanishes(matrix):
    return all(sp.cancel(entry) == 0 for entry in matrix)


def test_sigmoid():
    p = sp.Symbol("p")
    (solution,) = sp.solve(sp.log(p / (1 - p)) - s, p)
    assert sp.simplify(solution - sigmoid(s)) == 0


def test_score_loss():
    L, p = sp.log(1 + sp.exp(s)) - y * s, sigmoid(s)
    assert sp.simplify(sp.exp(-L.subs(y, 1)) - p) == 0
    assert sp.simplify(sp.exp(-L.subs(y, 0)) - (1 - p)) == 0
    assert sp.simplify(L.diff(s) - (p - y)) == 0
    assert sp.simplify(L.diff(s, 2) - p * (1 - p)) == 0


def test_gradient_hessian():
    g, H = derivatives()
    assert vanishes(g - (Z.T * (ps - ys) / N + 2 * lam * D * theta))
    assert vanishes(H - (Z.T * V * Z / N + 2 * lam * D))


def test_newton_step():
    g, d = sp.Matrix(sp.symbols("g:2")), sp.Matrix(sp.symbols("d:2"))
    a, b, c = sp.symbols("a b c")
    H = sp.Matrix([[a, b], [b, c]])
    model = g.T * d + d.T * H * d / 2
    best = sp.solve(list(model.jacobian(d)), list(d))
    assert vanishes(d.subs(best) + H.inv() * g)
    assert vanishes(model.subs(best) + g.T * H.inv() * g / 2)


def test_curvature():
    d, (_, H) = sp.Matrix(sp.symbols("u c")), derivatives()
    claimed = sum(p * (1 - p) * t**2 for p, t in zip(ps, Z * d, strict=True)) / N
    assert sp.expand((d.T * H * d)[0] - claimed - 2 * lam * d[0] ** 2) == 0


def test_softmax_gradient():
    scores = sp.symbols("s:3", real=True)
    p = [sp.exp(score) / sum(map(sp.exp, scores)) for score in scores]
    assert vanishes((-sp.log(p[1])).diff(scores[k]) - p[k] + int(k == 1) for k in range(3))


# Two samples, with the labels 0 and 2 among three classes, and two arbitrary features.
FEATURES = [sp.Matrix(3, 2, sp.symbols(f"f{i}_:6", real=True)) for i in range(2)]
OBSERVED = (FEATURES[0][0, :] + FEATURES[1][2, :]).T / 2
MODEL = [(F * theta).applyfunc(sp.exp) / sum((F * theta).applyfunc(sp.exp)) for F in FEATURES]
LOG_MODEL = [P.applyfunc(lambda p: sp.expand_log(sp.log(p))) for P in MODEL]
RISK = -(LOG_MODEL[0][0] + LOG_MODEL[1][2]) / 2


def expected(P):
    return (FEATURES[0].T * P[0] + FEATURES[1].T * P[1]) / 2


def test_lagrangian():
    free = [sp.symbols(f"P{i}_:2", positive=True) for i in range(2)]
    P = [sp.Matrix([u, v, 1 - u - v]) for u, v in free]
    cells = [(P[i][k], LOG_MODEL[i][k]) for i in range(2) for k in range(3)]
    entropy = -sum(p * sp.log(p) for p, _ in cells) / 2
    divergence = sum(p * (sp.log(p) - log_q) for p, log_q in cells) / 2
    assert sp.expand(entropy + theta.dot(expected(P) - OBSERVED) - (RISK - divergence)) == 0


def test_feature_gap():
    difference = RISK.diff(theta) - (expected(MODEL) - OBSERVED)
    plain = {term: sp.Dummy() for term in difference.atoms(sp.exp)}
    assert vanishes(difference.xreplace(plain))


def test_reweighted():
    g, H = (d.subs(lam, 0) for d in derivatives())
    targets = Z * theta + V.inv() * (ys - ps)
    # The claim, multiplied on the left by Z'VZ = N H.
    assert vanishes(N * H - Z.T * V * Z)
    assert vanishes(N * (H * theta - g) - Z.T * V * targets)
