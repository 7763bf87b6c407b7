"""Races of the tuned searches and recursions against the plain ones that the chapters print."""

from benchmarks import data
from benchmarks.measure import Case, Race, share_unequal
from slm_core.algorithm._knn import nearest
from slm_core.algorithm._tuned.neighbours import nearest_neighbours


def neighbours(n: int) -> Race:
    """The five nearest points of 200 queries."""
    X = data.regression(n + 200, 20)[0]
    return Race(
        lambda: nearest_neighbours(X[:n], X[n:], k=5).indices,
        lambda: [nearest(X[:n], x, 5) for x in X[n:]],
        0,
        share_unequal,
    )


TWINS = [
    Case("KNNClassifier", "{:,} × 20", "nearest", neighbours, 10_000),
]
