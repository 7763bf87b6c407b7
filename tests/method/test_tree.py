import copy
import pickle
import sys
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import parametrize_with_checks

from slm_core.algorithm._tuned import splits
from slm_core.method._tree import DecisionTree
from slm_core.strategy import information_gain
from tests.method.cart import grow

CRITERIA = ["gini", "entropy"]
# Li Hang's example 5.2: age, job, house, credit, and whether the loan was approved.
LOANS = np.array(
    [
        [0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2],
        [0, 0, 1, 1, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0],
        [0, 0, 0, 1, 0, 0, 0, 1, 1, 1, 1, 1, 0, 0, 0],
        [0, 1, 1, 0, 0, 0, 1, 1, 2, 2, 2, 1, 1, 2, 0],
        [0, 0, 1, 1, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 0],
    ]
).T


def noisy(seed, n=300):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, 4)).astype(np.float32).astype(float)
    return X, np.digitize(X[:, 0] + X[:, 1] ** 2 + rng.normal(size=n), [0, 1.5]), rng


def exact_gini(y):
    return len(y) - Fraction(int(np.sum(np.bincount(y) ** 2)), len(y))


def total_entropy(y):
    return round(len(y) * information_gain(y, y), 9)


def sizes(plain):
    """Replace each leaf of a plain tree by its number of samples."""
    return (*plain[:2], *map(sizes, plain[2:])) if isinstance(plain, tuple) else len(plain)


def nested(tree, node=0):
    if tree.left[node] < 0:
        return tree.counts[node].sum()
    children = nested(tree, tree.left[node]), nested(tree, tree.right[node])
    return tree.feature[node], tree.threshold[node], *children


@parametrize_with_checks([DecisionTree(), DecisionTree(criterion="entropy", lam=0.01)])
def test_scikit_learn_contract(estimator, check):
    check(estimator)


@pytest.mark.parametrize("criterion", CRITERIA)
def test_the_loan_example(criterion):
    X, y = LOANS[:, :4], LOANS[:, 4]
    gains = [0.08300749985576883, 0.32365019815155627, 0.4199730940219749, 0.36298956253708536]
    assert information_gain(y, y) == pytest.approx(0.9709505944546686)
    assert [information_gain(y, x) for x in X.T] == pytest.approx(gains)
    assert nested(DecisionTree(criterion=criterion).fit(X, y).tree_) == (2, 0.5, (1, 0.5, 6, 3), 6)


@pytest.mark.parametrize(
    ("criterion", "impurity"), [("gini", exact_gini), ("entropy", total_entropy)]
)
@pytest.mark.parametrize("seed", range(12))
def test_it_grows_the_tree_that_enumeration_grows(criterion, impurity, seed, monkeypatch):
    monkeypatch.setattr(splits, "BLOCK", [1, 150, 10**6][seed % 3])
    monkeypatch.setattr("slm_core.algorithm._growth.BLOCK", [1, 60, 10**6][seed % 3])
    rng = np.random.default_rng(seed)
    X, y = rng.integers([2, 3, 8, 40][seed % 4], size=(30, 3)), rng.integers(3, size=30)
    expected = sizes(grow(X, y, impurity))
    for few in (0, 30):  # the tuned search, and the plain one
        monkeypatch.setattr("slm_core.method._tree.FEW_SAMPLES", few)
        assert nested(DecisionTree(criterion=criterion).fit(X, y).tree_) == expected


@pytest.mark.parametrize("criterion", CRITERIA)
@pytest.mark.parametrize(("max_depth", "lam"), [(3, 0.0), (None, 0.012), (5, 0.02)])
@pytest.mark.parametrize("few", [0, 600])
def test_it_agrees_with_scikit_learn(criterion, max_depth, lam, few, monkeypatch):
    monkeypatch.setattr("slm_core.method._tree.FEW_SAMPLES", few)
    X, y, rng = noisy(0, 600)
    weights, options = rng.uniform(0.5, 2, len(y)), {"criterion": criterion, "max_depth": max_depth}
    ours = DecisionTree(lam=lam, **options).fit(X, y, weights)
    theirs = DecisionTreeClassifier(ccp_alpha=lam, random_state=0, **options).fit(X, y, weights)
    assert ours.tree_.n_leaves == theirs.get_n_leaves() > 2
    assert ours.tree_.depth.max() == theirs.get_depth()
    assert ours.predict_proba(X) == pytest.approx(theirs.predict_proba(X))


