"""Split a table by rows, and leave it the kind of table that it was."""

import copy
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from numbers import Integral
from typing import Any, TypeAlias

import numpy as np

from slm_core._base import clone
from slm_core._validation import (
    Ints,
    Labels,
    Seed,
    as_floats,
    as_labels,
    as_rng,
    as_target,
    check_int,
    check_same_length,
    column_of,
    encode_classes,
    with_column,
)
from slm_core.evaluation._estimators import is_regressor
from slm_core.evaluation._repeat import draw_seed, is_unseeded_splitter

Fold: TypeAlias = tuple[Ints, Ints]
"""The positions of the training rows, and of the held-out rows."""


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


class _Column(np.ndarray):
    """A whole target that keeps its column's name for messages. Its selections are plain arrays."""

    name: Any = None

    def __getitem__(self, key: Any) -> Any:
        return np.asarray(self)[key]

    def __array_finalize__(self, source: Any) -> None:
        self.name = getattr(source, "name", None)


def read_target(X: Any, y: Any) -> Labels:
    """Return `y` as a flat array with one entry for each row of `X`, matched by position."""
    rows, target = range(count_rows(X)), as_labels(as_target(y))
    check_same_length(X=rows, y=target)
    if (name := column_of(y)) is None:
        return target
    column = target.view(_Column)
    column.name = name
    return column


def take_rows(X: Any, rows: Ints) -> Any:
    """Return a copy of the rows at these positions. A DataFrame keeps its columns and types."""
    if hasattr(X, "iloc"):
        return X.take(rows)
    if isinstance(X, list | tuple | range):
        return [X[row] for row in rows.tolist()]
    return (X.tocsr() if hasattr(X, "tocsr") else X)[rows]


@contextmanager
def positions_in_whole(estimator: Any, X: Any, y: Labels) -> Iterator[None]:
    """Make an error about a bad entry speak of all of `X` and `y`, not of a selection of rows."""
    try:
        yield
    except (TypeError, ValueError) as error:
        try:
            if is_regressor(estimator):
                as_floats(y, "y")
            if "at position" in str(error) or re.search(r"\by (has|holds|is) ", str(error)):
                clone(estimator).fit(take_rows(X, np.arange(len(y))), y.copy())
        except (TypeError, ValueError) as in_whole:
            raise in_whole from None
        raise


def make_folds(cv: Any, X: Any, y: Labels, *, stratify: bool, rng: Seed) -> Sequence[Fold]:
    """Return the folds that `cv` stands for: a number of them, a splitter, or pairs of positions.

    `y` comes from `read_target`. Pass one generator to several calls for repeated folds.
    """
    generator = as_rng(rng, "rng")
    if isinstance(cv, Integral):
        return _shuffled_folds(check_int(cv, "cv", low=2), y, stratify, generator)
    if isinstance(cv, str | bytes | type) or not (hasattr(cv, "split") or isinstance(cv, Iterable)):
        raise TypeError(
            "cv must be a number of folds, a splitter such as scikit-learn's KFold(), or a list "
            f"of (train, test) positions, got {cv!r}."
        )
    if is_unseeded_splitter(cv):
        cv = copy.copy(cv)
        cv.random_state = draw_seed(generator)
    folds = [_checked(pair, len(y)) for pair in (cv.split(X, y) if hasattr(cv, "split") else cv)]
    if not folds:
        raise ValueError("cv gave no folds; if it is a generator, keep its folds in a list.")
    return folds


class _Partition(Sequence[Fold]):
    """Folds made on demand: leave-one-out would otherwise hold N² positions at once."""

    def __init__(self, fold_of_row: Ints, n_folds: int) -> None:
        self.fold_of_row, self.numbers = fold_of_row, range(n_folds)

    def __len__(self) -> int:
        return len(self.numbers)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [self[number] for number in self.numbers[index]]
        held_out = self.fold_of_row == self.numbers[index]
        return np.flatnonzero(~held_out), np.flatnonzero(held_out)


def _shuffled_folds(k: int, y: Labels, stratify: bool, rng: np.random.Generator) -> _Partition:
    """Shuffle the rows, sort them by class if asked to, and deal them out like cards."""
    if k > len(y):
        raise ValueError(f"cv={k} folds need {k} samples, but there are {len(y)}; lower cv.")
    order = rng.permutation(len(y))
    if stratify:
        classes, codes = encode_classes(y)
        counts = np.bincount(codes)
        if (fewest := int(counts.min())) < k:
            lower = f"Lower cv to {fewest}, collect" if fewest > 1 else "Collect"
            where = "" if column_of(y) is None else f" of {with_column('y', y)}"
            raise ValueError(
                f"The class {classes.item(counts.argmin())!r}{where} has only {fewest} sample(s), "
                f"fewer than the cv={k} folds, each of which needs one. {lower} more samples of "
                "it, or merge it with another class."
            )
        order = order[np.argsort(codes[order], kind="stable")]
    fold_of_row = np.empty(len(y), dtype=np.intp)
    fold_of_row[order] = np.arange(len(y)) % k
    return _Partition(fold_of_row, k)


def _checked(pair: Any, n_samples: int) -> Fold:
    parts = [np.asarray(part) for part in pair] if isinstance(pair, Iterable) else []
    if len(parts) != 2 or not all(p.ndim == 1 and p.size and p.dtype.kind in "iu" for p in parts):
        raise ValueError(
            "Each fold of cv must be a pair (train, test) of non-empty lists of integer positions; "
            "a mask can be turned into positions with np.flatnonzero."
        )
    train, test = (part.astype(np.intp, copy=False) for part in parts)
    rows = np.concatenate([train, test])
    if (outside := rows[(rows < 0) | (rows >= n_samples)]).size:
        raise ValueError(
            f"cv names row {outside[0]}, but positions run from 0 to {n_samples - 1}; "
            "give positions, not the labels of an index."
        )
    if (shared := test[np.isin(test, train)]).size:
        raise ValueError(f"cv both trains and tests on row {shared[0]}; keep the two sets apart.")
    return train, test
