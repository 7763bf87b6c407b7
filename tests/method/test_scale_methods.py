"""Units, offsets, far values and constant columns, for the trees, margins, mixtures and chains."""

from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import linprog
from sklearn import mixture, naive_bayes, neighbors, svm
from sklearn.metrics import adjusted_rand_score

from slm_core import algorithm
from slm_core.base import clone
from slm_core.datasets import load_digits
from slm_core.method import (
    HMM,
    SVM,
    AdaBoost,
    CategoricalNB,
    ConvergenceWarning,
    DecisionTree,
    GaussianMixture,
    GaussianNB,
    KNNClassifier,
    LinearChainCRF,
    MostFrequentTag,
    MultinomialNB,
    MultiwayTree,
    Perceptron,
    RegressionTree,
)
from slm_core.model import rbf_kernel

STAMP = 1712345678912345.0
seeds = pytest.mark.parametrize("seed", range(3))
units = pytest.mark.parametrize("unit", [1e-12, 1e12])
far_values = pytest.mark.parametrize("far", [99999, -1e12])


def classes(seed, n=60, gap=1.0):
    rng = np.random.default_rng(seed)
    y = rng.permutation(n) % 2
    return rng.normal(size=(n, 3)) + gap * y[:, None], y, rng.normal(size=(20, 3)) + gap / 2


def scores(model, X):
    methods = "decision_function", "predict_proba", "predict"
    return next(getattr(model, each) for each in methods if hasattr(model, each))(X)


PER_COLUMN = [
    DecisionTree(),
    DecisionTree(criterion="entropy", lam=0.02),
    RegressionTree(),
    AdaBoost(n_rounds=10),
    GaussianNB(),
    GaussianMixture(2, random_state=0),
]
BY_DISTANCE = [KNNClassifier(), KNNClassifier(p=1), SVM(tol=1e-8), SVM(kernel="poly", tol=1e-8)]


@pytest.mark.parametrize("model", PER_COLUMN + BY_DISTANCE, ids=repr)
@pytest.mark.parametrize("n", [24, 60])
def test_units_and_a_constant_column_change_no_answer(model, n):
    X, y, new = classes(n, n, gap=2 if isinstance(model, GaussianMixture) else 1)
    expected = scores(clone(model).fit(X, y), new)
    for unit in [1e-12, 1e12] + [np.array([1e12, 1, 1e-12])] * (model in PER_COLUMN):
        A, B = (np.column_stack([rows * unit, np.full(len(rows), STAMP)]) for rows in (X, new))
        assert_allclose(scores(clone(model).fit(A, y), B), expected, atol=1e-5)


@units
def test_the_units_of_y_scale_a_pruned_regression_tree(unit):
    X, y, new = classes(0)
    y = y + X[:, 0] ** 2
    plain, scaled = RegressionTree(lam=0.02), RegressionTree(lam=0.02 * unit**2)
    assert_allclose(scaled.fit(X, y * unit).predict(new), unit * plain.fit(X, y).predict(new))
    assert_allclose(scaled.pruning_path().lams, unit**2 * plain.pruning_path().lams)


@far_values
@pytest.mark.parametrize("n", [24, 60])
def test_a_far_target_leaves_the_other_leaves_exact(far, n):
    X, y, _ = classes(1, n)
    y = np.append(y[1:] + X[1:, 0] / 1000, far)
    assert_array_equal(RegressionTree().fit(X, y).predict(X), y)


@far_values
@pytest.mark.parametrize("model", [DecisionTree(), AdaBoost(n_rounds=10)], ids=repr)
def test_a_threshold_test_sees_only_the_order_of_a_far_value(model, far):
    X, y, _ = classes(2)
    near, wild = X.copy(), X.copy()
    near[0, 0], wild[0, 0] = 10 * np.sign(far), far
    assert_allclose(
        scores(clone(model).fit(wild, y), wild), scores(clone(model).fit(near, y), near)
    )


@far_values
def test_a_far_sample_is_nobodys_neighbour(far):
    X, y, new = classes(3)
    ours = KNNClassifier().fit(np.vstack([X, [far, 0, far]]), [*y, 0])
    assert_array_equal(ours.neighbours(new), neighbors.NearestNeighbors().fit(X).kneighbors(new)[1])


@far_values
def test_a_far_value_does_not_flatten_the_gaussian_kernel(far):
    X, y, new = classes(4, 200)
    X[0, 0] = far
    ours = SVM(tol=1e-7).fit(X, y)
    assert ours.gamma_ == pytest.approx(1 / X[1:].var(axis=0).sum(), rel=0.25)
    X[0, 0] = 1000  # as far, for this kernel, and within the peer's precision
    theirs = svm.SVC(gamma=ours.gamma_, tol=1e-7).fit(X, y)
    assert_allclose(ours.decision_function(new), theirs.decision_function(new), atol=1e-4)


