"""The Gaussian mixture."""

from collections.abc import Iterable
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from slm_core._inputs import Floats, Ints, Seed, as_floats, as_rng, check_int, check_real
from slm_core.algorithm._mixture import Mixture, e_step, raise_to_floor
from slm_core.algorithm._spread import typical_variance
from slm_core.base import Estimator
from slm_core.method._columns import rounding_of
from slm_core.method._limits import iteration_limit
from slm_core.method._mixture_starts import best_climb, collapsed, rough_start
from slm_core.model._mixture import log_joint


class GaussianMixture(Estimator):
    r"""A density made of `n_components` Gaussians, fitted to samples without labels.

    $$
    p(x) = \sum_k \pi_k \, N(x \mid \mu_k, \Sigma_k)
    $$

    EM finds a local maximum of the likelihood. A component that shrinks onto one sample would raise
    it without end, so every variance is kept above a floor.

    Parameters
    ----------
    n_components
        The number $K$ of Gaussians.
    start
        The weights, means and covariances to begin from, of shapes (K,), (K, p) and (K, p, p).
        With one feature, all three may be flat. By default they come from the best of six
        rough runs of k-means, which do not depend on the features' units.
    variance_floor
        The least variance of a component in any direction, in units in which each feature has
        variance 1, far values aside. With 0 there is no floor, and a component that collapses
        raises `ValueError`. scikit-learn adds a constant instead, which lets the likelihood fall.
    n_starts
        The number of random starts. Of the fits with the fewest collapsed components, the most
        likely is kept.
    max_iter
        The most updates from each start; by default as many as take about a minute, up to 1,000.
        If they do not reach `tol`, there is a warning.
    tol
        Stop when an update gains no more than this in log likelihood per sample. `None` makes
        exactly `max_iter` updates.
    random_state
        A seed or generator for the starts.

    Attributes
    ----------
    weights_, means_, covariances_ : ndarray
        The $\pi_k$, $\mu_k$ and $\Sigma_k$, of shapes (K,), (K, p) and (K, p, p).
    collapsed_ : ndarray of bool, of shape (K,)
        Which components rest on the floor. If any does, the likelihood depends on the floor. A
        direction in which all of `X` is flat, as with a constant column or a sum of others, does
        not count: it adds the same to the log likelihood of every fit.
    log_likelihoods_ : ndarray
        The log likelihood of all the samples at the start, and after each update.

    Examples
    --------
    >>> X = [[0], [1], [2], [10], [12]]
    >>> model = GaussianMixture(2, start=([0.5, 0.5], [0, 12], [9, 9])).fit(X)
    >>> model.weights_.round(2).tolist(), model.means_.round(2).tolist()
    ([0.6, 0.4], [[1.0], [11.0]])
    """

    _kind = "density"

    def __init__(
        self,
        n_components: int,
        *,
        start: tuple[ArrayLike, ArrayLike, ArrayLike] | None = None,
        variance_floor: float = 1e-6,
        n_starts: int = 1,
        max_iter: int | None = None,
        tol: float | None = 1e-6,
        random_state: Seed = None,
    ) -> None:
        self.n_components = n_components
        self.start = start
        self.variance_floor = variance_floor
        self.n_starts = n_starts
        self.max_iter = max_iter
        self.tol = tol
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: Any = None) -> Self:
        """Learn from `X`, of shape (N, p). `y` is there for pipelines, and is not used."""
        k = check_int(self.n_components, "n_components", low=1, high=1000)
        floor = check_real(self.variance_floor, "variance_floor", low=0)
        n_starts = check_int(self.n_starts, "n_starts", low=1)
        tol = None if self.tol is None else check_real(self.tol, "tol", low=0)
        rng = as_rng(self.random_state, "random_state")
        features = self.fit_input(X)
        n, p = features.shape
        found = f"There are {k:,} components, {n:,} samples and {p:,} features"
        max_iter = iteration_limit(self.max_iter, k * (n + 10 * p) * (p + 10) ** 2 / 5, found)
        low, high = features.min(axis=0), features.max(axis=0)
        centre, span = np.clip(0, low, high), high - low  # a shift towards 0 loses no digits
        varies = span > rounding_of(X) * np.abs(centre)
        # In these units, the rounding in a constant column is far below the floor.
        unit = np.where(varies, np.sqrt(typical_variance(features)), np.maximum(1, 1e7 * span))
        Z = np.asfortranarray((features - centre) / unit * varies)

        if self.start is None:
            starts: Iterable[Mixture] = (rough_start(Z, k, floor, rng) for _ in range(n_starts))
        elif n_starts > 1:
            raise ValueError(f"Give either a start or n_starts={n_starts}, not both.")
        else:
            weights, means, covariances = _as_mixture(self.start, k, p)
            covariances = raise_to_floor(covariances / np.outer(unit, unit), floor)
            starts = [(weights, (means - centre) / unit, covariances)]
        best = best_climb(Z, starts, floor, max_iter=max_iter, tol=tol)

        self.weights_, means, covariances = best.parameters
        self.means_, self.covariances_ = centre + unit * means, np.outer(unit, unit) * covariances
        self.collapsed_ = collapsed(Z, covariances, floor)
        self.log_likelihoods_ = best.log_likelihoods - n * np.log(unit).sum()
        return self

    def predict(self, X: ArrayLike) -> Ints:
        """Return the number of the most probable component for each row of `X`."""
        return self.predict_proba(X).argmax(axis=1)

    def predict_proba(self, X: ArrayLike) -> Floats:
        r"""Return the responsibilities $P(k \mid x)$, with one row a sample."""
        joint = self._log_joint(X)
        if (lost := np.flatnonzero(~np.isfinite(joint.max(axis=0)))).size:
            raise ValueError(
                f"Row {lost[0]} of X has density 0 in every component, so Bayes' rule gives 0/0. "
                "Check that it has the units of the training data."
            )
        return e_step(joint)[0].T

    def score_samples(self, X: ArrayLike) -> Floats:
        r"""Return $\ln p(x)$ for each row of `X`."""
        return np.logaddexp.reduce(self._log_joint(X), axis=0)

    def score(self, X: ArrayLike, y: Any = None) -> float:
        """Return the mean log likelihood of the rows of `X`."""
        return float(self.score_samples(X).mean())

    def sample(self, n: int, *, rng: Seed = None) -> tuple[Floats, Ints]:
        """Draw `n` samples; return them, and the component that each came from."""
        self._check_fitted()
        n, rng = check_int(n, "n", low=1), as_rng(rng, "rng")
        components = rng.choice(len(self.weights_), n, p=self.weights_).astype(np.intp)
        X = rng.normal(size=(n, self.n_features_in_))
        for k, root in enumerate(np.linalg.cholesky(self.covariances_)):
            X[components == k] = self.means_[k] + X[components == k] @ root.T
        return X, components

    def _log_joint(self, X: ArrayLike) -> Floats:
        features = np.asfortranarray(self.predict_input(X))
        return log_joint(features, self.weights_, self.means_, self.covariances_)


