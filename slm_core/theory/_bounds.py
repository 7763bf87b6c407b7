"""Hoeffding's inequality, and the bound that it gives for a finite hypothesis space."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from slm_core._inputs import Floats, check_int, check_real
from slm_core.theory._elementwise import elementwise

MAX_SAMPLES = 1e300  # leaves room to double a sample size without overflow


@elementwise
def hoeffding_bound(
    *, n_samples: ArrayLike, epsilon: ArrayLike, two_sided: ArrayLike = False
) -> float | Floats:
    r"""Bound the probability that a mean of independent losses in [0, 1] strays by `epsilon`.

    $$
    P\bigl(R(f) - \hat R(f) \ge \varepsilon\bigr) \le \exp(-2N\varepsilon^2)
    $$

    The same holds for $\hat R(f) - R(f)$, and twice as much for the absolute difference. The
    hypothesis $f$ must be fixed before the sample is drawn. The value may exceed 1. Arrays of
    arguments broadcast.

    Parameters
    ----------
    n_samples : int or array_like
        The sample size $N$, from 1 to 1e300.
    epsilon : float or array_like
        The deviation $\varepsilon \ge 0$. For losses in $[a, b]$, divide it by $b - a$.
    two_sided : bool or array_like, default False
        Whether to count deviations in both directions.

    Examples
    --------
    >>> round(hoeffding_bound(n_samples=100, epsilon=0.1), 6)
    0.135335
    >>> hoeffding_bound(n_samples=[10, 100], epsilon=0.1, two_sided=True).round(4).tolist()
    [1.6375, 0.2707]
    """
    n = _check_samples(n_samples)
    epsilon = check_real(epsilon, "epsilon", low=0)
    return count_tails(two_sided) * math.exp(-2 * n * epsilon * epsilon)


@elementwise
def generalization_gap(
    *, n_hypotheses: ArrayLike, n_samples: ArrayLike, delta: ArrayLike, two_sided: ArrayLike = False
) -> float | Floats:
    r"""Return the tolerance that covers all hypotheses of a finite space at once (Theorem 1.1).

    $$
    \varepsilon = \sqrt{\frac{\ln d + \ln(1/\delta)}{2N}}
    $$

    For an i.i.d. sample, a loss in [0, 1] and $d$ hypotheses fixed in advance, with probability at
    least $1 - \delta$ all of them have $R(f) \le \hat R(f) + \varepsilon$. A value above 1 says
    nothing, but is returned as it is. Arrays of arguments broadcast.

    Parameters
    ----------
    n_hypotheses : int or array_like
        The number $d \ge 1$ of hypotheses. It may be as large as ``2**5000``, or larger.
    n_samples : int or array_like
        The sample size $N$, from 1 to 1e300.
    delta : float or array_like
        The probability $\delta$ with which the bound may fail, strictly between 0 and 1.
    two_sided : bool or array_like, default False
        Whether to bound $\lvert R(f) - \hat R(f)\rvert$, which puts $2d$ in the place of $d$.

    Examples
    --------
    >>> round(generalization_gap(n_hypotheses=1000, n_samples=100, delta=0.05), 6)
    0.222525
    >>> round(generalization_gap(n_hypotheses=2**5000, n_samples=10**6, delta=0.05), 6)
    0.041646
    """
    return _gap(_log_ratio(n_hypotheses, delta, two_sided), _check_samples(n_samples))


@elementwise
def sample_size(
    *, n_hypotheses: ArrayLike, epsilon: ArrayLike, delta: ArrayLike, two_sided: ArrayLike = False
) -> int | NDArray[Any]:
    r"""Return the least sample size for which `generalization_gap` is at most `epsilon`.

    $$
    N = \left\lceil \frac{\ln d + \ln(1/\delta)}{2\varepsilon^2} \right\rceil
    $$

    The two functions agree at the boundary: the gap at $N$ is at most `epsilon`, and the gap at
    $N - 1$ is greater. Like the gap, $N$ has about 15 significant digits. `epsilon` must be
    positive, and need 1e300 samples at most. The other arguments are those of `generalization_gap`,
    and arrays broadcast.

    Examples
    --------
    >>> sample_size(n_hypotheses=1000, epsilon=0.05, delta=0.05)
    1981
    """
    log_ratio = _log_ratio(n_hypotheses, delta, two_sided)
    epsilon = check_real(epsilon, "epsilon", low=0, strict=True)
    if _gap(log_ratio, int(MAX_SAMPLES)) > epsilon:
        raise ValueError(
            f"epsilon={epsilon} needs more than {MAX_SAMPLES:g} samples; ask for a larger epsilon."
        )
    estimate = math.ceil(log_ratio / (2 * epsilon * epsilon))
    # Rounding can put the ceiling on the wrong side of the boundary, so bisect on the gap itself.
    too_few, enough = 0, 2 * estimate + 1
    while enough - too_few > 1:
        middle = (too_few + enough) // 2
        if _gap(log_ratio, middle) <= epsilon:
            enough = middle
        else:
            too_few = middle
    return enough


def count_tails(two_sided: object) -> int:
    """Return 2 or 1."""
    if not isinstance(two_sided, bool | np.bool_):
        raise TypeError(f"two_sided must be True or False, got {two_sided!r}.")
    return 2 if two_sided else 1


def _gap(log_ratio: float, n: int) -> float:
    return math.sqrt(log_ratio / (2 * n))


def _log_ratio(n_hypotheses: object, delta: object, two_sided: object) -> float:
    """Return ln(d/δ), or ln(2d/δ), without forming a quotient that may overflow."""
    d = check_int(n_hypotheses, "n_hypotheses", low=1)
    chance = check_real(delta, "delta", low=0, high=1, strict=True)
    return math.log(count_tails(two_sided) * d) - math.log(chance)


def _check_samples(n_samples: object) -> int:
    n = check_int(n_samples, "n_samples", low=1)
    if n > MAX_SAMPLES:
        raise ValueError(
            f"n_samples must be at most {MAX_SAMPLES:g}, got about 1e+{math.log10(n):.0f}."
        )
    return n