def test_features_with_tight_clumps_keep_their_whole_variance():
    rng = np.random.default_rng(0)
    flags = rng.integers(2, size=(100, 10)) + 1e-3 * rng.normal(size=(100, 10))
    odds = np.exp(30 * rng.normal(size=(100, 4)))
    for X in flags, odds / odds.sum(axis=1, keepdims=True):
        assert SVM().fit(X, X[:, 0] > 0.5).gamma_ == pytest.approx(1 / X.var(axis=0).sum())


@units
@pytest.mark.parametrize("n", [60, 1100])  # by SMO, and by interior points
@pytest.mark.parametrize(("C", "gap"), [(1, 1), (np.inf, 8)])
def test_the_linear_machine_in_any_units(unit, n, C, gap):
    X, y, new = classes(5, n, gap)
    theirs = svm.SVC(kernel="linear", C=min(C, 1e6), tol=1e-7).fit(X, y)
    A, B = (np.column_stack([rows * unit, np.full(len(rows), STAMP)]) for rows in (X, new))
    ours = SVM(kernel="linear", C=C / unit**2, tol=1e-7).fit(A, y)
    assert_allclose(ours.decision_function(B), theirs.decision_function(new), atol=1e-3)


@units
def test_the_linear_machine_with_the_default_price_in_any_units(unit):
    """Large units make the penalty vanish, and small ones the weights."""
    X, y, _ = classes(5)
    y[:10], signs = 1, 2 * np.append([1] * 10, y[10:]) - 1
    f = SVM(kernel="linear").fit(X * unit, y).decision_function(X * unit)
    if unit < 1:
        assert_allclose(f, 1, atol=1e-3)
        return
    Z = signs[:, None] * np.column_stack([X, np.ones(60)])
    bounds = [(None, None)] * 4 + [(0, None)] * 60
    least = linprog([0] * 4 + [1] * 60, -np.hstack([Z, np.eye(60)]), -np.ones(60), bounds=bounds)
    assert np.maximum(1 - signs * f, 0).sum() == pytest.approx(least.fun, rel=1e-3)


@far_values
@pytest.mark.parametrize("n", [60, 1100])
def test_a_far_value_on_its_own_side_does_not_move_the_linear_machine(far, n):
    X, y, new = classes(6, n)
    theirs = svm.SVC(kernel="linear", tol=1e-7).fit(X, y)
    ours = SVM(kernel="linear", tol=1e-7).fit(np.vstack([X, [far, 0, 0]]), [*y, int(far > 0)])
    assert_allclose(ours.decision_function(new), theirs.decision_function(new), atol=1e-3)


@pytest.mark.parametrize("unit", [1e-12, 1, 1e12])
@pytest.mark.parametrize("max_iter", [3, 5000])
def test_smo_reports_the_violation_at_the_point_that_it_reached(unit, max_iter):
    X, y, _ = classes(7, 20)
    K, signs, C = unit**2 * rbf_kernel(X, X), 2.0 * y - 1, unit**-2
    found = algorithm.smo(K, signs, C=C, tol=1e-6, max_iter=max_iter)
    exact = np.vectorize(Fraction, otypes=[object])
    g = (exact(signs) - exact(K) @ exact(found.beta)).astype(float)
    rise, fall = found.beta < np.maximum(C * signs, 0), found.beta > np.minimum(C * signs, 0)
    assert found.violation == pytest.approx(g[rise].max() - g[fall].min(), abs=1e-12)
    assert (found.violation <= 1e-6) == (max_iter > 3)


@pytest.mark.parametrize("dual", [False, True])
@pytest.mark.parametrize("unit", [1e-12, 1e12, [1e12, 1, 1e-12]])
def test_the_perceptron_separates_in_any_units(unit, dual):
    X, y, _ = classes(8, gap=5)
    X = np.column_stack([(X + 3) * unit, np.full(len(X), STAMP)])
    assert Perceptron(dual=dual, max_updates=300).fit(X, y).score(X, y) == 1


@far_values
@pytest.mark.parametrize("row", [0, 30])
def test_the_perceptron_separates_beside_a_far_value(far, row):
    X, y, _ = classes(8, gap=5)
    X[row, 0], y[row] = far, far > 0
    assert Perceptron(max_updates=300).fit(X, y).score(X, y) == 1


@far_values
def test_a_far_value_widens_only_its_own_class(far):
    X, y, _ = classes(9)
    X[0, 0] = far
    theirs = naive_bayes.GaussianNB(var_smoothing=0).fit(X, y)
    assert_allclose(GaussianNB().fit(X, y).variances_, theirs.var_, rtol=1e-7)


