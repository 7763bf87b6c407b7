"""k-means: well-spread first centres, and Lloyd's rounds."""

import numpy as np

from slm_core._inputs import Floats, Ints


def squared_distances(X: Floats, centres: Floats) -> Floats:
    """Return one row a centre. Subtracting first keeps them exact however far the data lie."""
    gaps = (X - centre for centre in centres)
    return np.array([np.einsum("ij,ij->i", gap, gap) for gap in gaps])


def first_centres(X: Floats, k: int, rng: np.random.Generator) -> Floats:
    """Draw `k` rows by k-means++, or all the different rows if there are fewer.

    Each is drawn with probability proportional to its squared distance from the centres so far,
    and the best of a few draws is kept.
    """
    centres = X[[rng.integers(len(X))]]
    gaps = squared_distances(X, centres)[0]
    while len(centres) < k and gaps.any():
        drawn = X[rng.choice(len(X), 4, p=gaps / gaps.sum())]
        after = np.minimum(gaps, squared_distances(X, drawn))
        best = after.sum(axis=1).argmin()
        centres, gaps = np.vstack([centres, drawn[best]]), after[best]
    return centres


def lloyd(X: Floats, centres: Floats, max_iter: int) -> Ints:
    """Return each row's cluster, after moving the centres to their rows' means again and again.

    It stops when no row moves, or before a round that would leave a cluster empty.
    """
    labels = squared_distances(X, centres).argmin(axis=0)
    for _ in range(max_iter):
        centres = np.array([X[labels == k].mean(axis=0) for k in range(len(centres))])
        nearest = squared_distances(X, centres).argmin(axis=0)
        if np.array_equal(nearest, labels) or len(np.unique(nearest)) < len(centres):
            break
        labels = nearest
    return labels
