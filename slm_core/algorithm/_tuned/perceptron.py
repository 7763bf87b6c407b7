"""The perceptron's updates, with the search for the next mistake made a block at a time."""

import numpy as np

from slm_core._inputs import Floats, Ints
from slm_core.algorithm._perceptron import PerceptronRun

_BLOCK = 64  # samples that are tested at once in the search for the next mistake
_MARGINS = 2**20  # margins that are held at once in the search for the best weights


def pocket_perceptron(X: Floats, y: Floats, *, dual: bool, max_updates: int) -> PerceptronRun:
    """Make the updates of the plain forms; if mistakes remain, go back to the best weights."""
    Z = y[:, None] * np.column_stack([X, np.ones(len(X))])
    rows = Z @ Z.T if dual else Z
    state = np.zeros(rows.shape[1])  # alpha, or (w, b); the margins are rows @ state
    updates: list[int] = []
    i = 0
    while i >= 0 and len(updates) < max_updates:
        updates.append(i)
        if dual:
            state[i] += 1
        else:
            state += Z[i]
        if (i := _next_mistake(rows, state, i + 1)) < 0:
            i = _next_mistake(rows, state, 0)
    if i >= 0:
        return _pocket(Z, np.array(updates))
    v = state @ Z if dual else state
    return PerceptronRun(v[:-1], float(v[-1]), np.array(updates), 0)


def _next_mistake(rows: Floats, state: Floats, start: int) -> int:
    """Return the first mistake from `start` on, or -1 if there is none."""
    for first in range(start, len(rows), _BLOCK):
        wrong = rows[first : first + _BLOCK] @ state <= 0
        if wrong[offset := wrong.argmax()]:
            return first + int(offset)
    return -1


def _pocket(Z: Floats, updates: Ints) -> PerceptronRun:
    """Return the run as it stood after the first update that left the fewest mistakes.

    Replaying the updates costs a run that converges nothing, and tests many weights in one product.
    """
    v, step = np.zeros(Z.shape[1]), max(16, _MARGINS // max(Z.shape))
    best = PerceptronRun(v[:-1], 0.0, updates[:0], len(Z) + 1)
    for first in range(0, len(updates), step):
        weights = np.cumsum(np.vstack([v, Z[updates[first : first + step]]]), axis=0)[1:]
        n_wrong = np.count_nonzero(weights @ Z.T <= 0, axis=1)
        if n_wrong[t := n_wrong.argmin()] < best.n_mistakes:
            w, b = weights[t, :-1].copy(), float(weights[t, -1])
            best = PerceptronRun(w, b, updates[: first + t + 1], int(n_wrong[t]))
        v = weights[-1]
    return best
