import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier
from sklearn.utils.estimator_checks import parametrize_with_checks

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
    assert np.array_equal(ours.predict(queries), theirs.predict(queries))


@pytest.mark.parametrize("p", [2, 20])
def test_offsets_and_constant_features(p):
    X, y, queries = sample(p)
    hard, hard_queries = (np.column_stack([A + 1e8, np.full(len(A), 3.3)]) for A in (X, queries))
    expected = KNNClassifier().fit(X, y).predict_proba(queries)
    assert np.array_equal(KNNClassifier().fit(hard, y).predict_proba(hard_queries), expected)


def test_duplicates_with_different_labels_follow_the_stated_rules():
    X, y = [[0], [0], [0], [9]], ["b", "a", "b", "a"]
    assert [KNNClassifier(k).fit(X, y).predict([[0]])[0] for k in (1, 2, 3)] == ["b", "a", "b"]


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
