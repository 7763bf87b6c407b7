"""Probabilistic latent semantic analysis."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from slm_core._inputs import Floats, Seed, check_int
from slm_core.algorithm._counts import shares
from slm_core.algorithm._plsa import Tables, counts_in_documents, plsa
from slm_core.method._topics import TopicModel


class PLSA(TopicModel):
    r"""Probabilistic latent semantic analysis: each document's words as a mixture of topics.

    $$
    P(j \mid i) = \sum_k \theta_{ik} \, \varphi_{kj}
    $$

    EM raises the likelihood of the counts `X`, which may be sparse, and where it ends depends on
    the start. The limit on size, and the care for a table close to one topic, are those of `NMF`.

    Parameters
    ----------
    n_topics
        The number $K$ of topics.
    start
        The pair of $\theta$ and $\varphi$ to begin from, of shapes (N, K) and (K, p); each row is
        scaled to sum to 1. By default they are random.
    n_starts
        The number of random starts. The most likely fit is kept.
    max_iter
        The most updates from each start; by default as many as take about a minute, up to 1,000.
        If they do not reach `tol`, there is a warning.
    tol
        Stop when an update gains no more than this in log likelihood per token. `None` makes
        exactly `max_iter` updates.
    random_state
        A seed or generator for the starts.
    n_jobs, progress
        The number of workers for the starts, and whether to show a bar.

    Attributes
    ----------
    components_ : ndarray of shape (K, p)
        Each topic's word probabilities $\varphi_{kj}$.
    log_likelihoods_ : ndarray
        $\sum_{ij} x_{ij} \ln P(j \mid i)$ at the start, and after each update.
    n_iter_ : int
        The number of updates made.

    Examples
    --------
    >>> model = PLSA(2, random_state=0).fit([[3, 1, 0], [0, 0, 2]])
    >>> sorted(model.components_.round(2).tolist())
    [[0.0, 0.0, 1.0], [0.75, 0.25, 0.0]]
    """

    def __init__(
        self,
        n_topics: int,
        *,
        start: tuple[ArrayLike, ArrayLike] | None = None,
        n_starts: int = 1,
        max_iter: int | None = None,
        tol: float | None = 1e-5,
        random_state: Seed = None,
        n_jobs: int | None = None,
        progress: bool = False,
    ) -> None:
        self.n_topics = n_topics
        self.start = start
        self.n_starts = n_starts
        self.max_iter = max_iter
        self.tol = tol
        self.random_state = random_state
        self.n_jobs = n_jobs
        self.progress = progress

    def fit(self, X: ArrayLike, y: Any = None) -> Self:
        """Learn from the counts `X`, of shape (N, p). `y` is for pipelines, and is not used."""
        K, counts = check_int(self.n_topics, "n_topics", low=1), self._training_counts(X)
        stopping = self._stopping(counts, K)

        def run(start: Tables, _: np.random.Generator) -> tuple[Floats, Floats]:
            fit = plsa(counts, (shares(start[0]), shares(start[1])), **stopping)
            return fit.parameters[1], fit.log_likelihoods

        fits = self._each_start(run, counts, K, self.start)
        self.components_, self.log_likelihoods_ = max(fits, key=lambda fit: fit[1][-1])
        self.n_iter_ = len(self.log_likelihoods_) - 1
        return self

    def transform(self, X: ArrayLike) -> Floats:
        r"""Return each document's most likely shares $\theta$, by EM with the topics fixed.

        A word that no topic has is ignored, and a document without other words gets equal shares.
        """
        return self._output(shares(self._weights(X, counts_in_documents)), X)
