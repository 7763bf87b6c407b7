"""The maximum entropy model, for any feature functions."""

import math
import reprlib
from collections.abc import Callable, Sequence
from numbers import Real
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from slm_core._inputs import (
    Floats,
    Labels,
    as_matrix,
    as_table,
    check_int,
    check_real,
    column_names,
    is_missing,
)
from slm_core.method._limits import MAX_CELLS
from slm_core.method._log_linear import fit_feature_weights, fit_linear_scores
from slm_core.method._probabilistic import ProbabilisticClassifier
from slm_core.strategy._score_losses import softmax_loss


class MaxEnt(ProbabilisticClassifier):
    r"""The most even $P(Y \mid X)$ under which given features have their observed averages.

    By duality it is the maximum likelihood fit, here by Newton's method, of

    $$
    P_w(y \mid x) = \frac{1}{Z_w(x)} \exp \sum_{j=1}^m w_j f_j(x, y).
    $$

    Parameters
    ----------
    features
        The functions $f_j$. Each is called as `f(x, y)`, with a row of `X` as a tuple, which may
        hold text, and a label; it returns a number or a boolean. At least one must depend on the
        label. Samples times classes times functions may be 20 million at most. By default `X` must
        hold numbers, and each class $k$ gets the features $x^{(j)} \mathbf{1}[y = k]$ and an
        unpenalized $\mathbf{1}[y = k]$, which is softmax regression.
    lam
        The weight $\lambda \ge 0$ of the penalty $\lVert w \rVert_2^2$ on the mean log loss. The
        model's average of $f_j$ then falls short of the observed one by $2 \lambda w_j$. With 0
        they are equal, and `fit` warns if that takes infinite weights.
    max_iter
        The most Newton steps to take before giving up with a warning.

    Attributes
    ----------
    classes_ : ndarray of shape (K,)
        The labels that occur in `y`, sorted.
    coef_ : ndarray of shape (m,)
        One weight for each feature function. The default features are ordered class by class,
        each class's indicator after its p other features.
    n_iter_ : int
        The number of Newton steps taken.

    Examples
    --------
    All that this model is told is that A or B came up in 6 of 20 trials.

    >>> X, y = [[0]] * 20, list("AAAAABCCCCCCCCCCCDDE")
    >>> model = MaxEnt([lambda x, y: y in "AB"], lam=0).fit(X, y)
    >>> model.predict_proba([[0]]).round(4).tolist()
    [[0.15, 0.15, 0.2333, 0.2333, 0.2333]]
    """

    def __init__(
        self,
        features: Sequence[Callable[[Any, Any], float]] | None = None,
        *,
        lam: float = 1e-4,
        max_iter: int = 200,
    ) -> None:
        self.features = features
        self.lam = lam
        self.max_iter = max_iter

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Learn from `X`, of shape (N, p), and the labels `y`; a weight of 2 counts a row twice."""
        lam = check_real(self.lam, "lam", low=0)
        max_iter = check_int(self.max_iter, "max_iter", low=1)
        self._functions = _as_functions(self.features)
        rows, codes, weights = self._weighted_input(X, y, sample_weight)
        # The strategy is log loss with an L2 penalty, and the algorithm Newton's method.
        loss, shares = softmax_loss, weights / weights.sum()
        if self._functions:
            table = self._table(rows)
            if (table == table[:, :1]).all():
                raise ValueError(
                    "No function in features differs between the classes on any row, so nothing "
                    "can be learned. They were called with the labels "
                    f"{reprlib.repr(self.classes_.tolist())}; check how they spell them. Inside "
                    "OneVsRest, OneVsOne or ECOC the labels are 0 and 1, but MaxEnt needs no "
                    "wrapper for many classes."
                )
            self.coef_, self.n_iter_ = fit_feature_weights(
                table, codes, loss, shares, lam=lam, max_iter=max_iter
            )
        else:  # the default features are mostly zero, so their table is never built
            self._linear = fit_linear_scores(
                rows, codes, loss, shares, n_scores=len(self.classes_), lam=lam, max_iter=max_iter
            )
            self.coef_ = np.column_stack([self._linear.coef, self._linear.intercept]).ravel()
            self.n_iter_ = self._linear.n_iter
        return self

    def _class_scores(self, X: ArrayLike) -> Floats:
        rows = self.predict_input(X)
        return self._table(rows) @ self.coef_ if self._functions else self._linear(rows)

    def _read_features(self, X: ArrayLike) -> Labels:
        if not self._functions:
            return as_matrix(X)
        table = as_table(X)
        for (i, j), value in np.ndenumerate(table):
            if is_missing(value) or value != value:
                name = (column_names(X) or range(table.shape[1]))[j]
                raise ValueError(
                    f"column {name!r} of X has a missing value (NaN) at position {i}. Drop those "
                    "samples (in pandas, with dropna) or fill them in."
                )
        return table

    def _table(self, rows: Labels) -> Floats:
        """Return f_j(x_i, k) at [i, k, j]."""
        shape = (len(rows), len(self.classes_), len(self._functions))
        if math.prod(shape) > MAX_CELLS:
            raise ValueError(
                f"{shape[0]} samples, {shape[1]} classes and {shape[2]} features make more than "
                f"{MAX_CELLS:,} values. Compute the features as columns of X, and use "
                "LogisticRegression."
            )
        labels, functions = self.classes_.tolist(), list(enumerate(self._functions))
        values = (
            _checked(f(x, y), j, x, y)
            for x in map(tuple, rows.tolist())
            for y in labels
            for j, f in functions
        )
        return np.fromiter(values, float).reshape(shape)


def _as_functions(features: Any) -> tuple[Callable[[Any, Any], float], ...]:
    if features is None:
        return ()
    if not (isinstance(features, Sequence) and features and all(map(callable, features))):
        raise TypeError(
            f"features must be a non-empty list of functions f(x, y), or None, got {features!r}."
        )
    return tuple(features)


def _checked(value: Any, j: int, x: Any, y: Any) -> float:
    if not (isinstance(value, int | float | np.bool_ | Real) and math.isfinite(value)):
        raise ValueError(
            f"features[{j}] returned {value!r} for x={x!r} and y={y!r}; it must return a finite "
            "number or a boolean."
        )
    return float(value)
