"""A decision tree as a diagram."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb

from slm_core._inputs import check_int
from slm_core.method._multiway_tree import MultiwayTree
from slm_core.method._tree import DecisionTree, RegressionTree
from slm_core.model._multiway import Node
from slm_core.plot._axes import axes_or_new, literal, make_legible
from slm_core.plot._regions import COLOURS
from slm_core.plot._style import FIT, TRUTH

MAX_LEAVES = 64


@dataclass
class _Box:
    """A node as it is drawn. Only a leaf, or a node whose branches are cut off, has a colour."""

    text: str
    colour: str | None = None
    cut_off: bool = False
    branches: list[tuple[str, "_Box"]] = field(default_factory=list)
    x: float = 0.0


def tree_diagram(
    estimator: DecisionTree | RegressionTree | MultiwayTree,
    *,
    feature_names: Sequence[str] | None = None,
    max_depth: int = 3,
    ax: Axes | None = None,
) -> Axes:
    """Draw the tests of a fitted tree, and in each leaf its class and how many samples have it.

    The leaves have the colours that `decision_regions` gives to their classes. The leaves of a
    regression tree show their mean and their number of samples.

    Parameters
    ----------
    estimator : DecisionTree, RegressionTree or MultiwayTree
        A fitted tree.
    feature_names : sequence of str, optional
        One name a feature; by default the columns of the DataFrame that `fit` saw, if any.
    max_depth : int, default 3
        The deepest level to draw, from 1 to 6; beyond 3, give a wide `ax`. A node whose branch
        is cut off has a dashed frame and ends in dots. There is room for 64 leaves at most.
    ax : matplotlib.axes.Axes, optional
        Where to draw; by default in a new figure.

    Examples
    --------
    >>> import matplotlib.pyplot as plt
    >>> model = DecisionTree().fit([[10], [16], [20]], ["child", "child", "adult"])
    >>> ax = tree_diagram(model, feature_names=["age"])
    >>> [" ".join(text.get_text().split()) for text in ax.texts]
    ['age ≤ 18', 'yes', 'no', 'child 2 of 2', 'adult 1 of 1']
    >>> plt.close(ax.figure)
    """
    if not isinstance(estimator, DecisionTree | RegressionTree | MultiwayTree):
        raise TypeError(
            "estimator must be a fitted DecisionTree, RegressionTree or MultiwayTree, got "
            f"{type(estimator).__name__}; scikit-learn draws its own trees with plot_tree."
        )
    estimator._check_fitted()
    depth = check_int(max_depth, "max_depth", low=1, high=6)
    names = _names(estimator, feature_names)
    if isinstance(estimator, MultiwayTree):
        root = _multiway(estimator, estimator.tree_, names, depth)
    else:
        root = _binary(estimator, 0, names, depth)
    _place(root, places := count())
    if (n_leaves := next(places)) > MAX_LEAVES:
        raise ValueError(
            f"The diagram would have {n_leaves} leaves, and there is room for {MAX_LEAVES}. Lower "
            "max_depth, or fit the tree to features with fewer values."
        )

    ax, level, y = axes_or_new(ax), [root], 0
    while level:
        for box in level:
            _draw(ax, box, y)
        level, y = [child for box in level for _, child in box.branches], y - 1
    ax.set(xlim=(-0.6, n_leaves - 0.4), ylim=(y + 0.6, 0.4))
    ax.set_axis_off()
    make_legible(ax)
    return ax


def _binary(estimator: Any, node: int, names: list[str], depth: int) -> _Box:
    tree = estimator.tree_
    splits = tree.left[node] >= 0
    if splits and depth > 0:
        children = {"yes": tree.left[node], "no": tree.right[node]}
        return _Box(
            f"{names[tree.feature[node]]}\n≤ {_number(tree.threshold[node])}",
            branches=[(a, _binary(estimator, c, names, depth - 1)) for a, c in children.items()],
        )
    if isinstance(estimator, RegressionTree):
        text = f"{_number(tree.value[node])}\nn = {_number(tree.counts[node].sum())}"
        return _Box(text, FIT, splits)
    return _class_leaf(estimator, estimator._winners(node), tree.counts[node], splits)


def _multiway(estimator: MultiwayTree, node: Node, names: list[str], depth: int) -> _Box:
    if node.feature is None or depth == 0:
        return _class_leaf(estimator, node.choice, node.counts, node.feature is not None)
    branches = [
        (literal(value), _multiway(estimator, child, names, depth - 1))
        for value, child in node.children.items()
    ]
    return _Box(names[node.feature], branches=branches)


def _class_leaf(estimator: Any, k: int, counts: Any, cut_off: bool) -> _Box:
    text = f"{literal(estimator.classes_[k])}\n{_number(counts[k])} of {_number(counts.sum())}"
    return _Box(text, COLOURS[k % len(COLOURS)], cut_off)


def _place(box: _Box, places: Iterator[int]) -> float:
    """Put the leaves at 0, 1, 2, ... from left to right, and each parent between its children."""
    below = [_place(child, places) for _, child in box.branches] or [next(places)]
    box.x = (below[0] + below[-1]) / 2
    return box.x


def _draw(ax: Axes, box: _Box, y: int) -> None:
    centred: dict[str, Any] = {"ha": "center", "va": "center", "fontsize": 9}
    frame: dict[str, Any] = {"boxstyle": "round,pad=0.35", "fc": "white", "ec": TRUTH, "lw": 0.8}
    if box.colour:
        frame |= {"fc": 0.8 + 0.2 * np.array(to_rgb(box.colour)), "ec": box.colour}
    frame["ls"] = "--" if box.cut_off else "-"
    ax.text(box.x, y, box.text + ("\n…" if box.cut_off else ""), bbox=frame, **centred)
    for answer, child in box.branches:
        ax.plot([box.x, child.x], [y, y - 1], color=TRUTH, linewidth=0.8)
        middle, left = ((box.x + child.x) / 2, y - 0.5), child.x < box.x
        beside: dict[str, Any] = centred | {"ha": "right" if left else "left"}
        ax.annotate(answer, middle, (-4 if left else 4, 4), textcoords="offset points", **beside)


def _names(estimator: Any, given: Sequence[str] | None) -> list[str]:
    p = estimator.n_features_in_
    names = getattr(estimator, "feature_names_in_", None) if given is None else given
    if names is None:
        return [f"$x^{{({j + 1})}}$" for j in range(p)]
    if isinstance(names, str) or len(names) != p:
        raise ValueError(f"feature_names must be a list of {p} name(s), got {names!r}.")
    return [literal(name) for name in names]


def _number(value: float) -> str:
    """Keep three decimals of a large number, and four significant digits of a small one."""
    return f"{value:.{min(3 + len(str(int(abs(value)))), 16)}g}"
