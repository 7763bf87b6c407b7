"""Many sequences of unequal length, laid out so that they advance together without padding."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from slm_core._validation import Floats, Ints

MAX_STATES = 1000
"""Every step costs the square of the number of states, so more than this many are refused."""
_BLOCK = 2**19  # the most numbers that one step may hold at a time


@dataclass(frozen=True, eq=False)
class Trellis:
    """Scores with one row a state and one column a position.

    The columns hold the first position of every sequence, then every second position, and so on,
    always with the longest sequence first. So the predecessors of a run of columns are a run too.

    Attributes
    ----------
    unary, transition
        The scores. Those for starting are included in `unary`.
    links
        Pairs of slices (before, after), in order of time: each column of the second follows the
        corresponding column of the first in its sequence.
    column
        The column of each position, in the caller's order.
    sequence
        The sequence of each column.
    lengths
        The length of each sequence.
    """

    unary: Floats
    transition: Floats
    links: list[tuple[slice, slice]]
    column: Ints
    sequence: Ints
    lengths: Ints

    def totals(self, table: Floats, combine: np.ufunc) -> Floats:
        """Combine the states in the last column of each sequence; an empty sequence gives 0."""
        totals, filled = np.zeros(len(self.lengths)), self.lengths > 0
        last = self.column[np.cumsum(self.lengths)[filled] - 1]
        totals[filled] = combine.reduce(table[:, last], axis=0)
        return totals


def build_trellis(
    unary: ArrayLike, transition: ArrayLike, start: ArrayLike | None, lengths: ArrayLike | None
) -> Trellis:
    """Validate the scores of a chain, and lay them out."""
    unary = _as_scores(unary, "unary")
    if unary.ndim != 2 or not 1 <= unary.shape[1] <= MAX_STATES:
        raise ValueError(
            f"unary must have one row a position and one column for each of 1 to {MAX_STATES} "
            f"states, got shape {unary.shape}. Join several sequences with np.concatenate, and "
            "give their lengths."
        )
    n, k = unary.shape
    transition = _as_scores(transition, "transition", (k, k))
    start = np.zeros(k) if start is None else _as_scores(start, "start", (k,))
    lengths = as_lengths(lengths, n)

    sequence = np.repeat(np.arange(len(lengths)), lengths)
    time = np.arange(n) - (np.cumsum(lengths) - lengths)[sequence]
    rank = np.argsort(np.argsort(-lengths, kind="stable"))
    offsets = np.r_[0, np.cumsum(np.bincount(time))]
    column = offsets[time] + rank[sequence]
    position = np.empty_like(column)
    position[column] = np.arange(n)

    scores = np.ascontiguousarray(unary.take(position, axis=0).T)
    scores[:, : np.count_nonzero(lengths)] += start[:, None]
    links = _links(offsets.tolist(), width=max(1, _BLOCK // k**2))
    return Trellis(scores, transition, links, column, sequence[position], lengths)


def as_lengths(lengths: ArrayLike | None, n: int) -> Ints:
    """Return the lengths of sequences with `n` positions in all; `None` means one sequence."""
    array = np.asarray([n] if lengths is None else lengths)
    if array.ndim != 1 or array.dtype.kind not in "iu" or (array < 0).any() or array.sum() != n:
        raise ValueError(
            f"lengths must list non-negative integers that add up to the {n} positions, "
            f"got {np.array2string(array, threshold=8)}."
        )
    return array.astype(np.intp)


def _links(offsets: list[int], width: int) -> list[tuple[slice, slice]]:
    links = []
    for previous, begin, end in zip(offsets, offsets[1:], offsets[2:], strict=False):
        for low in range(begin, end, width):
            high, back = min(low + width, end), begin - previous
            links.append((slice(low - back, high - back), slice(low, high)))
    return links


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
