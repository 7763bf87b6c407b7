"""What the classifiers that estimate P(Y | X) have in common."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from slm_core._inputs import Floats, Ints, Labels, as_weights
from slm_core.base import Classifier
from slm_core.method._limits import MANY, MAX_CELLS


class ProbabilisticClassifier(Classifier):
    """A subclass gives `fit` and `_class_scores`: ln P(k | x), up to a term that is free of k."""

    _max_scores = MAX_CELLS  # samples times classes, where there are many classes

    def predict(self, X: ArrayLike) -> Labels:
        """Return the most probable class of each row of `X`; a tie goes to the first class."""
        best = self._class_scores(X).argmax(axis=1)
        return self.classes_[best]

    def predict_proba(self, X: ArrayLike) -> Floats:
        r"""Return $P(k \mid x)$, with one row a sample and the columns in `classes_` order."""
        odds = np.exp(self._below_best(X))
        return odds / odds.sum(axis=1, keepdims=True)

    def predict_log_proba(self, X: ArrayLike) -> Floats:
        r"""Return $\ln P(k \mid x)$, which stays finite where the probability underflows to 0."""
        scores = self._below_best(X)
        return scores - np.log(np.exp(scores).sum(axis=1, keepdims=True))

    def _below_best(self, X: ArrayLike) -> Floats:
        """Return the scores less the largest of their row, so that exp cannot overflow."""
        scores = self._class_scores(X)
        return scores - scores.max(axis=1, keepdims=True)

    def _class_scores(self, X: ArrayLike) -> Floats:
        raise NotImplementedError

    def _weighted_input(
        self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None
    ) -> tuple[Any, Ints, Floats]:
        """Validate the training set, and leave out the samples of weight 0."""
        features, codes = self.fit_input(X, y)
        n, n_classes = len(codes), len(self.classes_)
        if n_classes > MANY and n * n_classes > self._max_scores:
            raise ValueError(
                f"y has {n_classes:,} classes in {n:,} samples, and beyond {MANY} classes "
                f"their product may be {self._max_scores:,} at most. Merge rare classes or use "
                "KNNClassifier; if y is a quantity, use a regression method."
            )
        weights = as_weights(sample_weight, n)
        if weights.all():
            return features, codes, weights
        kept = np.flatnonzero(weights)
        return features[kept], codes[kept], weights[kept]
