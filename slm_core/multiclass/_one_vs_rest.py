"""One classifier for each class."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from slm_core._inputs import Floats
from slm_core.base._delegating import confidence, log_probabilities
from slm_core.multiclass._codes import Code, one_vs_rest_code
from slm_core.multiclass._reduction import Reduction


class OneVsRest(Reduction):
    r"""Set each class against all the others, and predict the class with the highest score.

    $$
    \hat y = \operatorname*{arg\,max}_k f_k(x)
    $$

    The rule is the same whether one score is positive, several are, or none is. Only exactly equal
    scores go to the class that sorts first.

    Parameters
    ----------
    estimator : classifier
        Any binary classifier or pipeline; copies of it are fitted, on `X` as it is given. The score
        $f_k$ is its `decision_function`, or else the log-odds of its `predict_proba`.
        The copies are trained on the labels 0 and 1, not on those of `y`, so a parameter that names
        a label, such as `class_weight` or the `features` of `MaxEnt`, must name 0 or 1.
    n_jobs : int, optional
        The number of copies that joblib fits at once.

    Attributes
    ----------
    classes_ : ndarray of shape (K,)
        The sorted labels: 1,000 at most.
    code_ : ndarray of shape (K, K)
        +1 on the diagonal and -1 elsewhere. Two classes need, and get, only one column.
    estimators_ : list
        The fitted copies, one for each column of `code_`.

    Notes
    -----
    Unlike scikit-learn's `OneVsRestClassifier`, this takes one label a sample, never several, and
    has a `decision_function` even if the estimator has none.

    Examples
    --------
    >>> from slm_core.method import GaussianNB
    >>> X, y = [[0], [1], [5], [6], [10], [11]], list("aabbcc")
    >>> OneVsRest(GaussianNB()).fit(X, y).predict([[0.5], [5.5]]).tolist()
    ['a', 'b']
    """

    def __init__(self, estimator: Any, *, n_jobs: int | None = None) -> None:
        self.estimator = estimator
        self.n_jobs = n_jobs

    @property
    def predict_proba(self) -> Callable[[ArrayLike], Floats]:
        """`predict_proba(X)` returns the copies' probabilities, divided by their sum.

        It exists only if the estimator has it. Where every copy says 0, each class gets $1/K$, and
        scikit-learn gives 0.
        """
        if not hasattr(getattr(self, "estimators_", [self.estimator])[0], "predict_proba"):
            raise AttributeError(f"{self.estimator!r} has no predict_proba; use decision_function.")

        def predict_proba(X: ArrayLike) -> Floats:  # scikit-learn's tools go by this name
            features = self.predict_input(X)
            if len(self.classes_) == 2:
                return np.asarray(self.estimators_[0].predict_proba(features))
            logs = np.column_stack([log_probabilities(e, features)[:, 1] for e in self.estimators_])
            logs[np.isneginf(logs).all(axis=1)] = 0
            proba = np.exp(logs - logs.max(axis=1, keepdims=True))
            return proba / proba.sum(axis=1, keepdims=True)

        return predict_proba

    def _code(self, n_classes: int, target: str) -> Code:
        return one_vs_rest_code(n_classes)

    def _class_scores(self, X: Any) -> Floats:
        scores = np.column_stack([confidence(each, X) for each in self.estimators_])
        return scores * [-0.5, 0.5] if len(self.classes_) == 2 else scores
