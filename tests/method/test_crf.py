"""The conditional random field against enumeration, finite differences and scikit-learn."""

import itertools

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.sparse import csr_array
from scipy.special import logsumexp, softmax
from sklearn.linear_model import LogisticRegression

from slm_core._warnings import ConvergenceWarning
from slm_core.algorithm import forward_backward
from slm_core.algorithm._baum_welch import path_counts
from slm_core.method import LinearChainCRF
from slm_core.model import word_features
from slm_core.strategy._crf_loss import Risk, unpack


def path_scores(unary, transition, start):
    return {
        y: start[y[0]]
        + sum(unary[t, j] for t, j in enumerate(y))
        + sum(transition[step] for step in itertools.pairwise(y))
        for y in itertools.product(range(len(start)), repeat=len(unary))
    }


def enumerated_risk(w, blocks, tags, lam):
    start, transition, coef = unpack(w, 3)
    tables = [path_scores(X @ coef, transition, start) for X in blocks]
    losses = [logsumexp(list(s.values())) - s[tuple(y)] for s, y in zip(tables, tags, strict=True)]
    return np.mean(losses) + lam * w @ w


def differences(f, w):
    return np.array([(f(w + h) - f(w - h)) / 2e-5 for h in 1e-5 * np.eye(len(w))])


def test_the_risk_and_its_gradient():
    rng, lengths = np.random.default_rng(0), np.array([2, 4, 1, 3])
    blocks = [rng.integers(2, size=(n, 2)) for n in lengths]
    tags = [rng.integers(3, size=n) for n in lengths]
    X, states = csr_array(np.vstack(blocks)), np.concatenate(tags)
    risk = Risk(X, states, path_counts(states, lengths, 3)[1], lengths, 0.1, forward_backward)
    w = rng.normal(size=18)
    assert_allclose(risk(w)[0], enumerated_risk(w, blocks, tags, 0.1))
    slope = differences(lambda w: enumerated_risk(w, blocks, tags, 0.1), w)
    assert_allclose(risk(w)[1], slope, atol=1e-8)


def test_the_fit_minimizes_the_enumerated_risk_and_predicts_from_it():
    sentences, tags = [[0, 1, 1], [1, 0], [1], [0, 0, 1]], [[0, 1, 2], [2, 2], [1], [0, 1, 0]]
    model = LinearChainCRF(lam=0.02, features=lambda s: [[str(x)] for x in s], tol=0)
    model.fit([*sentences, []], [*tags, []])
    w = np.vstack([model.start_, model.transition_, model.coef_]).ravel()
    blocks = [np.eye(2)[s] for s in sentences]
    assert_allclose(differences(lambda w: enumerated_risk(w, blocks, tags, 0.02), w), 0, atol=1e-6)
    assert_allclose(model.risks_[-1], enumerated_risk(w, blocks, tags, 0.02))

    x = [1, 0, 0, 1]
    scores = path_scores(model.coef_[x], model.transition_, model.start_)
    assert model.predict([x]) == [list(max(scores, key=scores.get))]
    marginals = np.tensordot(softmax(list(scores.values())), np.eye(3)[list(scores)], 1)
    assert_allclose(model.predict_proba([x])[0], marginals)


def test_on_single_words_it_is_logistic_regression():
    rng = np.random.default_rng(0)
    X, y = rng.integers(2, size=(60, 4)), rng.integers(3, size=60)
    model = LinearChainCRF(
        lam=0.01, tol=0, features=lambda s: [list(map(str, X[s[0]].nonzero()[0]))]
    )
    sentences = np.arange(60)[:, None].tolist()
    found = np.vstack(model.fit(sentences, y[:, None].tolist()).predict_proba(sentences))
    design = np.c_[np.ones(60), X]
    peer = LogisticRegression(C=1 / (2 * 60 * 0.01), fit_intercept=False, tol=1e-10).fit(design, y)
    assert_allclose(found, peer.predict_proba(design), atol=1e-6)


@pytest.mark.parametrize("unit", [1, 100])
def test_real_attributes_are_the_features_of_logistic_regression(unit):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(60, 3)) * [1, unit, 0.1], rng.integers(3, size=60)
    model = LinearChainCRF(
        lam=0.01, tol=0, features=lambda s: [dict(zip("abc", X[s[0]], strict=True))]
    )
    sentences = [[i] for i in range(60)]
    found = np.vstack(model.fit(sentences, y[:, None].tolist()).predict_proba(sentences))
    design = np.c_[np.ones(60), X]
    peer = LogisticRegression(C=1 / 1.2, fit_intercept=False, tol=1e-12, solver="newton-cholesky")
    assert_allclose(found, peer.fit(design, y).predict_proba(design), atol=1e-6)


def test_it_trains_on_ten_thousand_steps():
    x, y = ["a"] * 10_000, [0, 1] * 5000
    with pytest.warns(ConvergenceWarning, match="max_iter=2"):
        model = LinearChainCRF(max_iter=2).fit([x], [y])
    assert model.risks_[-1] < 10_000 * np.log(2) / 2
    assert model.transition_[0, 1] > model.transition_[0, 0]


@pytest.mark.parametrize(
    ("settings", "error", "message"),
    [
        ({"lam": 0}, ValueError, "lam must be"),
        ({"features": "words"}, TypeError, "must be a function"),
        ({"features": lambda s: None}, ValueError, "0 entries for a sentence of 2"),
        ({"features": lambda s: [{"a": np.nan}] * 2}, TypeError, "finite numbers"),
        ({"features": lambda s: s}, TypeError, "list of strings"),
        ({"features": lambda s: [{"word": w} for w in s]}, TypeError, "list of strings"),
    ],
)
def test_bad_settings(settings, error, message):
    with pytest.raises(error, match=message):
        LinearChainCRF(**settings).fit([["a", "b"]], [[0, 1]])


def test_word_features_take_odd_words_and_refuse_a_string():
    assert word_features([""]) == [["bias", "word=", "first=", "last=", "length=0", "end"]]
    assert word_features([]) == []
    with pytest.raises(TypeError, match="split it"):
        word_features("we fish")
