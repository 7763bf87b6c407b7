"""Gradient boosting of regression trees."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, islice
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from slm_core._inputs import Floats, Ints, check_int, check_real
from slm_core.algorithm._gradient_boosting import gradient_boost
from slm_core.algorithm._tuned.growth import grow_means
from slm_core.algorithm._tuned.splits import SortedFeatures
from slm_core.base import Regressor
from slm_core.method._tree import depth_limit, weighted_rows
from slm_core.model._tree import ValueTree, find_leaves
from slm_core.strategy._boosting_losses import AnyLoss, SquaredError
from slm_core.strategy._given_loss import Loss, check_signed_labels, first_guess, loss_of_scores
from slm_core.strategy._losses import squared_loss


class GradientBoosting(Regressor):
    r"""A sum of regression trees, each fitted to the negative gradient of the loss so far.

    It starts from the constant of least loss. Round $m$ fits a tree by least squares to
    $-\partial L(y_i, f) / \partial f$ at $f = f_{m-1}(x_i)$, and then sets, in each leaf $R$,

    $$
    f_m(x) = f_{m-1}(x) + \nu \operatorname*{arg\,min}_c \sum_{x_i \in R} L(y_i, f_{m-1}(x_i) + c).
    $$

    So each round lowers the empirical risk. It is not meant to reach the minimum: stopping early
    is what keeps the sum from fitting the noise.

    Parameters
    ----------
    loss
        A function `loss(y, f)` that gives one loss a sample: the library's, or your own. No
        gradient is needed. If it is not convex in `f`, a leaf's step may be only a local minimum.
    n_rounds
        The number of trees.
    learning_rate
        The share $\nu$ of each step that is taken, above 0 and at most 1.
    max_depth
        The depth of each tree; 1 gives stumps, and `None` no limit.

    Attributes
    ----------
    start_ : float
        The constant $f_0$.
    trees_ : list of slm_core.model.Tree
        The trees. At a leaf, `value` is what the tree adds, with $\nu$ included.
    risks_ : ndarray of shape (n_rounds + 1,)
        The mean training loss at the start, and after each round.

    Notes
    -----
    Where the best steps fill an interval, as the medians of an even number of residuals do, its
    middle is taken. Where they have no bound, as in a leaf of one class under the logistic loss,
    the step is limited to a few units of the loss's own scale. A loss other than `squared_loss` is
    called about 200 times a round.

    Examples
    --------
    >>> X, y = [[1], [2], [3], [4]], [1, 1, 3, 7]
    >>> model = GradientBoosting(n_rounds=2, learning_rate=1, max_depth=1).fit(X, y)
    >>> model.start_, model.risks_.round(2).tolist()
    (3.0, [6.0, 0.67, 0.22])
    """

    def __init__(
        self,
        *,
        loss: Loss = squared_loss,
        n_rounds: int = 100,
        learning_rate: float = 0.1,
        max_depth: int | None = 3,
    ) -> None:
        self.loss = loss
        self.n_rounds = n_rounds
        self.learning_rate = learning_rate
        self.max_depth = max_depth

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Learn from `X`, of shape (N, p), and the values `y`; a weight of 2 counts a row twice."""
        n_rounds = check_int(self.n_rounds, "n_rounds", low=1)
        rate = check_real(self.learning_rate, "learning_rate", low=0, strict=True)
        rate = check_real(rate, "learning_rate", low=0, high=1)
        features, target, weights = weighted_rows(*self.fit_input(X, y), sample_weight)
        depth, columns = depth_limit(self.max_depth, len(target)), SortedFeatures(features)

        def fit_tree(residuals: Floats) -> tuple[ValueTree, Ints]:
            nodes, leaf = grow_means(columns, residuals, weights, max_depth=depth)
            return ValueTree(**nodes), leaf

        f = np.full(len(target), first_guess(self.loss, target))
        if np.array_equal(np.unique(target), [-1, 1]):
            check_signed_labels(self.loss, target)
        losses, exact = loss_of_scores(self.loss, target), self.loss is squared_loss
        loss = SquaredError(target, weights) if exact else AnyLoss(losses, weights, f)
        for _ in range(2):  # the second time, on the scale of the losses that are left
            f += loss.best_steps(f, np.zeros(len(f), dtype=np.intp))
        self.start_, self.trees_ = float(f[0]), []
        risks = [np.average(losses(f), weights=weights)]

        rounds = gradient_boost(f, loss.negative_gradient, fit_tree, loss.best_steps, rate)
        for tree, steps, f in islice(rounds, n_rounds):
            self.trees_.append(replace(tree, value=steps))
            risks.append(np.average(losses(f), weights=weights))
        self.risks_ = np.array(risks)
        return self

    def predict(self, X: ArrayLike) -> Floats:
        """Return $f(x)$ for each row of `X`."""
        features = self.predict_input(X)
        return sum(self._steps(features), np.full(len(features), self.start_))

    def staged_predict(self, X: ArrayLike) -> Iterator[Floats]:
        r"""Iterate over the predictions $f_1(x), f_2(x), \dots$ for the rows of `X`."""
        features = self.predict_input(X)
        start = np.full(len(features), self.start_)
        return islice(accumulate(self._steps(features), initial=start), 1, None)

    def _steps(self, features: Floats) -> Iterator[Floats]:
        return (tree.value[find_leaves(tree, features)] for tree in self.trees_)
