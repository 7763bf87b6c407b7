"""The identities of the chapter on the lasso."""

import itertools

import sympy as sp

from tests.identities.vectors import square, vector

LAM = sp.Symbol("lambda", positive=True)
N = 4


A, Z, W = vector("a", 2 * N).reshape(N, 2), vector("z", N), vector("w", 2)


def test_soft_threshold(formula):
    formula.pin(r"S(c, t) = \operatorname{sign}(c)\max(\lvert c\rvert - t, 0)")
    w, c = sp.symbols("w c", real=True)
    assert sp.solve(((w - c) ** 2 + LAM * w**2).diff(w), w) == [c / (1 + LAM)]

    m = sp.Symbol("m", positive=True)  # the mean square of the feature
    t, inside, outside = sp.symbols("t inside outside", nonnegative=True)
    cases = [(LAM / 2 + outside, LAM), (inside, 2 * (inside + outside))]  # |c| and lambda
    for (size, lam), sign, side in itertools.product(cases, [1, -1], [1, -1]):
        best = sign * sp.Max(size - lam / 2, 0) / m
        objective = m * w**2 - 2 * sign * size * w + lam * sp.Abs(w)
        excess = sp.expand(objective.subs(w, side * t) - objective.subs(w, best))
        assert sp.expand(excess - m * (side * t - best) ** 2).is_nonnegative


def test_lasso_step(formula):
    v, g = vector("v", 2), 2 * A.T * (Z - A * W) / N

    def objective(w):
        return square(Z - A * w) / N + LAM * sum(map(sp.Abs, w))

    e = [LAM * abs(W[j] + v[j]) - LAM * abs(W[j]) - g[j] * v[j] for j in range(2)]
    left, right = formula.sides(
        {
            "F(w + v)": objective(W + v),
            "F(w)": objective(W),
            r"\lVert\mathbf{A}v\rVert_2^2": square(A * v),
            r"\sum_j e_j": sum(e),
            "N": N,
        }
    )
    assert sp.expand(left - right) == 0
