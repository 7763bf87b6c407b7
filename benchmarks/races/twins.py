"""Races of the tuned searches and recursions against the plain ones that the chapters print."""

from functools import partial
from typing import Any

import numpy as np

from benchmarks import data
from benchmarks.measure import Case, Race, share_unequal
from slm_core import algorithm
from slm_core.algorithm._chain import best_paths, forward
from slm_core.algorithm._growth import Search, average_values, count_classes, grow, node_by_node
from slm_core.algorithm._knn import nearest
from slm_core.algorithm._tuned.growth import class_costs, grow_means, level_by_level
from slm_core.algorithm._tuned.kernel_rows import KernelRows
from slm_core.algorithm._tuned.linear_svm import interior_point
from slm_core.algorithm._tuned.neighbours import nearest_rows
from slm_core.algorithm._tuned.splits import SortedFeatures
from slm_core.model._kernels import Kernel
from slm_core.strategy._impurity import running_gini, running_squared_error, total_gini


def neighbours(n: int) -> Race:
    """The five nearest points of 200 queries."""
    X = data.regression(n + 200, 20)[0]
    return Race(
        lambda: nearest_rows(X[:n], X[n:], 5),
        lambda: [nearest(X[:n], x, 5) for x in X[n:]],
        0,
        share_unequal,
    )


def class_splits(n: int) -> Race:
    """The leaf of each row, in a tree that is grown in full."""
    X, y = data.classification(n, 20)

    def leaves(search: Search) -> Any:
        return grow(X, partial(count_classes, y, np.ones(n), 2), search, n)[1]

    return Race(
        lambda: leaves(level_by_level(SortedFeatures(X), partial(class_costs, total_gini))),
        lambda: leaves(node_by_node(X, running_gini)),
        0,
        share_unequal,
    )


def value_splits(n: int) -> Race:
    """The same, for a regression tree."""
    (X, y), w = data.regression(n, 20), np.ones(n)
    plain = node_by_node(X, running_squared_error)
    return Race(
        lambda: grow_means(SortedFeatures(X), y, w, max_depth=n)[1],
        lambda: grow(X, partial(average_values, y, w), plain, n)[1],
        0,
        share_unequal,
    )


def chains(n: int, *, decode: bool) -> Race:
    """The best paths, or the log likelihoods, of sentences of 50 words with 10 states."""
    _, transition, emission = map(np.log, data.hmm_tables(10, 100))
    each = emission.T[data.sequences(n, 50, 100)]
    unary, steps, lengths = np.vstack(each), np.array([transition] * 49), [50] * n
    if decode:
        return Race(
            lambda: algorithm.viterbi(unary, transition, lengths=lengths).scores,
            lambda: [best_paths(u, steps)[0][-1].max() for u in each],
            1e-12,
        )
    return Race(
        lambda: algorithm.log_partition(unary, transition, lengths=lengths),
        lambda: [np.logaddexp.reduce(forward(u, steps)[-1]) for u in each],
        1e-12,
    )


def kernel_rows(n: int) -> Race:
    """SMO with rows on demand, and with the whole matrix, on classes that barely overlap."""
    X, y = data.classification(n, 5)
    X, signs, kernel = X + y[:, None] * 2, 2.0 * y - 1, Kernel("rbf", 0.1)
    return Race(
        lambda: algorithm.smo(KernelRows(kernel, X), signs, C=1).beta,
        lambda: algorithm.smo(kernel(X, X), signs, C=1).beta,
        1e-9,
    )


def linear_kernel(n: int) -> Race:
    """The weights, on two columns of which one is 10 times the other."""
    X, y = data.classification(n, 2)
    X, signs = X * [1, 10], 2.0 * y - 1
    return Race(
        lambda: interior_point(X, signs, C=1, tol=1e-3, max_iter=200)[0],
        lambda: algorithm.smo(X @ X.T, signs, C=1).beta @ X,
        1e-2,
    )


TWINS = [
    Case("KNNClassifier", "{:,} × 20", "nearest", neighbours, 10_000),
    Case("DecisionTree", "{:,} × 20", "best_split", class_splits, 5000),
    Case("RegressionTree", "{:,} × 20", "best_split", value_splits, 5000),
    Case("log_partition", "{:,} × 50", "forward", partial(chains, decode=False), 500),
    Case("viterbi", "{:,} × 50", "best_paths", partial(chains, decode=True), 500),
    Case("SVM", "{:,} × 5, Δμ = 2", "smo", kernel_rows, 4000),
    Case("SVM", "linear, {:,} × 2, 1:10", "smo", linear_kernel, 500),
]
