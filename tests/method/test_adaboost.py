import numpy as np
import pytest
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.ensemble import AdaBoostClassifier
from sklearn.utils.estimator_checks import parametrize_with_checks

from slm_core._warnings import ConvergenceWarning
from slm_core.algorithm._boosting import stump_search
from slm_core.method._adaboost import AdaBoost
from slm_core.strategy import exponential_loss

LINE, LABELS = np.arange(10)[:, None], np.array([1, 1, 1, -1, -1, -1, 1, 1, 1, -1])


class EnumeratedStump(ClassifierMixin, BaseEstimator):
    def fit(self, X, y, sample_weight):
        self.classes_, stumps = np.unique(y), []
        for j, x in enumerate(X.T):
            values = np.unique(x)
            for s in [*(values[:-1] + values[1:]) / 2, np.inf]:
                for sign in (1, -1):
                    error = sample_weight @ (np.where(x <= s, sign, -sign) != y)
                    stumps.append((round(error, 12), j, s, sign))
        _, self.j_, self.s_, self.sign_ = min(stumps)
        return self

    def predict(self, X):
        return np.where(X[:, self.j_] <= self.s_, self.sign_, -self.sign_)


def noisy(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(60, 3)).round(1)
    return X, np.where(X[:, 0] ** 2 + X[:, 1] + rng.normal(size=60) > 1, 1, -1), rng


@parametrize_with_checks([AdaBoost()])
def test_scikit_learn_contract(estimator, check):
    check(estimator)


def test_li_hangs_example():
    model = AdaBoost(n_rounds=3).fit(LINE, LABELS)
    assert model.stumps_.threshold.tolist() == [2.5, 8.5, 5.5]
    assert model.stumps_.sign.tolist() == [1, 1, -1]
    assert model.errors_ == pytest.approx([3 / 10, 3 / 14, 2 / 11])
    alphas = [0.42364893019360184, 0.6496414920651304, 0.7520386983881371]
    assert model.stumps_.alpha == pytest.approx(alphas)
    assert [np.sum(LABELS * f <= 0) for f in model.staged_decision_function(LINE)] == [3, 3, 0]


@pytest.mark.parametrize("seed", range(4))
def test_it_agrees_with_scikit_learn_on_enumerated_stumps(seed):
    X, y, rng = noisy(seed)
    weights, new = rng.uniform(0.5, 2, len(y)), rng.normal(size=(200, 3))
    ours = AdaBoost(n_rounds=15).fit(X, y, weights)
    theirs = AdaBoostClassifier(EnumeratedStump(), n_estimators=15).fit(X, y, weights)
    assert ours.errors_ == pytest.approx(theirs.estimator_errors_)
    assert 2 * ours.stumps_.alpha == pytest.approx(theirs.estimator_weights_)
    assert np.array_equal(ours.predict(new), theirs.predict(new))


@pytest.mark.parametrize("seed", range(4))
def test_the_exponential_risk_is_the_product_of_the_normalizers(seed):
    X, y, _ = noisy(seed)
    model = AdaBoost(n_rounds=200).fit(X, y)
    margins = y * np.array(list(model.staged_decision_function(X)))
    product = np.cumprod(2 * np.sqrt(model.errors_ * (1 - model.errors_)))
    assert np.exp(-margins).mean(axis=1) == pytest.approx(product)
    assert np.all(np.mean(margins <= 0, axis=1) <= product)


def test_a_perfect_first_stump_is_the_last():
    model = AdaBoost().fit([[0], [1], [2]], ["no", "no", "yes"])
    assert model.errors_.tolist() == [0]
    assert model.decision_function([[1], [2]]) == pytest.approx([-18.02, 18.02], abs=0.01)


@pytest.mark.parametrize("X", [[[0, 0], [0, 1], [1, 0], [1, 1]], np.ones((4, 2))])
def test_a_useless_first_stump_warns_and_leaves_even_odds(X):
    with pytest.warns(ConvergenceWarning, match="chance"):
        model = AdaBoost().fit(X, list("abba"))
    assert model.predict_proba(X).tolist() == [[0.5, 0.5]] * 4
    assert model.predict(X).tolist() == ["a"] * 4
    assert list(model.staged_decision_function(X)) == []


def test_constant_features_and_duplicates_give_the_class_frequencies():
    model = AdaBoost().fit(np.ones((4, 2)), [0, 1, 1, 1])
    assert len(model.errors_) == 1
    assert model.predict_proba([[9, -9]])[0] == pytest.approx([0.25, 0.75])
    model = AdaBoost().fit([[0]] * 3 + [[1]] * 4, [0, 0, 1, 0, 1, 1, 1])
    assert model.predict_proba([[0], [1]])[:, 1] == pytest.approx([1 / 3, 3 / 4])


def test_an_offset_changes_nothing():
    X, y, _ = noisy(0)
    scores = [AdaBoost().fit(X + c, y).decision_function(X + c) for c in (0, 1e8)]
    assert scores[0] == pytest.approx(scores[1])


def test_it_goes_on_after_every_loss_has_underflowed():
    model = AdaBoost(n_rounds=4000).fit(LINE, LABELS)
    assert len(model.errors_) == 4000
    assert np.min(LABELS * model.decision_function(LINE)) > 750


def test_bad_input_is_explained():
    with pytest.raises(ValueError, match=r"OneVsRest.*OneVsOne"):
        AdaBoost().fit([[0], [1], [2]], [0, 1, 2])
    with pytest.raises(ValueError, match="n_rounds"):
        AdaBoost(n_rounds=0).fit(LINE, LABELS)


def best_stump(X, y, w):
    """Try every stump, and return the first of least weighted error."""
    best, least = None, np.inf
    for j, x in enumerate(X.T):
        values = np.unique(x)
        for threshold in [*(values[:-1] + values[1:]) / 2, np.inf]:  # inf: a constant
            for sign in (1, -1):
                error = w @ (y != np.where(x <= threshold, sign, -sign))
                if error < least - 1e-12:
                    best, least = (j, threshold, sign), error
    return best


@pytest.mark.parametrize("seed", range(8))
def test_the_sorted_search_finds_the_plain_best_stump(seed):
    rng = np.random.default_rng(seed)
    X, y = rng.integers(2 + seed, size=(20, 3)).astype(float), rng.choice([-1.0, 1.0], 20)
    for w in (np.full(20, 0.05), rng.dirichlet(np.ones(20))):
        assert stump_search(X, y)(w) == best_stump(X, y, w)


def test_no_other_stump_and_weight_lower_the_exponential_loss_more():
    rng = np.random.default_rng(0)
    X, y = rng.integers(4, size=(30, 2)), rng.choice([-1, 1], 30)
    stumps = [np.where(x <= s, 1, -1) for x in X.T for s in range(4)]
    before = np.zeros(30)
    for f in AdaBoost(n_rounds=3).fit(X, y).staged_decision_function(X):
        tried = [before + a * G for G in stumps for a in np.linspace(-1, 1, 101)]
        least = min(exponential_loss(y, other).mean() for other in tried)
        assert least - 1e-4 < exponential_loss(y, f).mean() <= least
        before = f


@pytest.mark.filterwarnings("ignore:No stump")
@pytest.mark.parametrize("y", ["abba", "baab"])
def test_names_do_not_settle_a_score_of_zero(y):
    X = [[0, 0], [0, 1], [1, 0], [1, 1]]
    assert AdaBoost().fit(X, list(y)).predict(X).tolist() == [y[0]] * 4
