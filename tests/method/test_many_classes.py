"""Tables with a row for each class, tag or component: refused, or worked through in parts."""

import numpy as np
import pytest
from scipy import sparse
from sklearn.tree import DecisionTreeClassifier

from slm_core import method

IDS = np.arange(30_000)
TAGS = IDS % 1000


@pytest.mark.parametrize(
    ("model", "X", "y", "found"),
    [
        (method.CategoricalNB(), IDS[:, None], TAGS, "30,000 categories"),
        (method.MultinomialNB(), sparse.eye_array(30_000), TAGS, "30,000 columns"),
        (method.MostFrequentTag(), [IDS], [TAGS], "30,000 different words"),
        (method.HMM(), [IDS], [TAGS], "30,000 different words"),
    ],
)
def test_a_table_that_is_too_large_is_refused(model, X, y, found):
    with pytest.raises(ValueError, match=f"{found}.* at most"):
        model.fit(X, y)


def test_a_default_fit_makes_the_updates_that_its_time_allows(monkeypatch):
    X = np.random.default_rng(0).normal(size=(90, 1))
    monkeypatch.setattr("slm_core.method._limits.SECONDS", 1e-3)  # 206 passes of 4,840 ns
    assert len(method.GaussianMixture(2, tol=None).fit(X).log_likelihoods_) == 1 + 206 - 50
    assert len(method.GaussianMixture(2, tol=None, max_iter=200).fit(X).log_likelihoods_) == 201


def test_too_long_a_text_for_many_tags_is_refused():
    with pytest.raises(ValueError, match="fewer sentences at a time"):
        method.HMM().fit([TAGS], [TAGS]).predict([TAGS])


def test_naive_bayes_predicts_in_blocks_and_names_the_true_row(monkeypatch):
    monkeypatch.setattr("slm_core.method._naive_bayes.MAX_CELLS", 16)  # two rows a block
    model = method.CategoricalNB(smoothing=0).fit([[0, 0], [1, 1]], ["a", "b"])
    assert "".join(model.predict([[0, 0], [1, 1], [1, 1], [1, 7], [0, 0]])) == "abbba"
    with pytest.raises(ValueError, match="Row 3 "):
        model.predict([[0, 0], [1, 1], [1, 1], [1, 0]])


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
def test_a_tree_on_many_classes_is_scikit_learns(criterion):
    rng = np.random.default_rng(0)
    X, w = rng.normal(size=(600, 3)).astype(np.float32), rng.uniform(0.5, 2, 600)
    y = np.argsort(np.argsort(X.sum(axis=1))) // 10
    ours, theirs = (
        kind(criterion=criterion, max_depth=2).fit(X, y, w)
        for kind in (method.DecisionTree, DecisionTreeClassifier)
    )
    assert np.allclose(ours.predict_proba(X), theirs.predict_proba(X))
