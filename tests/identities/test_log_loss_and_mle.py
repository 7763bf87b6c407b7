"""The identities of the chapter on log loss and maximum likelihood, for three samples."""

import sympy as sp
from sympy import stats

N = 3
sigma, tau, s, lam, Z, C = sp.symbols("sigma tau s lambda Z C", positive=True)
chances = sp.symbols(f"P:{N}", positive=True)
ys, fs, ws = (sp.symbols(names, real=True) for names in (f"y:{N}", f"f:{N}", "w:2"))
S = sum((y - f) ** 2 for y, f in zip(ys, fs, strict=True)) / N


def normal(value, mean, std):
    return stats.density(stats.Normal("Y", mean, std))(value)


def laplace(value, centre):
    return stats.density(stats.Laplace("Y", centre, s))(value)


def cost(factors):
    """Return -(1/N) ln of the product of the factors."""
    return -sp.expand_log(sp.log(sp.prod(factors))) / N


def gaussian_factors():
    return [normal(y, f, sigma) for y, f in zip(ys, fs, strict=True)]


def vanishes(expression):
    return sp.simplify(sp.expand(sp.expand_log(expression))) == 0


def test_risk_is_log_likelihood():
    assert vanishes(cost(chances) - sum(-sp.log(chance) for chance in chances) / N)


def test_gaussian_risk():
    claimed = S / (2 * sigma**2) + sp.log(2 * sp.pi * sigma**2) / 2
    assert vanishes(cost(gaussian_factors()) - claimed)


def test_variance_slope():
    v = sp.Symbol("v", positive=True)
    slope = cost(gaussian_factors()).subs(sigma, sp.sqrt(v)).diff(v)
    assert vanishes(slope - (v - S) / (2 * v**2))


def test_laplace_loss():
    y, f = ys[0], fs[0]
    assert vanishes(-sp.log(laplace(y, f)) - (abs(y - f) / s + sp.log(2 * s)))


def test_srm_is_map():
    J = sp.Symbol("J", real=True)
    posterior = [*chances, sp.exp(-N * lam * J) / Z, 1 / C]
    risk = sum(-sp.log(chance) for chance in chances) / N
    assert vanishes(cost(posterior) - (risk + lam * J + sp.log(Z * C) / N))


def check_map(prior, penalty_term, weighted_penalty):
    """Both sides agree, and differ from the log posterior by a term free of the parameters."""
    left = S / (2 * sigma**2) + penalty_term
    assert vanishes(left - (S + weighted_penalty) / (2 * sigma**2))
    rest = sp.expand(cost(gaussian_factors() + prior) - left)
    assert not rest.free_symbols & {*fs, *ws}


def test_ridge_is_map():
    J = sum(w**2 for w in ws)
    check_map([normal(w, 0, tau) for w in ws], J / (2 * N * tau**2), sigma**2 / (N * tau**2) * J)


def test_lasso_is_map():
    J = sum(abs(w) for w in ws)
    check_map([laplace(w, 0) for w in ws], J / (N * s), 2 * sigma**2 / (N * s) * J)


def test_excess_log_loss():
    # Odds run over the positive numbers, so these run over (0, 1).
    p, q = (odds / (1 + odds) for odds in sp.symbols("u v", positive=True))

    def ln(value):
        return sp.log(sp.factor(value))

    def risk(model):
        return -q * ln(model) - (1 - q) * ln(1 - model)

    assert vanishes(risk(q) - risk(p) - (q * ln(p / q) + (1 - q) * ln((1 - p) / (1 - q))))


def test_weighted_mean():
    c, stds = sp.Symbol("c", real=True), sp.symbols(f"sigma:{N}", positive=True)
    pairs = list(zip(ys, stds, strict=True))
    (best,) = sp.solve(cost([normal(y, c, std) for y, std in pairs]).diff(c), c)
    claimed = sum(y / std**2 for y, std in pairs) / sum(1 / std**2 for std in stds)
    assert sp.cancel(best - claimed) == 0
