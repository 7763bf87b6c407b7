"""Any classifier, with its training set resampled or its threshold moved."""

from collections.abc import Callable
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from slm_core._inputs import Floats, Ints, Labels, check_choice, check_real, label_list, with_column
from slm_core._warnings import warn
from slm_core.base import clone
from slm_core.base._delegating import DelegatingClassifier, finite, log_probabilities
from slm_core.base._estimators import (
    check_estimator_has,
    errors_about_whole,
    kind_of,
    refuse_pairwise,
)
from slm_core.imbalance._categories import reader_objection
from slm_core.imbalance._samplers import RandomOverSampler, RandomUnderSampler
from slm_core.imbalance._smote import SMOTE


def check_classifier(estimator: Any) -> None:
    """Raise unless `estimator` can be copied and fitted, and predicts labels."""
    check_estimator_has(estimator, "predict")
    if kind_of(estimator) != "classifier":
        raise TypeError(
            f"estimator must be a classifier, such as LogisticRegression(), got {estimator!r}."
        )


def minority(counts: ArrayLike) -> int:
    """Return the index of the rarer of two classes; of two equal ones, the second."""
    first, second = np.asarray(counts)
    return int(second <= first)


class _Wrapper(DelegatingClassifier):
    """The inner estimator judges the entries of `X`, so a pipeline may take text or gaps."""

    estimator: Any
    estimator_: Any

    def fit_input(self, X: ArrayLike, y: Any = None) -> tuple[Any, Ints]:
        rows, self.classes_, codes = self._training_set(X, y)
        self._remember_columns(rows)
        return rows, codes

    def _ask(self, method: str, X: ArrayLike) -> Any:
        table = self.predict_input(X)
        return getattr(self.estimator_, method)(table)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        if hasattr(self.estimator, "__sklearn_tags__"):
            inner = self.estimator.__sklearn_tags__()
            tags.classifier_tags = inner.classifier_tags or tags.classifier_tags
            tags.classifier_tags.multi_label = False
            tags.input_tags.allow_nan = inner.input_tags.allow_nan
            tags.input_tags.sparse = inner.input_tags.sparse
            tags.input_tags.positive_only = inner.input_tags.positive_only
        return tags


