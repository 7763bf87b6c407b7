"""The columns of a table: their names, their precision and their categories."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from slm_core._inputs import (
    Floats,
    Ints,
    Labels,
    as_labels,
    check_spellings,
    columns_of,
    warn_if_continuous,
)
from slm_core._inputs.labels import in_one_unit
from slm_core._warnings import warn
from slm_core.base import Estimator


def names_of(estimator: Estimator) -> list[Any]:
    """Return the names of the columns that `fit` saw, or their numbers."""
    return estimator._fitted_columns or list(range(estimator.n_features_in_))


def rounding_of(X: ArrayLike) -> Floats:
    """Return the relative spread that a few roundings can give to a constant in each column."""
    single = [column.dtype == np.float32 for column in columns_of(X)]
    return 8 * np.where(single, np.finfo(np.float32).eps, np.finfo(np.float64).eps)


def label_columns(estimator: Estimator, table: Labels) -> list[Labels]:
    """Return each column of `table` as labels of one type."""
    columns = zip(names_of(estimator), table.T, strict=True)
    return [as_labels(column, f"column {name!r} of X") for name, column in columns]


def encode_columns(estimator: Estimator, table: Labels, instead: str) -> tuple[list[Labels], Ints]:
    """Return each column's categories, sorted, and the table of their numbers."""
    encoded = [np.unique(column, return_inverse=True) for column in label_columns(estimator, table)]
    named = {name: seen for name, (seen, _) in zip(names_of(estimator), encoded, strict=True)}
    for name, seen in named.items():
        check_spellings(seen, f"column {name!r} of X")
    warn_if_continuous(named.items(), instead)
    return [seen for seen, _ in encoded], np.column_stack([numbers for _, numbers in encoded])


def look_up_columns(estimator: Estimator, table: Labels, categories: list[Labels]) -> Ints:
    """Return the number of each value among its column's categories, or -1 if it is new."""
    numbers, columns = [], label_columns(estimator, table)
    for name, seen, column in zip(names_of(estimator), categories, columns, strict=True):
        holds = f"holds values such as {column.item(0)!r}, but fit saw {seen[:5].tolist()}"
        if (column.dtype.kind in "biuf") != (seen.dtype.kind in "biuf"):
            raise TypeError(f"column {name!r} of X {holds}; give values of the same type.")
        seen, column = in_one_unit(seen, column, f"column {name!r} of X and its categories")
        index = np.searchsorted(seen, column).clip(max=len(seen) - 1)
        if not (known := seen[index] == column).any():
            warn(
                f"No value in column {name!r} of X was seen in fit: it {holds}. Check the spelling."
            )
        numbers.append(np.where(known, index, -1))
    return np.column_stack(numbers)
