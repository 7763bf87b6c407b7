"""Figures. Each function draws on the axes that it is given, or on new ones, and returns them."""

from slm_core.plot._fits import fitted_curve
from slm_core.plot._style import FIT, PALETTE, TEST, TRAIN, TRUTH

__all__ = ["FIT", "PALETTE", "TEST", "TRAIN", "TRUTH", "fitted_curve"]