def _as_mixture(start: Any, k: int, p: int) -> Mixture:
    if not isinstance(start, tuple | list) or len(start) != 3:
        raise TypeError(f"start must be (weights, means, covariances), got {start!r:.60}.")
    parts = []
    shapes = {"weights": (k,), "means": (k, p), "covariances": (k, p, p)}
    for values, (name, shape) in zip(start, shapes.items(), strict=True):
        part = as_floats(values, f"The start's {name}")
        if part.shape != shape and not (p == 1 and part.shape == (k,)):
            raise ValueError(f"The start's {name} must have shape {shape}, got {part.shape}.")
        parts.append(part.reshape(shape))
    weights, means, covariances = parts
    if weights.min() <= 0 or abs(weights.sum() - 1) > 1e-6:
        raise ValueError(f"The start's weights must be positive and sum to 1, got {weights}.")
    symmetric = np.allclose(covariances, covariances.transpose(0, 2, 1), atol=0)
    scale = np.sqrt(np.abs(covariances.diagonal(axis1=1, axis2=2))).clip(min=1e-150)
    correlations = covariances / scale[:, None] / scale[:, :, None]  # which no units can distort
    if not symmetric or np.linalg.eigvalsh(correlations).min() <= 0:
        raise ValueError("The start's covariances must be symmetric and positive definite.")
    return weights / weights.sum(), means, covariances
