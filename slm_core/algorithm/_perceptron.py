"""The perceptron's rule: go round the samples in order, and correct each mistake at once."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from slm_core._inputs import Floats, Ints, check_int
from slm_core.algorithm._inputs import as_samples, as_signs

_MARGINS = 2**20  # margins that are held at once in the search for the best weights


@dataclass(frozen=True, eq=False)
class PerceptronRun:
    """Where the perceptron stopped.

    Attributes
    ----------
    coef : ndarray of shape (p,)
        The weights $w$.
    intercept : float
        The intercept $b$.
    updates : ndarray of shape (n_updates,)
        The row of each update, in order.
    n_mistakes : int
        The number of samples whose margin is still not positive.
    """

    coef: Floats
    intercept: float
    updates: Ints
    n_mistakes: int


def primal_perceptron(
    X: ArrayLike,
    y: ArrayLike,
    *,
    max_updates: int = 10_000,
) -> PerceptronRun:
    r"""Add $y_i x_i$ to $w$ and $y_i$ to $b$ whenever $y_i (w^\top x_i + b) \le 0$.

    Parameters
    ----------
    X
        The features, of shape (N, p).
    y
        The labels, each −1 or +1.
    max_updates
        The most updates to make. The last weights are returned, even if earlier ones were better.

    Examples
    --------
    >>> run = primal_perceptron([[3, 3], [4, 3], [1, 1]], [1, 1, -1])
    >>> run.coef.tolist(), run.intercept
    ([1.0, 1.0], -3.0)
    """
    Z = signed_samples(X, y)  # row i is y_i (x_i, 1)
    max_updates = check_int(max_updates, "max_updates", low=1)
    v = np.zeros(Z.shape[1])  # (w, b), so that Z @ v holds the signed scores
    updates: list[int] = []
    i: int | None = 0  # at first every sample is a mistake
    while i is not None and len(updates) < max_updates:
        v += Z[i]
        updates.append(i)
        i = next_mistake(Z, v, after=i)
    n_mistakes = int(np.sum(Z @ v <= 0))
    return PerceptronRun(v[:-1], float(v[-1]), np.array(updates), n_mistakes)


def dual_perceptron(X: ArrayLike, y: ArrayLike, *, max_updates: int = 10_000) -> PerceptronRun:
    r"""Add 1 to $\alpha_i$ and $y_i$ to $b$ whenever sample $i$ is a mistake.

    The score of sample $i$ is $\sum_j \alpha_j y_j x_j^\top x_i + b$, so the loop needs only the
    inner products of the samples. The arguments and the result are those of `primal_perceptron`.

    Examples
    --------
    >>> dual_perceptron([[3, 3], [4, 3], [1, 1]], [1, 1, -1]).updates.tolist()
    [0, 2, 2, 2, 0, 2, 2]
    """
    Z = signed_samples(X, y)
    max_updates = check_int(max_updates, "max_updates", low=1)
    G, alpha, margins = Z @ Z.T, np.zeros(len(Z)), np.zeros(len(Z))  # margins = G @ alpha
    updates: list[int] = []
    i: int | None = 0
    while i is not None and len(updates) < max_updates:
        alpha[i] += 1
        margins += G[i]
        updates.append(i)
        i = next_mistake(margins[:, None], np.ones(1), after=i)
    v, n_mistakes = alpha @ Z, int(np.sum(margins <= 0))
    return PerceptronRun(v[:-1], float(v[-1]), np.array(updates), n_mistakes)


def signed_samples(X: ArrayLike, y: ArrayLike) -> Floats:
    """Return each sample with a 1 appended, times its label."""
    X, y = as_samples(X, as_signs(y))
    return y[:, None] * np.column_stack([X, np.ones(len(X))])


def next_mistake(rows: Floats, v: Floats, *, after: int) -> int | None:
    """Go once round the rows, many at a time, and return the first with `row @ v <= 0`."""
    for first, end in ((after + 1, len(rows)), (0, after + 1)):
        size = 64
        while first < end:
            wrong = rows[first : first + size] @ v <= 0
            if wrong[offset := wrong.argmax()]:
                return first + int(offset)
            first, size = first + size, 2 * size
    return None


def pocket(X: Floats, y: Floats, updates: Ints) -> PerceptronRun:
    """Replay a run, and return it as it stood after the first update that left fewest mistakes."""
    Z = signed_samples(X, y)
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
