import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier
from sklearn.utils.estimator_checks import parametrize_with_checks

from slm_core.algorithm._knn import nearest
from slm_core.method import KNNClassifier, _knn


def sample(p):
    rng = np.random.default_rng(p)
    return rng.normal(size=(300, p)), rng.choice(list("abc"), 300), rng.normal(size=(100, p))


@parametrize_with_checks([KNNClassifier()])
def test_scikit_learn_protocol(estimator, check):
    check(estimator)


@pytest.mark.parametrize("p", [1, 3, 20])
@pytest.mark.parametrize("k", [1, 4, 15, 300])
def test_against_scikit_learn(p, k, monkeypatch):
    monkeypatch.setattr(_knn, "_BLOCK", 1000)
    X, y, queries = sample(p)
    ours, theirs = KNNClassifier(k).fit(X, y), KNeighborsClassifier(k).fit(X, y)
    assert np.array_equal(ours.neighbours(queries), theirs.kneighbors(queries)[1])
    assert np.allclose(ours.predict_proba(queries), theirs.predict_proba(queries))
    second, first = np.sort(theirs.predict_proba(queries))[:, -2:].T
    clear = first > second  # the peer gives a tie to the first name
    assert np.array_equal(ours.predict(queries)[clear], theirs.predict(queries)[clear])


@pytest.mark.parametrize("p", [1, 1.5, 2, 3, 40, np.inf])
@pytest.mark.parametrize("n_features", [2, 12])
def test_it_is_the_plain_search_and_vote(p, n_features):
    X, y, queries = sample(n_features)
    model = KNNClassifier(4, p=p).fit(X, y)
    rows = [nearest(X, x, 4, p) for x in queries]
    assert np.array_equal(model.neighbours(queries), rows)
    assert model.predict(queries).tolist() == [max(y[r], key=y[r].tolist().count) for r in rows]
    assert np.array_equal(
        model.classes_[model.predict_proba(queries).argmax(1)], model.predict(queries)
    )


@pytest.mark.parametrize("p", [1, 2, np.inf])
def test_copies_among_sparse_flags(p):
    rng = np.random.default_rng(0)
    X, y = (rng.random((400, 9)) < 0.05).astype(float), rng.integers(3, size=400)
    found = KNNClassifier(5, p=p).fit(X, y).neighbours(X[:60])
    distances = np.linalg.norm(X - X[:60, None], ord=p, axis=2)
    assert np.array_equal(np.take_along_axis(distances, found, axis=1), np.sort(distances)[:, :5])
    assert all(len(set(rows)) == 5 for rows in found.tolist())


@pytest.mark.parametrize(("p", "nearer"), [(1, 0), (2, 0), (2.40, 0), (2.41, 1), (4, 1), (1e6, 1)])
def test_li_hang_example_3_1(p, nearer):
    assert KNNClassifier(1, p=p).fit([[5, 1], [4, 4]], [0, 1]).predict([[1, 1]]) == nearer


@pytest.mark.parametrize("labels", ["ab", "ba"])
def test_a_tied_vote_goes_to_the_nearer(labels):
    assert KNNClassifier(2).fit([[0], [10]], list(labels)).predict([[0.1]]) == labels[0]


@pytest.mark.parametrize("p", [0.5, np.nan, -np.inf])
def test_bad_p(p):
    with pytest.raises(ValueError, match="p must be"):
        KNNClassifier(1, p=p).fit([[0], [1]], [0, 1])


@pytest.mark.parametrize("p", [2, 20])
def test_offsets_and_constant_features(p):
    X, y, queries = sample(p)
    hard, hard_queries = (np.column_stack([A + 1e8, np.full(len(A), 3.3)]) for A in (X, queries))
    expected = KNNClassifier().fit(X, y).predict_proba(queries)
    assert np.array_equal(KNNClassifier().fit(hard, y).predict_proba(hard_queries), expected)


@pytest.mark.parametrize("k", [1, 5])
def test_a_file_sorted_by_class_favours_no_class(k):
    """In each of 200 cells, 9 in 10 are of class 1: the error of 1-NN is 2 * 0.9 * 0.1."""
    X, y = np.arange(10_000)[:, None] % 200, np.arange(10_000) >= 1000
    for rows in (slice(None), slice(None, None, -1)):
        error = 1 - KNNClassifier(k).fit(X[rows], y[rows]).score(X, y)
        assert error == pytest.approx(0.18 if k == 1 else 0.1, abs=0.05)


def test_changing_the_data_after_fit_changes_nothing():
    X, y, queries = sample(2)
    model = KNNClassifier().fit(X, y)
    before = model.predict(queries)
    X[:], y[:] = 0, "a"
    assert np.array_equal(model.predict(queries), before)


@pytest.mark.parametrize(
    ("k", "error", "message"),
    [(0, ValueError, "at least 1"), (3, ValueError, "at most 2"), (1.5, TypeError, "integer")],
)
def test_bad_k(k, error, message):
    with pytest.raises(error, match=message):
        KNNClassifier(k).fit([[0], [1]], [0, 1])
