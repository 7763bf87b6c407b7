"""The recursions of `_chain` for many sequences at once, and for a long one in blocks.

All three recursions pass a message along a sequence. It starts as zeros, and at each position
becomes `step(message + unary)`. A step takes one row a state, and one column a sequence.
"""

import math
from collections.abc import Callable
from itertools import accumulate
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from slm_core._inputs import Floats, Ints

Step: TypeAlias = Callable[[Floats], Floats]

BLOCK = 2**16  # numbers in a working array


def log_product(a: Floats) -> Step:
    r"""Return the function from $b$ to $\ln(e^a e^b)$, a matrix product, for entries of any size.

    A product of rescaled matrices is fast, but loses the terms that underflow. They can matter
    only where the whole sum is tiny, so those entries are summed again in log space.
    """
    floor = -1e300  # keeps the shift finite where every entry is -inf
    rows = a.max(axis=1, keepdims=True, initial=floor)
    scaled = np.exp(a - rows)

    def times(b: Floats) -> Floats:
        if a.size * b.shape[1] <= 512:
            return np.logaddexp.reduce(a[:, :, None] + b, axis=1)
        columns = b.max(axis=0, keepdims=True, initial=floor)
        product = scaled @ np.exp(b - columns)
        with np.errstate(divide="ignore"):
            result = np.log(product) + rows + columns
        if product.min() < 1e-280:
            i, j = np.nonzero(product < 1e-280)
            for part in parts(len(i), len(b)):
                result[i[part], j[part]] = np.logaddexp.reduce(a[i[part]] + b.T[j[part]], axis=1)
        return result

    return times


def max_product(a: Floats) -> Step:
    r"""Return the function from $b$ to the table of $\max_i (a_{ji} + b_{is})$."""

    def times(b: Floats) -> Floats:
        if a.size * b.shape[1] <= BLOCK:
            return (a[:, :, None] + b).max(axis=1)
        result = a[:, :1] + b[0]
        for i in range(1, len(b)):
            np.maximum(result, a[:, i, None] + b[i], out=result)
        return result

    return times


def parts(n: int, width: int) -> list[slice]:
    """Cut `n` rows of `width` numbers into slices that fit in a working array."""
    size = max(1, BLOCK // width)
    return [slice(start, start + size) for start in range(0, n, size)]


def messages(unary: Floats, matrix: Floats, lengths: Ints, combine: np.ufunc) -> Floats:
    """Return the message that reaches each position; `combine` is `logaddexp` or `maximum`."""
    step = (max_product if combine is np.maximum else log_product)(matrix)
    found = np.zeros(unary.shape)
    long, rows, counts = _schedule(lengths, len(matrix))
    for part in long:
        found[part] = _in_blocks(unary[part], step, combine)
    table = np.ascontiguousarray(unary[rows].T)
    for count in counts[1:]:
        rows = rows[:count] + 1
        table = step(table[:, :count])
        found[rows] = table.T
        table += unary.take(rows, axis=0).T
    return found


def walk_back(delta: Floats, transition: Floats, lengths: Ints) -> Ints:
    """Return the states of the best paths, given Viterbi's table."""
    states, k = np.empty(len(delta), dtype=np.intp), len(transition)
    last = np.cumsum(lengths)[lengths > 0] - 1
    states[last] = delta[last].argmax(axis=1)
    into = np.ascontiguousarray(transition.T)
    long, first, counts = _schedule(lengths, k)
    for t in range(len(counts) - 1, 0, -1):
        rows = first[: counts[t]] + t
        states[rows - 1] = (delta[rows - 1] + into[states[rows]]).argmax(axis=1)
    for part in long:
        pointers = _pointers(delta[part][:-1], transition).ravel().data
        state, n_steps = int(states[part][-1]), part.stop - part.start - 1
        path = [state := pointers[state * n_steps + t] for t in range(n_steps - 1, -1, -1)]
        states[part][:-1] = path[::-1]
    return states


def _pointers(delta: Floats, transition: Floats) -> NDArray[np.int16]:
    """Return the best state before each state (row) at each step (column)."""
    pointers = np.zeros(delta.shape[::-1], dtype=np.int16)
    for part in parts(len(delta), 4 * len(transition)):
        before, chosen = np.ascontiguousarray(delta[part].T), pointers[:, part]
        best = transition[0, :, None] + before[0]
        for i in range(1, len(transition)):
            score = transition[i, :, None] + before[i]
            np.maximum(chosen, (score > best) * np.int16(i), out=chosen)
            np.maximum(best, score, out=best)
    return pointers


def _schedule(lengths: Ints, k: int) -> tuple[list[slice], Ints, list[int]]:
    """Return the sequences to cut into blocks; the others' first rows; how many reach each time.

    The others advance together, longest first. Costs are counted in steps of that loop.
    """
    order = np.argsort(-lengths, kind="stable")[: np.count_nonzero(lengths)]
    first, n = (np.cumsum(lengths) - lengths)[order], lengths[order]
    alone = 20 + np.sqrt(n) + n * (k**2 / 600)
    m = np.argmin(np.append(0, np.cumsum(alone)) + np.append(n, 0))
    long = [slice(a, a + size) for a, size in zip(first[:m].tolist(), n[:m].tolist(), strict=True)]
    return long, first[m:], np.cumsum(np.bincount(n[m:])[:0:-1])[::-1].tolist()


def _in_blocks(unary: Floats, step: Step, combine: np.ufunc) -> Floats:
    """Cut one sequence into blocks, find the message that enters each, and run them together."""
    n, k = unary.shape
    size = math.isqrt(n // 4) + 1
    padded = np.pad(unary, ((0, -n % size), (0, 0)))
    u = np.ascontiguousarray(padded.reshape(-1, size, k).transpose(1, 2, 0))  # time, state, block

    def run(entering: Floats) -> Floats:
        return np.array(list(accumulate(u, lambda m, scores: step(m + scores), initial=entering)))

    def in_order(table: Floats) -> Floats:
        return table[:-1].transpose(2, 0, 1).reshape(-1, k)[:n]

    # Most chains forget their start within a block. Then a run from any start leaves each block
    # with the right message, up to a constant, and a second run from those messages proves it.
    start = np.zeros(u.shape[1:])
    guess = run(start)[-1]
    table = run(np.hstack([start[:, :1], guess[:, :-1]]))
    if np.isfinite(guess).all() and np.isfinite(table[-1]).all():
        gained = table[-1] - guess
        if np.ptp(gained, axis=0).max() < 1e-12:
            return in_order(table + np.append(0, np.cumsum(gained[0, :-1])))

    # Otherwise follow every start: transfer[j, i, b] leads from state i through block b to j.
    transfer = np.where(np.eye(k), 0, -np.inf)[:, :, None]
    for scores in u:
        transfer = step((transfer + scores[:, None]).reshape(k, -1)).reshape(k, k, -1)
    for b in range(u.shape[2] - 1):
        start[:, b + 1] = combine.reduce(transfer[:, :, b] + start[:, b], axis=1)
    return in_order(run(start))
