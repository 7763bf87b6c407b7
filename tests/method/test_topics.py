"""LSA, NMF, PLSA and LDA, against scikit-learn and against sums over every assignment."""

import tracemalloc
from itertools import islice, product

import numpy as np
import pytest
from joblib import parallel_config
from scipy import sparse
from scipy.optimize import nnls
from scipy.special import digamma, gammaln, logsumexp
from sklearn import decomposition
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import check_estimator

from slm_core._warnings import ConvergenceWarning
from slm_core.algorithm import collapsed_gibbs
from slm_core.base import clone
from slm_core.datasets import load_addresses, load_civil_code
from slm_core.method import LSA, NMF, PLSA
from slm_core.method import LatentDirichletAllocation as LDA
from slm_core.model import tf_idf

RNG = np.random.default_rng(0)
TOPICS = np.kron(np.eye(3), [0.4, 0.3, 0.2, 0.1])
X = np.array([RNG.multinomial(30, row) for row in RNG.dirichlet([0.3] * 3, 40) @ TOPICS], float)
START = RNG.random((40, 3)), RNG.random((3, 12))
TINY = np.array([[2, 1, 0], [0, 1, 2]])
MODELS = [
    LSA(3),
    NMF(3, random_state=0),
    NMF(3, loss="divergence", random_state=0),
    PLSA(3, random_state=0),
    LDA(3, random_state=0),
    LDA(3, solver="gibbs", max_iter=20, random_state=0),
]
every_model = pytest.mark.parametrize("model", MODELS, ids=repr)


@pytest.mark.parametrize(
    "model",
    [
        LSA(2),
        NMF(2, max_iter=10, tol=None),
        NMF(2, loss="divergence", max_iter=10, tol=None),
        PLSA(2, max_iter=10, tol=None),
        LDA(2, max_iter=10, tol=None),
    ],
    ids=repr,
)
def test_check_estimator(model):
    check_estimator(model, on_skip=None)


def test_tf_idf_by_hand():
    counts = np.array([[3, 1, 0, 0], [1, 0, 1, 0], [0, 0, 0, 0]])
    common, rare = np.log(3 / 2), np.log(3)
    right = [[common * 3 / 4, rare / 4, 0, 0], [common / 2, 0, rare / 2, 0], [0, 0, 0, 0]]
    assert np.allclose(tf_idf(counts), right)
    assert np.allclose(tf_idf(sparse.coo_matrix(counts)).toarray(), right)
    assert np.allclose(tf_idf([[0, 1, 0, 1]], corpus=counts), [[0, rare / 2, 0, 0]])
    with pytest.raises(ValueError, match="same words"):
        tf_idf([[1, 2]], corpus=counts)


@pytest.mark.parametrize("shape", [(30, 12), (12, 30), (600, 700)])
def test_lsa_agrees_with_scikit_learn(shape):
    matrix = sparse.csr_array(np.random.default_rng(1).poisson(0.1, shape).astype(float))
    theirs = decomposition.TruncatedSVD(3, algorithm="arpack", random_state=0).fit(matrix)
    ours = LSA(3).fit(matrix)
    assert np.allclose(ours.singular_values_, theirs.singular_values_)
    assert np.allclose(ours.transform(matrix), theirs.transform(matrix), atol=1e-7)


@pytest.mark.parametrize(("loss", "name"), [("squared", 2), ("divergence", 1)])
def test_nmf_takes_the_steps_of_scikit_learn(loss, name):
    theirs = decomposition.NMF(3, init="custom", solver="mu", beta_loss=name, max_iter=25, tol=0)
    H = theirs.fit(X, W=START[0].copy(), H=START[1].copy()).components_
    ours = NMF(3, loss=loss, start=START, max_iter=25, tol=None).fit(X)
    assert np.allclose(ours.components_, H / np.linalg.norm(H, axis=1, keepdims=True))
    assert ours.losses_[-1] == pytest.approx(theirs.reconstruction_err_**2 * name / 2)
    assert len(ours.losses_) == 4 and (np.diff(ours.losses_) < 0).all()


def test_nmf_transforms_by_non_negative_least_squares():
    model = NMF(3, random_state=0).fit(X)
    exact = [nnls(model.components_.T, row)[0] for row in X]
    assert np.allclose(model.transform(X), exact, atol=0.01)


@pytest.mark.parametrize("model", MODELS[:4], ids=repr)
@pytest.mark.parametrize("unit", [1e-30, 1e30])
def test_the_unit_does_not_change_the_topics(model, unit):
    assert np.allclose(clone(model).fit(X * unit).components_, clone(model).fit(X).components_)


