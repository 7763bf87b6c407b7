"""The classification tree."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from slm_core._base import Classifier
from slm_core._validation import (
    Floats,
    Ints,
    Labels,
    as_weights,
    check_choice,
    check_int,
    check_real,
    with_column,
)
from slm_core.algorithm._cart import grow, prune
from slm_core.model._tree import Tree, find_leaves, subtree
from slm_core.strategy._impurity import IMPURITIES

MANY_CLASSES, MAX_COUNTS = 100, 20_000_000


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
    classes_ : ndarray of shape (K,)
        The labels, sorted.
    tree_ : slm_core.model.Tree
        The tests and the class counts. `slm_core.plot.tree_diagram` draws them.

    Notes
    -----
    Thresholds lie half way between neighbouring values, in double precision. Of equally good
    tests, the first feature and then the lowest threshold wins, where scikit-learn chooses the
    feature at random. Encode a categorical feature as one column of 0 and 1 for each value.

    Memory grows as $N (p + K)$, so more than 100 classes are refused if $NK$ exceeds 20 million.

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
        depth = None if self.max_depth is None else check_int(self.max_depth, "max_depth", low=1)
        lam = check_real(self.lam, "lam", low=0)
        features, codes = self._fit_input(X, y)
        n, n_classes = len(codes), len(self.classes_)
        if n_classes > MANY_CLASSES and n * n_classes > MAX_COUNTS:
            raise ValueError(
                f"{with_column('y', y)} has {n_classes:,} classes in {n:,} samples, and beyond "
                f"{MANY_CLASSES} classes their product may be {MAX_COUNTS:,} at most. Merge rare "
                "classes or use KNNClassifier; if y is a quantity, use a regression method."
            )
        weights = as_weights(sample_weight, n)
        if not weights.all():
            kept = np.flatnonzero(weights)
            features, codes, weights = features[kept], codes[kept], weights[kept]

        tree = Tree(
            **grow(
                features,
                codes,
                weights,
                n_classes=n_classes,
                impurity=impurity,
                max_depth=depth or n,
            )
        )
        if lam > 0:
            risk = impurity(tree.counts.T / weights.sum())
            tree = subtree(tree, prune(tree.left, tree.right, risk, lam))
        self.tree_ = tree
        return self

    def apply(self, X: ArrayLike) -> Ints:
        """Return the number, in `tree_`, of the leaf that each row of `X` reaches."""
        features = self._predict_input(X)
        return find_leaves(self.tree_, features)

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Return the class frequencies in each row's leaf, with the columns in `classes_` order."""
        leaves = self.apply(X)
        counts = self.tree_.counts[leaves]
        return counts / counts.sum(axis=1, keepdims=True)

    def predict(self, X: ArrayLike) -> Labels:
        """Return the commonest class in each row's leaf; a tie goes to the first class."""
        leaves = self.apply(X)
        return self.classes_[np.argmax(self.tree_.counts, axis=1)[leaves]]
