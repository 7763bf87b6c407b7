"""CART: trees of threshold tests, for classes and for numbers."""

from functools import partial
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from slm_core._inputs import (
    Floats,
    Ints,
    Labels,
    as_weights,
    check_choice,
    check_int,
    check_real,
    with_column,
)
from slm_core.algorithm._cart import PruningPath, prune, pruning_path
from slm_core.algorithm._growth import average_values, count_classes, grow, node_by_node
from slm_core.algorithm._tuned.growth import class_costs, level_by_level, value_costs
from slm_core.algorithm._tuned.splits import SortedFeatures
from slm_core.base import Classifier, Regressor
from slm_core.method._limits import check_cells
from slm_core.method._votes import seniority, vote_shares
from slm_core.model._tree import Tree, ValueTree, commonest_classes, find_leaves, subtree
from slm_core.strategy._impurity import IMPURITIES, RUNNING, running_squared_error

FEW_SAMPLES, FEW_CLASSES = 30, 16  # the tuned search pays on more samples, and on fewer classes


class DecisionTree(Classifier):
    r"""A tree of threshold tests, grown greedily and then pruned to the best subtree.

    Each leaf $t$ predicts the class frequencies of the $N_t$ training samples that reach it. With
    $I_t$ for their impurity, the tree is judged by

    $$
    \sum_{\text{leaves } t} \frac{N_t}{N} I_t + \lambda \cdot (\text{number of leaves}).
    $$

    Every impure node is split by the test $x^{(j)} \le s$ that lowers the first term most, even if
    it lowers it by nothing. Among the subtrees of the result, pruning finds the exact minimum.

    Parameters
    ----------
    criterion
        The impurity: `"gini"` for $1 - \sum_k p_k^2$, or `"entropy"` for $-\sum_k p_k \log_2 p_k$.
    max_depth
        The most tests on a path from the root to a leaf. By default there is no limit.
    lam
        The price $\lambda \ge 0$ of a leaf, which is scikit-learn's `ccp_alpha`. With 0, nothing
        is pruned.

    Attributes
    ----------
    tree_ : slm_core.model.Tree
        The tests and the class counts. `slm_core.plot.tree_diagram` draws them.

    Notes
    -----
    Thresholds lie half way between neighbouring values. Of equally good tests, the first feature
    and then the lowest threshold wins, where scikit-learn chooses the feature at random. Encode a
    categorical feature as one column of 0 and 1 for each value. A tie between classes in a leaf
    goes to the one that is commoner in the parent, and so on up to the root, where the class that
    comes first in `y` wins. More than 100 classes are refused if $NK$ exceeds 20 million.

    Examples
    --------
    >>> X, y = [[1], [2], [3], [4], [5], [6]], ["a", "a", "a", "b", "b", "a"]
    >>> DecisionTree().fit(X, y).tree_
    Tree(3 leaves, depth 2)
    >>> DecisionTree(max_depth=1).fit(X, y).predict_proba([[0], [9]]).round(2).tolist()
    [[1.0, 0.0], [0.33, 0.67]]
    """

    def __init__(
        self, *, criterion: str = "gini", max_depth: int | None = None, lam: float = 0.0
    ) -> None:
        self.criterion = criterion
        self.max_depth = max_depth
        self.lam = lam

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Learn from `X`, of shape (N, p), and the labels `y`; a weight of 2 counts a row twice."""
        impurity = IMPURITIES[check_choice(self.criterion, "criterion", IMPURITIES)]
        lam = check_real(self.lam, "lam", low=0)
        features, codes = self.fit_input(X, y)
        K, depth = len(self.classes_), depth_limit(self.max_depth, len(codes))
        check_class_count(y, len(codes), K)
        features, codes, weights = weighted_rows(features, codes, sample_weight)

        filled = np.mean(features > features.min(axis=0))  # the share that the tuned search reads
        if len(codes) <= FEW_SAMPLES or K * filled > FEW_CLASSES:
            search = node_by_node(features, RUNNING[self.criterion])
        else:
            search = level_by_level(SortedFeatures(features, K), partial(class_costs, impurity))
        tree = Tree(**grow(features, partial(count_classes, codes, weights, K), search, depth)[0])
        if lam > 0:
            tree = subtree(tree, prune(tree.left, tree.right, self._risks(tree), lam))
        self.tree_, self._choices = tree, commonest_classes(tree, seniority(codes, K))
        return self

    def pruning_path(self) -> PruningPath:
        """Return the subtrees of `tree_` that are best as `lam` rises, by cutting weakest links.

        The result has the arrays `lams`, which starts at 0, `n_leaves`, and `risks`: the mean
        training loss, without the penalty. Subtree `i` is what `fit` gives for any positive `lam`
        from `lams[i]` up to, but not at, `lams[i + 1]`.
        """
        self._check_fitted()
        return pruning_path(self.tree_.left, self.tree_.right, self._risks(self.tree_))

    def _risks(self, tree: Tree) -> Floats:
        """Return what each node, as a leaf, would add to the empirical risk."""
        return IMPURITIES[self.criterion](tree.counts.T / tree.counts[0].sum())

    def apply(self, X: ArrayLike) -> Ints:
        """Return the number, in `tree_`, of the leaf that each row of `X` reaches."""
        features = self.predict_input(X)
        return find_leaves(self.tree_, features)

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Return the class frequencies in each row's leaf, with the columns in `classes_` order."""
        leaves = self.apply(X)
        return vote_shares(self.tree_.counts[leaves], self._winners(leaves))

    def predict(self, X: ArrayLike) -> Labels:
        """Return the commonest class in each row's leaf."""
        leaves = self.apply(X)
        return self.classes_[self._winners(leaves)]

    def _winners(self, leaves: Ints) -> Ints:
        choices = self.tree_.counts.argmax(axis=1) if self._choices is None else self._choices
        return choices[leaves]


