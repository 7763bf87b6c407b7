import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.optimize import approx_fprime
from scipy.special import expit, softmax
from sklearn import linear_model
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from slm_core._warnings import ConvergenceWarning
from slm_core.datasets import load_digits, load_penguins, load_yeast
from slm_core.method import LogisticRegression
from slm_core.strategy import _score_risk as score_risk
from slm_core.strategy import focal_loss

both = pytest.mark.parametrize("K", [2, 3])


def noisy(K, n=200, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, 3))
    return X, (X @ rng.normal(size=(3, K)) + rng.gumbel(size=(n, K))).argmax(axis=1)


def reference(X, y, lam, weights=None):
    C = 1 / (2 * lam * (len(y) if weights is None else weights.sum())) if lam else np.inf
    return linear_model.LogisticRegression(C=C, solver="newton-cholesky", tol=1e-11).fit(
        X, y, weights
    )


@pytest.mark.parametrize("gamma", [0, 2])
def test_check_estimator(gamma):
    check_estimator(LogisticRegression(focal_gamma=gamma), on_skip=None)


@both
@pytest.mark.parametrize("lam", [0, 1e-4, 0.1])
@pytest.mark.parametrize("weighted", [False, True])
def test_agrees_with_scikit_learn(K, lam, weighted):
    X, y = noisy(K)
    weights = np.random.default_rng(1).integers(4, size=len(y)) if weighted else None
    ours, theirs = LogisticRegression(lam=lam).fit(X, y, weights), reference(X, y, lam, weights)
    assert ours.coef_ == pytest.approx(theirs.coef_, abs=1e-7)
    assert ours.intercept_ == pytest.approx(theirs.intercept_, abs=1e-7)
    assert ours.predict_proba(X) == pytest.approx(theirs.predict_proba(X), abs=1e-7)


@pytest.mark.parametrize("load", [load_penguins, load_yeast, load_digits])
def test_unscaled_real_data_agree_with_scikit_learn(load):
    data = load()
    X, y = data.X[::3], data.y[::3]
    ours = LogisticRegression().fit(X, y)
    assert ours.predict_proba(X) == pytest.approx(reference(X, y, 1e-4).predict_proba(X), abs=1e-6)
    assert ours.n_iter_ < 30


@both
@pytest.mark.parametrize("gamma", [0.5, 2, 5])
def test_the_fit_is_a_stationary_point_of_the_focal_risk(K, gamma):
    X, y = noisy(K)
    y[:10] = (y[:10] + 1) % K
    alpha, weights = 0.8 if K == 2 else None, np.linspace(1, 3, len(y))
    model = LogisticRegression(lam=0.01, focal_gamma=gamma, focal_alpha=alpha).fit(X, y, weights)

    def risk(theta):
        W = theta.reshape(-1, 4)
        scores = X @ W[:, :3].T + W[:, 3]
        proba = expit(scores[:, 0]) if K == 2 else softmax(scores, axis=1)
        losses = focal_loss(y, proba, alpha=alpha, gamma=gamma)
        return np.average(losses, weights=weights) + 0.01 * np.sum(W[:, :3] ** 2)

    theta = np.column_stack([model.coef_, model.intercept_]).ravel()
    assert np.abs(approx_fprime(theta, risk)).max() < 1e-6


def test_focal_loss_reports_nine_in_ten_as_its_known_optimum():
    model = LogisticRegression(focal_gamma=2, focal_alpha=0.5).fit([[0]] * 10, [0] + [1] * 9)
    assert model.predict_proba([[0]])[0, 1] == pytest.approx(0.694212805090, abs=1e-11)


@both
@pytest.mark.parametrize("gamma", [0, 0.5, 2])
def test_training_with_scores_beyond_a_thousand_on_both_sides(K, gamma):
    X, y = noisy(K)
    clean = LogisticRegression(focal_gamma=gamma).fit(X, y)
    far = 1e4 * X[:2]
    labels = (clean.predict(far) + np.array([0, 1])) % K  # one right, and one wrong but light
    weights = np.r_[np.ones(len(y) + 1), 1e-9]
    model = LogisticRegression(focal_gamma=gamma).fit(np.r_[X, far], np.r_[y, labels], weights)
    assert np.abs(model.decision_function(far)).max() > 1000
    assert np.isfinite(model.predict_log_proba(far)).all()
    assert model.coef_ == pytest.approx(clean.coef_, abs=1e-3)


@both
@pytest.mark.parametrize("gamma", [0, 2])
def test_separable_classes(K, gamma):
    X, y = np.arange(4.0 * K)[:, None], np.repeat(range(K), 4)
    assert LogisticRegression(focal_gamma=gamma).fit(X, y).score(X, y) == 1
    assert LogisticRegression(focal_gamma=gamma).fit(1e9 * X, y).score(1e9 * X, y) == 1
    with pytest.warns(ConvergenceWarning, match="separable"):
        model = LogisticRegression(lam=0, focal_gamma=gamma).fit(X, y)
    assert model.score(X, y) == 1
    assert np.isfinite(model.coef_).all()


def test_partly_separable_classes():
    with pytest.warns(ConvergenceWarning, match="separable"):
        model = LogisticRegression(lam=0).fit([[0], [0], [0], [1], [1]], [0, 0, 1, 1, 1])
    assert model.predict_proba([[0], [1]])[:, 1] == pytest.approx([1 / 3, 1])


@both
@pytest.mark.parametrize("lam", [0, 1e-4])
def test_an_offset_and_constant_features_change_nothing(K, lam):
    X, y = noisy(K)
    X = np.round(X * 64) / 64  # so that adding the offset is exact
    hard = np.column_stack([X + 1e8, np.full(len(y), 0.1), np.zeros(len(y))])
    model, clean = (LogisticRegression(lam=lam).fit(data, y) for data in (hard, X))
    assert model.predict_proba(hard) == pytest.approx(clean.predict_proba(X), abs=1e-10)
    assert not model.coef_[:, 3:].any()


