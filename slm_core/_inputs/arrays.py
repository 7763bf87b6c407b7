"""Arrays and tables of numbers."""

from datetime import date, timedelta
from decimal import Decimal
from numbers import Real
from typing import Any, TypeAlias, TypeGuard

import numpy as np
from numpy.typing import NDArray

from slm_core._inputs.tables import (
    column_names,
    column_of,
    columns_of,
    is_missing,
    is_sparse,
    to_array,
)

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.intp]
Labels: TypeAlias = NDArray[Any]


def with_column(name: str, values: Any) -> str:
    """Return what a message calls the argument `name`: ``y``, or ``y (column 'rent')``."""
    column = column_of(values)
    return name if column is None else f"{name} (column {column!r})"


def as_floats(values: Any, name: str, *, ndim: int | None = None) -> Floats:
    """Return `values` as a non-empty array of finite floats with `ndim` dimensions, if given."""
    if _is_clean(values, ndim):
        return values
    array = as_array(values, name)
    if ndim is not None and array.ndim != ndim:
        remedy = how_to_flatten(array, name) if ndim == 1 else ""
        raise ValueError(f"{name} must have {ndim} dimension(s), got shape {array.shape}{remedy}.")
    name = with_column(name, values)
    if array.size == 0:
        raise ValueError(f"{name} is empty; give at least one value.")
    return _finite_floats(array, name)


def as_matrix(X: Any, name: str = "X") -> Floats:
    """Return an (n_samples, n_features) array of finite floats; errors name the column."""
    if _is_clean(X, 2):
        return X
    array = as_array(X, name)
    if array.ndim == 1 and array.size and isinstance(array[0], str):
        raise ValueError(
            f"{with_column(name, X)} holds one text a sample, such as {array.item(0)!r:.60}, where "
            "a table of numbers is needed. The words of documents can be counted by "
            "scikit-learn's CountVectorizer."
        )
    _check_table_shape(array.shape, name)
    if array.dtype.kind in "biuf":
        floats = array.astype(np.float64, copy=False)
        if np.isfinite(floats).all():
            return floats
    names = column_names(X) or range(array.shape[1])
    columns = zip(names, array.T, strict=True)
    return np.column_stack([_finite_floats(v, f"column {c!r} of {name}") for c, v in columns])


def as_matrix_or_sparse(X: Any, name: str = "X") -> Any:
    """Return a sparse `X` as a `csr_array` of finite floats, and any other as `as_matrix` does."""
    if not is_sparse(X):
        return as_matrix(X, name)
    from scipy.sparse import csr_array

    _check_table_shape(X.shape, name)
    matrix = csr_array(X)
    if not matrix.has_canonical_format:  # scipy would otherwise tidy the caller's own arrays
        matrix = matrix.copy()
        matrix.sum_duplicates()
    if matrix.nnz:
        matrix.data = as_floats(matrix.data, f"the stored part of {name}")
    return matrix.astype(np.float64, copy=False)


def as_table(X: Any, name: str = "X") -> Labels:
    """Return a non-empty two-dimensional array, whatever its entries are."""
    array = as_array(X, name)
    _check_table_shape(array.shape, name)
    return with_whole_integers(X, array)


def with_whole_integers(X: Any, array: Labels) -> Labels:
    """Return `array`, read from `X`; as objects, if floats have rounded a column of long codes."""
    if array is X or array.ndim != 2 or array.dtype.kind != "f" or not (abs(array) >= 2**53).any():
        return array
    columns = columns_of(X)
    if all(column.dtype.kind == "f" for column in columns):
        return array
    return np.column_stack([column.astype(object) for column in columns])


def _check_table_shape(shape: tuple[int, ...], name: str) -> None:
    if len(shape) != 2:
        how = (
            f"np.reshape({name}, (-1, 1)) for one feature, np.reshape({name}, (1, -1)) for one "
            "sample"
            if len(shape) < 2
            else f"np.reshape({name}, (len({name}), -1)) lays each sample out in one row"
        )
        raise ValueError(
            f"{name} must have one row a sample and one column a feature, got shape {shape}. "
            f"Reshape your data: {how}."
        )
    if 0 in shape:
        what = "sample" if shape[0] == 0 else "feature"
        raise ValueError(
            f"{name} is empty: it has 0 {what}(s) (shape={shape}) while a minimum of 1 is required."
        )


def as_weights(sample_weight: Any, n_samples: int) -> Floats:
    """Return one non-negative weight a sample, not all zero; `None` gives ones."""
    if sample_weight is None:
        return np.ones(n_samples)
    weights = as_floats(sample_weight, "sample_weight", ndim=1)
    if len(weights) != n_samples:
        raise ValueError(
            f"sample_weight has {len(weights)} entries for {n_samples} samples; give one a sample."
        )
    if weights.min() < 0:
        raise ValueError(f"sample_weight must not be negative, got {weights.min()}.")
    if not weights.any():
        raise ValueError("Every sample_weight is zero; at least one weight must be positive.")
    return weights


