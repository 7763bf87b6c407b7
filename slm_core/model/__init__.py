"""Hypothesis spaces: bases, kernels and distributions."""

from slm_core.model._beta import Beta
from slm_core.model._polynomial import polynomial_features

__all__ = ["Beta", "polynomial_features"]
