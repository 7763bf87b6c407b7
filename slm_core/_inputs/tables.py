"""The containers that hold a table: lists, arrays, sparse matrices and data frames.

A data frame is pandas', polars' or pyarrow's. No other module needs to tell them apart.
"""

import sys
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray


def is_sparse(X: Any) -> bool:
    """Say whether `X` is one of scipy's sparse arrays or matrices, without loading scipy."""
    sparse = sys.modules.get("scipy.sparse")
    return sparse is not None and sparse.issparse(X)


def is_missing(value: Any) -> bool:
    """Say whether `value` marks a gap: None, or what does not equal itself, as NaN and NaT."""
    if isinstance(value, np.ndarray):
        return False
    try:
        return value is None or bool(value != value)
    except TypeError:  # pandas' NA, whose comparisons are neither true nor false
        return True


def column_names(X: Any) -> list[Any] | None:
    """Return the names of a data frame's columns, which may be of any type; otherwise `None`."""
    if isinstance(X, np.ndarray):
        return None
    if _is_arrow(X):
        return list(X.column_names)
    return list(X.columns) if hasattr(type(X), "columns") else None


def column_of(values: Any) -> Any:
    """Return the name of a Series, or of the only column of a data frame; otherwise `None`."""
    if (names := column_names(values)) is not None:
        return names[0] if len(names) == 1 else None
    return getattr(values, "name", None) if len(getattr(values, "shape", ())) == 1 else None


def categorical_columns(X: Any) -> list[Any]:
    """Return the names of the columns that a data frame declares to hold categories."""
    if (names := column_names(X)) is None:
        return []
    types = X.schema.types if _is_arrow(X) else X.dtypes
    marks = ("category", "Categorical", "Enum", "dictionary")
    return [name for name, kind in zip(names, types, strict=True) if str(kind).startswith(marks)]


def to_array(X: Any) -> NDArray[Any]:
    """Return the entries of `X`. Unless all are numbers, each column's keep their own type."""
    if not column_names(X) or _is_pandas(X):
        return np.asarray(X)
    columns = columns_of(X)  # as a whole, dates would become numbers
    if all(column.dtype.kind in "biuf" for column in columns):
        return np.column_stack(columns)
    return np.column_stack([np.fromiter(column, dtype=object) for column in columns])


def columns_of(X: Any) -> list[NDArray[Any]]:
    """Return each column of a table in its own type, which one array of numbers cannot keep."""
    if _is_pandas(X):
        return [np.asarray(column) for _, column in X.items()]
    if names := column_names(X):
        return [np.asarray(X[name]) for name in names]
    if isinstance(X, list | tuple) or getattr(X, "dtype", None) == np.dtype(object):
        return [np.array(column) for column in zip(*X, strict=True)]
    return list(np.asarray(X).T)


def count_rows(X: Any, name: str = "X") -> int:
    """Return the number of samples in an array, a DataFrame, a sparse matrix or a list."""
    shape = (len(X),) if isinstance(X, list | tuple | range) else getattr(X, "shape", ())
    if not shape:
        raise TypeError(
            f"{name} must be an array, a DataFrame or a list with one row a sample, "
            f"got {type(X).__name__}."
        )
    if shape[0] == 0:
        raise ValueError(f"{name} is empty; give at least one sample.")
    return int(shape[0])


def take_rows(X: Any, rows: NDArray[np.intp]) -> Any:
    """Return a copy of the rows at these positions. A data frame keeps its columns and types."""
    if isinstance(X, list | tuple | range):
        return [X[row] for row in rows.tolist()]
    if _is_pandas(X) or _is_arrow(X):
        return X.take(rows)
    return (X.tocsr() if is_sparse(X) else X)[rows]


def renumbered(X: Any) -> Any:
    """Return `X` with its rows numbered from 0, if it has an index."""
    return X.reset_index(drop=True) if _is_pandas(X) else X


def table_like(X: Any, values: NDArray[Any], boolean: Sequence[int] = ()) -> Any:
    """Return `values` under the column names of `X`, if `X` is a data frame.

    The columns at the positions `boolean` then hold True and False.
    """
    if (names := column_names(X)) is None:
        return values
    columns = [each.astype(bool) if j in boolean else each for j, each in enumerate(values.T)]
    if _is_pandas(X):  # whose names may repeat
        return type(X)(dict(enumerate(columns))).set_axis(X.columns, axis=1)
    named = dict(zip(names, columns, strict=True))
    return X.from_pydict(named) if _is_arrow(X) else type(X)(named)


def _is_pandas(X: Any) -> bool:
    return hasattr(type(X), "iloc")


def _is_arrow(X: Any) -> bool:
    return hasattr(type(X), "column_names")
