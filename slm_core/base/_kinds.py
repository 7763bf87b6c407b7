"""The kinds of estimator, and the rules for input that they share."""

import sys
from collections.abc import Callable
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from slm_core._inputs import (
    Floats,
    Ints,
    Labels,
    as_classes,
    as_floats,
    as_labels,
    as_matrix,
    as_matrix_or_sparse,
    as_table,
    as_target,
    as_weights,
    check_same_length,
    column_names,
    comparable,
    is_missing,
    listed,
    with_column,
)
from slm_core._warnings import warn
from slm_core.base._protocol import Configurable
from slm_core.base._stored import completed


class Estimator(Configurable):
    """What every estimator has: parameters, copies, and checks of its input.

    The constructor of a subclass only stores its arguments, under their own names. `fit` starts
    with `fit_input`, gives what it learns a name ending in ``_``, and returns ``self``. Whatever
    predicts starts with `predict_input`. After those lines the data are clean arrays.

    A model of a density subclasses this directly, and its `score_samples(X)` returns the log
    density of each row, which `cross_validate` then holds out.
    """

    n_features_in_: int
    feature_names_in_: Labels
    _fitted_columns: list[Any] | None = None
    _kind: str | None = None  # also "tagger" or "density", which have no public class
    _categorical = False  # whether each value of a feature is a category of its own
    _sparse = False  # whether X may be sparse, in which case it arrives as a csr_array

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(completed(type(self), state))

    def __sklearn_tags__(self) -> Any:
        from sklearn import utils

        kind = self._kind
        return utils.Tags(
            estimator_type={"density": "density_estimator"}.get(kind or "", kind),
            target_tags=utils.TargetTags(required=kind in ("classifier", "regressor", "tagger")),
            input_tags=utils.InputTags(
                sparse=self._sparse, categorical=self._categorical, string=self._categorical
            ),
            regressor_tags=utils.RegressorTags() if kind == "regressor" else None,
            transformer_tags=utils.TransformerTags() if hasattr(self, "transform") else None,
        )

    def fit_input(self, X: ArrayLike, y: Any = None) -> Any:
        """Return `X` as an (N, p) array of finite floats, and remember its columns.

        It may be the caller's own array, so do not write to it. `y` is not used.
        """
        features = self._read_features(X)
        self._remember_features(X, features.shape[1])
        return features

    def _read_features(self, X: ArrayLike) -> Any:
        """Validate `X`. An estimator whose features are not a matrix of numbers overrides this."""
        if self._categorical:
            return as_table(X)
        return as_matrix_or_sparse(X) if self._sparse else as_matrix(X)

    def _remember_features(self, X: ArrayLike, n_features: int) -> None:
        self.n_features_in_ = n_features
        vars(self).pop("feature_names_in_", None)
        self._fitted_columns = names = _column_names(X)
        if names is not None and all(isinstance(name, str) for name in names):
            self.feature_names_in_ = np.array(names, dtype=object)

    def _check_fitted(self) -> None:
        if not any(name.endswith("_") for name in vars(self)):
            # scikit-learn's NotFittedError is a ValueError, and its tools expect that subclass.
            error = getattr(sys.modules.get("sklearn.exceptions"), "NotFittedError", ValueError)
            raise error(f"This {type(self).__name__} is not fitted yet; call fit first.")

    def predict_input(self, X: ArrayLike) -> Any:
        """Return `X` as an array, if the estimator is fitted and saw the same columns."""
        self._check_fitted()
        names, fitted = _column_names(X), self._fitted_columns
        if names is not None and fitted is not None and _columns_differ(names, fitted):
            selection = (
                "estimator.feature_names_in_" if hasattr(self, "feature_names_in_") else fitted
            )
            raise ValueError(
                f"X has the columns {names}, but fit saw {fitted}. "
                f"Select those, in that order: X[{selection}]."
            )
        features = self._read_features(X)
        if features.shape[1] != self.n_features_in_:
            raise ValueError(
                f"X has {features.shape[1]} features, but {type(self).__name__} is expecting "
                f"{self.n_features_in_} features as input."
            )
        return features


def _column_names(X: Any) -> list[Any] | None:
    """Return the names of the columns, of any type, if `X` has columns."""
    names = column_names(X) or []
    return [None if is_missing(name) else name for name in names] or None  # NaN differs from itself


def _columns_differ(names: list[Any], fitted: list[Any]) -> bool:
    """The default 0, 1, 2, ... match any names, except themselves in another order."""
    default = list(range(len(fitted)))
    if default in (names, fitted):
        return names != fitted and set(names) == set(fitted)
    return names != fitted


