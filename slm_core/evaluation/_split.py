"""One random division of the rows into a training set and a test set."""

import math
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from slm_core._inputs import (
    Ints,
    Labels,
    Seed,
    as_labels,
    as_rng,
    check_int,
    check_real,
    check_same_length,
    count_rows,
    encode_classes,
    rows_of_each,
    take_rows,
)


def train_test_split(
    *arrays: Any,
    test_size: float = 0.25,
    stratify: ArrayLike | None = None,
    groups: ArrayLike | None = None,
    rng: Seed = None,
) -> list[Any]:
    """Shuffle the rows, and divide each array into a training part and a test part.

    Parameters
    ----------
    *arrays : arrays, lists, data frames or sparse matrices with N rows
        Their rows are matched by position, and each keeps its type.
    test_size : float or int, default 0.25
        The share of the rows to hold out, rounded up; or, as an integer, their number.
    stratify : array_like of shape (N,), optional
        The classes. Both parts then hold every class, in about the same proportions.
    groups : array_like of shape (N,), optional
        A label for each row, such as its patient. Each group goes whole to one part, so
        `test_size` is met only roughly.
    rng : int or numpy.random.Generator, optional
        Seeds the shuffle.

    Returns
    -------
    list
        The training and the test part of the first array, then those of the second, and so on.

    Examples
    --------
    >>> X, y = np.arange(16).reshape(8, 2), list("aaaabbbb")
    >>> X_train, X_test, y_train, y_test = train_test_split(X, y, stratify=y, rng=0)
    >>> X_train.shape, sorted(y_test)
    ((6, 2), ['a', 'b'])
    """
    if not arrays:
        raise TypeError("Give at least one array to split, as in train_test_split(X, y).")
    rows = {f"array {i}": range(count_rows(a, f"array {i}")) for i, a in enumerate(arrays, 1)}
    given = {"stratify": stratify, "groups": groups}
    labels = {name: as_labels(each, name) for name, each in given.items() if each is not None}
    check_same_length(**rows, **labels)
    N, generator = len(rows["array 1"]), as_rng(rng, "rng")
    n_test, order = _count(test_size, N), generator.permutation(N)
    classes, codes = encode_classes(labels.get("stratify", np.zeros(N)), "stratify")
    if groups is not None:
        held_out = _whole_groups(labels["groups"], codes, n_test / N, generator)[order]
    elif stratify is not None:
        held_out = _in_proportion(codes[order], n_test)
    else:
        held_out = np.arange(N) >= N - n_test
    parts = {"training": order[~held_out], "test": order[held_out]}
    for name, part in parts.items():
        if (lost := np.delete(classes, codes[part])).size:
            what = "any row" if stratify is None else f"the class {lost.item(0)!r}"
            raise ValueError(
                f"The {name} set would be without {what}. That takes at least two "
                f"{'rows' if groups is None else 'groups'} of each class, and a test_size that "
                "leaves room for them on both sides."
            )
    return [take_rows(array, part) for array in arrays for part in parts.values()]


def _count(test_size: float, N: int) -> int:
    if isinstance(test_size, Integral):
        return check_int(test_size, "test_size", low=1, high=N - 1)
    share = check_real(test_size, "test_size", low=0, high=1, strict=True)
    return math.ceil(round(share * N, 6))  # in floating point, 0.07 * 100 exceeds 7


def _in_proportion(codes: Ints, n_test: int) -> NDArray[np.bool_]:
    """Spread the rows of each class evenly from 0 to 1, and hold out those nearest to 0."""
    place = np.empty(len(codes))
    for rows in rows_of_each(codes):
        place[rows] = (np.arange(len(rows)) + 0.5) / len(rows)
        place[rows[0]], place[rows[-1]] = 0, 1  # one for each part, however rare the class
    return np.isin(np.arange(len(codes)), np.argsort(place, kind="stable")[:n_test])


def _whole_groups(
    groups: Labels, codes: Ints, share: float, rng: np.random.Generator
) -> NDArray[np.bool_]:
    """In random order, hold out each group that brings the classes nearer to their `share`.

    It counts most that no class ends on one side alone.
    """
    totals, members = np.bincount(codes), sorted(rows_of_each(groups), key=min)
    held, held_out = np.zeros_like(totals), np.zeros(len(codes), dtype=bool)

    def badness(counts: Ints) -> tuple[int, int, float]:
        distance = np.sum((counts / totals - share) ** 2)
        return np.sum(counts == totals), np.sum(counts == 0), distance

    for group in rng.permutation(len(members)):
        more = held + np.bincount(codes[members[group]], minlength=len(totals))
        if badness(more) < badness(held):
            held, held_out[members[group]] = more, True
    return held_out
