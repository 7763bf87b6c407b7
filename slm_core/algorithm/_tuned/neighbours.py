"""`_knn.nearest` for many queries, exactly, without the whole table of distances."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from slm_core._inputs import Floats, Ints, as_matrix, check_int

_TREE_DIMENSIONS = 8  # beyond this, a k-d tree visits most of its leaves
_TREE_POWER = 16  # beyond this, the powers of distances leave the range of floats
_BLOCK = 2**18  # numbers in a working array


@dataclass(frozen=True, eq=False)
class Neighbours:
    """The nearest points of each query, nearest first.

    Attributes
    ----------
    indices : ndarray of shape (n_queries, k)
        Their row numbers.
    distances : ndarray of shape (n_queries, k)
        Their distances from the query.
    """

    indices: Ints
    distances: Floats


def nearest_neighbours(
    points: ArrayLike, queries: ArrayLike | None = None, *, k: int, p: float = 2
) -> Neighbours:
    r"""Find, for each query $q$, the `k` points $x_i$ with the least $\lVert x_i - q \rVert_p$.

    Of points at the same distance, the earlier row comes first. The search uses a k-d tree in few
    dimensions, and for Euclidean distance in many it uses matrix products.

    Parameters
    ----------
    points : array_like of shape (n, n_features)
        The points to choose from.
    queries : array_like of shape (n_queries, n_features), optional
        By default each of the points is a query, and is not its own neighbour.
    k : int
        The number of neighbours.
    p : float
        The power of the distance, from 1 to `np.inf`.

    Returns
    -------
    Neighbours

    Examples
    --------
    >>> found = nearest_neighbours([[0, 0], [3, 4], [1, 0]], [[3, 0]], k=2)
    >>> found.indices.tolist(), found.distances.tolist()
    ([[2, 0]], [[2.0, 3.0]])
    >>> nearest_neighbours([[0], [5], [1]], k=1).indices.tolist()
    [[2], [2], [0]]
    """
    points = as_matrix(points, "points")
    if queries is None:
        return _among_the_others(points, check_int(k, "k", low=1, high=len(points) - 1), p)
    queries, k = as_matrix(queries, "queries"), check_int(k, "k", low=1, high=len(points))
    if queries.shape[1] != points.shape[1]:
        raise ValueError(
            f"queries has {queries.shape[1]} columns and points has {points.shape[1]}; "
            "give both the same features."
        )
    # A power of two rescales without rounding, and keeps the powers within the range of floats.
    size = np.frexp(max(np.abs(points).max(), np.abs(queries).max()))[1]
    shift = int(960 / np.clip(p, 2, _TREE_POWER)) - size
    kept = _first_copies(points := np.ldexp(points, shift), k)
    points, queries = points[kept], np.ldexp(queries, shift)
    if p == 2 and points.shape[1] > _TREE_DIMENSIONS:
        found = _by_products(points, queries, k)
    elif _TREE_POWER < p < np.inf:
        found = _by_ratios(points, queries, k, p)
    else:
        found = _by_tree(points, queries, k, p)
    return Neighbours(kept[found.indices], np.ldexp(found.distances, -shift))


def _among_the_others(points: Floats, k: int, p: float) -> Neighbours:
    found = nearest_neighbours(points, points, k=k + 1, p=p)
    others = found.indices != np.arange(len(points))[:, None]
    others[others.all(axis=1), -1] = False  # earlier copies of a point have crowded it out
    return Neighbours(found.indices[others].reshape(-1, k), found.distances[others].reshape(-1, k))


def _by_tree(points: Floats, queries: Floats, k: int, p: float) -> Neighbours:
    """Ask a k-d tree for more than k points, until the last is farther than the k-th."""
    from scipy.spatial import KDTree

    tree = KDTree(points)
    indices, distances = np.empty((len(queries), k), np.intp), np.empty((len(queries), k))
    tied, width = np.ones(len(queries), bool), k + 1
    while (pending := np.flatnonzero(tied)).size:
        pending = pending[np.argsort(queries[pending, 0])]  # successive searches share their nodes
        width = min(width, len(points))
        for block in _blocks(len(pending), _BLOCK // width):
            rows = pending[block]
            distance, index = tree.query(queries[rows], k=np.arange(1, width + 1), p=p)
            order = np.lexsort((index, distance))[:, :k]
            indices[rows] = np.take_along_axis(index, order, axis=1)
            distances[rows] = distance[:, :k]
            tied[rows] = (distance[:, -1] == distance[:, k - 1]) & (width < len(points))
        width *= 2
    return Neighbours(indices, distances)


def _by_ratios(points: Floats, queries: Floats, k: int, p: float) -> Neighbours:
    """Measure every distance in units of its largest term, which no power can overflow."""
    indices, distances = np.empty((len(queries), k), np.intp), np.empty((len(queries), k))
    for i, query in enumerate(queries):
        gaps = np.abs(points - query)
        unit = gaps.max(axis=1, initial=np.finfo(float).tiny)
        distance = unit * np.linalg.norm(gaps / unit[:, None], ord=p, axis=1)
        indices[i] = np.argsort(distance, kind="stable")[:k]
        distances[i] = distance[indices[i]]
    return Neighbours(indices, distances)


def _first_copies(points: Floats, k: int) -> Ints:
    """Return the rows that can be neighbours at all: the first k copies of each point."""
    key = points @ np.sin(np.arange(1, points.shape[1] + 1))  # sorting by it brings copies together
    if len(np.unique(key)) > len(points) - k:
        return np.arange(len(points))
    order = np.argsort(key, kind="stable")
    ranked, position = np.column_stack([key, points])[order], np.arange(len(points))
    is_new = np.append(True, (ranked[1:] != ranked[:-1]).any(axis=1))
    return np.sort(order[position - np.maximum.accumulate(position * is_new) < k])


def _by_products(points: Floats, queries: Floats, k: int) -> Neighbours:
    """Shortlist by |x - q|² - |q|² = |x|² - 2 q·x, then measure the shortlist directly.

    The expansion cancels badly far from the origin. Centring mends most of that, and the
    shortlist takes in every point that the remaining rounding error could have misplaced. So
    single precision is as exact as double, and it is used for as long as its lists are short.
    """
    n, p = points.shape
    centre = np.median(points[:: max(1, n // 100)], axis=0)
    shortlist, single = _shortlister(points - centre, k, np.float32), True
    indices, distances = np.empty((len(queries), k), np.intp), np.empty((len(queries), k))
    for block in _blocks(len(queries), max(32, _BLOCK // max(n, p))):
        q = queries[block] - centre
        pairs = shortlist(q)
        if single and len(pairs) > len(q) * (2 * k + n / 200):
            shortlist, single = _shortlister(points - centre, k, np.float64), False
            pairs = shortlist(q)
        row, index = np.divmod(pairs, n)
        distance = _distances(queries[block], row, points, index)
        starts = np.searchsorted(row, np.arange(len(q)))
        best = np.lexsort((distance, row))[starts[:, None] + np.arange(k)]
        indices[block], distances[block] = index[best], distance[best]
    return Neighbours(indices, distances)


def _shortlister(x: Floats, k: int, dtype: type[np.floating]) -> Callable[[Floats], Ints]:
    """Return a function from queries to their candidates, as flat indices of (query, point)."""
    (n, p), precision = x.shape, np.finfo(dtype)
    unit = 2.0 ** (precision.maxexp // 2 - 512)  # keeps the squares within this type's range
    x = unit * x
    expansion = np.vstack([-2 * x.T, np.einsum("ij,ij->i", x, x)]).astype(dtype, order="C")
    rounding, n_groups = 32 * (p + 4) * precision.eps, min(n, max(256, 8 * k))

    def shortlist(q: Floats) -> Ints:
        q = unit * q
        scores = np.column_stack([q, np.ones(len(q))]).astype(dtype) @ expansion
        # The k-th least of the groups' minima is at least the k-th least score, and costs no sort.
        minima = scores[:, : n - n % n_groups].reshape(len(q), -1, n_groups).min(axis=1)
        limit = np.partition(minima, k - 1, axis=1)[:, k - 1]
        limit += rounding * (np.einsum("ij,ij->i", q, q) + np.abs(limit)) + precision.tiny
        return np.flatnonzero(scores <= limit[:, None])

    return shortlist


def _distances(queries: Floats, row: Ints, points: Floats, index: Ints) -> Floats:
    """Return the distance from each queries[row] to its points[index]."""
    squares = np.empty(len(row))
    for block in _blocks(len(row), _BLOCK // points.shape[1]):
        difference = queries[row[block]] - points[index[block]]
        squares[block] = np.einsum("ij,ij->i", difference, difference)
    return np.sqrt(squares)


def _blocks(n: int, size: int) -> Iterator[slice]:
    size = max(size, 1)
    return (slice(start, start + size) for start in range(0, n, size))
