"""Solvers: arrays go in, and a result comes out."""

from slm_core.algorithm._argmax import argmax_set
from slm_core.algorithm._lasso import lasso
from slm_core.algorithm._least_squares import LinearFit, least_squares, ridge

__all__ = ["LinearFit", "argmax_set", "lasso", "least_squares", "ridge"]
