"""EM and the Gaussian mixture against Li Hang's examples and scikit-learn."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import mixture
from sklearn.exceptions import ConvergenceWarning as PeerWarning
from sklearn.utils.estimator_checks import parametrize_with_checks

from slm_core.algorithm import expectation_maximization
from slm_core.method import ConvergenceWarning, GaussianMixture

EXERCISE = np.array([-67, -48, 6, 8, 14, 16, 23, 24, 28, 29, 41, 49, 56, 60, 75.0])[:, None]


def blobs(seed, n=150):
    rng = np.random.default_rng(seed)
    return (rng.normal(size=(n, 2)) + 3 * rng.integers(3, size=(n, 1))) @ [[1, 0.5], [0, 2]]


@parametrize_with_checks([GaussianMixture(2, tol=1e-3)])
def test_scikit_learn_contract(estimator, check):
    check(estimator)


@pytest.mark.parametrize(
    ("start", "end"),
    [
        ((0.5, 0.5, 0.5), (0.5, 0.6, 0.6)),
        ((0.4, 0.6, 0.7), (0.406417, 0.536842, 0.643243)),
        ((0.46, 0.55, 0.67), (0.461863, 0.534595, 0.656135)),
    ],
)
def test_li_hang_three_coins(start, end):
    y = np.array([1, 1, 0, 1, 0, 0, 1, 0, 1, 1])

    def e_step(theta):
        pi, p, q = theta
        b, c = pi * np.where(y, p, 1 - p), (1 - pi) * np.where(y, q, 1 - q)
        return b / (b + c), np.log(b + c).sum()

    def m_step(mu):
        return mu.mean(), np.average(y, weights=mu), np.average(y, weights=1 - mu)

    fit = expectation_maximization(start, e_step, m_step)
    assert_allclose(fit.parameters, end, atol=1e-6)
    assert_allclose(fit.log_likelihoods[1:], [-6.73012] * 2, atol=1e-5)


def test_li_hang_exercise_9_3():
    start = [0.5, 0.5], [-67, 75], [EXERCISE.var()] * 2
    model = GaussianMixture(2, start=start, variance_floor=0, tol=1e-14).fit(EXERCISE)
    assert_allclose(model.weights_, [0.133172, 0.866828], atol=1e-6)
    assert_allclose(model.means_.ravel(), [-57.5111, 32.9849], atol=1e-4)
    assert_allclose(model.covariances_.ravel(), [90.2499, 429.458], atol=1e-3)
    assert_allclose([model.log_likelihoods_[-1], 15 * model.score(EXERCISE)], -71.0634, atol=1e-4)


def test_it_takes_the_steps_that_scikit_learn_takes():
    X = blobs(0)
    w, mu, sigma = start = np.array([0.2, 0.3, 0.5]), X[:3], np.array([np.cov(X.T)] * 3)
    ours = GaussianMixture(3, start=start, max_iter=7, tol=None).fit(X)
    given = {"weights_init": w, "means_init": mu, "precisions_init": np.linalg.inv(sigma)}
    with pytest.warns(PeerWarning):
        theirs = mixture.GaussianMixture(3, reg_covar=0, max_iter=7, tol=0, **given).fit(X)
    for name in ("weights_", "means_", "covariances_"):
        assert_allclose(getattr(ours, name), getattr(theirs, name))
    for name in ("predict", "predict_proba", "score_samples", "score"):
        assert_allclose(getattr(ours, name)(X + 1), getattr(theirs, name)(X + 1))


def test_collapse_is_held_at_the_floor_or_named():
    start = [0.5, 0.5], [75, 0], [1, 1000]
    model = GaussianMixture(2, start=start).fit(EXERCISE)
    assert model.collapsed_.tolist() == [True, False]
    assert_allclose(model.covariances_[0], 1e-6 * EXERCISE.var())
    with pytest.raises(ValueError, match="Component 0 has collapsed"):
        GaussianMixture(2, start=start, variance_floor=0).fit(EXERCISE)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("floor", [1e-6, 0.1])
def test_the_likelihood_never_falls_with_the_floor_or_without(seed, floor):
    model = GaussianMixture(5, variance_floor=floor, max_iter=30, tol=None, random_state=seed)
    assert np.diff(model.fit(blobs(seed, 20)).log_likelihoods_).min() > -1e-8


def test_units_offsets_and_a_constant_column_change_no_responsibility():
    X = blobs(1)
    moved = np.column_stack([X * [1e-6, 1e5] + [0, 1e9], np.full(len(X), 0.1)])
    a, b = (GaussianMixture(3, random_state=0).fit(A).predict_proba(A) for A in (X, moved))
    assert_allclose(a, b, atol=1e-6)


@pytest.mark.parametrize("weights", [[0, 0], [1, 1], [0, -3]])
def test_a_redundant_column_is_no_collapse_and_hides_none(weights):
    X = np.vstack([blobs(4, 60), [[30, -20]]])
    wide = np.column_stack([X, X @ weights + 7])
    assert not GaussianMixture(2, random_state=0).fit(wide[:-1]).collapsed_.any()
    model = GaussianMixture(2, random_state=0).fit(wide)
    assert model.collapsed_.tolist() == (model.weights_ < 0.02).tolist() != [False, False]
    assert GaussianMixture(1).fit(wide[:2]).collapsed_.all()


def test_a_constant_column_does_not_let_a_spike_win():
    wide = np.column_stack([EXERCISE, np.ones(15)])
    for seed in range(3):
        a, b = (GaussianMixture(4, n_starts=3, random_state=seed).fit(X) for X in (EXERCISE, wide))
        assert_allclose(np.sort(b.means_[:, 0]), np.sort(a.means_[:, 0]), atol=0.1)


def test_more_starts_keep_the_best():
    X, rng = blobs(2, 60), np.random.default_rng(0)
    scores = [GaussianMixture(4, tol=1e-3, random_state=rng).fit(X).score(X) for _ in range(4)]
    best = GaussianMixture(4, tol=1e-3, n_starts=4, random_state=0).fit(X)
    assert best.score(X) == max(scores) > min(scores)


def test_samples_have_the_moments_of_their_components():
    model = GaussianMixture(2, random_state=0).fit(blobs(3))
    X, z = model.sample(40_000, rng=0)
    assert_allclose(np.bincount(z) / len(z), model.weights_, atol=0.01)
    assert_allclose(X[z == 1].mean(axis=0), model.means_[1], atol=0.15)
    assert_allclose(np.cov(X[z == 1].T), model.covariances_[1], rtol=0.1)


def test_running_out_of_updates_is_reported():
    with pytest.warns(ConvergenceWarning, match="max_iter=1"):
        GaussianMixture(3, max_iter=1, random_state=0).fit(blobs(0))


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"n_components": 16}, "15 different rows"),
        ({"start": ([1, 1], [0, 1], [1, 1])}, "sum to 1"),
        ({"start": ([0.5, 0.5], [0, 1, 2], [1, 1])}, "means must have shape"),
        ({"start": ([0.5, 0.5], [0, 1], [1, 0])}, "positive definite"),
        ({"start": ([0.5, 0.5], [0, 1e6], [1, 1])}, "Component 1 is responsible for no sample"),
        ({"start": ([0.5, 0.5], [0, 1], [1, 1]), "n_starts": 2}, "not both"),
    ],
)
def test_bad_settings(settings, message):
    with pytest.raises(ValueError, match=message):
        GaussianMixture(**{"n_components": 2} | settings).fit(EXERCISE)


def test_a_column_that_varies_by_rounding_alone_is_constant():
    totals = np.random.default_rng(0).dirichlet([1, 1, 1], len(EXERCISE)).sum(axis=1)
    assert np.ptp(totals) > 0
    exact, rounded = (np.column_stack([EXERCISE, t]) for t in (totals.round(6), totals))
    a, b = (GaussianMixture(2, random_state=0).fit(X) for X in (exact, rounded))
    assert b.score_samples(exact) == pytest.approx(a.score_samples(exact))


def test_a_row_beyond_every_component_is_named():
    model = GaussianMixture(2, random_state=0).fit([[0], [1], [2], [10], [12]])
    for method in (model.predict, model.predict_proba):
        with pytest.raises(ValueError, match="Row 1 of X has density 0"):
            method([[1], [1e200]])
    assert model.score_samples([[1e200]]) == -np.inf
