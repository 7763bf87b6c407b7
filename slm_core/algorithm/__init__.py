"""Solvers: arrays go in, and a result comes out."""

from slm_core.algorithm._argmax import argmax_set
from slm_core.algorithm._baum_welch import BaumWelchFit, baum_welch
from slm_core.algorithm._chain import (
    BestPaths,
    ChainPosterior,
    forward_backward,
    log_partition,
    viterbi,
)

__all__ = [
    "BaumWelchFit",
    "BestPaths",
    "ChainPosterior",
    "argmax_set",
    "baum_welch",
    "forward_backward",
    "log_partition",
    "viterbi",
]
