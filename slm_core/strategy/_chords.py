"""The slope and the curvature of a loss that is known by its values alone, and may have kinks."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np

from slm_core._inputs import Floats

Elementwise: TypeAlias = Callable[[Floats], Floats]

FAR = 2.0**200


class Chords(NamedTuple):
    """For each entry, the chord from x - width to x + width, and the parabola that it spans."""

    slope: Floats
    curvature: Floats
    width: Floats


@np.errstate(all="ignore")
def chords(
    f: Elementwise,
    x: Floats,
    sag: Floats | float,
    shortest: Floats | float = 0.0,
    longest: Floats | float = FAR,
) -> Chords:
    """Return the chords for which f(x - width) + f(x + width) - 2 f(x) is about `sag`.

    The sag is in the units of the loss, so the widths suit any scale of scores. On a parabola the
    slope and the curvature are exact. Near a kink they are those of a bend about `sag` deep.

    Examples
    --------
    >>> chords(np.abs, np.array([-3.0, 0.0, 1e-12]), sag=1e-6).slope.round(5).tolist()
    [-1.0, 0.0, 0.0]
    """
    value = f(x)
    sag = sag + 1e-13 * np.abs(value)  # well above the rounding
    h = np.full(len(x), longest * 2.0**-512)
    for factor in 2.0**2 ** np.arange(8, -1, -1):  # bisect on the exponent
        wider = factor * h
        h = np.where(np.abs(f(x - wider) + f(x + wider) - 2 * value) <= sag, wider, h)

    def measure(h: Floats) -> Floats:
        h = (np.abs(x) + h) - np.abs(x)  # so that both ends are exact
        left, right = f(x - h), f(x + h)
        return np.array([right - left, 2 * h, right + left - 2 * value, h**2])

    # Blend the last width that sags too little with the first that sags too much.
    h = np.maximum(h, np.maximum(shortest, 1e-15 * np.abs(x)))
    narrow, wide = measure(h), measure(2 * h)
    share = (sag - np.abs(narrow[2])) / np.maximum(np.abs(wide[2]) - np.abs(narrow[2]), 0)
    blend = narrow + np.minimum(share, 1) * (wide - narrow)
    rise, run, bend, square = np.where(share > 0, blend, narrow)
    bend = np.where(np.abs(bend) < sag / 2, sag, bend)  # even the longest chord is straight
    return Chords(rise / run, bend / square, run / 2)


def slopes(f: Elementwise, x: Floats, h: Floats) -> Floats:
    """Return central differences of the steps `h`. Two calls give them all."""
    h = h + 1e-13 * np.abs(x)
    return (f(x + h) - f(x - h)) / ((x + h) - (x - h))
