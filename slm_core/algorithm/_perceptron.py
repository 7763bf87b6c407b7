"""The perceptron's rule: go round the samples in order, and correct each mistake at once."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from slm_core._inputs import Floats, Ints, check_int
from slm_core.algorithm._inputs import as_samples, as_signs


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
    X, y = as_samples(X, as_signs(y))
    check_int(max_updates, "max_updates", low=1)
    w, b = np.zeros(X.shape[1]), 0.0
    updates: list[int] = []
    i, right_in_a_row = 0, 0
    while right_in_a_row < len(y) and len(updates) < max_updates:
        right_in_a_row += 1
        if y[i] * (X[i] @ w + b) <= 0:  # a mistake
            w += y[i] * X[i]
            b += y[i]
            updates.append(i)
            right_in_a_row = 0
        i = (i + 1) % len(y)
    n_mistakes = int(np.sum(y * (X @ w + b) <= 0))
    return PerceptronRun(w, float(b), np.array(updates), n_mistakes)


def dual_perceptron(
    X: ArrayLike,
    y: ArrayLike,
    *,
    max_updates: int = 10_000,
) -> PerceptronRun:
    r"""Add 1 to $\alpha_i$ and $y_i$ to $b$ whenever sample $i$ is a mistake.

    The score of sample $i$ is $\sum_j \alpha_j y_j x_j^\top x_i + b$, so the loop needs only the
    inner products of the samples. The arguments and the result are those of `primal_perceptron`.

    Examples
    --------
    >>> dual_perceptron([[3, 3], [4, 3], [1, 1]], [1, 1, -1]).updates.tolist()
    [0, 2, 2, 2, 0, 2, 2]
    """
    X, y = as_samples(X, as_signs(y))
    check_int(max_updates, "max_updates", low=1)
    G, alpha, b = X @ X.T, np.zeros(len(y)), 0.0
    updates: list[int] = []
    i, right_in_a_row = 0, 0
    while right_in_a_row < len(y) and len(updates) < max_updates:
        right_in_a_row += 1
        if y[i] * (G[i] @ (alpha * y) + b) <= 0:  # a mistake
            alpha[i] += 1
            b += y[i]
            updates.append(i)
            right_in_a_row = 0
        i = (i + 1) % len(y)
    w = (alpha * y) @ X
    n_mistakes = int(np.sum(y * (X @ w + b) <= 0))
    return PerceptronRun(w, float(b), np.array(updates), n_mistakes)
