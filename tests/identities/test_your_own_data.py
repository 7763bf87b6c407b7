import sympy as sp

J, lam, C = sp.symbols("J lambda C", positive=True)
LOSSES = sp.symbols("L1:5")
N = len(LOSSES)
OURS = sum(LOSSES) / N + lam * J


def matching(theirs, unknown):
    """Solve for the value of `unknown` that makes `theirs` a multiple of our objective."""
    factor = sp.Symbol("factor", positive=True)
    gap = sp.Poly(sp.expand(theirs - factor * OURS), *LOSSES, J)
    (solution,) = sp.solve(gap.coeffs(), [unknown, factor], dict=True)
    return solution[unknown], solution[factor]


def test_mean_to_sum():
    alpha = sp.Symbol("alpha", positive=True)
    assert matching(sum(LOSSES) + alpha * J, alpha) == (N * lam, N)


def test_c_to_lam():
    assert matching(C * sum(LOSSES) + J / 2, lam) == (1 / (2 * C * N), C * N)
