"""Latent Dirichlet allocation."""

from functools import partial
from itertools import islice
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from slm_core._inputs import Floats, Seed, check_choice, check_int, check_real
from slm_core.algorithm._counts import pair_counts, shares
from slm_core.algorithm._lda import collapsed_gibbs, log_urn, mean_log, tokens_of, variational_lda
from slm_core.algorithm._plsa import Tables, counts_in_documents, plsa
from slm_core.method._topics import TopicModel

LEAST_PRIOR = 0.005  # exp(digamma(a)) is about exp(-1 / a), and two such factors must not underflow
WARM_UP, SWEEPS = 100, 200


class LatentDirichletAllocation(TopicModel):
    r"""Latent Dirichlet allocation: a mixture of topics for each document, with priors on both.

    $$
    \theta_i \sim \operatorname{Dir}(\alpha), \qquad \varphi_k \sim \operatorname{Dir}(\beta),
    \qquad P(j \mid i) = \sum_k \theta_{ik} \, \varphi_{kj}
    $$

    `X` holds counts, and may be sparse. The variational solver has the limit on size of `NMF`.
    Gibbs sampling needs whole counts, and takes about 130,000 tokens with ten topics.

    Parameters
    ----------
    n_topics
        The number $K$ of topics.
    solver
        `"variational"` raises a lower bound on the log evidence, from where 100 updates of PLSA
        end. `"gibbs"` draws the tokens' topics, and estimates from the last sweep.
    alpha, beta
        The parameters of the two symmetric priors, from 0.005 to a million. They are not learned;
        choose them by the `perplexity` of held-out documents.
    n_starts
        The number of random starts. The fit whose `trace_` ends highest is kept.
    max_iter
        The most variational updates from each start; by default as many as take about a minute, up
        to 1,000. If they do not reach `tol`, there is a warning. For Gibbs sampling it is the
        number of sweeps, by default 200 at most.
    tol
        Stop when a variational update gains no more than this per token. `None` makes exactly
        `max_iter` updates.
    random_state
        A seed or generator for the starts and the draws.
    n_jobs, progress
        The number of workers for the starts, and whether to show a bar.

    Attributes
    ----------
    components_ : ndarray of shape (K, p)
        Each topic's word probabilities: the mean of $\varphi_k$ under the approximate posterior,
        or given the last sweep. scikit-learn leaves these rows unnormalized.
    trace_ : ndarray
        The lower bound at the start and after each update, or $\ln P(w, z)$ after each sweep.
    n_iter_ : int
        The number of updates or sweeps made.

    Examples
    --------
    >>> model = LatentDirichletAllocation(2, random_state=0).fit([[6, 2, 0], [0, 0, 4]])
    >>> sorted(model.components_.round(2).tolist())
    [[0.02, 0.02, 0.95], [0.73, 0.25, 0.01]]
    """

    def __init__(
        self,
        n_topics: int,
        *,
        solver: str = "variational",
        alpha: float = 0.1,
        beta: float = 0.1,
        n_starts: int = 1,
        max_iter: int | None = None,
        tol: float | None = 1e-5,
        random_state: Seed = None,
        n_jobs: int | None = None,
        progress: bool = False,
    ) -> None:
        self.n_topics = n_topics
        self.solver = solver
        self.alpha = alpha
        self.beta = beta
        self.n_starts = n_starts
        self.max_iter = max_iter
        self.tol = tol
        self.random_state = random_state
        self.n_jobs = n_jobs
        self.progress = progress

    def fit(self, X: ArrayLike, y: Any = None) -> Self:
        """Learn from the counts `X`, of shape (N, p). `y` is for pipelines, and is not used."""
        K = check_int(self.n_topics, "n_topics", low=1)
        alpha = check_real(self.alpha, "alpha", low=LEAST_PRIOR, high=1e6)
        beta = check_real(self.beta, "beta", low=LEAST_PRIOR, high=1e6)
        solver = check_choice(self.solver, "solver", ("variational", "gibbs"))
        counts = self._training_counts(X)
        if solver == "gibbs":
            most = self._stopping(counts, K, 150 * counts.sum() * (10 + K))["max_iter"]
            sweeps = min(most, SWEEPS) if self.max_iter is None else most
            run = partial(_sample, counts, alpha, beta, sweeps)
        else:
            run = partial(_approximate, counts, alpha, beta, self._stopping(counts, K))
        lam, self.trace_ = max(self._each_start(run, counts, K), key=lambda fit: fit[1][-1])
        self.components_, self._fitted_alpha = shares(lam), alpha
        self.n_iter_ = len(self.trace_) - (solver == "variational")
        return self

    def transform(self, X: ArrayLike) -> Floats:
        r"""Return each document's mean shares $\theta$, with the topics fixed at `components_`.

        After either solver they come from the variational update, so they are not random.
        """

        def update(counts: Any, gamma: Floats, phi: Floats) -> Floats:
            return self._fitted_alpha + counts_in_documents(counts, np.exp(mean_log(gamma)), phi)

        return self._output(shares(self._weights(X, update)), X)

    def _factors(self, X: Any, start: Tables) -> Tables:
        return start if self.solver == "gibbs" else super()._factors(X, start)


def _approximate(
    X: Any, alpha: float, beta: float, stopping: Any, start: Tables, _: np.random.Generator
) -> tuple[Floats, Floats]:
    """From a random start, small priors would fix each document's topics before any has formed."""
    m, n = plsa(X, start, max_iter=WARM_UP, tol=None).posterior
    fit = variational_lda(X, (alpha + m, beta + n), alpha, beta, **stopping)
    return fit.parameters[1], fit.log_likelihoods


def _sample(
    X: Any, alpha: float, beta: float, sweeps: int, start: Tables, rng: np.random.Generator
) -> tuple[Floats, Floats]:
    (documents, words), (theta, phi), trace = tokens_of(X), start, []
    for z in islice(collapsed_gibbs(X, len(phi), alpha=alpha, beta=beta, rng=rng), sweeps):
        m, n = pair_counts(documents, z, theta.shape), pair_counts(z, words, phi.shape)
        trace.append(log_urn(m, alpha) + log_urn(n, beta))
    return beta + n, np.array(trace)
