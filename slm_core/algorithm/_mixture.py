"""The two steps of EM for a Gaussian mixture, a guard against collapse, and a start."""

from typing import TypeAlias

import numpy as np

from slm_core._inputs import Floats

Mixture: TypeAlias = tuple[Floats, Floats, Floats]
"""The weights, means and covariances, of shapes (K,), (K, p) and (K, p, p)."""


def e_step(log_joint: Floats) -> tuple[Floats, float]:
    """Return the responsibilities and the log likelihood.

    `log_joint[k, i]` is the logarithm of weight k times density k at sample i.
    """
    top = log_joint.max(axis=0)  # taken out, so that no sum underflows
    joint = np.exp(log_joint - top)
    density = joint.sum(axis=0)
    return joint / density, np.sum(np.log(density) + top)


def m_step(X: Floats, gamma: Floats) -> Mixture:
    """Fit Gaussian k to all the samples, counting sample i gamma[k, i] times."""
    n = gamma.sum(axis=1)
    means = gamma @ X / n[:, None]
    covariances = []
    for k, mean in enumerate(means):
        deviations = (X - mean).T
        covariances.append((gamma[k] * deviations) @ deviations.T / n[k])
    return n / len(X), means, np.array(covariances)


def raise_to_floor(covariances: Floats, floor: float) -> Floats:
    """Raise the variance to `floor` in every direction where it is less.

    That is the exact M step among such covariances, so the likelihood still never falls.
    """
    variances, axes = np.linalg.eigh(covariances)
    lack = np.maximum(floor - variances, 0)
    return covariances + (axes * lack[:, None, :]) @ axes.transpose(0, 2, 1)


def rough_clusters(X: Floats, k: int, rng: np.random.Generator) -> Floats:
    """Return responsibilities of 0 or 1, from a few rounds of k-means.

    Each first centre is drawn with probability proportional to its squared distance from the
    centres so far, and the best of a few draws is kept.
    """
    centres = X[[rng.integers(len(X))]]
    gaps = np.sum((X - centres[0]) ** 2, axis=1)
    while len(centres) < k:
        if not gaps.any():
            raise ValueError(
                f"X has only {len(centres)} different rows in its {len(X)} sample(s), too few for "
                f"n_components={k}."
            )
        drawn = X[rng.choice(len(X), 4, p=gaps / gaps.sum())]
        after = np.minimum(gaps, [np.sum((X - centre) ** 2, axis=1) for centre in drawn])
        best = after.sum(axis=1).argmin()
        centres, gaps = np.vstack([centres, drawn[best]]), after[best]
    gamma = np.ones((k, len(X)))
    for _ in range(10):
        nearest = np.argmin(np.sum(centres**2, axis=1) - 2 * X @ centres.T, axis=1)
        members = nearest == np.arange(k)[:, None]
        if not members.any(axis=1).all() or np.array_equal(members, gamma):
            break
        gamma = members.astype(np.float64)
        centres = gamma @ X / gamma.sum(axis=1, keepdims=True)
    return gamma
