"""The exact risks, under squared loss, of two estimators of a coin's probability of heads."""

from numpy.typing import ArrayLike

from slm_core._inputs import Floats, check_int
from slm_core.model._beta import Beta, as_heads_probability, as_prior


def bernoulli_mle_risk(p: ArrayLike, n: int) -> Floats:
    r"""Return the mean squared error of the estimate $k/n$ over all sequences of `n` tosses.

    $$
    \mathbb{E}\left[\left(\frac{k}{n} - p\right)^2\right] = \frac{p(1-p)}{n}
    $$

    The tosses are independent, with the probability `p` of heads; an array gives one risk for each.

    Examples
    --------
    >>> bernoulli_mle_risk([0, 0.5], 10).tolist()
    [0.0, 0.025]
    """
    p, n = as_heads_probability(p), check_int(n, "n", low=1)
    return p * (1 - p) / n


def bernoulli_posterior_mean_risk(
    p: ArrayLike, n: int, *, prior: ArrayLike | Beta = (1, 1)
) -> Floats:
    r"""Return the mean squared error of the posterior mean over all sequences of `n` tosses.

    $$
    \mathbb{E}\left[\left(\frac{k + a}{n + a + b} - p\right)^2\right]
    = \frac{np(1-p) + \bigl(a(1-p) - bp\bigr)^2}{(n + a + b)^2}
    $$

    `p` is as in `bernoulli_mle_risk`. `prior` is a `Beta`, or its positive shapes $(a, b)$; the
    default is uniform.

    Examples
    --------
    >>> bernoulli_posterior_mean_risk([0, 0.5], 10).round(5).tolist()
    [0.00694, 0.01736]
    """
    p, n, prior = as_heads_probability(p), check_int(n, "n", low=0), as_prior(prior)
    a, b = prior.a, prior.b
    return (n * p * (1 - p) + (a * (1 - p) - b * p) ** 2) / (n + a + b) ** 2
