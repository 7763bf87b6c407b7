"""The scores of a chain, checked."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from slm_core._inputs import Floats, Ints

MAX_STATES = 1000
"""Every step costs the square of the number of states, so more than this many are refused."""


@dataclass(frozen=True, eq=False)
class Chain:
    """Sequences, one after another. The scores for starting are included in `unary`.

    `transition` is one table for all steps, or one for each step of each sequence.
    """

    unary: Floats
    transition: Floats
    lengths: Ints

    def sequences(self) -> Iterator[tuple[Floats, Floats]]:
        """Yield the scores of each sequence that is not empty, with a table for each step."""
        lengths, k = self.lengths[self.lengths > 0], self.unary.shape[1]
        steps = np.broadcast_to(self.transition, (len(self.unary) - len(lengths), k, k))
        for i, (end, n) in enumerate(zip(np.cumsum(lengths), lengths, strict=True)):
            yield self.unary[end - n : end], steps[end - n - i : end - 1 - i]

    def totals(self, table: Floats, combine: np.ufunc) -> Floats:
        """Combine the states in the last row of each sequence; an empty sequence gives 0."""
        totals, filled = np.zeros(len(self.lengths)), self.lengths > 0
        totals[filled] = combine.reduce(table[np.cumsum(self.lengths)[filled] - 1], axis=1)
        return totals


def as_chain(
    unary: ArrayLike, transition: ArrayLike, start: ArrayLike | None, lengths: ArrayLike | None
) -> Chain:
    """Validate the scores of a chain."""
    unary = _as_scores(unary, "unary")
    if unary.ndim != 2 or not 1 <= unary.shape[1] <= MAX_STATES:
        raise ValueError(
            f"unary must have one row a position and one column for each of 1 to {MAX_STATES} "
            f"states, got shape {unary.shape}. Join several sequences with np.concatenate, and "
            "give their lengths."
        )
    n, k = unary.shape
    lengths = as_lengths(lengths, n)
    transition, n_steps = _as_scores(transition, "transition"), n - int(np.count_nonzero(lengths))
    if transition.shape not in ((k, k), (n_steps, k, k)):
        raise ValueError(
            f"transition must have shape {(k, k)}, as unary has {k} states, or {(n_steps, k, k)} "
            f"for one table a step; got {transition.shape}."
        )
    if transition.ndim == 3 and not n_steps:
        transition = np.zeros((k, k))
    if start is not None:
        unary = unary.copy()
        unary[first_positions(lengths)] += _as_scores(start, "start", (k,))
    return Chain(unary, transition, lengths)


def first_positions(lengths: Ints) -> Ints:
    """Return where each sequence that is not empty begins."""
    return (np.cumsum(lengths) - lengths)[lengths > 0]


def later_positions(lengths: Ints) -> Ints:
    """Return the positions that follow another in their sequence."""
    return np.delete(np.arange(lengths.sum()), first_positions(lengths))


def as_lengths(lengths: ArrayLike | None, n: int) -> Ints:
    """Return the lengths of sequences with `n` positions in all; `None` means one sequence."""
    array = np.asarray([n] if lengths is None else lengths)
    if array.ndim != 1 or array.dtype.kind not in "iu" or (array < 0).any() or array.sum() != n:
        raise ValueError(
            f"lengths must list non-negative integers that add up to the {n} positions, "
            f"got {np.array2string(array, threshold=8)}."
        )
    return array.astype(np.intp)


def _as_scores(values: Any, name: str, shape: tuple[int, ...] | None = None) -> Floats:
    try:
        scores = np.asarray(values, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must be a rectangular array of numbers: {error}") from None
    if shape is not None and scores.shape != shape:
        raise ValueError(
            f"{name} must have shape {shape}, as unary has {shape[0]} states; got {scores.shape}."
        )
    if not (scores < np.inf).all():
        raise ValueError(f"{name} holds NaN or +inf; a score is finite, or -inf for 'impossible'.")
    return scores
