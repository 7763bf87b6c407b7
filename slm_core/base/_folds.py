"""Divide the rows of a table into folds."""

import copy
from collections.abc import Iterable, Sequence
from numbers import Integral
from typing import Any, TypeAlias

import numpy as np

from slm_core._inputs import (
    Ints,
    Labels,
    Seed,
    as_labels,
    as_rng,
    check_int,
    check_same_length,
    column_of,
    count_rows,
    encode_classes,
    rows_of_each,
    with_column,
)
from slm_core.base._repeat import draw_seed, is_unseeded_splitter

DEALS = 30  # attempts at grouped folds that leave every class in every training set

Fold: TypeAlias = tuple[Ints, Ints]
"""The positions of the training rows, and of the held-out rows."""


def read_target(X: Any, y: Any) -> Labels:
    """Return `y`, from `as_target`, as a flat array with one entry for each row of `X`."""
    rows, target = range(count_rows(X)), as_labels(y)
    check_same_length(X=rows, y=target)
    return target


def make_folds(
    cv: Any, X: Any, y: Any, *, stratify: bool, rng: Seed, groups: Any = None
) -> Sequence[Fold]:
    """Return the folds that `cv` stands for: a number of them, a splitter, or pairs of positions.

    Pass one generator to several calls for repeated folds.
    """
    generator = as_rng(rng, "rng")
    if groups is not None:
        groups = as_labels(groups, "groups")
        check_same_length(X=range(count_rows(X)), groups=groups)
    if isinstance(cv, Integral):
        k = check_int(cv, "cv", low=2)
        if groups is None:
            return _shuffled_folds(k, y, stratify, generator)
        codes = encode_classes(y)[1] if stratify else np.zeros(len(y), dtype=np.intp)
        return _grouped_folds(k, groups, codes, generator)
    if isinstance(cv, str | bytes | type) or not (hasattr(cv, "split") or isinstance(cv, Iterable)):
        raise TypeError(
            "cv must be a number of folds, a splitter such as scikit-learn's KFold(), or a list "
            f"of (train, test) positions, got {cv!r}."
        )
    if is_unseeded_splitter(cv):
        cv = copy.copy(cv)
        cv.random_state = draw_seed(generator)
    if hasattr(cv, "split"):
        cv = cv.split(X, as_labels(y), *([] if groups is None else [groups]))
    folds = [_checked(pair, len(y), groups) for pair in cv]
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


def _shuffled_folds(k: int, y: Any, stratify: bool, rng: np.random.Generator) -> _Partition:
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


def _grouped_folds(k: int, groups: Labels, codes: Ints, rng: np.random.Generator) -> _Partition:
    """Deal whole groups, the largest first; and in other orders while a fold takes a whole class.

    That fold's training set would lack the class, which one within a single group cannot escape.
    """
    members = sorted(rows_of_each(groups), key=min)  # whatever the groups are called
    if k > len(members):
        raise ValueError(f"cv={k} folds need {k} groups, but there are {len(members)}; lower cv.")
    classes = [rows for rows in rows_of_each(codes) if (groups[rows] != groups[rows[0]]).any()]
    for attempt in range(DEALS):
        order = [members[group] for group in rng.permutation(len(members))]
        fold_of_row = _deal(order if attempt else sorted(order, key=len, reverse=True), codes, k)
        if all(np.ptp(fold_of_row[rows]) for rows in classes):
            break
    return _Partition(fold_of_row, k)


def _deal(groups: list[Ints], codes: Ints, k: int) -> Ints:
    """Give each group in turn to the fold that has least of the classes it holds."""
    totals = np.bincount(codes)
    held, fold_of_row = np.zeros((k, len(totals))), np.empty(len(codes), dtype=np.intp)
    for rows in groups:
        shares = np.bincount(codes[rows], minlength=len(totals)) / totals
        fold = np.lexsort((held.sum(axis=1), held @ shares))[0]
        held[fold] += shares
        fold_of_row[rows] = fold
    return fold_of_row


def _checked(pair: Any, n_samples: int, groups: Labels | None) -> Fold:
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
    if groups is not None and (split := np.intersect1d(groups[train], groups[test])).size:
        raise ValueError(
            f"cv both trains and tests on the group {split.item(0)!r}. Give cv as a number, or a "
            "splitter that keeps groups whole, such as scikit-learn's GroupKFold()."
        )
    return train, test