def check_same_length(**arrays: Any) -> None:
    """Raise unless the named arrays have the same number of samples."""
    lengths = {name: a.shape[0] if is_sparse(a) else len(a) for name, a in arrays.items()}
    if len(set(lengths.values())) > 1:
        found = " and ".join(f"{name} has {length}" for name, length in lengths.items())
        raise ValueError(f"The numbers of samples differ: {found}. Give one entry a sample.")


def as_array(values: Any, name: str) -> Labels:
    """Return a dense array of any shape, in which every entry has kept its type."""
    if is_sparse(values):
        raise TypeError(f"{name} is sparse, which is not supported; pass {name}.toarray().")
    if np.ma.is_masked(values):
        raise ValueError(f"{name} has masked entries; drop those samples or fill them in.")
    try:
        array = to_array(values)
    except ValueError as error:
        raise ValueError(f"The rows of {name} differ in length; make them equal.") from error
    if array.dtype.kind == "c":
        raise ValueError(
            f"Complex data not supported: {with_column(name, values)} must hold real numbers."
        )
    if array.dtype.kind == "T":  # numpy's StringDType, which may hold missing values
        return array.astype(object)
    if array.dtype.kind in "US" and isinstance(values, list | tuple):
        return np.array(values, dtype=object)  # numpy would turn [1, "a"] into ["1", "a"]
    return array


def _is_clean(values: Any, ndim: int | None) -> TypeGuard[Floats]:
    """Say whether `values` needs no work. Skipping the checks saves 8% of a small fit."""
    plain = type(values) is np.ndarray and values.dtype == np.float64 and values.size > 0
    return plain and ndim in (None, values.ndim) and bool(np.isfinite(values).all())


def how_to_flatten(array: Labels, name: str) -> str:
    if array.ndim != 2:
        return ""
    return f"; flatten it with np.ravel({name})" if array.shape[1] == 1 else "; give one column"


def missing(name: str, position: int, what: str = "a missing value (NaN)") -> ValueError:
    return ValueError(
        f"{name} has {what} at position {position}. Drop those samples (in pandas, with dropna) "
        "or fill them in."
    )


def require_finite(array: Labels, name: str) -> Labels:
    finite = np.isfinite(array)
    if not finite.all():
        position = int(np.argmin(finite))
        if np.isnan(array.flat[position]):
            raise missing(name, position)
        raise missing(name, position, "an infinite value (inf)")
    return array


def _finite_floats(array: Labels, name: str) -> Floats:
    if array.dtype.kind not in "biuf":
        _require_numbers(list(array.flat), name)
    return require_finite(array.astype(np.float64, copy=False), name)


def _require_numbers(values: list[Any], name: str) -> None:
    kinds = set(map(type, values))
    if any(issubclass(kind, date | timedelta | np.datetime64 | np.timedelta64) for kind in kinds):
        raise TypeError(f"{name} holds dates or durations; convert them to numbers, such as days.")
    if all(issubclass(kind, Real | Decimal | np.bool_) for kind in kinds):
        return
    if any(issubclass(kind, str | bytes) for kind in kinds):
        entries = [str(value) for value in values if not is_missing(value)]
        raise ValueError(f"{name} {_describe_text(entries, name)}")
    for position, value in enumerate(values):
        if is_missing(value):
            raise missing(name, position)
        if not isinstance(value, Real | Decimal | np.bool_):
            raise TypeError(
                f"{name} holds {value!r} at position {position}. The argument must be free of "
                "strings, dates and other objects: convert them to numbers or drop them."
            )


def _describe_text(entries: list[str], name: str) -> str:
    """Show an entry that is no number. The remedy depends on which entries have digits."""
    odd = [entry for entry in entries if not _is_number(entry)]
    with_digits = [entry for entry in odd if any(map(str.isdigit, entry))]
    if with_digits or not odd:
        return (
            f"holds numbers as text, such as {(with_digits or entries)[0]!r:.60}. Convert each to "
            "a plain number, with no unit, currency or percent sign, and give dates as days. "
            "pandas.read_csv can be told a file's decimal and thousands marks."
        )
    if len(odd) < len(entries):
        return (
            f"holds text among its numbers, such as {odd[0]!r:.60}. Correct or drop those samples; "
            "pandas.read_csv reads such entries as missing if you list them in na_values."
        )
    if name.split()[0] in ("y", "y_true"):
        return f"holds text, such as {odd[0]!r:.60}. For labels, use a method for classification."
    return (
        f"holds text, such as {odd[0]!r:.60}. Drop it, or if its values are categories, give each "
        "a column of its own (in pandas, with get_dummies)."
    )


def _is_number(text: str) -> bool:
    try:
        float(text)
    except ValueError:
        return False
    return True