def test_pixels_that_are_blank_in_one_class_do_not_decide():
    digits = load_digits()
    for train, test in ((np.s_[::2], np.s_[1::2]), (np.s_[900:], np.s_[:900])):
        ours, theirs = (
            kind().fit(digits.X[train], digits.y[train])
            for kind in (GaussianNB, naive_bayes.GaussianNB)
        )
        assert ours.score(digits.X[test], digits.y[test]) >= theirs.score(
            digits.X[test], digits.y[test]
        )
        ordinary = theirs.var_ > 1e-4
        assert_allclose(ours.variances_[ordinary], theirs.var_[ordinary], atol=1e-7)


@units
def test_word_counts_in_any_units(unit):
    X, y = np.random.default_rng(0).poisson(2, (30, 5)), np.arange(30) % 3
    X[0, 0] = 10**12
    theirs = naive_bayes.MultinomialNB().fit(X, y)
    ours = MultinomialNB(smoothing=unit).fit(X * unit, y)
    assert_allclose(np.log(ours.feature_proba_), theirs.feature_log_prob_, atol=1e-12)


@pytest.mark.parametrize("kind", [MultiwayTree, CategoricalNB])
@pytest.mark.parametrize("hold", [list, pd.DataFrame])
def test_long_codes_stay_apart_beside_floats(kind, hold):
    X, y = hold([[10**17 + 1, STAMP], [10**17 + 2, STAMP]] * 2), ["a", "b"] * 2
    model = kind().fit(X, y)
    assert model.categories_[0].tolist() == [10**17 + 1, 10**17 + 2]
    assert model.predict(X).tolist() == y


@pytest.mark.parametrize("kind", [MultiwayTree, CategoricalNB])
def test_two_spellings_of_a_category_are_named(kind):
    with pytest.raises(ValueError, match="'sun' and 'sun ' in column 0"):
        kind().fit([["sun"], ["sun "], ["rain"]], [0, 0, 1])


@seeds
@pytest.mark.parametrize(("far", "copies"), [(99999, 6), (-1e12, 1), (1e12, 300)])
def test_far_values_get_a_component_and_leave_the_others_alone(far, copies, seed):
    x = np.random.default_rng(seed).normal(np.repeat([10, 20], 150))
    X = np.append(x, [far] * copies)[:, None]
    model = GaussianMixture(3, random_state=seed).fit(X)
    near = np.argsort(np.abs(model.means_.ravel()))
    assert_allclose(model.means_[near, 0], [x[:150].mean(), x[150:].mean(), far])
    assert_allclose(model.covariances_[near[:2], 0, 0], [x[:150].var(), x[150:].var()])


@pytest.mark.parametrize("row", [[1e12, 0, 0], [0, 0, 1e12], [1e12, -1e12, 1e12]])
@pytest.mark.parametrize("k", [1, 3])
def test_a_far_row_in_several_dimensions(row, k):
    X = np.vstack([classes(0, gap=8)[0], row])
    model = GaussianMixture(k, random_state=0).fit(X)
    assert model.score(X) * len(X) == pytest.approx(model.log_likelihoods_[-1], rel=1e-3)
    if k == 3:
        assert sorted(model.weights_ * 61) == pytest.approx([1, 30, 30])
    elif 0 in row:
        assert_allclose(model.covariances_[0], np.cov(X.T, bias=True), rtol=1e-6)


def test_clusters_a_million_widths_apart_keep_their_widths():
    X, y, _ = classes(0, gap=1e6)
    model = GaussianMixture(2, random_state=0).fit(X)
    found = model.covariances_[np.argsort(model.means_[:, 0])]
    assert_allclose(found, [np.cov(X[y == k].T, bias=True) for k in (0, 1)], atol=1e-6)


@pytest.mark.parametrize("jitter", [0, 0.25, 10])
def test_the_score_is_the_fitted_likelihood_beside_a_large_constant(jitter):
    X, y, _ = classes(1, 300, gap=4)
    X = np.column_stack([X, STAMP + jitter * (np.arange(300) % 3)])
    model = GaussianMixture(2, random_state=0).fit(X)
    assert model.score(X) == pytest.approx(model.log_likelihoods_[-1] / len(y), abs=1e-3)


@pytest.mark.parametrize(("k", "n_noise"), [(2, 10), (4, 10), (2, 40)])
def test_the_default_start_finds_clusters_beside_noise(k, n_noise):
    for seed in range(10):
        X, y = np.random.default_rng(seed).normal(size=(400, 1 + n_noise)), np.arange(400) % k
        X[:, 0] += 10 * y
        found = GaussianMixture(k, random_state=seed).fit(X).predict(X)
        assert adjusted_rand_score(y, found) == 1


