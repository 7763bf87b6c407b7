"""Polynomials in one variable."""

import numpy as np
from numpy.typing import ArrayLike

from slm_core._inputs import Floats, as_curve_inputs, check_int

MAX_DEGREE = 100


def polynomial_features(x: ArrayLike, degree: int) -> Floats:
    r"""Return the powers $x, x^2, \dots, x^M$, in which a polynomial is a linear model.

    `x` has shape (n,) or (n, 1), and the result (n, $M$), where $M$ is `degree`, from 0 to 100.
    There is no column of ones, because the solvers fit the intercept themselves.

    Examples
    --------
    >>> polynomial_features([2, 3], 3).tolist()
    [[2.0, 4.0, 8.0], [3.0, 9.0, 27.0]]
    """
    points, degree = as_curve_inputs(x, "x"), check_int(degree, "degree", low=0, high=MAX_DEGREE)
    largest = np.abs(points).max()
    if degree and largest > 1e300 ** (1 / degree):
        raise ValueError(
            f"x reaches {largest:g}, and its power {degree} is too large for floating point. "
            "Rescale x or lower the degree."
        )
    return np.vander(points, degree + 1, increasing=True)[:, 1:]


def evaluate_newton(x: Floats, nodes: Floats, coef: Floats) -> Floats:
    """Return c0 + (x - z0) (c1 + (x - z1) (c2 + ...)); with nodes z = 0 this is Horner's rule."""
    value = np.full(len(x), coef[-1])
    for node, c in zip(nodes[::-1].tolist(), coef[-2::-1].tolist(), strict=True):
        value *= x - node if node else x
        value += c
    return value
