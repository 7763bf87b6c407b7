"""The penalized log loss of a conditional random field."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from slm_core._inputs import Floats, Ints

if TYPE_CHECKING:
    from scipy.sparse import csr_array


def crf_risk(
    w: Floats, observed: Floats, expected: Floats, log_z: Floats, *, lam: float
) -> tuple[float, Floats]:
    r"""Return the structural risk of a conditional random field, and its gradient.

    $$
    \frac1N \sum_{i=1}^N \bigl[\ln Z_w(x_i) - w^\top F(x_i, y_i)\bigr]
    + \lambda \lVert w\rVert_2^2
    $$

    `observed` is $\sum_i F(x_i, y_i)$, `expected` is its expectation when the model
    draws the tags, and `log_z` holds $\ln Z_w(x_i)$ for each of the $N$ sentences.
    """
    n = len(log_z)
    risk = (log_z.sum() - w @ observed) / n + lam * (w @ w)
    gradient = (expected - observed) / n + 2 * lam * w
    return float(risk), gradient


class Risk:
    """The objective on a training set, whose positions have the attributes `X`.

    `steps` counts the pairs of neighbouring `states`, and `posterior` is `forward_backward`.
    """

    def __init__(
        self,
        X: "csr_array",
        states: Ints,
        steps: Floats,
        lengths: Ints,
        lam: float,
        posterior: Callable[..., Any],
    ) -> None:
        self.X, self.lengths, self.k, self.lam = X, lengths, len(steps), lam
        self.first, self.forward_backward = np.cumsum(lengths) - lengths, posterior
        self.tags = np.eye(self.k, dtype=bool)[states]
        self.observed = self.counts(self.tags, steps)

    def __call__(self, w: Floats) -> tuple[float, Floats]:
        """Return the value and the gradient at `w`."""
        start, transition, coef = unpack(w, self.k)
        unary, lengths = self.X @ coef, self.lengths
        chain = self.forward_backward(unary, transition, start=start, lengths=lengths)
        expected = self.counts(chain.marginals, chain.transition_counts)
        return crf_risk(w, self.observed, expected, chain.log_z, lam=self.lam)

    def counts(self, tags: NDArray[Any], steps: Floats) -> Floats:
        """Return the feature counts, given each position's share in each tag."""
        starts = tags[self.first].sum(axis=0)
        return np.vstack([starts, steps, self.X.T @ tags]).ravel()

    def curvature(self) -> Floats:
        """Guess the Hessian's diagonal, which is far larger for common features than for rare."""
        size = abs(self.X).max(axis=0).toarray().reshape(-1, 1) if self.X.shape[1] else 1
        squares = size * np.sqrt(self.X.power(2).T @ self.tags)  # scales as an attribute's square
        chain = np.sqrt(self.observed[: self.k * (self.k + 1)])
        return 0.5 * np.append(chain, squares) / len(self.lengths) + 2 * self.lam


def unpack(w: Floats, k: int) -> tuple[Floats, Floats, Floats]:
    """Return the weights of first tags, of transitions and of attributes."""
    table = w.reshape(-1, k)
    return table[0], table[1 : k + 1], table[k + 1 :]
