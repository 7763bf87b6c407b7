"""The two steps of EM for a Gaussian mixture, and a guard against collapse."""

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


def principal_variances(covariances: Floats) -> tuple[Floats, Floats]:
    """Return the variances along the principal axes, largest first, and those axes as columns.

    They come from an inverse, which keeps the small ones exact beside one that is huge.
    """
    inverses, axes = np.linalg.eigh(np.linalg.inv(covariances + np.eye(covariances.shape[1])))
    return 1 / np.maximum(inverses, 1e-300) - 1, axes


def raise_to_floor(covariances: Floats, floor: float) -> Floats:
    """Raise the variance to `floor` in every direction where it is less.

    That is the exact M step among such covariances, so the likelihood still never falls.
    """
    # Rounding can leave a component that spans a far value singular, whatever the floor.
    huge = covariances * np.eye(covariances.shape[1]) * (covariances > 1e6)
    covariances = covariances + 1e-13 * huge
    variances, axes = principal_variances(covariances)
    lack = np.maximum(floor - variances, 0)
    return covariances + (axes * lack[:, None, :]) @ axes.transpose(0, 2, 1)
