"""Logistic regression, for two classes or more."""

from functools import partial
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from slm_core._inputs import Floats, Ints, check_int, check_real, with_column
from slm_core.method._log_linear import fit_linear_scores
from slm_core.method._probabilistic import ProbabilisticClassifier
from slm_core.strategy._score_losses import sigmoid_loss, softmax_loss


class LogisticRegression(ProbabilisticClassifier):
    r"""Linear log-odds, fitted under log loss or focal loss by Newton's method.

    With two classes the second has the probability $\sigma(w^\top x + b)$. With more, class $k$
    has a probability proportional to $\exp(w_k^\top x + b_k)$. Writing $p_i$ for the probability
    of sample $i$'s own class and $v_i$ for its weight, `fit` solves

    $$
    \min_{w, b} \; -\frac{1}{\sum_i v_i} \sum_{i=1}^N v_i \, \alpha_{y_i} (1 - p_i)^\gamma \ln p_i
    + \lambda \lVert w \rVert_2^2.
    $$

    Parameters
    ----------
    lam
        The weight $\lambda \ge 0$ of the penalty, which spares the intercepts. The features are
        not standardized, so its effect depends on their units. With 0, separable classes leave
        the problem without a minimum: `fit` then warns, and ends at large but finite weights.
    focal_gamma
        The exponent $\gamma$ of the focal loss, from 0 (log loss) to 100. Above 0 the objective
        is not convex, `fit` finds a local minimum, and the probabilities are not calibrated.
    focal_alpha
        For two classes: $\alpha$ is this for `classes_[1]` and one minus this for `classes_[0]`.
        The labels are sorted, so `classes_[1]` need not be the rare class: of "fraud" and "ok" it
        is "ok", and `focal_alpha=0.1` gives "fraud" the weight 0.9. By default $\alpha$ is 1 for
        every class.
    max_iter
        The most Newton steps to take before giving up with a warning.

    Attributes
    ----------
    classes_ : ndarray of shape (K,)
        The labels, sorted.
    coef_ : ndarray of shape (1, p) for two classes, else (K, p)
        The weights. With more than two classes, each column sums to 0.
    intercept_ : ndarray of shape (1,) or (K,)
        The intercepts.
    n_iter_ : int
        The number of Newton steps taken.

    Notes
    -----
    scikit-learn's `LogisticRegression` has the same minimum at `C = 1 / (2 * N * lam)`, with `N`
    the sum of the weights. The defaults differ, and here multiplying every weight by one number
    changes nothing. `X` may be sparse, as word counts are. Beyond 1,000 parameters conjugate
    gradients find each step, and beyond 4,000 the Hessian is never formed, so memory grows in
    proportion to the data. More than 100 classes are refused if $NK$ exceeds 20 million.

    Examples
    --------
    >>> X, y = [[0]] * 4 + [[1]] * 4, ["no", "no", "no", "yes", "no", "yes", "yes", "yes"]
    >>> model = LogisticRegression(lam=0).fit(X, y)
    >>> model.predict_proba([[0], [1]]).round(6).tolist(), model.predict([[1]]).tolist()
    ([[0.75, 0.25], [0.25, 0.75]], ['yes'])
    """

    _sparse = True

    def __init__(
        self,
        *,
        lam: float = 1e-4,
        focal_gamma: float = 0.0,
        focal_alpha: float | None = None,
        max_iter: int = 200,
    ) -> None:
        self.lam = lam
        self.focal_gamma = focal_gamma
        self.focal_alpha = focal_alpha
        self.max_iter = max_iter

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Learn from `X`, of shape (N, p), and the labels `y`; a weight of 2 counts a row twice."""
        lam = check_real(self.lam, "lam", low=0)
        gamma = check_real(self.focal_gamma, "focal_gamma", low=0, high=100)
        max_iter = check_int(self.max_iter, "max_iter", low=1)
        features, codes, weights = self._weighted_input(X, y, sample_weight)
        binary = len(self.classes_) == 2
        # The model: one linear score, the log-odds, or one for each class.
        n_scores = 1 if binary else len(self.classes_)
        # The strategy: log loss, or focal loss, with an L2 penalty.
        loss = partial(sigmoid_loss if binary else softmax_loss, gamma=gamma)
        shares = self._alpha(codes, y) * weights / weights.sum()
        # The algorithm: Newton's method.
        self._scores = fit_linear_scores(
            features, codes, loss, shares, n_scores=n_scores, lam=lam, max_iter=max_iter
        )
        self.coef_, self.intercept_ = self._scores.coef, self._scores.intercept
        self.n_iter_ = self._scores.n_iter
        return self

    def decision_function(self, X: ArrayLike) -> Floats:
        """Return the log-odds of `classes_[1]`, of shape (n,), or for K > 2 the (n, K) scores."""
        features = self.predict_input(X)
        scores = self._scores(features)
        return scores[:, 0] if scores.shape[1] == 1 else scores

    def _class_scores(self, X: ArrayLike) -> Floats:
        scores = self.decision_function(X)
        return np.column_stack([np.zeros(len(scores)), scores]) if scores.ndim == 1 else scores

    def _alpha(self, codes: Ints, y: ArrayLike) -> Floats | float:
        if self.focal_alpha is None:
            return 1.0
        alpha = check_real(self.focal_alpha, "focal_alpha", low=0, high=1)
        if len(self.classes_) > 2:
            raise ValueError(
                f"focal_alpha={alpha} weighs two classes, but {with_column('y', y)} has "
                f"{len(self.classes_)}. Leave it out, and weigh the classes by the sample_weight "
                "of fit."
            )
        return np.where(codes == 1, alpha, 1 - alpha)