class Regressor(Estimator):
    """An estimator of a number. A subclass gives `fit` and `predict`."""

    _kind = "regressor"

    def predict(self, X: ArrayLike) -> Floats:
        """Return one prediction for each row of `X`."""
        raise NotImplementedError

    def score(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """Return R²: one minus the squared error over that of the mean of `y`, both weighted.

        For a constant `y` it is 1 if every prediction is right and 0 otherwise, as in scikit-learn.
        """
        truth, predicted = as_floats(as_target(y), "y", ndim=1), self.predict(X)
        check_same_length(X=predicted, y=truth)
        weights = as_weights(sample_weight, len(truth))
        error = weights @ (truth - predicted) ** 2
        spread = weights @ (truth - np.average(truth, weights=weights)) ** 2
        return float(1 - error / spread if np.ptp(truth[weights > 0]) else error == 0)

    def fit_input(self, X: ArrayLike, y: Any = None) -> tuple[Floats, Floats]:
        """Return `X` and `y` as arrays of finite floats, and remember the columns."""
        features, target = super().fit_input(X), as_floats(as_target(y), "y", ndim=1)
        check_same_length(X=features, y=target)
        return features, target


class Classifier(Estimator):
    """An estimator of a label. A subclass gives `fit` and `predict`.

    Examples
    --------
    >>> class NearestMean(Classifier):
    ...     def fit(self, X, y):
    ...         X, k = self.fit_input(X, y)
    ...         self.means_ = np.array([X[k == j].mean(axis=0) for j in np.unique(k)])
    ...         return self
    ...
    ...     def predict(self, X):
    ...         gaps = self.predict_input(X)[:, None] - self.means_
    ...         return self.classes_[(gaps**2).sum(axis=2).argmin(axis=1)]
    >>> NearestMean().fit([[0], [1], [5]], ["low", "low", "high"]).predict([[2], [3]]).tolist()
    ['low', 'high']
    """

    classes_: Labels
    _kind = "classifier"
    _binary_only = False

    def predict(self, X: ArrayLike) -> Labels:
        """Return one label for each row of `X`."""
        raise NotImplementedError

    def score(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """Return the accuracy: the weighted share of samples whose label is predicted."""
        truth, predicted = as_labels(as_target(y)), self.predict(X)
        check_same_length(X=predicted, y=truth)
        name = with_column("y", y)
        truth, predicted = comparable(truth, predicted, name, "the training set")
        if not (truth == predicted).any() and not np.isin(truth, self.classes_).any():
            warn(
                f"{name} holds only labels that fit never saw, {listed(np.unique(truth))} against "
                f"{listed(self.classes_)}, so no prediction can be right. Name the classes alike."
            )
        return float(np.average(truth == predicted, weights=as_weights(sample_weight, len(truth))))

    def fit_input(self, X: ArrayLike, y: Any = None) -> tuple[Any, Ints]:
        """Set `classes_`, and return `X` as an array with each label's index in `classes_`."""
        features = super().fit_input(X)
        classes, codes = as_classes(y, features.shape[0])
        if self._binary_only and len(classes) > 2:
            name = type(self).__name__
            raise ValueError(
                f"Only binary classification is supported by {name}, and {with_column('y', y)} "
                f"has {len(classes)} classes. Use OneVsRest({name}()) or OneVsOne({name}()) from "
                "slm_core.multiclass."
            )
        self.classes_ = classes
        return features, codes

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags

        tags = super().__sklearn_tags__()
        tags.classifier_tags = ClassifierTags(multi_class=not self._binary_only)
        return tags


class Transformer(Estimator):
    """An estimator of new features. A subclass gives `fit(X, y=None)` and `transform`."""

    _kind = "transformer"
    fit: Callable[..., Self]
    transform: Callable[..., Floats]

    def fit_transform(self, X: ArrayLike, y: Any = None) -> Floats:
        """Learn from `X`, and return its new features."""
        return self.fit(X, y).transform(X)


class Clusterer(Estimator):
    """An estimator of groups. A subclass gives `fit(X, y=None)`, which sets `labels_`."""

    labels_: Ints
    _kind = "clusterer"
    fit: Callable[..., Self]

    def fit_predict(self, X: ArrayLike, y: Any = None) -> Ints:
        """Learn from `X`, and return the number of each row's cluster."""
        return self.fit(X, y).labels_
