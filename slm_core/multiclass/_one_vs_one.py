"""One classifier for each pair of classes."""

from itertools import combinations
from typing import Any

import numpy as np

from slm_core._inputs import Floats
from slm_core.base._delegating import confidence
from slm_core.multiclass._codes import Code, one_vs_one_code
from slm_core.multiclass._reduction import Reduction, squash, vote


class OneVsOne(Reduction):
    r"""Hold a duel between each two classes, and predict the class that wins the most.

    A tie goes to the class with the highest confidence $c_k$: the sum of the scores of its duels,
    each signed in its favour. Only if those are equal too does the order of the classes decide.
    `decision_function` returns both criteria in one number:

    $$
    \mathrm{votes}_k + \frac{c_k}{3\,(1 + \lvert c_k \rvert)}
    $$

    Parameters
    ----------
    estimator : classifier
        As in `OneVsRest`, with the same scores and the labels 0 and 1. A copy votes with `predict`.
    n_jobs : int, optional
        The number of copies that joblib fits at once.

    Attributes
    ----------
    classes_ : ndarray of shape (K,)
        The sorted labels: 200 at most, which already takes 19,900 fits.
    code_ : ndarray of shape (K, K(K-1)/2)
        A column for each pair j < k, with -1 in row j, +1 in row k and 0 elsewhere.
    estimators_ : list
        The fitted copies, one for each column of `code_`.

    Notes
    -----
    For an estimator without `decision_function`, scikit-learn's `OneVsOneClassifier` adds the
    probability of the later class to that class and takes it from the earlier one, so its ties
    lean towards late classes. Log-odds treat the two alike.

    Examples
    --------
    >>> from slm_core.method import GaussianNB
    >>> X, y = [[0], [1], [5], [6], [10], [11]], list("aabbcc")
    >>> model = OneVsOne(GaussianNB()).fit(X, y)
    >>> model.code_.tolist(), model.predict([[9]]).tolist()
    ([[-1, -1, 0], [1, 0, -1], [0, 1, 1]], ['c'])
    """

    _max_classes = 200

    def __init__(self, estimator: Any, *, n_jobs: int | None = None) -> None:
        self.estimator = estimator
        self.n_jobs = n_jobs

    def _code(self, n_classes: int, target: str) -> Code:
        return one_vs_one_code(n_classes)

    def _class_scores(self, X: Any) -> Floats:
        votes, support = np.zeros((2, len(self.classes_), X.shape[0]))
        pairs = combinations(range(len(self.classes_)), 2)
        for (j, k), duel in zip(pairs, self.estimators_, strict=True):
            answer, score = vote(duel, X), confidence(duel, X)
            votes[j] += answer < 0
            votes[k] += answer > 0
            support[j] -= score
            support[k] += score
        return (votes + squash(support) / 3).T
