"""What the three schemes share: one binary classifier for each column of a code matrix."""

from functools import partial
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from slm_core._inputs import Floats, Ints, Labels, take_rows, with_column
from slm_core.base import clone
from slm_core.base._delegating import DelegatingClassifier
from slm_core.base._estimators import errors_about_whole, refuse_pairwise
from slm_core.base._repeat import repeat
from slm_core.multiclass._codes import Code

BLOCK = 2**23  # the scores that `predict` holds at once


class Reduction(DelegatingClassifier):
    """A subclass gives `_code`, which poses the binary questions, and `_class_scores`."""

    estimator: Any
    n_jobs: int | None
    _max_classes = 1_000

    def _code(self, n_classes: int, target: str) -> Code:
        """Return the code matrix. `target` is what an error calls `y`."""
        raise NotImplementedError

    def _class_scores(self, X: Any) -> Floats:
        raise NotImplementedError

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Fit a copy of the estimator for each column of the code, with 1 for +1 and 0 for -1."""
        template = clone(self.estimator)
        _require_scores(template, type(template))  # a method may appear only after fit
        features, classes, indices = self._training_set(X, y)
        target = with_column("y", y)
        self._check_classes(classes, len(indices), target)
        code = self._code(len(classes), target)
        if not code.all():
            refuse_pairwise(template)
        work = partial(_fit_column, template, features, indices)
        with errors_about_whole(template, features, np.minimum(indices, 1)):
            self.estimators_ = repeat(work, list(code.T), rng=0, n_jobs=self.n_jobs, progress=False)
        _require_scores(self.estimators_[0])
        self.classes_, self.code_ = classes, code
        self._remember_columns(features)
        return self

    def decision_function(self, X: ArrayLike) -> Floats:
        """Return a score for each class; with two classes, one that is positive for the second."""
        scores = self._class_scores(self.predict_input(X))
        return scores[:, 1] - scores[:, 0] if len(self.classes_) == 2 else scores

    def predict(self, X: ArrayLike) -> Labels:
        """Return the class with the highest score, for each row of `X`."""
        table, size = self.predict_input(X), BLOCK // len(self.classes_)
        blocks = np.split(np.arange(table.shape[0]), range(size, table.shape[0], size))
        winners = [self._class_scores(take_rows(table, rows)).argmax(axis=1) for rows in blocks]
        return self.classes_[np.concatenate(winners)]

    def _check_classes(self, classes: Labels, n_samples: int, target: str) -> None:
        name, count = type(self).__name__, len(classes)
        if count > self._max_classes or count > max(20, n_samples / 2):
            raise ValueError(
                f"{target} has {count:,} different values among {n_samples:,} samples. {name} "
                f"takes {self._max_classes:,} classes at most, and above 20 it needs two samples a "
                "class on average. If y is continuous, use a regression method; otherwise merge "
                "rare classes, or use a classifier that is multiclass itself."
            )

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        if hasattr(self.estimator, "__sklearn_tags__"):
            tags.input_tags = self.estimator.__sklearn_tags__().input_tags
        return tags


def _require_scores(*owners: Any) -> None:
    if not any(hasattr(o, name) for o in owners for name in ("decision_function", "predict_proba")):
        raise TypeError(
            "estimator must be a classifier with decision_function or predict_proba, got "
            f"{owners[0]!r}."
        )


def vote(estimator: Any, X: Any) -> Ints:
    """Return a fitted binary classifier's answers, as +1 and -1."""
    return np.where(np.asarray(estimator.predict(X)) == 1, 1, -1)


def squash(values: Floats) -> Floats:
    """Map numbers into (-1, 1), in the same order, so that they can only break ties."""
    return values / (1 + np.abs(values))


def _fit_column(template: Any, X: Any, indices: Ints, column: Code, _: np.random.Generator) -> Any:
    """Fit a copy on the samples whose answer is +1 or -1, and leave out those with 0."""
    estimator, answers = clone(template), column[indices]
    rows = np.flatnonzero(answers)
    estimator.fit(take_rows(X, rows), (answers[rows] > 0).astype(int))
    return estimator
