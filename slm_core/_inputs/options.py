"""Options: numbers in a range, a choice of names, and seeds."""

import math
from collections.abc import Collection
from numbers import Integral, Real
from typing import Any, TypeAlias

import numpy as np

Seed: TypeAlias = int | np.random.Generator | np.random.SeedSequence | None


def as_rng(value: Any, name: str) -> np.random.Generator:
    """Return the generator that `value` seeds, or `value` itself if it is one."""
    try:
        return np.random.default_rng(value)
    except (TypeError, ValueError) as error:
        kind = TypeError if isinstance(error, TypeError) else ValueError
        raise kind(
            f"{name} must be a non-negative integer, a numpy.random.Generator or None, got "
            f"{value!r}. For a repeatable result, pass an integer, as in {name}=0."
        ) from None


def check_int(value: Any, name: str, *, low: int | None = None, high: int | None = None) -> int:
    """Return `value` as an int, if it is a whole number between `low` and `high` inclusive."""
    if isinstance(value, float | np.floating) and value.is_integer():
        value = int(value)  # such as 1e6, or the sum of a column of 0.0 and 1.0
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise TypeError(f"{name} must be an integer, got {value!r}.")
    number = int(value)
    if low is not None and number < low:
        raise ValueError(f"{name} must be at least {low}, got {number}.")
    if high is not None and number > high:
        raise ValueError(f"{name} must be at most {high}, got {number}.")
    return number


def check_real(
    value: Any, name: str, *, low: float = -math.inf, high: float = math.inf, strict: bool = False
) -> float:
    """Return `value` as a finite float between `low` and `high`, which `strict` excludes."""
    if isinstance(value, bool) or not isinstance(value, Real):
        raise TypeError(f"{name} must be a number, got {value!r}.")
    number = float(value)
    if not (math.isfinite(number) and (low < number < high if strict else low <= number <= high)):
        left = "(" if strict or math.isinf(low) else "["
        right = ")" if strict or math.isinf(high) else "]"
        raise ValueError(f"{name} must be a number in {left}{low:g}, {high:g}{right}, got {value}.")
    return number


def check_choice(value: Any, name: str, choices: Collection[str]) -> str:
    """Return `value` if it is one of `choices`."""
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, got {value!r}.")
    return value
