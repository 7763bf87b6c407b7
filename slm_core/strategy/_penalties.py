"""Penalties: the price of a model's complexity, whatever the data."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from slm_core._inputs import Floats, as_floats, check_choice

Penalty: TypeAlias = Callable[[Any], float]


def l1_penalty(w: ArrayLike) -> float:
    r"""Return the sum of the weights' absolute values: the penalty of the lasso.

    $$
    J(w) = \lVert w \rVert_1 = \sum_j \lvert w_j \rvert
    $$

    `w` holds the weights, without the intercept, in any shape. An empty one pays 0.

    Examples
    --------
    >>> l1_penalty([3, -4])
    7.0
    """
    return float(np.sum(np.abs(_as_coefficients(w))))


def l2_penalty(w: ArrayLike) -> float:
    r"""Return the sum of the weights' squares: the penalty of ridge regression.

    $$
    J(w) = \lVert w \rVert_2^2 = \sum_j w_j^2
    $$

    This is the squared norm, with no factor of ½. `w` is as for `l1_penalty`.

    Examples
    --------
    >>> l2_penalty([3, -4])
    25.0
    """
    return float(np.sum(_as_coefficients(w) ** 2))


PENALTIES = {"l1": l1_penalty, "l2": l2_penalty}


def as_penalty(penalty: str | Penalty) -> Penalty:
    """Return the function, given either that or its name."""
    if callable(penalty):
        return penalty
    return PENALTIES[check_choice(penalty, "penalty, unless it is a function,", PENALTIES)]


def _as_coefficients(w: ArrayLike) -> Floats:
    # The coef_ of a polynomial of degree 0 is an empty array.
    return np.empty(0) if np.shape(w) == (0,) else as_floats(w, "w")
