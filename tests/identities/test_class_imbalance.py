import sympy as sp
from sympy.stats import E, Normal, Uniform, cdf, density, variance

p, q, prior, new_prior, c_fn, c_fp, f1, f0, gamma, alpha = sp.symbols(
    "p q pi pi' c_FN c_FP f_1 f_0 gamma alpha", positive=True
)


def posterior(share):
    return share * f1 / (share * f1 + (1 - share) * f0)


def odds(probability):
    return probability / (1 - probability)


def test_cost_difference():
    cost = sp.Matrix([[0, c_fp], [c_fn, 0]])  # rows are the truth
    say_negative, say_positive = sp.Matrix([[1 - p, p]]) * cost
    threshold = c_fp / (c_fp + c_fn)
    assert sp.simplify(say_negative - say_positive - (c_fp + c_fn) * (p - threshold)) == 0


def test_balanced_as_cost():
    tp, fn, fp, tn = sp.symbols("tp fn fp tn", positive=True)  # the joint distribution
    balanced_accuracy = (tp / (tp + fn) + tn / (tn + fp)) / 2
    as_cost = (fn / (2 * prior) + fp / (2 * (1 - prior))).subs(prior, tp + fn)
    assert sp.simplify((1 - balanced_accuracy - as_cost).subs(tn, 1 - tp - fn - fp)) == 0
    costs = {c_fn: 1 / (2 * prior), c_fp: 1 / (2 * (1 - prior))}
    assert sp.simplify((c_fp / (c_fp + c_fn)).subs(costs)) == prior


def test_gaussian_log_odds():
    x = sp.Symbol("x", real=True)
    densities = {f1: density(Normal("A", 2, 1))(x), f0: density(Normal("B", 0, 1))(x)}
    found = sp.simplify(odds(posterior(prior))).subs(densities)
    assert sp.simplify(found / (sp.exp(2 * x - 2) * odds(prior))) == 1


def test_the_errors_of_the_two_thresholds():
    share = sp.Rational(1, 100)

    def errors(cut):
        miss, alarm = cdf(Normal("A", 2, 1))(cut), 1 - cdf(Normal("B", 0, 1))(cut)
        return [
            round(float(e), 12) for e in (share * miss + (1 - share) * alarm, (miss + alarm) / 2)
        ]

    assert errors(1 - sp.log(odds(share)) / 2) == [0.009510574858, 0.451634172008]
    assert errors(1) == [0.158655253931, 0.158655253931]


def test_prior_shift():
    shifted = odds(posterior(prior)) * odds(new_prior) / odds(prior)
    assert sp.simplify(odds(posterior(new_prior)) - shifted) == 0


def test_weighted_slope():
    w1, w0 = sp.symbols("w_1 w_0", positive=True)
    risk = -w1 * p * sp.log(q) - w0 * (1 - p) * sp.log(1 - q)
    slope = (w0 * (1 - p) * q - w1 * p * (1 - q)) / (q * (1 - q))
    assert sp.simplify(risk.diff(q) - slope) == 0
    (best,) = sp.solve(risk.diff(q), q)
    assert sp.simplify(odds(best) - w1 / w0 * odds(p)) == 0


def test_smote_variance():
    mean, sigma = sp.symbols("mu sigma", positive=True)
    x, other, u = Normal("x", mean, sigma), Normal("z", mean, sigma), Uniform("u", 0, 1)
    assert sp.simplify(E((1 - u) ** 2 + u**2)) == sp.Rational(2, 3)
    assert sp.simplify(variance(sp.expand(x + u * (other - x))) - 2 * sigma**2 / 3) == 0


def test_focal_loss_best_reports_less_than_the_truth():
    risk = -p * (1 - q) ** 2 * sp.log(q) / 2 - (1 - p) * q**2 * sp.log(1 - q) / 2
    best = sp.nsolve(risk.diff(q).subs(p, sp.Rational(9, 10)), q, 0.7)
    assert round(float(best), 12) == 0.694212805090


def test_corrected_variance():
    rho, sigma = sp.symbols("rho sigma", positive=True)
    for J in range(2, 7):
        covariance = sigma**2 * (rho * sp.ones(J) + (1 - rho) * sp.eye(J))
        of_mean = sum(covariance) / J**2
        expected_s2 = ((sp.eye(J) - sp.ones(J) / J) * covariance).trace() / (J - 1)
        assert sp.simplify(of_mean - sigma**2 * (rho + (1 - rho) / J)) == 0
        assert sp.simplify(expected_s2 - sigma**2 * (1 - rho)) == 0
        assert sp.simplify(of_mean - (sp.Rational(1, J) + odds(rho)) * expected_s2) == 0
