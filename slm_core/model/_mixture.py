"""The density of a mixture of Gaussians."""

import numpy as np

from slm_core._inputs import Floats


def log_joint(X: Floats, weights: Floats, means: Floats, covariances: Floats) -> Floats:
    r"""Return $\ln \pi_k + \ln N(x_i \mid \mu_k, \Sigma_k)$, with one row a component $k$."""
    rows = []
    for weight, mean, covariance in zip(weights, means, covariances, strict=True):
        root = np.linalg.cholesky(covariance)  # the covariance is root @ root.T
        z = np.linalg.inv(root) @ (X - mean).T
        log_volume = np.log(np.sqrt(2 * np.pi) * np.diag(root)).sum()
        rows.append(np.log(weight) - log_volume - np.einsum("ji,ji->i", z, z) / 2)
    return np.array(rows)