class RegressionTree(Regressor):
    r"""A tree of threshold tests whose leaves predict means, grown greedily by least squares.

    With $\bar y_t$ for the mean of the training samples in leaf $t$, the tree is judged by

    $$
    \frac1N \sum_{\text{leaves } t} \sum_{x_i \in t} (y_i - \bar y_t)^2
    + \lambda \cdot (\text{number of leaves}).
    $$

    It is grown and pruned as a `DecisionTree` is, with the same `max_depth`, `lam`, thresholds and
    order of ties.

    Attributes
    ----------
    tree_ : slm_core.model.Tree
        The tests, with each node's mean as `value` and its total squared error as `error`.

    Examples
    --------
    >>> model = RegressionTree(max_depth=1).fit([[1], [2], [3], [4]], [1, 2, 8, 9])
    >>> model.predict([[0], [2.6]]).tolist(), model.tree_.error.tolist()
    ([1.5, 8.5], [50.0, 0.5, 0.5])
    """

    def __init__(self, *, max_depth: int | None = None, lam: float = 0.0) -> None:
        self.max_depth = max_depth
        self.lam = lam

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Learn from `X`, of shape (N, p), and the values `y`; a weight of 2 counts a row twice."""
        lam = check_real(self.lam, "lam", low=0)
        features, target, weights = weighted_rows(*self.fit_input(X, y), sample_weight)
        depth = depth_limit(self.max_depth, len(target))

        if len(target) <= FEW_SAMPLES:
            search = node_by_node(features, running_squared_error)
        else:
            search = level_by_level(SortedFeatures(features), value_costs)
        nodes, _ = grow(features, partial(average_values, target, weights), search, depth)
        tree = ValueTree(**nodes)
        if lam > 0:
            tree = subtree(tree, prune(tree.left, tree.right, tree.error / weights.sum(), lam))
        self.tree_ = tree
        return self

    def pruning_path(self) -> PruningPath:
        """Return the subtrees of `tree_` that are best as `lam` rises, as `DecisionTree` does."""
        self._check_fitted()
        tree = self.tree_
        return pruning_path(tree.left, tree.right, tree.error / tree.counts[0])

    def apply(self, X: ArrayLike) -> Ints:
        """Return the number, in `tree_`, of the leaf that each row of `X` reaches."""
        features = self.predict_input(X)
        return find_leaves(self.tree_, features)

    def predict(self, X: ArrayLike) -> Floats:
        """Return the mean of the training values in each row's leaf."""
        leaves = self.apply(X)
        return self.tree_.value[leaves]


def depth_limit(max_depth: int | None, n_samples: int) -> int:
    """Validate `max_depth`. No tree is as deep as it has samples, so that stands for no limit."""
    return n_samples if max_depth is None else check_int(max_depth, "max_depth", low=1)


def weighted_rows(X: Floats, y: Any, sample_weight: ArrayLike | None) -> tuple[Floats, Any, Floats]:
    """Return the rows of positive weight, their targets and their weights."""
    weights = as_weights(sample_weight, len(y))
    kept = slice(None) if weights.all() else weights > 0
    return X[kept], y[kept], weights[kept]


def check_class_count(y: ArrayLike, n: int, n_classes: int) -> None:
    """Refuse so many classes that the nodes' counts would not fit in memory."""
    found = f"{with_column('y', y)} has {n_classes:,} classes in {n:,} samples"
    remedy = "Merge rare classes or use KNNClassifier; if y is a quantity, use a regression method."
    check_cells(n_classes, n, found, remedy)
