"""The input of a classifier that wraps another, which may take text, gaps or a sparse matrix."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from slm_core._inputs import (
    Floats,
    Ints,
    Labels,
    as_array,
    as_classes,
    column_names,
    is_sparse,
    with_whole_integers,
)
from slm_core.base._kinds import Classifier


def read_rows(X: Any) -> Any:
    """Return `X` as something with a shape and one row a sample, whatever its entries are."""
    if is_sparse(X):
        return X.tocsr()
    if column_names(X) is not None or hasattr(X, "iloc"):
        return X
    rows = with_whole_integers(X, as_array(X, "X"))
    if not rows.shape:
        raise ValueError(f"X must have one row a sample, got {X!r}.")
    return rows


def log_probabilities(estimator: Any, X: Any) -> Floats:
    """Return ln P(k | x), from `predict_log_proba` if there is one, which does not underflow."""
    with np.errstate(divide="ignore"):
        if hasattr(estimator, "predict_log_proba"):
            return np.array(estimator.predict_log_proba(X), dtype=float)
        return np.log(np.asarray(estimator.predict_proba(X), dtype=float))


def finite(logs: Floats) -> Floats:
    """Replace ln 0 by the logarithm of a tiny float, so that opposite scores can be added."""
    return np.nan_to_num(logs, nan=np.nan, neginf=np.log(np.finfo(float).tiny))


def confidence(estimator: Any, X: Any) -> Floats:
    """Return a binary classifier's scores: its decision function, or else the log-odds."""
    if hasattr(estimator, "decision_function"):
        return np.asarray(estimator.decision_function(X), dtype=float).ravel()
    log_proba = finite(log_probabilities(estimator, X))
    return log_proba[:, 1] - log_proba[:, 0]


class DelegatingClassifier(Classifier):
    """A classifier that leaves the entries of `X` for an inner estimator to judge."""

    def _read_features(self, X: ArrayLike) -> Any:
        return read_rows(X)

    def _training_set(self, X: ArrayLike, y: ArrayLike) -> tuple[Any, Labels, Ints]:
        """Return the rows, the sorted classes, and each label's index among them."""
        rows = read_rows(X)
        return rows, *as_classes(y, rows.shape[0])

    def _remember_columns(self, rows: Any) -> None:
        if len(rows.shape) > 1:
            self._remember_features(rows, rows.shape[1])
        else:  # documents have no columns, though an earlier fit may have seen some
            vars(self).pop("n_features_in_", None)
            vars(self).pop("feature_names_in_", None)

    def predict_input(self, X: ArrayLike) -> Any:
        self._check_fitted()
        rows = read_rows(X)
        is_table = len(rows.shape) > 1 and hasattr(self, "n_features_in_")
        return super().predict_input(X) if is_table else rows
