"""Derivatives by central differences, for functions that come without them."""

from collections.abc import Callable

import numpy as np

from slm_core._inputs import Floats


def numerical_gradient(f: Callable[[Floats], float], theta: Floats) -> tuple[Floats, Floats]:
    """Return the slope along each axis, and the step that measured it, whatever the units.

    Examples
    --------
    >>> numerical_gradient(lambda w: np.sin(1e9 * w[0]), np.zeros(1))[0].round(-3).tolist()
    [1000000000.0]
    """
    value = f(theta)
    slopes, steps = np.transpose([_slope(f, theta, value, j) for j in range(len(theta))])
    return slopes, steps


def _slope(
    f: Callable[[Floats], float], theta: Floats, value: float, j: int
) -> tuple[float, float]:
    """Seek a step so long that f changes beyond its rounding, and so short that f is a parabola."""
    x, point = theta.item(j), theta.copy()
    h, too_long = 1e-4 * max(abs(x), 1.0), False

    def rise(by: float) -> float:
        point[j] = x + by
        return f(point) - value

    for _ in range(60):
        h = (x + h) - x
        a, b, c, d = rise(-2 * h), rise(-h), rise(h), rise(2 * h)
        change = max(abs(a), abs(b), abs(c), abs(d))
        off_parabola = abs(d - a - 2 * (c - b)) + abs(a + d - 4 * (b + c))
        if change < 1e-10 * abs(value) and not too_long and h < 1e30:
            h *= 100
            continue
        if too_long and change == 0:  # at the very edge of where f is defined
            return np.nan, h
        too_long = not off_parabola <= 1e-3 * change + 1e-14 * abs(value) < np.inf
        if not (too_long or change > 1e8 * abs(value) > 0) or x + h / 16 == x:
            break
        h /= 16
    return (8 * (c - b) - (d - a)) / (12 * h), h


def numerical_hessian(
    f: Callable[[Floats], float], gradient: Callable[[Floats], Floats], theta: Floats
) -> Floats:
    """Return the differences of the gradient, over the steps that suit `f`."""
    h = numerical_gradient(f, theta)[1]
    return np.array([gradient(theta + e) - gradient(theta - e) for e in np.diag(h)]) / (
        2 * h[:, None]
    )