@pytest.mark.parametrize("seed", range(4))
def test_pruning_finds_the_best_of_all_subtrees(seed):
    X, y, _ = noisy(seed, 60)
    whole = DecisionTree(max_depth=4).fit(X, y).tree_

    def risk(counts):
        return (counts.sum() - counts @ counts / counts.sum()) / len(y)

    def subtrees(node):
        yield risk(whole.counts[node]), 1
        if whole.left[node] >= 0:
            for r, size in subtrees(whole.left[node]):
                yield from ((r + s, size + more) for s, more in subtrees(whole.right[node]))

    for lam in (0.001, 0.013, 0.029, 0.07, 1.0):
        tree = DecisionTree(max_depth=4, lam=lam).fit(X, y).tree_
        cost = sum(risk(counts) + lam for counts in tree.counts[tree.left < 0])
        assert cost == pytest.approx(min(r + lam * size for r, size in subtrees(0)))


def test_a_split_without_gain_survives_if_its_children_pay_for_it():
    X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    leaves = [DecisionTree(lam=lam).fit(X, y).tree_.n_leaves for lam in (0, 0.16, 0.17)]
    assert leaves == [4, 4, 1]


def test_a_tree_deeper_than_the_recursion_limit():
    n = sys.getrecursionlimit() + 100
    X, y = np.arange(n)[:, None], np.arange(n) % 2
    model = DecisionTree(lam=1e-9).fit(X, y)
    assert repr(model.tree_) == f"Tree({n} leaves, depth {n - 1})"
    for twin in (pickle.loads(pickle.dumps(model)), copy.deepcopy(model)):
        assert np.array_equal(twin.predict(X), y)


def test_constant_features_and_duplicates_with_different_labels():
    model = DecisionTree().fit(np.ones((4, 2)), list("abbb"))
    assert repr(model.tree_) == "Tree(1 leaf, depth 0)"
    assert model.predict_proba([[0, 5]]).tolist() == [[0.25, 0.75]]
    model = DecisionTree().fit([[7, 0], [7, 0], [7, 1], [7, 2], [7, 2]], list("abbab"))
    assert model.predict_proba([[7, 0], [7, 1], [7, 2]])[:, 0].tolist() == [0.5, 0, 0.5]


def test_an_offset_or_a_scale_of_the_weights_changes_nothing():
    X, y, _ = noisy(1)
    leaves = DecisionTree().fit(X, y).apply(X)
    assert np.array_equal(DecisionTree().fit(X + 1e8, y).apply(X + 1e8), leaves)
    for scale in (1e-200, 0.1, 1e200):
        assert np.array_equal(DecisionTree().fit(X, y, np.full(len(y), scale)).apply(X), leaves)


@pytest.mark.parametrize("n", [30, 100])
def test_weights_of_very_different_sizes_still_give_pure_leaves(n):
    X, y, rng = noisy(2, n)
    assert DecisionTree().fit(X, y, 10 ** rng.uniform(-100, 100, n)).score(X, y) == 1


@pytest.mark.parametrize("low", [0.0, 5e-324, 1.0, 1 + 2**-52, 1.7e308, -1.7e308])
def test_neighbouring_floats_are_parted(low):
    X = [[low], [np.nextafter(low, np.inf)]]
    assert DecisionTree().fit(X, [0, 1]).predict(X).tolist() == [0, 1]


@pytest.mark.parametrize("bad", [{"criterion": "gain"}, {"max_depth": 0}, {"lam": -1}])
def test_a_bad_option_is_named(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        DecisionTree(**bad).fit([[0], [1]], [0, 1])


def test_a_class_for_every_row_is_refused():
    with pytest.raises(ValueError, match=r"5,000 classes.*regression"):
        DecisionTree().fit(np.arange(5000)[:, None], np.arange(5000))


def test_too_many_classes_names_the_column():
    y = pd.Series(range(20_000), name="id")
    with pytest.raises(ValueError, match=r"y \(column 'id'\) has 20,000 classes"):
        DecisionTree().fit(np.zeros((len(y), 1)), y)
