"""Compare and print whatever an answer may return."""

import math
from collections.abc import Mapping
from numbers import Integral, Real
from typing import Any

import numpy as np

_MOST_ITEMS = 12


def agree(got: Any, wanted: Any, within: float) -> bool:
    """Say whether two values have one shape and equal entries, whatever holds them."""
    got, wanted = _plain(got), _plain(wanted)
    if isinstance(wanted, Mapping):
        same_keys = isinstance(got, Mapping) and got.keys() == wanted.keys()
        return same_keys and all(agree(got[key], wanted[key], within) for key in wanted)
    if isinstance(wanted, list | tuple):
        if not isinstance(got, list | tuple) or len(got) != len(wanted):
            return False
        return all(agree(a, b, within) for a, b in zip(got, wanted, strict=True))
    if isinstance(got, Real) and isinstance(wanted, Real):
        if math.isnan(wanted):
            return math.isnan(got)
        counts = isinstance(got, Integral) and isinstance(wanted, Integral)
        return math.isclose(got, wanted, rel_tol=0 if counts else 1e-5, abs_tol=within)
    return bool(got == wanted)


def _plain(value: Any) -> Any:
    return np.asarray(value).tolist() if hasattr(value, "__array__") else value


def show(value: Any) -> str:
    """Return a short text in which any difference that `agree` minds can be seen."""
    if isinstance(value, np.ndarray) and value.ndim:
        return f"array({show(value.tolist())})"
    if isinstance(value, np.ndarray | np.generic):
        value = value.item()
    if isinstance(value, float):
        return repr(float(f"{value:.6g}"))
    if isinstance(value, Mapping):
        return "{" + _listed([f"{show(key)}: {show(item)}" for key, item in value.items()]) + "}"
    if isinstance(value, list):
        return f"[{_listed([show(item) for item in value])}]"
    if isinstance(value, tuple):
        comma = "," if len(value) == 1 else ""
        return f"({_listed([show(item) for item in value])}{comma})"
    return "..." if value is ... else getattr(value, "__name__", repr(value))


def _listed(items: list[str]) -> str:
    if len(items) > _MOST_ITEMS:
        items = [*items[:4], f"… +{len(items) - 4}"]
    return ", ".join(items)
