"""AdaBoost with stumps."""

from collections.abc import Iterator
from itertools import accumulate, islice
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from slm_core._inputs import Floats, Labels, check_int
from slm_core._warnings import ConvergenceWarning, warn
from slm_core.algorithm._boosting import boost, stump_search
from slm_core.method._probabilistic import ProbabilisticClassifier
from slm_core.model._stumps import Stumps, weighted_votes
from slm_core.strategy._margin_losses import exponential_loss


class AdaBoost(ProbabilisticClassifier):
    r"""A weighted vote of stumps for two classes, built by descent on the exponential loss.

    Write $y = +1$ for `classes_[1]` and $-1$ for `classes_[0]`. Round $m$ weighs each sample by its
    loss $e^{-y f_{m-1}(x)}$, finds the stump $G_m$ of least weighted error $e_m$, and sets

    $$
    f_m = f_{m-1} + \alpha_m G_m, \qquad \alpha_m = \frac12 \ln \frac{1 - e_m}{e_m}.
    $$

    Parameters
    ----------
    n_rounds
        The most stumps to add. Fitting ends sooner after a stump that makes no mistake, which gets
        a weight of about 18 in place of infinity, or when no stump beats chance. If even the first
        does not, `fit` warns, and the score is 0 everywhere.

    Attributes
    ----------
    stumps_ : slm_core.model.Stumps
        The feature, threshold, sign and weight $\alpha_m$ of each stump.
    errors_ : ndarray
        The weighted error $e_m$ of each stump, in its own round.

    Notes
    -----
    The two constant classifiers count as stumps. `predict_proba` gives $1 / (1 + e^{-2f})$, which
    drifts towards 0 and 1 as rounds are added. scikit-learn's `AdaBoostClassifier` chooses stumps
    by Gini impurity instead of error, and its weights are $2 \alpha_m$.

    Examples
    --------
    >>> X, y = [[x] for x in range(10)], [1, 1, 1, -1, -1, -1, 1, 1, 1, -1]
    >>> model = AdaBoost(n_rounds=3).fit(X, y)
    >>> model.stumps_.threshold.tolist(), model.errors_.round(3).tolist(), model.score(X, y)
    ([2.5, 8.5, 5.5], [0.3, 0.214, 0.182], 1.0)
    """

    _binary_only = True

    def __init__(self, *, n_rounds: int = 50) -> None:
        self.n_rounds = n_rounds

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Learn from `X`, of shape (N, p), and the labels `y`; a weight of 2 counts a row twice."""
        n_rounds = check_int(self.n_rounds, "n_rounds", low=1)
        features, codes, weights = self._weighted_input(X, y, sample_weight)
        signs, self._first_code = 2.0 * codes - 1, int(codes[0])  # which wins a tie
        search = stump_search(features, signs)
        steps = boost(features, signs, weights / weights.max(), search, exponential_loss)
        rounds = [(*stump, alpha, error) for stump, alpha, error in islice(steps, n_rounds)]
        if not rounds:
            warn(
                "No stump does better than chance on these samples, so AdaBoost has learned "
                "nothing. If the classes depend on features jointly, add products of features or "
                "use DecisionTree.",
                ConvergenceWarning,
            )
        feature, threshold, sign, alpha, self.errors_ = np.reshape(rounds, (-1, 5)).T
        self.stumps_ = Stumps(feature.astype(np.intp), threshold, sign.astype(np.intp), alpha)
        return self

    def predict(self, X: ArrayLike) -> Labels:
        """Return the class that wins the vote; a tie goes to that of the first training sample."""
        f = self.decision_function(X)
        return self.classes_[np.where(f == 0, self._first_code, f > 0)]

    def decision_function(self, X: ArrayLike) -> Floats:
        """Return the score $f(x)$ of each row of `X`, which is positive for `classes_[1]`."""
        features = self.predict_input(X)
        return sum(weighted_votes(self.stumps_, features), np.zeros(len(features)))

    def staged_decision_function(self, X: ArrayLike) -> Iterator[Floats]:
        r"""Iterate over the scores $f_1(x), f_2(x), \dots$ of the rows of `X` after each round."""
        features = self.predict_input(X)
        return accumulate(weighted_votes(self.stumps_, features))

    def _class_scores(self, X: ArrayLike) -> Floats:
        f = self.decision_function(X)
        return np.column_stack([-f, f])
