"""What the methods that walk downhill share: their input, and the test for a minimum."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from slm_core._inputs import Floats, as_floats, check_int, check_real
from slm_core.algorithm._derivatives import numerical_gradient
from slm_core.algorithm._inputs import ROUNDING

Function: TypeAlias = Callable[[Floats], float]
Gradient: TypeAlias = Callable[[Floats], Floats]

TINY = 1e-100  # where the minimum is 0, every step gains a large fraction of what is left
MAX_PATH = 40_000_000  # numbers
MAX_UNKNOWNS = 1000  # for differences, and for a square matrix
MAX_PROBED = 20  # unknowns; telling a saddle from a minimum takes their square in values of f


def check_problem(
    f: Function, gradient: Gradient | None, start: ArrayLike, tol: float, max_iter: int
) -> tuple[Function, Gradient, Floats, int]:
    """Return f, its gradient, the start, and the most steps whose path fits in memory.

    Where `f` is undefined it counts as infinite, so that steps keep out.
    """
    check_real(tol, "tol", low=0)
    theta = as_floats(start, "start", ndim=1)
    if not (callable(f) and (gradient is None or callable(gradient))):
        raise TypeError("f and gradient must be functions; pass them, not their values.")
    if np.size(first := f(theta)) != 1 or not np.isfinite(first):
        raise ValueError(f"f must return one finite number, but f(start) is {first!r}.")
    if gradient is None:
        check_size(theta, "Pass the gradient")

    def value(point: Floats) -> float:
        try:
            with np.errstate(all="ignore"):
                number = np.asarray(f(point), dtype=float).item()
        except (ArithmeticError, ValueError):  # the math module's way to say inf and NaN
            return np.inf
        return np.inf if np.isnan(number) else number

    def slopes(point: Floats) -> Floats:
        g = np.array(gradient(point), float) if gradient else numerical_gradient(value, point)[0]
        if g.shape != point.shape or not np.isfinite(g).all():
            raise ValueError(
                f"The gradient must hold one finite number for each of the {len(point)} unknowns, "
                f"but at {point} it is {g}. Check it, and that the function has a minimum."
            )
        return g

    vars(value)["has_gradient"] = gradient is not None
    return value, slopes, theta, min(check_int(max_iter, "max_iter", low=1), MAX_PATH // len(theta))


def check_size(theta: Floats, remedy: str, limit: int = MAX_UNKNOWNS) -> None:
    if len(theta) > limit:
        raise ValueError(f"There are {len(theta):,} unknowns. {remedy}, or keep to {limit:,}.")


def negligible(value: float, tol: float) -> float:
    """Return the fall from this value that is not worth a step."""
    return tol * abs(value) + TINY


def rounding(theta: Floats, value: float, g: Floats) -> float:
    """Return the change in f that rounding its argument and its result can make."""
    return float(ROUNDING * abs(value) + np.abs(ROUNDING * g) @ np.abs(theta))


@np.errstate(all="ignore")
def way_down(
    f: Function, theta: Floats, g: Floats, tol: float, directions: Iterable[Floats] = ()
) -> Floats | None:
    """Return a step along one of `directions`, or else along an axis, that lowers f; or None.

    The step is as long as the slope needs for four times a negligible fall. On a parabola it
    gains a quarter of that unless no step does, so neither the units nor the start come into it.
    Along the axes it is tried both ways, since the gradient may be wrong.
    """
    value = f(theta)

    def step_down(d: Floats, fall: float) -> Floats | None:
        step = 4 * fall / (g @ d) * d
        steps = [-step] if directions else [-step, step]
        # Far more than the slope promises would come from another valley.
        return next((s for s in steps if fall < value - f(theta + s) < 1e6 * fall), None)

    fall = negligible(value, tol) + 4 * rounding(theta, value, g)
    for d in directions or _axes(g):
        if g @ d != 0 and step_down(d, fall) is not None:
            found = step_down(d, fall + 8 * _noise(f, theta, value, g))
            if found is not None:
                return found
    # Whoever gives Newton's method the derivatives may have an f that is costly.
    if len(theta) <= MAX_PROBED and not (directions and vars(f)["has_gradient"]):
        sag = 10 * negligible(value, tol) + 1e4 * rounding(theta, value, g)
        if (found := _way_aside(lambda step: f(theta + step) - value, len(g), sag)) is not None:
            return found
    # Far out, a curved valley can be too narrow for floating point to follow.
    steep = np.abs(g) @ np.abs(theta) > abs(value) / 100 or not g.any()
    narrow = steep and f(theta * (1 + 1e-9)) - value > 1e-6 * abs(value)
    return -theta if narrow and f(0 * theta) < value - abs(value) / 2 - TINY else None


def at_minimum(f: Function, theta: Floats, g: Floats, tol: float) -> bool:
    return way_down(f, theta, g, tol) is None and not fades(f, theta, g)


@np.errstate(all="ignore")
def fades(f: Function, theta: Floats, g: Floats) -> bool:
    """Say whether f is too small to follow only because it tends to 0 for ever, as exp(x) does.

    A hundred times as far as its tangent needs to reach 0, f has passed a true minimum of 0.
    """
    value = f(theta)
    beyond = (f(theta - 100 * value / (g @ d) * d) for d in _axes(g) if g @ d != 0)
    return 0 < value < 1e20 * TINY and any(0 < each < 0.99 * value for each in beyond)


def _way_aside(rise: Function, p: int, sag: float) -> Floats | None:
    """Return a step down the direction that bends up least: off a saddle, or along a crease."""

    def bend(step: Floats) -> float:
        return rise(step) + rise(-step)

    axes = 2.0**-256 * np.eye(p)
    for axis in axes:  # lengthen each until f bends by `sag` over it, bisecting on the exponent
        for factor in 2.0**2.0 ** np.arange(8, -12, -1):
            axis *= factor if abs(bend(factor * axis)) <= sag else 1
    H = np.array([[bend(a + b) - bend(a - b) for a in axes] for b in axes])
    least = np.linalg.eigh(np.where(np.isfinite(H), H, 0))[1][:, 0] @ axes
    # A fall that is only rounding does not grow with the step.
    return next((100 * d for d in (least, -least) if rise(100 * d) < 50 * rise(d) < -sag), None)


def _axes(g: Floats) -> Iterator[Floats]:
    yield g
    for j in np.flatnonzero(g).tolist():
        yield np.eye(1, len(g), j)[0]


def _noise(f: Function, theta: Floats, value: float, g: Floats) -> float:
    """Return how erratic f is when theta is nudged just enough to change it: it may lose digits."""
    nudges = (theta * ROUNDING * (-2.0) ** k for k in range(30))
    changes = ((f(theta + nudge) - value, float(g @ nudge)) for nudge in nudges)
    return max(islice((abs(seen - due) for seen, due in changes if seen), 6), default=0.0)