@both
def test_without_a_penalty_units_and_repeated_columns_change_nothing(K):
    X, y = noisy(K)
    expected = LogisticRegression(lam=0).fit(X, y).predict_proba(X)
    for hard in (X * [1e-200, 1, 1e200], X[:, [0, 1, 2, 2]]):
        model = LogisticRegression(lam=0).fit(hard, y)
        assert model.predict_proba(hard) == pytest.approx(expected, abs=1e-9)


@both
def test_a_far_sample_on_the_right_side_changes_nothing(K):
    X, y = noisy(K)
    clean, far = LogisticRegression(lam=0).fit(X, y), 1e8 * X[:1]
    model = LogisticRegression(lam=0).fit(np.r_[X, far], np.r_[y, clean.predict(far)])
    assert model.coef_ == pytest.approx(clean.coef_, abs=1e-6)


@both
@pytest.mark.parametrize("gamma", [0, 2])
def test_conjugate_gradients_reach_the_same_fit(K, gamma, monkeypatch):
    X, y = noisy(K)
    X = X * [1e-2, 1, 1e4]
    dense = LogisticRegression(focal_gamma=gamma).fit(X, y)
    monkeypatch.setattr(score_risk, "MAX_DENSE", 0)
    monkeypatch.setattr(score_risk, "MAX_FORMED", 0)
    model = LogisticRegression(focal_gamma=gamma).fit(X, y)
    assert model.predict_proba(X) == pytest.approx(dense.predict_proba(X), abs=1e-6)


def test_far_more_features_than_samples():
    X, y = np.random.default_rng(0).normal(size=(20, 30_000)), np.arange(20) % 2
    model = LogisticRegression().fit(X, y)
    assert 2e-4 * model.coef_[0] == pytest.approx(
        (y - model.predict_proba(X)[:, 1]) @ X / 20, abs=1e-10
    )


def test_a_data_frame_in_a_grid_search():
    data = load_penguins()
    frame = pd.DataFrame(data.X, columns=data.feature_names)
    pipeline = make_pipeline(StandardScaler(), LogisticRegression())
    search = GridSearchCV(pipeline, {"logisticregression__lam": [1e3, 1e-3]}).fit(frame, data.y)
    assert search.best_index_ == 1
    assert search.best_score_ > 0.95


def test_too_few_steps_warn():
    with pytest.warns(ConvergenceWarning, match="max_iter"):
        LogisticRegression(max_iter=1).fit(*noisy(2))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"lam": -1}, "lam"),
        ({"focal_gamma": -1}, "focal_gamma"),
        ({"focal_alpha": 2}, "focal_alpha must"),
        ({"focal_alpha": 0.5}, "sample_weight"),
        ({"max_iter": 0}, "max_iter"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(ValueError, match=message):
        LogisticRegression(**options).fit(*noisy(3))


def test_focal_alpha_weighs_the_label_that_sorts_last():
    X, y = [[0]] * 10, ["fraud"] + ["ok"] * 9
    model = LogisticRegression(focal_alpha=0.1).fit(X, y)
    assert model.predict_proba([[0]])[0] == pytest.approx([0.5, 0.5])
    with pytest.raises(ValueError, match=r"y \(column 'kind'\) has 3"):
        model.fit(X[:3], pd.Series(list("abc"), name="kind"))


def steepest_slope(model, X, y):
    """The largest derivative of the risk by a weight, in units of its column's size."""
    errors = model.predict_proba(X) - (np.asarray(y)[:, None] == model.classes_)
    errors = errors[:, 1:] if len(model.classes_) == 2 else errors
    slopes = errors.T @ X / len(y) + 2 * model.lam * model.coef_
    return max(np.abs(slopes / np.maximum(np.abs(X).max(axis=0), 1)).max(), *abs(errors.mean(0)))


@both
@pytest.mark.parametrize("shape", [(100, 1000), (16_500, 3)])
def test_wide_and_tall_data_on_many_scales(K, shape):
    rng = np.random.default_rng(0)
    X = rng.normal(size=shape)
    y = (X[:, :K] + rng.gumbel(size=(len(X), K))).argmax(axis=1)
    X *= np.logspace(-2, 4, shape[1])
    assert steepest_slope(LogisticRegression().fit(X, y), X, y) < 1e-7


def test_a_flag_that_the_first_rough_fit_never_sees():
    rng = np.random.default_rng(0)
    X = np.column_stack([rng.normal(size=16_000), np.isin(np.arange(16_000), [1, 2, 3])])
    y = np.r_[0, 1, 1, 0, X[4:, 0] + rng.logistic(size=15_996) > 0]
    assert steepest_slope(LogisticRegression(lam=0).fit(X, y), X, y) < 1e-9


@both
@pytest.mark.parametrize("n_words", [30, 300, 3000])
def test_sparse_counts_give_the_dense_fit(K, n_words):
    rng = np.random.default_rng(0)
    y, weights = np.arange(150) % K, rng.integers(3, size=150)
    texts = [" ".join(f"w{j}" for j in (rng.zipf(1.1, 25) + k) % n_words) for k in y]
    X = sparse.hstack([CountVectorizer().fit_transform(texts), 2020 + rng.random((150, 1))])
    model, dense = (LogisticRegression().fit(data, y, weights) for data in (X, X.toarray()))
    assert model.predict_proba(X) == pytest.approx(dense.predict_proba(X.toarray()), abs=1e-6)
    assert dense.predict_proba(X) == pytest.approx(model.predict_proba(X.toarray()), abs=1e-6)
