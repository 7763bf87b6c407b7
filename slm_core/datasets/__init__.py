"""Generators whose truth is known, and small real data sets."""

from slm_core.datasets._generators import noisy_sine
from slm_core.datasets._tables import Dataset, load_engel

__all__ = ["Dataset", "load_engel", "noisy_sine"]
