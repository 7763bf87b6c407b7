"""What the factorizations of a table of counts share."""

from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from slm_core._inputs import Floats, Seed, as_matrix, as_rng, check_int, check_real, is_sparse
from slm_core._inputs.counts import check_counts, entries, product_at, sum_of_logs, with_entries
from slm_core._warnings import ConvergenceWarning, warn
from slm_core.algorithm._contrast import contrast, with_offset, without_offset
from slm_core.algorithm._counts import shares
from slm_core.algorithm._nmf import Loss, Update, fold_in
from slm_core.algorithm._plsa import Tables, plsa
from slm_core.base._repeat import repeat
from slm_core.method._limits import iteration_limit
from slm_core.method._named_features import NamedFeatures
from slm_core.strategy._factor_losses import divergence

Fit = TypeVar("Fit")
EXACT, STALLING = 1e-15, 1e-4  # contrasts: of one topic up to rounding, and too low to get far


class CountFactors(NamedFeatures):
    """A model of a non-negative matrix by topics, fitted from one start or several."""

    n_starts: int
    max_iter: int | None
    tol: float | None
    random_state: Seed
    n_jobs: int | None
    progress: bool
    _sparse = True
    _varying = 1.0  # the part of the training table that is not an offset

    def _read_features(self, X: ArrayLike) -> Any:
        counts = check_counts(super()._read_features(X))
        if 0 < (largest := entries(counts).max(initial=0)) < 1e-50 or largest > 1e50:
            raise ValueError(f"The largest entry of X is {largest:g}; rescale it to about 1.")
        return counts

    def _training_counts(self, X: ArrayLike) -> Any:
        counts = self.fit_input(X)
        if not entries(counts).any():
            raise ValueError(
                f"Every entry of X is 0 (in {counts.shape[0]} sample(s) and {counts.shape[1]} "
                "feature(s)), so there are no topics to find."
            )
        return counts

    def _loss(self) -> Loss:
        return divergence

    def _scale(self, X: Any) -> float:
        """Return what `tol` is a share of, if `X` is far from a single topic."""
        return X.sum()

    def _without_offset(self, X: Any) -> tuple[Any, float]:
        return without_offset(X) if getattr(self, "start", None) is None else (X, 1.0)

    def _factors(self, X: Any, start: Tables) -> Tables:
        """Fit the table without its offset, from which the fit proper then starts."""
        return plsa(X, start, **self._stopping(X, len(start[1]))).parameters

    def _stopping(self, X: Any, K: int, nanoseconds: float = 0) -> dict[str, Any]:
        """Return `max_iter`, and the gain that counts as none. A round may take `nanoseconds`."""
        (N, p), stored = X.shape, entries(X).size
        usual = stored * (10 + K * (2 if is_sparse(X) else 0.2)) + (N + p) * K * (10 + K / 10)
        found = f"There are {K:,} topics, {N:,} documents, {p:,} words and {stored:,} entries"
        left, pace = contrast(X, self._loss())
        if (Y := self._without_offset(X)[0]) is not X:  # the topics separate there
            pace = contrast(Y, self._loss())[1]
        scale = min(self._scale(X), 100 * left * pace)  # so that a crawl is not taken for the end
        return {
            "max_iter": iteration_limit(self.max_iter, max(usual, nanoseconds), found),
            "tol": None if self.tol is None else scale * check_real(self.tol, "tol", low=0),
        }

    def _each_start(
        self, run: Callable[[Tables, np.random.Generator], Fit], X: Any, K: int, given: Any = None
    ) -> list[Fit]:
        """Return what `run` makes of the start that is given, or else of each random one."""
        (N, p), n_starts = X.shape, check_int(self.n_starts, "n_starts", low=1, high=10_000)
        rng = as_rng(self.random_state, "random_state")
        Y, s = self._without_offset(X)
        self._varying = s
        if K > 1 and EXACT < contrast(Y, self._loss())[1] < STALLING:
            warn(
                "A single topic accounts for nearly all of X, so the updates may stall before they "
                "separate others. Subtract any large offset, and bring the columns to one scale.",
                ConvergenceWarning,
            )
        if given is not None:
            if n_starts > 1:
                raise ValueError(f"Give either a start or n_starts={n_starts}, not both.")
            return [run(_as_start(given, X, K), rng)]

        def from_random(_: int, own: np.random.Generator) -> Fit:
            start = shares(1 + own.random((N, K))), shares(own.exponential(size=(K, p)))
            return run(with_offset(X, *self._factors(Y, start), s) if s < 1 else start, own)

        return repeat(
            from_random, range(n_starts), rng=rng, n_jobs=self.n_jobs, progress=self.progress
        )

    def _weights(self, X: ArrayLike, update: Update) -> Floats:
        return fold_in(self.predict_input(X), self.components_, update, tol=1e-6 * self._varying)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.positive_only = True
        return tags


class TopicModel(CountFactors):
    """Each topic is a distribution of words, and `transform` gives a document's shares of them."""

    def perplexity(self, X: ArrayLike, *, rng: Seed = 0) -> float:
        """Return the perplexity of half of the tokens of `X`, given the other half.

        A coin sends each token to one half. The first gives the document's shares, and the result
        is e to the mean log loss of the second. It is infinite if a token has probability 0.
        scikit-learn's method of this name is based on the variational bound instead.

        Parameters
        ----------
        X
            The counts of documents that `fit` did not see.
        rng
            A seed or generator for the coin. It is fixed, so that all models meet the same halves.
        """
        counts, coin = self.predict_input(X), as_rng(rng, "rng")
        x = entries(counts)
        fraction, whole = np.modf(x[x > 0])
        given = np.zeros(x.shape)
        given[x > 0] = coin.binomial(whole.astype(np.intp), 0.5)
        given[x > 0] += fraction * (coin.random(len(whole)) < 0.5)
        if not (n_tokens := (x - given).sum()):
            raise ValueError("X has too few tokens to hold any out; give more documents.")
        theta = np.asarray(self.transform(with_entries(counts, given)))
        P = product_at(counts, theta, self.components_)
        with np.errstate(over="ignore"):
            return float(np.exp(-sum_of_logs(with_entries(counts, x - given), P) / n_tokens))

    def score(self, X: ArrayLike, y: Any = None) -> float:
        """Return minus the logarithm of `perplexity`, so that higher is better."""
        return float(-np.log(self.perplexity(X)))


def _as_start(start: Any, X: Any, K: int) -> Tables:
    if not isinstance(start, tuple | list) or len(start) != 2:
        raise TypeError(f"start must be a pair of matrices, got {start!r:.60}.")
    W, H = (check_counts(as_matrix(part, "start"), "start") for part in start)
    if (W.shape, H.shape) != (shapes := ((X.shape[0], K), (K, X.shape[1]))):
        raise ValueError(f"start must have the shapes {shapes}, got {W.shape, H.shape}.")
    if ((product_at(X, W, H) == 0) & (entries(X) > 0)).any():
        raise ValueError(
            "The product of the start is 0 where X is not, and no update can change a 0. "
            "Start from positive numbers."
        )
    return W, H
