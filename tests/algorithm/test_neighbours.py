import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import cdist

from slm_core.algorithm._tuned.neighbours import nearest_others, nearest_rows

DATA = {
    "normal": lambda rng, shape: rng.normal(size=shape),
    "offset": lambda rng, shape: rng.normal(size=shape) + 1e8,
    "far clusters": lambda rng, shape: (
        rng.normal(size=shape) + 1e8 * rng.integers(3, size=(shape[0], 1))
    ),
    "heavy tails": lambda rng, shape: rng.standard_cauchy(size=shape) ** 3,
    "grid": lambda rng, shape: rng.integers(3, size=shape).astype(float),
    "one point": lambda rng, shape: np.full(shape, 7.0),
}


def assert_found(found, table, k):
    assert_array_equal(found, np.argsort(table, axis=1, kind="stable")[:, :k])


@pytest.mark.parametrize("kind", DATA)
@pytest.mark.parametrize("p", [1, 3, 20])
@pytest.mark.parametrize("k", [1, 5, 599])
def test_equals_a_stable_sort_of_all_distances(kind, p, k):
    rng = np.random.default_rng(0)
    points, queries = DATA[kind](rng, (600, p)), DATA[kind](rng, (40, p))
    table = cdist(queries, points)
    found = nearest_rows(points, queries, k=k)
    if kind in ("heavy tails", "far clusters"):  # distinct distances may round to one float
        assert_allclose(np.take_along_axis(table, found, 1), np.sort(table)[:, :k], rtol=1e-13)
    else:
        assert_found(found, table, k)


@pytest.mark.parametrize("kind", ["offset", "far clusters", "grid", "one point"])
@pytest.mark.parametrize("p", [2, 20])
def test_a_point_is_not_its_own_neighbour(kind, p):
    points = DATA[kind](np.random.default_rng(1), (700, p))
    table = cdist(points, points)
    np.fill_diagonal(table, np.inf)
    assert_found(nearest_others(points, k=4), table, 4)


@pytest.mark.parametrize("p", [2, 20])
@pytest.mark.parametrize("scale", [1e-300, 1e300])
def test_squares_neither_overflow_nor_vanish(p, scale):
    points = np.random.default_rng(2).normal(size=(50, p))
    assert_array_equal(nearest_others(points * scale, 3), nearest_others(points, 3))


@pytest.mark.parametrize("p", [2, 20])
def test_every_point_can_be_asked_for(p):
    points = np.random.default_rng(3).normal(size=(3, p))
    assert_found(nearest_rows(points, points, k=3), cdist(points, points), 3)
    assert nearest_rows(points[:1], points, k=1).tolist() == [[0]] * 3


def test_the_table_of_distances_is_never_held():
    points = np.random.default_rng(4).normal(size=(5000, 20))
    tracemalloc.start()
    nearest_others(points, k=5)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8 * len(points) ** 2 / 10


@pytest.mark.parametrize("n_close", [8, 500])
@pytest.mark.parametrize("outlier", [1.0, 1e25, 1e60])
def test_gaps_that_single_precision_cannot_see_still_decide(n_close, outlier):
    rng = np.random.default_rng(5)
    points = rng.normal(size=(3000, 20))
    points[:n_close] = points[0] + 1e-9 * rng.normal(size=(n_close, 20))
    points[-1] *= outlier  # beside which the other squares underflow
    queries = np.vstack([rng.normal(size=(100, 20)), points[0] + 0.1 * rng.normal(size=(100, 20))])
    assert_found(nearest_rows(points, queries, k=3), cdist(queries, points), 3)
