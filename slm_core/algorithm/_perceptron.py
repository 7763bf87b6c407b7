"""The perceptron's rule: go round the samples in order, and correct each mistake at once."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from slm_core._validation import Floats, Ints

_BLOCK = 64  # samples that are tested at once in the search for the next mistake


@dataclass(frozen=True, eq=False)
class PerceptronRun:
    """The weights, intercept last; the samples whose updates made them; the mistakes left."""

    weights: Floats
    updates: Ints
    n_mistakes: int


def primal_perceptron(X: Floats, y: Floats, *, max_updates: int) -> PerceptronRun:
    r"""Add $z_i = y_i (x_i, 1)$ to $v = (w, b)$ whenever $z_i^\top v \le 0$.

    Examples
    --------
    >>> X, y = np.array([[3.0, 3], [4, 3], [1, 1]]), np.array([1.0, 1, -1])
    >>> primal_perceptron(X, y, max_updates=100).weights.tolist()
    [1.0, 1.0, -3.0]
    """
    Z = _signed_rows(X, y)
    v = np.zeros(Z.shape[1])
    search = _Search(Z, max_updates)
    for i in search.mistakes(v):  # each i in turn with Z[i] @ v <= 0
        v += Z[i]
    return PerceptronRun(search.best, search.updates, search.fewest)


def dual_perceptron(X: Floats, y: Floats, *, max_updates: int) -> PerceptronRun:
    r"""Add 1 to $\alpha_i$ whenever $\sum_j \alpha_j z_i^\top z_j \le 0$.

    Examples
    --------
    >>> X, y = np.array([[3.0, 3], [4, 3], [1, 1]]), np.array([1.0, 1, -1])
    >>> dual_perceptron(X, y, max_updates=100).updates.tolist()
    [0, 2, 2, 2, 0, 2, 2]
    """
    Z = _signed_rows(X, y)
    alpha = np.zeros(len(Z))
    search = _Search(Z @ Z.T, max_updates)
    for i in search.mistakes(alpha):
        alpha[i] += 1
    return PerceptronRun(search.best @ Z, search.updates, search.fewest)


def _signed_rows(X: Floats, y: Floats) -> Floats:
    return y[:, None] * np.column_stack([X, np.ones(len(X))])


class _Search:
    """Finds mistakes, and keeps in its pocket the best state that ended a pass."""

    best: Floats
    updates: Ints

    def __init__(self, rows: Floats, max_updates: int) -> None:
        self.rows, self.max_updates = rows, max_updates
        self.fewest = len(rows) + 1

    def mistakes(self, state: Floats) -> Iterator[int]:
        """Yield each i with ``rows[i] @ state <= 0``; the caller changes `state` in place."""
        history: list[int] = []
        kept = 0
        while len(history) < self.max_updates:
            before, start, n_wrong = len(history), 0, 0
            while len(history) < self.max_updates and (i := self._next(state, start)) >= 0:
                history.append(i)
                start = i + 1
                yield i
            if len(history) > before:
                n_wrong = int(np.count_nonzero(self.rows @ state <= 0))
            if n_wrong < self.fewest:
                self.best, self.fewest, kept = state.copy(), n_wrong, len(history)
            if n_wrong == 0:
                break
        self.updates = np.array(history[:kept], dtype=np.intp)

    def _next(self, state: Floats, start: int) -> int:
        """Return the first mistake from `start` on, or -1 if there is none."""
        for first in range(start, len(self.rows), _BLOCK):
            wrong = self.rows[first : first + _BLOCK] @ state <= 0
            if wrong[offset := wrong.argmax()]:
                return first + int(offset)
        return -1
