"""Gradient boosting: gradient descent on the predictions, with a tree for each step."""

from collections.abc import Callable, Iterator
from typing import Any

from slm_core._inputs import Floats, Ints


def gradient_boost(
    f: Floats,
    negative_gradient: Callable[[Floats], Floats],
    fit_tree: Callable[[Floats], tuple[Any, Ints]],
    best_steps: Callable[[Floats, Ints], Floats],
    learning_rate: float,
) -> Iterator[tuple[Any, Floats, Floats]]:
    """Improve the predictions f; yield each tree, its leaves' steps and the new f."""
    while True:
        residuals = negative_gradient(f)  # -dL(y_i, f_i) / df_i for each sample
        tree, leaf = fit_tree(residuals)  # by least squares; sample i is in leaf[i]
        c = best_steps(f, leaf)  # c[j] minimizes the sum of L(y_i, f_i + c) in leaf j
        f = f + learning_rate * c[leaf]
        yield tree, learning_rate * c, f