@pytest.mark.parametrize("model", MODELS[1:4], ids=repr)
@pytest.mark.parametrize(
    ("offset", "form"), [(30, np.array), (1e6, sparse.csr_array), (1e9, np.array)]
)
def test_an_offset_does_not_hide_the_topics(model, offset, form):
    A = X + offset
    model = clone(model).fit(form(A))
    product = model.transform(A) @ model.components_
    if isinstance(model, PLSA):
        product *= A.sum(axis=1, keepdims=True)
    least = np.sum(np.linalg.svd(A)[1][3:] ** 2)
    assert np.sum((A - product) ** 2) < 1.1 * least
    if model.get_params().get("loss") == "squared":
        assert model.losses_[-1] == pytest.approx(least, rel=0.02)


def test_an_offset_does_not_hide_the_topics_from_lda():
    A = X + 1e6
    model = LDA(3, max_iter=100, tol=None, random_state=0).fit(A)
    product = A.sum(axis=1, keepdims=True) * model.transform(A) @ model.components_
    assert np.sum((A - product) ** 2) < 1.1 * np.sum(np.linalg.svd(A)[1][3:] ** 2)


@pytest.mark.parametrize("model", MODELS[1:5], ids=repr)
@pytest.mark.parametrize("size", [1e3, 1e7])
def test_a_fit_that_one_huge_column_holds_up_warns(model, size):
    with pytest.warns(ConvergenceWarning):
        clone(model).set_params(max_iter=60).fit(X + size * np.eye(12)[0])


def test_plsa_makes_the_update_of_the_full_table():
    theta, phi = (part / part.sum(axis=1, keepdims=True) for part in START)
    joint = theta[:, :, None] * phi
    counted = (X[:, None] * joint / joint.sum(axis=1, keepdims=True)).sum(axis=0)
    model = PLSA(3, start=START, max_iter=1, tol=None).fit(X)
    assert np.allclose(model.components_, counted / counted.sum(axis=1, keepdims=True))
    assert model.log_likelihoods_[0] == pytest.approx((X * np.log(theta @ phi)).sum())


@pytest.mark.parametrize("model", MODELS[2:], ids=repr)
def test_planted_topics_are_found(model):
    found = clone(model).set_params(n_starts=2).fit(X).components_
    found = found / found.sum(axis=1, keepdims=True)
    assert np.abs(found[:, None] - TOPICS).max(axis=2).min(axis=0).max() < 0.08


def log_joints(alpha, beta):
    """Return every assignment of two topics to TINY's tokens, and ln P(w, z) by the chain rule."""
    tokens = [(i, j) for (i, j), count in np.ndenumerate(TINY) for _ in range(count)]
    states, logs = np.array(list(product([0, 1], repeat=len(tokens)))), []
    for z in states:
        m, n, total = np.full((2, 2), alpha), np.full((2, 3), beta), 0
        for (i, j), k in zip(tokens, z, strict=True):
            total += np.log(m[i, k] / m[i].sum() * n[k, j] / n[k].sum())
            m[i, k] += 1
            n[k, j] += 1
        logs.append(total)
    return states, np.array(logs)


def test_gibbs_sampling_visits_each_assignment_as_often_as_the_posterior_says():
    states, logs = log_joints(0.7, 0.3)
    draws = np.array(list(islice(collapsed_gibbs(TINY, 2, alpha=0.7, beta=0.3, rng=0), 20_000)))
    seen = np.bincount(draws @ 2 ** np.arange(6)[::-1], minlength=len(states)) / len(draws)
    assert np.abs(seen - np.exp(logs - logsumexp(logs))).sum() < 0.08
    model = LDA(2, solver="gibbs", alpha=0.7, beta=0.3, max_iter=30, random_state=0).fit(TINY)
    assert np.abs(model.trace_[:, None] - logs).min(axis=1).max() < 1e-9


def test_the_bound_rises_to_below_the_evidence_and_is_exact_for_one_topic():
    trace = LDA(2, alpha=0.7, beta=0.3, random_state=0).fit(TINY).trace_
    assert np.diff(trace).min() > -1e-12 and trace[-1] < logsumexp(log_joints(0.7, 0.3)[1])
    exact = 3 * (gammaln(2.3) - gammaln(0.3)) - gammaln(6.9) + gammaln(0.9)
    assert LDA(1, beta=0.3).fit(TINY).trace_[-1] == pytest.approx(exact)


def test_variational_lda_agrees_with_scikit_learn():
    priors = {"doc_topic_prior": 0.6, "topic_word_prior": 0.2, "mean_change_tol": 1e-7}
    theirs = decomposition.LatentDirichletAllocation(3, max_iter=40, random_state=0, **priors)
    ours = LDA(3, alpha=0.6, beta=0.2, tol=1e-10, random_state=0).fit(X)
    assert ours.trace_[-1] == pytest.approx(theirs.fit(X).score(X), rel=1e-5)
    gamma = ours.transform(X) * (30 + 3 * 0.6)
    weights = np.exp(digamma(gamma))[:, :, None] * ours.components_
    counted = (X[:, None] * weights / weights.sum(axis=1, keepdims=True)).sum(axis=2)
    assert np.allclose(gamma, 0.6 + counted, atol=1e-3)


