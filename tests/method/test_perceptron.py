import numpy as np
import pytest
from sklearn import linear_model
from sklearn.utils.estimator_checks import parametrize_with_checks

from slm_core._warnings import ConvergenceWarning
from slm_core.method import Perceptron

both_forms = pytest.mark.parametrize("dual", [False, True])


def separable(seed, margin=0.1):
    """Return points and labels with at least this margin about a unit vector (w, b)."""
    rng = np.random.default_rng(seed)
    X, u = rng.normal(size=(300, 4)), np.r_[rng.normal(size=4), 0.3]
    score = (X @ u[:4] + u[4]) / np.linalg.norm(u)
    return X[abs(score) > margin], np.sign(score[abs(score) > margin])


@pytest.mark.filterwarnings("ignore::slm_core.method.ConvergenceWarning")
@parametrize_with_checks([Perceptron(), Perceptron(dual=True, max_updates=300)])
def test_scikit_learn_protocol(estimator, check):
    check(estimator)


@both_forms
def test_li_hang_example_2_1(dual):
    model = Perceptron(dual=dual).fit([[3, 3], [4, 3], [1, 1]], [1, 1, -1])
    assert (model.coef_.tolist(), model.intercept_.tolist()) == ([[1, 1]], [-3])
    assert (model.updates_ + 1).tolist() == [1, 3, 3, 3, 1, 3, 3]
    assert model.alpha_.tolist() == [2, 0, 5]


@both_forms
@pytest.mark.parametrize("seed", range(5))
def test_against_scikit_learn_and_novikoff(seed, dual):
    X, y = separable(seed)
    ours = Perceptron(dual=dual).fit(X, y)
    theirs = linear_model.Perceptron(shuffle=False, tol=None).fit(X, y)
    assert np.allclose(ours.decision_function(X), theirs.decision_function(X))
    assert np.allclose(ours.coef_, (ours.alpha_ * y) @ X)
    assert ours.score(X, y) == 1
    assert len(ours.updates_) <= (np.sum(X**2, axis=1).max() + 1) / 0.1**2


def test_converging_on_the_last_allowed_update_does_not_warn():
    X, y = [[3, 3], [4, 3], [1, 1]], [1, 1, -1]
    assert Perceptron(max_updates=7).fit(X, y).score(X, y) == 1
    with pytest.warns(ConvergenceWarning, match="max_updates=6"):
        Perceptron(max_updates=6).fit(X, y)


@both_forms
def test_inseparable_data_warns_and_is_no_worse_than_any_pass(dual):
    X, y = separable(0)
    y[::20] *= -1
    with pytest.warns(ConvergenceWarning, match="SVM or LogisticRegression"):
        model = Perceptron(dual=dual, max_updates=1000).fit(X, y)
    passes = (linear_model.Perceptron(shuffle=False, tol=None, max_iter=n) for n in range(1, 9))
    assert model.score(X, y) >= max(other.fit(X, y).score(X, y) for other in passes)
    assert np.allclose(model.coef_, (model.alpha_ * y) @ X)


@both_forms
def test_duplicates_with_different_labels(dual):
    X, y = [[-2], [-1], [1], [1], [1], [2]], list("aaabbb")
    with pytest.warns(ConvergenceWarning, match="miss 1 of 6"):
        model = Perceptron(dual=dual, max_updates=100).fit(X, y)
    assert model.predict([[-2], [2]]).tolist() == ["a", "b"]


@both_forms
@pytest.mark.parametrize("offset", [1e8, [0, -1e8, 0, 0]])
def test_offsets_and_constant_features(offset, dual):
    X, y = separable(1)
    X -= X.mean(axis=0)
    hard = np.column_stack([X + offset, np.full(len(X), 7e8)])
    model, plain = Perceptron(dual=dual).fit(hard, y), Perceptron().fit(X, y)
    assert np.allclose(model.decision_function(hard), plain.decision_function(X), atol=1e-4)
    assert model.coef_[0, -1] == 0


def test_only_the_dual_form_has_a_limit():
    X = np.linspace(1, 2, 50_000)[:, None] * np.resize([1, -1], (50_000, 1))
    y = X[:, 0] > 0
    with pytest.raises(ValueError, match=r"limit is 10,000 samples\. Use dual=False"):
        Perceptron(dual=True).fit(X, y)
    assert Perceptron().fit(X, y).score(X, y) == 1


def test_bad_input():
    with pytest.raises(ValueError, match=r"OneVsRest.*OneVsOne"):
        Perceptron().fit([[0], [1], [2]], [0, 1, 2])
    with pytest.raises(TypeError, match="dual must be True or False"):
        Perceptron(dual="no").fit([[0], [1]], [0, 1])
    with pytest.raises(ValueError, match="max_updates"):
        Perceptron(max_updates=0).fit([[0], [1]], [0, 1])
    with pytest.raises(ValueError, match="Rescale"):
        Perceptron().fit([[0], [1e200]], [0, 1])


@both_forms
def test_the_pocket_on_rows_sorted_by_class(dual):
    X, y = np.ones((60, 2)), [0] * 45 + [1] * 15
    with pytest.warns(ConvergenceWarning, match="miss 15 of 60"):
        assert Perceptron(dual=dual).fit(X, y).score(X, y) == 0.75


@both_forms
@pytest.mark.parametrize("seed", range(3))
def test_the_pocket_is_the_best_after_any_update(seed, dual, monkeypatch):
    monkeypatch.setattr("slm_core.algorithm._perceptron._MARGINS", 1)  # many blocks
    y = np.repeat([-1, 1], [45, 15])
    X = np.random.default_rng(seed).integers(-5, 6, size=(60, 2)) + 2 * y[:, None]
    Z, visited = y[:, None] * np.column_stack([X, np.ones(60)]), [np.zeros(3)]
    while len(visited) <= 200:
        for z in Z:
            if z @ visited[-1] <= 0:
                visited.append(visited[-1] + z)
    best = min(visited[1:201], key=lambda v: np.sum(Z @ v <= 0))
    with pytest.warns(ConvergenceWarning):
        model = Perceptron(dual=dual, max_updates=200).fit(X, y)
    assert [*model.coef_[0], *model.intercept_] == best.tolist() == (model.alpha_ @ Z).tolist()