@units
def test_a_distant_start_in_any_units_climbs_as_scikit_learns_does(unit):
    X, scale = classes(2, gap=4)[0], np.array([unit, 1, 1 / unit])
    w, means, wide = [0.5, 0.5], np.array([[-300.0] * 3, [300] * 3]), [1e3 * (np.eye(3) + 1)] * 2
    start = w, means * scale, wide * np.outer(scale, scale)
    ours = GaussianMixture(2, start=start, tol=1e-12).fit(X * scale)
    given = {"weights_init": w, "means_init": means, "precisions_init": np.linalg.inv(wide)}
    theirs = mixture.GaussianMixture(2, reg_covar=0, tol=1e-12, max_iter=1000, **given).fit(X)
    assert_allclose(ours.means_ / scale, theirs.means_, atol=1e-5)


def test_em_does_not_take_a_fall_for_convergence():
    with pytest.warns(ConvergenceWarning, match="fell"):
        algorithm.expectation_maximization(0.0, lambda t: (t, -(t**2)), lambda t: t + 1)


@pytest.mark.parametrize("n", [5, 200])  # by the plain recursions, and by the tuned ones
@pytest.mark.parametrize("size", [1e-12, 1e12])
def test_chains_with_scores_of_any_size(n, size):
    rng = np.random.default_rng(n)
    unary, transition = rng.normal(size=(n, 3)), rng.normal(size=(3, 3))
    best = algorithm.viterbi(unary, transition)
    assert_array_equal(algorithm.viterbi(size * unary, size * transition).states, best.states)
    chain = algorithm.forward_backward(size * unary, size * transition)
    assert_allclose(chain.marginals, np.eye(3)[best.states] if size > 1 else 1 / 3, atol=1e-9)
    assert_allclose(chain.log_z, size * best.scores if size > 1 else n * np.log(3))
    steps = np.eye(3)[best.states[:-1]].T @ np.eye(3)[best.states[1:]]
    assert_allclose(chain.transition_counts, steps if size > 1 else (n - 1) / 9, atol=1e-9)


def test_baum_welch_from_a_start_that_all_but_forbids_the_data():
    tiny = [[1, 1e-200], [1e-200, 1]]
    fit = algorithm.baum_welch([0, 1] * 50, [1, 1e-200], tiny, [[0.9, 0.1], [1e-200, 1]])
    again = algorithm.baum_welch([0, 1] * 50, fit.start, fit.transition, fit.emission)
    assert again.log_likelihoods[-1] == pytest.approx(fit.log_likelihoods[-1], abs=1e-3)
    assert fit.log_likelihoods[-1] >= 100 * np.log(0.5) - 1e-9  # no worse than a fair coin


@pytest.mark.parametrize("kind", [HMM, MostFrequentTag])
def test_words_that_are_long_codes_stay_apart(kind):
    a, b = 10**17 + 1, 10**17 + 2
    model = kind().fit(np.array([[a, b], [b, a]]), [["x", "y"], ["y", "x"]])
    assert model.predict([[b], [a]]) == [["y"], ["x"]]


@pytest.mark.parametrize("unit", [1e-12, 1e6, 1e12])
def test_the_field_with_an_attribute_in_any_units(unit):
    """A large attribute is as good as unpenalized, and a small one as good as absent."""
    rng = np.random.default_rng(0)
    words = rng.integers(-5, 6, size=(12, 4))
    tags = (words + 3 * rng.normal(size=words.shape) > 0).astype(int).tolist()

    def proba(size):
        model = LinearChainCRF(lam=0.01, features=lambda s: [{"x": x * size, "1": 1} for x in s])
        return model.fit(words, tags).predict_proba(words)

    assert_allclose(proba(unit), proba(100 if unit > 1 else 0), atol=5e-3)


def test_the_advice_for_a_precomputed_kernel_works():
    X, y, _ = classes(0)
    K, rows = rbf_kernel(X, X), np.arange(60)[:, None]
    with pytest.raises(ValueError, match="kernel=lambda") as error:
        SVM(kernel="precomputed").fit(K, y)
    kernel = eval(str(error.value).split("kernel=")[1].rstrip("."), {"K": K})
    ours = SVM(kernel=kernel, tol=1e-7).fit(rows[:40], y[:40]).decision_function(rows[40:])
    theirs = svm.SVC(kernel="precomputed", tol=1e-7).fit(K[:40, :40], y[:40])
    assert_allclose(ours, theirs.decision_function(K[40:, :40]), atol=1e-4)
