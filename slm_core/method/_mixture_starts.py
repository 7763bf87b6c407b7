"""Where EM starts on a Gaussian mixture, and which of its climbs is kept. Z is standardized."""

from collections.abc import Iterable
from functools import partial
from typing import Any

import numpy as np

from slm_core._inputs import Floats, Ints
from slm_core.algorithm._em import EMFit, expectation_maximization
from slm_core.algorithm._kmeans import first_centres, lloyd
from slm_core.algorithm._mixture import Mixture, e_step, m_step, principal_variances, raise_to_floor
from slm_core.algorithm._spread import local_spread
from slm_core.model._mixture import log_joint

ROUNDING = 1e-14  # a variance below this share of the data's cannot be told from 0
STRESSES = 0, 0, 1, 1, 3, 3  # for each run of k-means in one start; see rough_start


def best_climb(
    Z: Floats, starts: Iterable[Mixture], floor: float, *, max_iter: int, tol: float | None
) -> EMFit:
    """Run EM from each start until it gains `tol` a sample at most, and return the best fit."""
    steps = lambda theta: e_step(log_joint(Z, *theta)), partial(_maximize, Z, floor=floor)
    tol = None if tol is None else tol * len(Z)
    fits = (expectation_maximization(each, *steps, max_iter=max_iter, tol=tol) for each in starts)
    return max(fits, key=lambda fit: _merit(Z, fit.parameters, fit.log_likelihoods[-1], floor))


def rough_start(Z: Floats, k: int, floor: float, rng: np.random.Generator) -> Mixture:
    """Return the best of the mixtures that a few runs of k-means give.

    Standardizing shrinks the very features that hold clusters. Their local spread is small, so
    most runs stress them: they divide each standardized feature by a power of its local spread.
    """

    def attempt(points: Floats) -> Mixture:
        centres = first_centres(points, k, rng)
        if len(centres) < k:
            raise ValueError(
                f"X has only {len(centres)} different rows in its {len(Z)} sample(s), too few for "
                f"n_components={k}."
            )
        gamma = np.eye(k)[:, lloyd(points, centres, 10)[1]]
        return _maximize(Z, gamma, max(floor, 10 * ROUNDING))

    def merit(mixture: Mixture) -> tuple[int, float]:
        """Shrink the correlations of a small cluster, with which it would fit its own noise."""
        (weights, means, covariances), (n, p) = mixture, Z.shape
        trust = (n * weights / (n * weights + p))[:, None, None]
        joint = log_joint(Z, weights, means, covariances * np.maximum(trust, np.eye(p)))
        return _merit(Z, mixture, e_step(joint)[1], floor)

    spread = local_spread(Z)
    tried = (attempt(Z / np.where(spread > 0, spread, 1) ** stress) for stress in STRESSES)
    return max(tried, key=merit)


def _merit(Z: Floats, mixture: Mixture, log_likelihood: float, floor: float) -> tuple[int, float]:
    """A collapsed component makes the likelihood meaningless, so fewer of those come first."""
    return -collapsed(Z, mixture[2], floor).sum(), log_likelihood


def _maximize(Z: Floats, gamma: Floats, floor: float) -> Mixture:
    """Take the M step under the floor, and say so if a component has vanished or collapsed."""
    if (share := gamma.mean(axis=1)).min() < 1e-300:
        raise ValueError(
            f"Component {share.argmin()} is responsible for no sample. Start it nearer to the "
            "data, or with a larger variance."
        )
    weights, means, covariances = m_step(Z, gamma)
    covariances = raise_to_floor(covariances, floor)
    if (least := principal_variances(covariances)[0][:, -1]).min() < ROUNDING:
        raise ValueError(
            f"Component {least.argmin()} has collapsed: its variance in some direction is 0, where "
            "the likelihood is infinite. Raise variance_floor, or use fewer components."
        )
    return weights, means, covariances


def collapsed(Z: Floats, covariances: Floats, floor: float) -> Any:
    """Say which components rest on the floor in more directions than the data as a whole do."""
    flat = _flat_directions(covariances, floor)
    if not flat.all():  # a flat direction of the data would be every component's
        return flat > 0
    n, p = Z.shape
    (shared,) = _flat_directions(raise_to_floor(m_step(Z, np.ones((1, n)))[2], floor), floor)
    too_few = n <= p - shared + 1  # so few samples are flat whatever they measure
    return (flat > shared) | too_few


def _flat_directions(covariances: Floats, floor: float) -> Ints:
    return np.sum(principal_variances(covariances)[0] <= floor + ROUNDING * 100, axis=1)
