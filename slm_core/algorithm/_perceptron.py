"""The perceptron's rule: go round the samples in order, and correct each mistake at once."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from slm_core._validation import Floats, Ints

_BLOCK = 64  # samples that are tested at once in the search for the next mistake
_MARGINS = 2**20  # margins that are held at once in the search for the best weights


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
    return search.result(v, Z)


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
    return search.result(alpha @ Z, Z)


def _signed_rows(X: Floats, y: Floats) -> Floats:
    return y[:, None] * np.column_stack([X, np.ones(len(X))])


def _pocket(Z: Floats, updates: Ints) -> PerceptronRun:
    """Return the run as it stood after the first update that left the fewest mistakes.

    Replaying the updates costs a run that converges nothing, and tests many weights in one product.
    """
    v, step = np.zeros(Z.shape[1]), max(16, _MARGINS // max(Z.shape))
    best = PerceptronRun(v, updates[:0], len(Z) + 1)
    for first in range(0, len(updates), step):
        weights = np.cumsum(np.vstack([v, Z[updates[first : first + step]]]), axis=0)[1:]
        n_wrong = np.count_nonzero(weights @ Z.T <= 0, axis=1)
        if n_wrong[t := n_wrong.argmin()] < best.n_mistakes:
            best = PerceptronRun(weights[t].copy(), updates[: first + t + 1], int(n_wrong[t]))
        v = weights[-1]
    return best


class _Search:
    """Finds mistakes, pass after pass, and remembers them."""

    def __init__(self, rows: Floats, max_updates: int) -> None:
        self.rows, self.max_updates = rows, max_updates
        self.history: list[int] = []
        self.converged = False

    def mistakes(self, state: Floats) -> Iterator[int]:
        """Yield each i with ``rows[i] @ state <= 0``; the caller changes `state` in place."""
        i = self._next(state, 0)
        while i >= 0 and len(self.history) < self.max_updates:
            self.history.append(i)
            yield i
            if (i := self._next(state, i + 1)) < 0:
                i = self._next(state, 0)
        self.converged = i < 0

    def result(self, weights: Floats, Z: Floats) -> PerceptronRun:
        """Return the last weights if they make no mistake, and otherwise the best on the way."""
        updates = np.array(self.history, dtype=np.intp)
        return PerceptronRun(weights, updates, 0) if self.converged else _pocket(Z, updates)

    def _next(self, state: Floats, start: int) -> int:
        """Return the first mistake from `start` on, or -1 if there is none."""
        for first in range(start, len(self.rows), _BLOCK):
            wrong = self.rows[first : first + _BLOCK] @ state <= 0
            if wrong[offset := wrong.argmax()]:
                return first + int(offset)
        return -1
