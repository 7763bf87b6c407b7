"""ID3 and C4.5."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from slm_core._inputs import Floats, Ints, Labels, check_choice, check_int, check_real
from slm_core.algorithm._id3 import Level, grow_multiway
from slm_core.base import Classifier
from slm_core.method._columns import encode_columns, look_up_columns, names_of
from slm_core.method._tree import check_class_count
from slm_core.method._votes import seniority, vote_shares
from slm_core.model._multiway import Node
from slm_core.model._tree import commonest_first
from slm_core.strategy._information import node_gains

MAX_DEPTH = 100  # pickling recurses


class MultiwayTree(Classifier):
    r"""A tree for categorical features, with one branch for each value: ID3, or C4.5.

    Each node tests the feature with the greatest information gain. The gain ratio divides that by
    the feature's own entropy, to hold back features with many values.

    Parameters
    ----------
    criterion
        `"gain"` for ID3, or `"gain_ratio"` for C4.5's choice of feature.
    max_depth
        The most tests on a path from the root to a leaf, which is 100 at most and by default.
    min_gain
        A node stays a leaf if its best gain, or gain ratio, is below this.

    Attributes
    ----------
    categories_ : list of ndarray
        The values of each feature, sorted.
    tree_ : Node
        The root. A node has the `feature` that it tests (None at a leaf), its `children` by value,
        its class `counts`, the `gains` of the columns that it considered, and `n_leaves`.

    Notes
    -----
    Every value is a category, numbers too; `DecisionTree` has thresholds, and pruning. A row whose
    value has no branch is answered by the node where it stops. Of equally good features the first
    wins, and a tie between classes is settled as in `DecisionTree`.

    Examples
    --------
    >>> X = [["sun", "calm"], ["sun", "wind"], ["rain", "calm"], ["fog", "calm"]]
    >>> model = MultiwayTree().fit(X, ["walk", "walk", "stay", "stay"])
    >>> model.rules(["sky", "air"])
    [({'sky': 'fog'}, 'stay'), ({'sky': 'rain'}, 'stay'), ({'sky': 'sun'}, 'walk')]
    """

    _categorical = True

    def __init__(
        self, *, criterion: str = "gain", max_depth: int | None = None, min_gain: float = 0.0
    ) -> None:
        self.criterion = criterion
        self.max_depth = max_depth
        self.min_gain = min_gain

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from `X`, of shape (N, p), and the labels `y`."""
        criterion = check_choice(self.criterion, "criterion", ("gain", "gain_ratio"))
        gain = partial(node_gains, ratio=criterion == "gain_ratio")
        min_gain = check_real(self.min_gain, "min_gain", low=0)
        depth = MAX_DEPTH if self.max_depth is None else self.max_depth
        depth = check_int(depth, "max_depth", low=1, high=MAX_DEPTH)
        table, codes = self.fit_input(X, y)
        check_class_count(y, len(codes), len(self.classes_))
        self.categories_, values = encode_columns(self, table, "DecisionTree")

        values = values.astype(np.min_scalar_type(values.max()))  # each level copies them
        levels = grow_multiway(values, codes, gain, min_gain, depth)
        self.tree_ = self._link(levels, seniority(codes, len(self.classes_)))
        return self

    def predict(self, X: ArrayLike) -> Labels:
        """Return the commonest class at the node that each row of `X` reaches."""
        choices = [node.choice for node in self._reached(X)]
        return self.classes_[choices]

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Return the class frequencies at each row's node, with the columns in `classes_` order."""
        nodes = self._reached(X)
        counts, choices = [node.counts for node in nodes], [node.choice for node in nodes]
        return vote_shares(np.array(counts), np.array(choices))

    def rules(self, feature_names: Sequence[str] | None = None) -> list[tuple[dict[Any, Any], Any]]:
        """Return one if-then rule a leaf: the value of each feature on its path, and its class.

        By default the features have the names of the columns that `fit` saw, or their numbers.
        """
        self._check_fitted()
        names = names_of(self) if feature_names is None else list(feature_names)
        if isinstance(feature_names, str) or len(names) != self.n_features_in_:
            raise ValueError(
                f"feature_names must be a list of {self.n_features_in_} name(s), "
                f"got {feature_names!r}."
            )
        return [
            ({names[j]: value for j, value in tests.items()}, self.classes_.item(leaf.choice))
            for tests, leaf in self.tree_.paths()
        ]

    def _link(self, levels: Iterable[Level], root_rank: Ints) -> Node:
        """Make the nodes, give their branches the names of their values, and return the root."""
        made: list[list[Node]] = []
        order = np.argsort(root_rank)[None]
        for level in levels:
            order = commonest_first(level.counts, order[level.parent])
            features = [None if j < 0 else j for j in level.feature.tolist()]
            gains: list[dict[int, float]] = [{} for _ in features]
            for t in np.flatnonzero(level.gains.max(axis=1) >= 0):
                gains[t] = {j: gain for j, gain in enumerate(level.gains[t].tolist()) if gain >= 0}
            rows = zip(features, level.counts.astype(int), order[:, 0].tolist(), gains, strict=True)
            nodes = [Node(j, {}, counts, choice, each) for j, counts, choice, each in rows]
            if made:
                links = zip(nodes, level.parent.tolist(), level.value.tolist(), strict=True)
                for node, t, value in links:
                    parent: Any = made[-1][t]
                    parent.children[self.categories_[parent.feature].item(value)] = node
            made.append(nodes)
        return made[0][0]

    def _reached(self, X: ArrayLike) -> list[Node]:
        numbers = look_up_columns(self, self.predict_input(X), self.categories_)
        values = [np.fromiter([*seen.tolist(), None], object) for seen in self.categories_]
        columns = [each[index] for each, index in zip(values, numbers.T, strict=True)]  # -1: None
        return [self.tree_.descend(row) for row in zip(*columns, strict=True)]
