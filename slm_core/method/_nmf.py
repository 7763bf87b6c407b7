"""Non-negative matrix factorization."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from slm_core._inputs import Floats, Seed, check_choice, check_int
from slm_core._inputs.counts import entries
from slm_core.algorithm._nmf import Loss, divergence_update, factorize, squared_update
from slm_core.algorithm._plsa import Tables
from slm_core.method._topics import CountFactors
from slm_core.strategy._factor_losses import divergence, squared_distance

LOSSES = {
    "squared": (squared_update, squared_distance),
    "divergence": (divergence_update, divergence),
}


class NMF(CountFactors):
    r"""Non-negative matrix factorization: each row as a sum of non-negative parts.

    $$
    \mathbf{X} \approx \mathbf{W} \mathbf{H}, \qquad \mathbf{W}, \mathbf{H} \ge 0
    $$

    Multiplicative updates never raise the loss, but where they end depends on the start. `X` may be
    sparse. A fit is refused if $K$ times its stored entries is above about 200 million, or ten
    times that for a dense `X`.

    The updates crawl where a single topic accounts for nearly all of `X`, so `tol` is tightened
    there. If an offset is the cause, a random start is first fitted to `X` without it, in up to
    `max_iter` rounds more. If one huge column is, there is a warning: rescale it.

    Parameters
    ----------
    n_components
        The number $K$ of topics.
    loss
        `"squared"` sums $(x - y)^2$ over the entries $x$ of `X` and $y$ of the product.
        `"divergence"` sums $x \ln(x / y) - x + y$.
    start
        The pair of $\mathbf{W}$ and $\mathbf{H}$ to begin from; by default they are random.
    n_starts
        The number of random starts. The fit of least loss is kept.
    max_iter
        The most rounds from each start; by default as many as take about a minute, up to 1,000.
        If they do not reach `tol`, there is a warning.
    tol
        Stop when ten rounds gain no more than this times $\sum (x - \bar x)^2$, or times $\sum x$
        for the divergence. `None` makes exactly `max_iter` rounds.
    random_state
        A seed or generator for the starts.
    n_jobs, progress
        The number of workers for the starts, and whether to show a bar.

    Attributes
    ----------
    components_ : ndarray of shape (K, p)
        The topics $\mathbf{H}$, each scaled to length 1.
    losses_ : ndarray
        The loss at the start, after every ten rounds, and at the end.
    n_iter_ : int
        The number of rounds made.

    Examples
    --------
    >>> model = NMF(1, random_state=0).fit([[3, 4], [6, 8]])
    >>> model.components_.round(2).tolist(), model.transform([[9, 12]]).round(2).tolist()
    ([[0.6, 0.8]], [[15.0]])
    """

    def __init__(
        self,
        n_components: int,
        *,
        loss: str = "squared",
        start: tuple[ArrayLike, ArrayLike] | None = None,
        n_starts: int = 1,
        max_iter: int | None = None,
        tol: float | None = 1e-5,
        random_state: Seed = None,
        n_jobs: int | None = None,
        progress: bool = False,
    ) -> None:
        self.n_components = n_components
        self.loss = loss
        self.start = start
        self.n_starts = n_starts
        self.max_iter = max_iter
        self.tol = tol
        self.random_state = random_state
        self.n_jobs = n_jobs
        self.progress = progress

    def fit(self, X: ArrayLike, y: Any = None) -> Self:
        """Learn from `X`, of shape (N, p). `y` is there for pipelines, and is not used."""
        K = check_int(self.n_components, "n_components", low=1)
        update, loss = LOSSES[check_choice(self.loss, "loss", LOSSES)]
        matrix = self._training_counts(X)
        stopping = self._stopping(matrix, K)

        def run(start: Tables, _: np.random.Generator) -> tuple[Floats, Floats, int]:
            return factorize(matrix, *start, update, loss, **stopping)[1:]

        fits = self._each_start(run, matrix, K, self.start)
        H, self.losses_, self.n_iter_ = min(fits, key=lambda fit: fit[1][-1])
        lengths = np.linalg.norm(H, axis=1, keepdims=True)
        self.components_, self._fitted_loss = H / np.where(lengths > 0, lengths, 1), self.loss
        return self

    def transform(self, X: ArrayLike) -> Floats:
        r"""Return $\mathbf{W}$ for the rows of `X`, by its update alone with the topics fixed."""
        self._check_fitted()
        return self._output(self._weights(X, LOSSES[self._fitted_loss][0]), X)

    def _loss(self) -> Loss:
        return LOSSES[self.loss][1]

    def _scale(self, X: Any) -> float:
        x, (N, p) = entries(X), X.shape
        squares = float(np.vdot(x, x))
        spread = max(squares - x.sum() ** 2 / N / p, 1e-9 * squares)  # above the rounding
        return spread if self.loss == "squared" else x.sum()

    def _factors(self, X: Any, start: Tables) -> Tables:
        return factorize(X, *start, *LOSSES[self.loss], **self._stopping(X, len(start[1])))[:2]
