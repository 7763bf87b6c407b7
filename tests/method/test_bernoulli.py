import math
from fractions import Fraction

import numpy as np
import pytest
from scipy import integrate, stats

from slm_core.method import bernoulli_mle, bernoulli_posterior
from slm_core.model import Beta


def test_three_heads_in_ten_tosses():
    p, posterior = bernoulli_mle(3, 10), bernoulli_posterior(3, 10)
    assert p**3 * (1 - p) ** 7 == pytest.approx(0.0022235661, abs=1e-10)
    assert stats.binom.pmf(3, 10, p) == pytest.approx(0.266827932, abs=1e-9)
    assert (posterior.mode, posterior.mean) == (3 / 10, 1 / 3)


@pytest.mark.parametrize("n", range(1, 7))
def test_mle_and_uniform_map_maximize_the_likelihood_exactly(n):
    grid = [Fraction(i, 60) for i in range(61)]
    for k in range(n + 1):
        _, best = max((p**k * (1 - p) ** (n - k), p) for p in grid)
        assert bernoulli_mle(k, n) == bernoulli_posterior(k, n).mode == float(best)


@pytest.mark.parametrize("seed", range(10))
def test_posterior_is_the_normalized_product_of_prior_and_likelihood(seed):
    rng = np.random.default_rng(seed)
    n, prior = rng.integers(0, 20), rng.uniform(1, 5, 2)
    k = rng.integers(0, n + 1)

    def joint(p):
        return stats.beta.pdf(p, *prior) * stats.binom.pmf(k, n, p)

    p = rng.random(5)
    expected = joint(p) / integrate.quad(joint, 0, 1)[0]
    np.testing.assert_allclose(bernoulli_posterior(k, n, prior=prior).pdf(p), expected, rtol=1e-6)


def test_a_posterior_serves_as_the_next_prior():
    assert bernoulli_posterior(2, 6, prior=bernoulli_posterior(1, 4)) == Beta(4, 8)


def test_the_mode_stays_in_the_unit_interval_under_jeffreys_prior():
    assert bernoulli_posterior(0, 5, prior=(0.5, 0.5)).mode == 0
    assert bernoulli_posterior(5, 5, prior=(0.5, 0.5)).mode == 1


def test_a_tiny_prior_is_not_rounded_away():
    assert bernoulli_posterior(10**9, 10**9, prior=(1, 1e-12)).b == 1e-12


def test_without_a_toss():
    assert bernoulli_posterior(0, 0, prior=(2, 3)) == Beta(2, 3)
    with pytest.warns(RuntimeWarning, match="no single mode"):
        assert math.isnan(bernoulli_posterior(0, 0).mode)
    with pytest.raises(ValueError, match="n must be at least 1, got 0"):
        bernoulli_mle(0, 0)


@pytest.mark.parametrize("dtype", [bool, np.uint8, np.float32, float])
def test_counts_may_be_sums_of_any_column(dtype):
    tosses = np.array([1, 0, 0, 1, 0], dtype=dtype)
    assert bernoulli_mle(tosses.sum(), len(tosses)) == 0.4
    assert bernoulli_posterior(tosses.sum(), len(tosses)) == Beta(3, 4)


@pytest.mark.parametrize("estimate", [bernoulli_mle, bernoulli_posterior])
@pytest.mark.parametrize(
    ("k", "n", "error", "message"),
    [
        (10, 3, ValueError, "k = 10 heads in n = 3 tosses"),
        (-1, 3, ValueError, "k must be at least 0, got -1"),
        (0.3, 10, ValueError, "k must be one whole number, got 0.3"),
        (math.nan, 10, ValueError, "k must be one whole number, got nan"),
        (3, math.inf, ValueError, "n must be one whole number, got inf"),
        ([1, 0, 1], 3, TypeError, r"k = sum\(tosses\)"),
        ("3", 10, TypeError, "k must be one whole number, got '3'"),
    ],
)
def test_bad_counts_are_refused(estimate, k, n, error, message):
    with pytest.raises(error, match=message):
        estimate(k, n)


@pytest.mark.parametrize("prior", [(0, 0), (-1, 2), 1, (1, 2, 3), (1, math.nan), "uniform"])
def test_bad_priors_are_refused(prior):
    with pytest.raises(ValueError, match="prior"):
        bernoulli_posterior(3, 10, prior=prior)