@every_model
def test_empty_documents_and_unused_words_dense_or_sparse(model):
    padded = np.pad(X, (0, 1))
    stored_zeros = sparse.csr_array(padded + 1)
    stored_zeros.data -= 1
    dense = clone(model).fit(padded)
    for matrix in (sparse.csc_matrix(padded), stored_zeros):
        other = clone(model).fit(matrix)
        assert np.allclose(other.transform(matrix), dense.transform(padded), atol=1e-4)
    shares = hasattr(model, "perplexity")
    assert np.allclose(dense.transform(np.zeros((1, 13))), shares / 3)
    assert np.allclose(dense.transform(sparse.csr_array(np.eye(13)[-1:])).sum(), shares)


@every_model
def test_sparse_counts_stay_sparse(model):
    places = np.random.default_rng(0).integers(5000, size=(2, 300))
    matrix = sparse.csr_array((np.arange(300) % 3 + 1.0, tuple(places)), shape=(5000, 5000))
    model = clone(model)
    if "tol" in model.get_params():
        model.set_params(max_iter=2, tol=None)
    tracemalloc.start()
    model.fit(matrix).transform(matrix[:50])
    tf_idf(matrix)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20e6  # a dense copy takes 200 MB


def test_perplexity():
    even = np.full((4, 7), 5)
    assert PLSA(1).fit(even).perplexity(even) == pytest.approx(7)
    unseen = np.eye(13)[-1:] * 20
    assert PLSA(3, random_state=0).fit(np.pad(X, (0, 1))).perplexity(unseen) == np.inf
    lda = LDA(3, random_state=0).fit(np.pad(X, (0, 1)))
    assert 13 < lda.perplexity(unseen) == lda.perplexity(sparse.csr_array(unseen)) < np.inf
    search = GridSearchCV(LDA(1, random_state=0), {"n_topics": [1, 2, 3]}, cv=2).fit(X)
    assert search.best_params_ == {"n_topics": 3}


def test_a_pipeline_from_texts():
    texts = ["cat dog cat", "dog cat", "tax law", "law tax tax"]
    topics = make_pipeline(CountVectorizer(), LDA(2, random_state=0)).fit_transform(texts).argmax(1)
    assert topics[0] == topics[1] != topics[2] == topics[3]


@pytest.mark.parametrize("model", MODELS[1::2], ids=repr)
def test_workers_do_not_change_the_result(model):
    alone = clone(model).set_params(n_starts=3).fit(X)
    with parallel_config(backend="threading"):
        assert np.array_equal(
            clone(alone).set_params(n_jobs=2).fit(X).components_, alone.components_
        )


@pytest.mark.parametrize("kind", [NMF, PLSA, LDA])
def test_an_unfinished_fit_warns(kind):
    with pytest.warns(ConvergenceWarning, match="max_iter=1"):
        kind(3, max_iter=1, random_state=0).fit(X)


@pytest.mark.parametrize(
    ("model", "counts", "reason"),
    [
        (NMF(2), -X, "Negative"),
        (PLSA(2), 0 * X, "no topics"),
        (NMF(2), 1e200 * X, "rescale"),
        (LSA(13), X, "at most 12"),
        (LSA(2000), sparse.eye_array(10**5), "at most 223"),
        (NMF(10**6), X, "minutes"),
        (PLSA(10**6), X, "minutes"),
        (LDA(10**6), X, "minutes"),
        (LDA(3, solver="gibbs"), 1000 * X, "minutes"),
        (LDA(3, solver="gibbs"), X / 2, "whole counts"),
        (LDA(3, beta=1e-4), X, "beta must be"),
        (PLSA(2, start=START), X, "shapes"),
        (NMF(3, start=START, n_starts=2), X, "not both"),
        (NMF(3, start=(0 * START[0], START[1])), X, "no update can change"),
    ],
)
def test_refusals(model, counts, reason):
    with pytest.raises(ValueError, match=reason):
        model.fit(counts)


def test_the_corpora():
    addresses, code = load_addresses(), load_civil_code()
    assert (min(addresses.labels), max(addresses.labels)) == ("1953", "1979")
    assert code.labels[[203, 204, 1162, 1163]].tolist() == [
        "general",
        "property",
        "succession",
        "torts",
    ]
    # Article 1163 is followed in the source by the heading 侵权责任, which must not be counted.
    words = set(code.words[code.counts[[1162]].indices])
    assert "遗产" in words and "侵权" not in words
    assert code.top_words(code.words == "租赁", 1) == ["租赁"]
    for corpus in (addresses, code):
        assert (corpus.counts > 0).sum(axis=0).min() == 5
