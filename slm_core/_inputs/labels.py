"""Labels and targets."""

from collections.abc import Iterable
from numbers import Real
from typing import Any

import numpy as np

from slm_core._inputs.arrays import (
    Ints,
    Labels,
    as_array,
    check_same_length,
    how_to_flatten,
    missing,
    require_finite,
    with_column,
)
from slm_core._inputs.tables import column_of, is_missing
from slm_core._warnings import DataConversionWarning, warn


def as_labels(y: Any, name: str = "y") -> Labels:
    """Return a flat, non-empty array of labels: all text or all numbers, and none missing."""
    array = as_array(y, name)
    if array.ndim != 1:
        raise ValueError(
            f"{name} must hold one label a sample, got shape {array.shape}"
            f"{how_to_flatten(array, name)}."
        )
    name = with_column(name, y)
    if array.size == 0:
        raise ValueError(f"{name} is empty; give at least one label.")
    if array.dtype.kind == "O":
        array = _labels_of_one_type(array, name)
    return require_finite(array, name) if array.dtype.kind in "fmM" else array


def as_target(y: Any, name: str = "y") -> Any:
    """Return the target of a fit, for `as_floats` or `as_labels` to check.

    A single column is flattened with a warning. A Series stays one, so that errors can name it.
    """
    if y is None:
        raise ValueError(f"Fitting requires {name} to be passed, but the target {name} is None.")
    array = as_array(y, name)
    if array.ndim == 2 and array.shape[1] == 1:
        warn(
            "A column-vector y was passed when a 1d array was expected; it was flattened. "
            "Pass np.ravel(y) to say so yourself.",
            DataConversionWarning,
        )
        return array[:, 0] if (column := column_of(y)) is None else y[column]
    return array if column_of(y) is None else y


def encode_classes(y: Any, name: str = "y") -> tuple[Labels, Ints]:
    """Return the sorted classes and each sample's index among them; refuse continuous targets."""
    labels = as_labels(y, name)
    if labels.dtype.kind == "f" and (fractional := labels[labels != np.round(labels)]).size:
        raise ValueError(
            f"Unknown label type: {with_column(name, y)} is continuous, with values such as "
            f"{fractional[0]}. Use a regression method, or cut the values into classes first."
        )
    return np.unique(labels, return_inverse=True)


def as_classes(y: Any, n_samples: int) -> tuple[Labels, Ints]:
    """Return what `encode_classes` does, for a target of two or more classes."""
    classes, codes = encode_classes(as_target(y))
    check_same_length(X=range(n_samples), y=codes)
    if len(classes) < 2:
        raise ValueError(
            f"{with_column('y', y)} has only one class, {classes.item(0)!r}; there must be two or "
            "more."
        )
    return classes, codes


def warn_if_continuous(columns: Iterable[tuple[Any, Labels]], instead: str) -> None:
    """Warn of the first column, given as its name and its categories, that holds fractions."""
    for name, seen in columns:
        if seen.dtype.kind == "f" and (fractional := seen[seen != np.round(seen)]).size:
            warn(
                f"column {name!r} of X looks continuous, with values such as {fractional[0]}, and "
                f"each value became a category. Use {instead}, cut it into bins (np.digitize), or "
                "convert it to text if these are categories."
            )
            return


def _labels_of_one_type(array: Labels, name: str) -> Labels:
    values = array.tolist()
    kinds = set(map(type, values))
    if kinds == {str}:
        return array.astype(str)
    if all(issubclass(kind, str) for kind in kinds):
        # str() of a member of a (str, Enum) is its name, not the text that it equals.
        return np.array([str.__str__(value) for value in values])
    for position, value in enumerate(values):
        if is_missing(value):
            raise missing(name, position)
    if all(issubclass(kind, Real | np.bool_) for kind in kinds):
        return np.array(values)
    if len(kinds) > 1:
        other = next(value for value in values if type(value) is not type(values[0]))
        raise TypeError(
            f"{name} mixes labels of different types, such as {values[0]!r} and {other!r}; "
            "convert them all to text or all to numbers."
        )
    try:
        sorted(values[:1] * 2)
    except TypeError:
        raise TypeError(
            f"{name} holds labels such as {values[0]!r}, which cannot be put in order; convert "
            "them to text or numbers (for an Enum, take each member's name or value)."
        ) from None
    return array
