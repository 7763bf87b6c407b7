"""The identities of the chapter on regularization, and its table of conventions."""

import numpy as np
import pytest
import sympy as sp
from scipy.optimize import leastsq, minimize
from sklearn.linear_model import Lasso, LogisticRegression, Ridge

from slm_core.method import LinearRegression
from tests.identities.vectors import square, vector

LAM = sp.Symbol("lambda", positive=True)
N = 4


def minimizer(quadratic, unknowns):
    (solution,) = sp.linsolve([quadratic.diff(u) for u in unknowns], list(unknowns))
    return sp.Matrix(solution)


def is_zero(matrix):
    return matrix.applyfunc(sp.cancel).is_zero_matrix


A, Z, W = vector("a", 2 * N).reshape(N, 2), vector("z", N), vector("w", 2)
# Centred features with known singular vectors and symbolic singular values.
D = sp.symbols("d:2", positive=True)
U = sp.Matrix([[1, 1], [1, -1], [-1, 1], [-1, -1]]) / 2
FEATURES = U * sp.diag(*D) * sp.Matrix([[3, 4], [-4, 3]]) / 5


def test_centring(formula):
    b, ones, J = sp.Symbol("b"), sp.ones(N, 1), sp.Symbol("J")
    error = square(Z - b * ones - A * W) / N
    (best,) = sp.solve(error.diff(b), b)
    centre = sp.eye(N) - sp.ones(N, N) / N
    left, right = formula.sides(
        {
            "F(w)": error.subs(b, best) + LAM * J,
            r"\lVert z - \mathbf{A}w\rVert_2^2": square(centre * Z - centre * A * W),
            "J(w)": J,
            "N": N,
            r"\lambda": LAM,
        }
    )
    assert sp.expand(left - right) == 0


def test_ridge(formula):
    best = minimizer(square(Z - FEATURES * W) / N + LAM * square(W), W)
    left, right = formula.sides(
        {
            r"\mathbf{A}^\top": FEATURES.T,
            r"\mathbf{A}": FEATURES,
            r"\mathbf{I}": sp.eye(2),
            r"\hat w": best,
            "z": Z,
            "N": N,
            r"\lambda": LAM,
        }
    )
    assert is_zero(left - right)


def test_invented_samples(formula):
    tall, target = A.col_join(sp.sqrt(N * LAM) * sp.eye(2)), Z.col_join(sp.zeros(2, 1))
    left, right = formula.sides(
        {
            "F(w)": square(Z - A * W) / N + LAM * square(W),
            r"\lVert \tilde z - \tilde{\mathbf{A}}w\rVert_2^2": square(target - tall * W),
            "N": N,
        }
    )
    assert sp.expand(left - right) == 0


def test_shrinkage(formula):
    formula.pin(r"\mathbf{A}\hat w = \sum_k s_k (u_k^\top z) u_k")
    w = minimizer(square(Z - FEATURES * W) / N + LAM * square(W), W)
    kept = sp.diag(*(d**2 / (d**2 + N * LAM) for d in D))
    assert is_zero(FEATURES * w - U * kept * U.T * Z)


def test_degrees_of_freedom(formula):
    b = sp.Symbol("b")
    fitted = b * sp.ones(N, 1) + (FEATURES + sp.ones(N, 2)) * W  # columns that are not centred
    best = minimizer(square(Z - fitted) / N + LAM * square(W), [b, *W])
    hat = fitted.subs(dict(zip([b, *W], best, strict=True))).jacobian(Z)
    kept = sum(d**2 / (d**2 + N * LAM) for d in D)
    left, right = formula.sides({r"\operatorname{tr}\mathbf{H}": hat.trace(), r"\sum_k s_k": kept})
    assert sp.cancel(left - right) == 0


def test_twins(formula):
    left, right = formula.sides({"w_1": W[0], "w_2": W[1], "s": W[0] + W[1]})
    assert sp.expand(left - right) == 0


def test_ridge_helps(formula):
    w, s = sp.symbols("w s", positive=True)
    error = sum(((w + sign * s) / (1 + LAM) - w) ** 2 for sign in (1, -1)) / 2
    assert sp.cancel(error - (LAM**2 * w**2 + s**2) / (1 + LAM) ** 2) == 0
    left, right = formula.sides(
        {r"E'(\lambda)": error.diff(LAM), "w^{*2}": w**2, "s": s, r"\lambda": LAM}
    )
    assert sp.cancel(left - right) == 0


def test_table_of_conventions():
    rng, n, lam = np.random.default_rng(0), 40, 0.3
    X = rng.normal(size=(n, 3))
    y = X @ [1, -2, 0] + rng.normal(size=n)
    ridge, lasso = (LinearRegression(penalty=p, lam=lam).fit(X, y).coef_ for p in ("l2", "l1"))
    assert Ridge(alpha=n * lam).fit(X, y).coef_ == pytest.approx(ridge)
    assert Lasso(alpha=lam / 2, tol=1e-12).fit(X, y).coef_ == pytest.approx(lasso)

    def residuals(p, r=2 * n * lam):
        return np.append(p[0] + X @ p[1:] - y, np.sqrt(0.5 * r) * p[1:])

    assert leastsq(residuals, np.ones(4))[0][1:] == pytest.approx(ridge, abs=1e-6)

    def logistic(p):
        return np.mean(np.logaddexp(0, -np.sign(y) * (p[0] + X @ p[1:]))) + lam * p[1:] @ p[1:]

    theirs = LogisticRegression(C=1 / (2 * n * lam), tol=1e-8).fit(X, y > 0).coef_[0]
    assert minimize(logistic, np.zeros(4)).x[1:] == pytest.approx(theirs, abs=1e-4)
