"""Validation for functions of one variable: their inputs, and the values that they return."""

from collections.abc import Callable

from numpy.typing import ArrayLike

from slm_core._inputs.arrays import Floats, as_floats


def as_curve_inputs(x: ArrayLike, name: str) -> Floats:
    """Return a flat array of inputs, given as shape (n,) or as one column."""
    array = as_floats(x, name)
    if array.shape[1:] not in ((), (1,)) or array.ndim == 0:
        raise ValueError(
            f"{name} must have shape (n,) or (n, 1), got {array.shape}; "
            "give a list of values of one feature. To fit several features, use LinearRegression."
        )
    return array.ravel()


def values_of(function: Callable[[Floats], ArrayLike], x: Floats, name: str) -> Floats:
    """Return `function(x)`, if that is one finite number for each input."""
    if not callable(function):
        raise TypeError(
            f"{name} must be a function such as np.sin, got {type(function).__name__}; "
            "pass the function itself, not its values."
        )
    values = as_floats(function(x.copy()), f"{name}(x)")
    if values.shape != x.shape:
        raise ValueError(
            f"{name} must return one value for each input, got shape {values.shape} for inputs "
            f"of shape {x.shape}. For a constant c, return np.full_like(x, c)."
        )
    return values
