"""The kinds of estimator. Subclass one, and your own works wherever the library's do."""

from slm_core.base._kinds import Classifier, Clusterer, Estimator, Regressor, Transformer
from slm_core.base._protocol import clone

__all__ = ["Classifier", "Clusterer", "Estimator", "Regressor", "Transformer", "clone"]
