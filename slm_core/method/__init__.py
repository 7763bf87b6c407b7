"""Estimators, each made of one model, one strategy and one algorithm."""

from slm_core.method._bernoulli import bernoulli_mle, bernoulli_posterior
from slm_core.method._regression import LinearRegression, PolynomialRegression

__all__ = ["LinearRegression", "PolynomialRegression", "bernoulli_mle", "bernoulli_posterior"]
