"""Two ways to estimate the probability of heads from k heads in n independent tosses."""

import reprlib
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from slm_core._inputs import check_int
from slm_core.model._beta import Beta, as_prior


def bernoulli_mle(k: int, n: int) -> float:
    r"""Return the maximum likelihood estimate of the probability of heads.

    $$
    \operatorname*{arg\,max}_{0 \le p \le 1} \; p^k (1-p)^{n-k} = \left\{ \frac{k}{n} \right\}
    $$

    There were `k` heads in `n` tosses, and `n` is at least 1.

    Examples
    --------
    >>> bernoulli_mle(3, 10)
    0.3
    """
    k, n = _check_counts(k, n)
    if n == 0:
        raise ValueError(
            "n must be at least 1, got 0: without a toss, every p has the same likelihood. "
            "bernoulli_posterior accepts n = 0."
        )
    return k / n


def bernoulli_posterior(k: int, n: int, *, prior: ArrayLike | Beta = (1, 1)) -> Beta:
    r"""Return the posterior distribution of the probability of heads.

    $$
    p \sim \operatorname{Beta}(a, b) \quad\Longrightarrow\quad
    p \mid k \sim \operatorname{Beta}(a + k,\; b + n - k)
    $$

    There were `k` heads in `n` tosses; with none, the posterior is the prior. `prior` holds the
    positive shapes $(a, b)$, or is an earlier posterior, and is uniform by default.

    The result's `mean` is the Bayes estimate under squared loss, its `mode` the maximum a
    posteriori (MAP) estimate, and its `interval(level)` a credible interval with equal tails.

    Examples
    --------
    >>> posterior = bernoulli_posterior(3, 10)
    >>> posterior
    Beta(a=4.0, b=8.0)
    >>> print(f"{posterior.mean:.4f} {posterior.mode:.4f}")
    0.3333 0.3000
    >>> print("{:.3f} to {:.3f}".format(*posterior.interval(0.95)))
    0.109 to 0.610
    """
    k, n = _check_counts(k, n)
    prior = as_prior(prior)
    return Beta(prior.a + k, prior.b + (n - k))


def _check_counts(k: Any, n: Any) -> tuple[int, int]:
    k, n = _as_count(k, "k"), _as_count(n, "n")
    if k > n:
        raise ValueError(
            f"k must be at most n, got k = {k} heads in n = {n} tosses; give the heads first, "
            "then the number of all tosses."
        )
    return k, n


def _as_count(value: Any, name: str) -> int:
    if isinstance(value, float | np.floating) and value.is_integer():
        value = int(value)  # the sum of a column of 0.0 and 1.0 is a float
    if isinstance(value, bool) or not isinstance(value, Integral):
        error = ValueError if isinstance(value, float | np.floating) else TypeError
        raise error(
            f"{name} must be one whole number, got {reprlib.repr(value)}. For a sequence of 0s "
            "and 1s with none missing, pass k = sum(tosses) and n = len(tosses)."
        )
    return check_int(value, name, low=0)