class Resampled(_Wrapper):
    """A classifier that resamples its training set inside `fit`, and nowhere else.

    Cross-validation therefore tests it on real rows, none of which has a copy in training.

    Parameters
    ----------
    estimator : classifier
        Ours or scikit-learn's, pipelines included. A copy is fitted.
    sampler : sampler
        Anything with `fit_resample`, ours or imbalanced-learn's. It sees `X` before `estimator`
        does: to scale the features for `SMOTE`, put `Resampled` last in a pipeline.

    Attributes
    ----------
    estimator_ : classifier
        The copy that was fitted to the resampled rows.

    Notes
    -----
    `predict_proba`, `predict_log_proba` and `decision_function` exist if `estimator` has them.
    The probabilities are those of the resampled classes, and overstate a rare class.

    Examples
    --------
    >>> from slm_core.imbalance import RandomOverSampler
    >>> from slm_core.method import LogisticRegression
    >>> model = Resampled(LogisticRegression(), RandomOverSampler())
    >>> model.fit([[0]] * 10, [0] * 9 + [1]).predict_proba([[0]]).round(6).tolist()
    [[0.5, 0.5]]
    """

    def __init__(self, estimator: Any, sampler: Any) -> None:
        self.estimator = estimator
        self.sampler = sampler

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Resample `X` and `y`, and fit a copy of the estimator to the result."""
        check_classifier(self.estimator)
        refuse_pairwise(self.estimator)
        if not hasattr(self.sampler, "fit_resample") or isinstance(self.sampler, type):
            raise TypeError(
                f"sampler must be an object with fit_resample, such as SMOTE(), "
                f"got {self.sampler!r}."
            )
        if isinstance(self.sampler, SMOTE) and (objection := reader_objection(self.estimator)):
            raise ValueError(f"SMOTE does not suit this estimator. {objection}")
        table, codes = self.fit_input(X, y)
        labels, model = self.classes_[codes], clone(self.estimator)
        resampled = clone(self.sampler).fit_resample(table, labels)
        with errors_about_whole(model, table, labels):
            model.fit(*resampled)
        self.estimator_ = model
        return self

    def predict(self, X: ArrayLike) -> Labels:
        """Return one label for each row of `X`, which is not resampled."""
        return np.asarray(self._ask("predict", X))

    @property
    def predict_proba(self) -> Callable[[ArrayLike], Floats]:
        """The method `predict_proba(X)` of the fitted copy."""
        return self._delegate("predict_proba")

    @property
    def predict_log_proba(self) -> Callable[[ArrayLike], Floats]:
        """The method `predict_log_proba(X)` of the fitted copy."""
        return self._delegate("predict_log_proba")

    @property
    def decision_function(self) -> Callable[[ArrayLike], Floats]:
        """The method `decision_function(X)` of the fitted copy."""
        return self._delegate("decision_function")

    def _delegate(self, name: str) -> Callable[[ArrayLike], Floats]:
        inner = getattr(self, "estimator_", self.estimator)
        if not hasattr(inner, name):  # so that hasattr tells the truth
            raise AttributeError(f"{inner!r} has no {name}.")

        def method(X: ArrayLike) -> Floats:
            return self._ask(name, X)

        method.__name__ = name  # scikit-learn's scorers read it
        return method

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        only_selects = isinstance(self.sampler, RandomOverSampler | RandomUnderSampler)
        tags.input_tags.allow_nan &= only_selects
        tags.input_tags.sparse &= only_selects
        return tags


class ThresholdMoving(_Wrapper):
    r"""A classifier that is fitted as usual, and names the rare class on weaker evidence.

    It predicts the positive class where $P(+ \mid x)$ exceeds the threshold. With `"prior"`, the
    threshold is the share of positives in training, which is the rule

    $$
    \frac{P(+ \mid x)}{1 - P(+ \mid x)} > \frac{N^+}{N^-}.
    $$

    With more than two classes, `"prior"` predicts the class with the largest $P(k \mid x) / N_k$.
    If the probabilities are right, either rule minimizes the balanced error.

    Parameters
    ----------
    estimator : classifier
        Anything with `predict_proba`, pipelines included. A copy is fitted.
    threshold : "prior" or float in [0, 1], default "prior"
        A number needs two classes. If a false alarm costs $c_{FP}$ and a miss $c_{FN}$, the best
        one is $c_{FP} / (c_{FP} + c_{FN})$. `"prior"` warns if `estimator` resamples, as
        `Resampled` does, since that would correct for imbalance twice.
    positive : label, optional
        Of two classes, the one whose probability is compared with the threshold. By default it is
        the rarer in training, or of two equal ones the second. Name it if they are nearly equal.

    Attributes
    ----------
    estimator_ : classifier
        The fitted copy.
    priors_ : ndarray
        The share of each class in training.
    positive_ : label or None
        The positive class; `None` with more than two classes.
    threshold_ : float or None
        The threshold in use; `None` with more than two classes.

    Notes
    -----
    scikit-learn's `FixedThresholdClassifier` takes the second class as positive by default, and
    predicts it also at a probability equal to the threshold.

    Examples
    --------
    >>> from slm_core.method import LogisticRegression
    >>> X, y = [[0]] * 10 + [[1]] * 10, [1] + [0] * 16 + [1] * 3
    >>> model = ThresholdMoving(LogisticRegression(lam=0)).fit(X, y)
    >>> model.threshold_, model.predict_proba([[0], [1]])[:, 1].round(6).tolist()
    (0.2, [0.1, 0.3])
    >>> model.predict([[0], [1]]).tolist()
    [0, 1]
    """

    def __init__(
        self, estimator: Any, *, threshold: str | float = "prior", positive: Any = None
    ) -> None:
        self.estimator = estimator
        self.threshold = threshold
        self.positive = positive

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Fit a copy of the estimator to all of `X` and `y`, and set the threshold."""
        check_classifier(self.estimator)
        table, codes = self.fit_input(X, y)
        self.priors_ = np.bincount(codes) / len(codes)
        self.positive_, self.threshold_ = self._rule(with_column("y", y))
        inner = self.estimator.get_params(deep=True).values()
        if self.threshold == "prior" and any(hasattr(part, "fit_resample") for part in inner):
            warn(
                'threshold="prior" around an estimator that resamples corrects for imbalance '
                "twice, so the rare class will be predicted too often. Keep one of the two "
                "remedies, or give threshold as a number.",
            )
        model = clone(self.estimator)
        model.fit(table, self.classes_[codes])
        if not hasattr(model, "predict_proba"):
            raise TypeError(
                f"{type(model).__name__} has no predict_proba, and threshold moving needs "
                "probabilities. Resample instead, or calibrate its scores first."
            )
        self.estimator_ = model
        return self

    def predict(self, X: ArrayLike) -> Labels:
        """Return one label for each row of `X`, by the moved threshold."""
        proba = self.predict_proba(X)
        if self.threshold_ is None:
            return self.classes_[np.argmax(proba / self.priors_, axis=1)]
        k = label_list(self.classes_).index(self.positive_)
        return self.classes_[np.where(proba[:, k] > self.threshold_, k, 1 - k)]

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Return the estimator's probabilities, unchanged."""
        return np.asarray(self._ask("predict_proba", X))

    def decision_function(self, X: ArrayLike) -> Floats:
        r"""Return the log-odds of `classes_[1]`, less those at the threshold.

        The score is positive exactly where `predict` names that class.

        With more than two classes, return $\ln P(k \mid x)$ less the logarithm of each class's
        share. These scores carry the moved threshold into `OneVsRest` and `ECOC`.
        """
        table = self.predict_input(X)
        logs = finite(log_probabilities(self.estimator_, table))
        if self.threshold_ is None:
            return logs - np.log(self.priors_)
        k = label_list(self.classes_).index(self.positive_)
        at_threshold = np.where(np.arange(2) == k, self.threshold_, 1 - self.threshold_)
        with np.errstate(divide="ignore"):
            moved = logs - finite(np.log(at_threshold))
        score = moved[:, 1] - moved[:, 0]
        # Rounding, and the stand-in for ln 0, must not put a score on the wrong side of 0.
        second, tiny = self.predict(X) == self.classes_[1:], np.finfo(float).tiny
        return np.where(second, np.maximum(score, tiny), np.minimum(score, -tiny))

    def _rule(self, target: str) -> tuple[Any, float | None]:
        """Return the positive class and its threshold."""
        classes = label_list(self.classes_)
        if isinstance(self.threshold, str):
            check_choice(self.threshold, "threshold", ["prior"])
            given = None
        else:
            given = check_real(self.threshold, "threshold", low=0, high=1)
        if len(classes) > 2:
            if given is not None or self.positive is not None:
                raise ValueError(
                    "Only binary classification is supported with a numeric threshold or a "
                    f"positive class, and {target} has {len(classes)} classes. Use the defaults."
                )
            return None, None
        if self.positive is not None and self.positive not in classes:
            raise ValueError(f"positive={self.positive!r} is not among the labels {classes}.")
        k = minority(self.priors_) if self.positive is None else classes.index(self.positive)
        return classes[k], float(self.priors_[k]) if given is None else given

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class &= self.threshold == "prior" and self.positive is None
        return tags
