"""The regression tree and the pruning sequence, against Li Hang, plain CART and scikit-learn."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
from sklearn.utils.estimator_checks import parametrize_with_checks

from slm_core.algorithm._tuned import splits
from slm_core.method import DecisionTree, RegressionTree
from slm_core.strategy import squared_loss
from tests.method.cart import grow, weakest_links


def noisy(seed, n=200):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, 3)).astype(np.float32).astype(float)
    return X, X[:, 0] + X[:, 1] ** 2 + rng.normal(size=n), rng.uniform(0.5, 2, n)


def assert_same(tree, node, plain):
    if tree.left[node] < 0:
        assert_allclose([tree.counts[node, 0], tree.value[node]], [len(plain), plain.mean()])
        return
    assert (tree.feature[node], tree.threshold[node]) == plain[:2]
    assert_same(tree, tree.left[node], plain[2])
    assert_same(tree, tree.right[node], plain[3])


@parametrize_with_checks([RegressionTree()])
def test_scikit_learn_contract(estimator, check):
    check(estimator)


def test_li_hang_exercise_5_2():
    X, y = np.arange(1, 11)[:, None], [4.5, 4.75, 4.91, 5.34, 5.8, 7.05, 7.9, 8.23, 8.7, 9]
    tree = RegressionTree(max_depth=2).fit(X, y).tree_
    assert tree.threshold[:3].tolist() == [5.5, 3.5, 7.5]
    assert_allclose(tree.value[1:3], [5.06, 8.176])
    errors = [tree.error[tree.depth == depth].sum() for depth in range(3)]
    assert_allclose(errors, [27.6324, 3.35872, 0.853717], rtol=2e-6)


@pytest.mark.parametrize("seed", range(12))
def test_it_grows_the_plain_tree_of_least_squared_loss(seed, monkeypatch):
    monkeypatch.setattr(splits, "BLOCK", [1, 80, 10**6][seed % 3])
    rng = np.random.default_rng(seed)
    X = rng.integers([2, 3, 8, 40][seed % 4], size=(30, 4)).astype(float)
    X[:, 1], X[:, 2] = rng.random(30) < 0.8, X[:, 2] * (rng.random(30) < 0.3)
    y = rng.integers(1, [4, 100][seed // 6], size=30).astype(float)
    plain = grow(X, y, lambda y: squared_loss(y, y.mean()).sum())
    for few in (0, 30):  # the tuned search, and the plain one
        monkeypatch.setattr("slm_core.method._tree.FEW_SAMPLES", few)
        assert_same(RegressionTree().fit(X, y).tree_, 0, plain)


@pytest.mark.parametrize(("max_depth", "lam"), [(3, 0), (None, 0), (None, 0.02)])
def test_it_agrees_with_scikit_learn(max_depth, lam):
    X, y, w = noisy(0)
    ours = RegressionTree(max_depth=max_depth, lam=lam).fit(X, y, w)
    theirs = DecisionTreeRegressor(max_depth=max_depth, ccp_alpha=lam, random_state=0).fit(X, y, w)
    assert ours.tree_.n_leaves == theirs.get_n_leaves()
    assert_allclose(ours.predict(X), theirs.predict(X))


@pytest.mark.parametrize(("offset", "unit"), [(1e9, 1), (0, 1e-150), (0, 1e200)])
def test_the_offset_and_unit_of_y_change_no_split(offset, unit):
    X, y, _ = noisy(1)
    plain, moved = (RegressionTree(max_depth=4).fit(X, v) for v in (y, offset + unit * y))
    assert np.array_equal(plain.apply(X), moved.apply(X))


@pytest.mark.parametrize(
    ("kind", "peer"),
    [(RegressionTree, DecisionTreeRegressor), (DecisionTree, DecisionTreeClassifier)],
)
def test_the_pruning_path_is_the_peers_and_gives_what_fit_gives(kind, peer):
    X, y, w = noisy(2)
    y = y if kind is RegressionTree else y > 1
    path = kind(max_depth=4).fit(X, y, w).pruning_path()
    theirs = peer(max_depth=4, random_state=0).cost_complexity_pruning_path(X, y, w)
    assert_allclose([path.lams, path.risks], [theirs.ccp_alphas, theirs.impurities], atol=1e-12)
    for lams in (path.lams[1:], (path.lams[1:] + np.append(path.lams[2:], 9)) / 2):
        sizes = [kind(max_depth=4, lam=lam).fit(X, y, w).tree_.n_leaves for lam in lams]
        assert sizes == path.n_leaves[1:].tolist()


@pytest.mark.parametrize("seed", range(10))
def test_the_path_is_that_of_the_plain_algorithm(seed):
    rng = np.random.default_rng(seed)
    model = RegressionTree().fit(rng.integers(5, size=(50, 3)), rng.integers(2 + seed, size=50))
    tree, path = model.tree_, model.pruning_path()
    for name, plain in vars(weakest_links(tree.left, tree.right, tree.error / 50)).items():
        assert_allclose(getattr(path, name), plain, atol=1e-12)


def test_links_that_tie_are_cut_together():
    path = RegressionTree().fit([[0], [1], [2], [3]], [0.1, 0.2, 5.1, 5.2]).pruning_path()
    assert path.n_leaves.tolist() == [4, 2, 1]
    assert_allclose(path.lams, [0, 0.00125, 6.25])


def test_weights_of_very_different_sizes_still_give_exact_leaves():
    X, y, _ = noisy(3, 100)
    weights = 10 ** np.random.default_rng(0).uniform(-100, 100, 100)
    assert np.array_equal(RegressionTree().fit(X, y, weights).predict(X), y)
