"""A tree with one branch for each value of a categorical feature."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from slm_core._inputs import Ints


@dataclass(frozen=True, eq=False)
class Node:
    """A node, and through its children the tree below it."""

    feature: int | None  # the column that it tests, or None at a leaf
    children: dict[Any, "Node"]  # by the values that the column took here in training
    counts: Ints  # of the training samples of each class that reach it
    choice: int  # the number of the class that it predicts
    gains: dict[int, float]  # or gain ratios, of the columns that were considered here

    @property
    def n_leaves(self) -> int:
        """The number of leaves from here down."""
        return sum(1 for _ in self.paths())

    def paths(self) -> Iterator[tuple[dict[int, Any], "Node"]]:
        """Yield each leaf, after the value that each column must have on the way to it."""
        if self.feature is None:
            yield {}, self
            return
        for value, child in self.children.items():
            for tests, leaf in child.paths():
                yield {self.feature: value} | tests, leaf

    def descend(self, row: tuple[Any, ...]) -> "Node":
        """Return the leaf that `row` reaches, or the node that has no branch for its value."""
        node = self
        while (j := node.feature) is not None and (child := node.children.get(row[j])):
            node = child
        return node

    def __repr__(self) -> str:
        return f"Node(feature={self.feature}, counts={self.counts.tolist()})"
