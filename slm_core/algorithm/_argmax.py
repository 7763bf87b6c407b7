"""Exhaustive search, the simplest algorithm: look at every candidate, and keep the best."""

import numpy as np
from numpy.typing import ArrayLike

from slm_core._inputs import Ints, as_floats, check_real


def argmax_set(values: ArrayLike, *, atol: float = 0.0) -> Ints:
    r"""Return every index that attains the maximum, where `numpy.argmax` gives only the first.

    $$
    \operatorname*{arg\,max}_i v_i = \{\, i : v_i \ge v_j \text{ for all } j \,\}
    $$

    The indices ascend, and there is at least one. For the minimizers, negate the values. They may
    be infinite, and integers and fractions are compared exactly. Where rounding may have split a
    tie, give `atol`: values within that distance of the maximum count as tied with it.

    Examples
    --------
    >>> argmax_set([2, 5, 1, 5]).tolist()
    [1, 3]
    >>> argmax_set([0.3, 0.1 + 0.2]).tolist()
    [1]
    >>> argmax_set([0.3, 0.1 + 0.2], atol=1e-12).tolist()
    [0, 1]
    """
    exact = np.asarray(values)  # as floats, 2**53 and 2**53 + 1 would tie
    infinite = (exact == np.inf) | (exact == -np.inf)
    as_floats(np.where(infinite, 0, exact) if infinite.any() else values, "values", ndim=1)
    if check_real(atol, "atol", low=0) > 0:
        floats = exact.astype(float)
        return np.flatnonzero(floats >= floats.max() - atol)
    return np.flatnonzero(exact == exact.max())
