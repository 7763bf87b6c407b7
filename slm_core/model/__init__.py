"""Hypothesis spaces: bases, kernels and distributions."""

from slm_core.model._beta import Beta
from slm_core.model._kernels import polynomial_kernel, rbf_kernel
from slm_core.model._polynomial import polynomial_features
from slm_core.model._stumps import Stumps
from slm_core.model._tree import Tree
from slm_core.model._word_features import word_features

__all__ = [
    "Beta",
    "Stumps",
    "Tree",
    "polynomial_features",
    "polynomial_kernel",
    "rbf_kernel",
    "word_features",
]
