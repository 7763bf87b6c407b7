"""The nearest neighbours and their vote."""

import numpy as np

from slm_core._inputs import Floats, Ints


def nearest(X: Floats, x: Floats, k: int, p: float = 2) -> Ints:
    """Return the k rows of X that are nearest to x in L_p distance, nearest first."""
    distances = np.linalg.norm(X - x, ord=p, axis=-1)
    return np.argsort(distances, kind="stable")[..., :k]  # ... allows many queries


def vote(labels: Ints, n_classes: int) -> tuple[Ints, Ints]:
    """Return each class's votes, and the winner, for each query.

    A row of `labels` holds the classes of one query's neighbours, nearest first.
    """
    queries = np.arange(len(labels))
    votes = np.zeros((len(labels), n_classes), dtype=int)
    for neighbour in labels.T:
        votes[queries, neighbour] += 1
    first = votes[queries[:, None], labels].argmax(axis=1)  # the nearer wins a tie
    return votes, labels[queries, first]
