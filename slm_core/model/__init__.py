"""Hypothesis spaces: bases, kernels and distributions."""
