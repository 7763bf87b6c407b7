"""Let a formula written for single numbers take arrays, so that a curve is one call."""

import functools
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar, cast

import numpy as np

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def elementwise(formula: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Broadcast the keyword arguments of `formula`; single numbers still give a single number.

    The entries stay Python objects, because a count such as ``2**5000`` fits no numpy type.
    Annotate `formula` as its callers see it, with arrays, although its body meets only numbers.
    """
    at_point: Callable[..., Any] = formula

    @functools.wraps(formula)
    def broadcast(**arguments: Any) -> Any:
        arrays = {name: np.asarray(value, dtype=object) for name, value in arguments.items()}
        shapes = {name: array.shape for name, array in arrays.items() if array.ndim}
        for name in shapes:
            if arrays[name].size == 0:
                raise ValueError(f"{name} is empty; give at least one value.")
        try:
            shape = np.broadcast_shapes(*shapes.values())
        except ValueError:
            raise ValueError(
                f"The shapes {shapes} do not broadcast; give single numbers or equal lengths."
            ) from None
        if not shape:
            return at_point(**{name: array.item() for name, array in arrays.items()})
        points = zip(
            *(np.broadcast_to(array, shape).flat for array in arrays.values()), strict=True
        )
        values = [at_point(**dict(zip(arrays, point, strict=True))) for point in points]
        exact = any(value >= 2**63 for value in values)  # numpy might round these to floats
        return np.array(values, dtype=object if exact else None).reshape(shape)

    return cast(Callable[Arguments, Result], broadcast)
