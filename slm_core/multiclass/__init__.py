"""Many classes from any binary classifier."""

from slm_core.multiclass._ecoc import ECOC
from slm_core.multiclass._one_vs_one import OneVsOne
from slm_core.multiclass._one_vs_rest import OneVsRest

__all__ = ["ECOC", "OneVsOne", "OneVsRest"]
