"""Exact results: bounds and closed-form risks."""

from slm_core.theory._bernoulli import bernoulli_mle_risk, bernoulli_posterior_mean_risk
from slm_core.theory._polynomial_risk import PolynomialRisk, polynomial_risk

__all__ = [
    "PolynomialRisk",
    "bernoulli_mle_risk",
    "bernoulli_posterior_mean_risk",
    "polynomial_risk",
]
