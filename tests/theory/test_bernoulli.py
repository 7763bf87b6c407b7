import numpy as np
import pytest
from scipy import integrate, optimize, stats

from slm_core.method import bernoulli_mle, bernoulli_posterior
from slm_core.theory import bernoulli_mle_risk, bernoulli_posterior_mean_risk

RISKS = [bernoulli_mle_risk, bernoulli_posterior_mean_risk]


@pytest.mark.parametrize("seed", range(10))
def test_risks_equal_the_sum_over_all_counts(seed):
    rng = np.random.default_rng(seed)
    n, prior, p = rng.integers(1, 30), rng.uniform(0.1, 5, 2), np.r_[0, rng.random(5), 1]
    chance = stats.binom.pmf(np.arange(n + 1), n, p[:, None])

    def enumerated(estimates):
        return np.sum(chance * (np.array(estimates) - p[:, None]) ** 2, axis=1)

    mles = [bernoulli_mle(k, n) for k in range(n + 1)]
    means = [bernoulli_posterior(k, n, prior=prior).mean for k in range(n + 1)]
    np.testing.assert_allclose(bernoulli_mle_risk(p, n), enumerated(mles))
    np.testing.assert_allclose(bernoulli_posterior_mean_risk(p, n, prior=prior), enumerated(means))


def test_where_the_posterior_mean_wins_with_ten_tosses():
    def advantage(p):
        return bernoulli_mle_risk(p, 10) - bernoulli_posterior_mean_risk(p, 10)

    assert advantage(0.5) > 0
    assert optimize.brentq(advantage, 0, 0.5) == pytest.approx(0.138126567772, abs=1e-11)
    assert optimize.brentq(advantage, 0.5, 1) == pytest.approx(0.861873432228, abs=1e-11)


def test_without_a_toss_the_average_risk_is_the_variance_of_the_prior():
    assert integrate.quad(bernoulli_posterior_mean_risk, 0, 1, (0,))[0] == pytest.approx(1 / 12)


@pytest.mark.parametrize("risk", RISKS)
def test_the_result_has_the_shape_of_p(risk):
    assert isinstance(risk(0.3, 10), float)
    assert risk(np.full((2, 3), 0.3), 10).shape == (2, 3)


@pytest.mark.parametrize("risk", RISKS)
@pytest.mark.parametrize(
    ("p", "n", "message"), [(1.5, 10, "p must be"), (np.nan, 10, "p has"), (0.5, -1, "n must be")]
)
def test_bad_input_is_refused(risk, p, n, message):
    with pytest.raises(ValueError, match=message):
        risk(p, n)
