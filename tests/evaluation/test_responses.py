"""What the loss is given, and what happens when a fold's fit lacks a class."""

import numpy as np
import pytest
from scipy import stats
from sklearn import metrics
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC

from slm_core.base import Estimator
from slm_core.base._folds import make_folds
from slm_core.evaluation import cross_validate
from slm_core.method import (
    HMM,
    GaussianMixture,
    GaussianNB,
    LinearRegression,
    LogisticRegression,
    MostFrequentTag,
    Standardizer,
)
from slm_core.strategy import hinge_loss, log_loss, logistic_loss, squared_loss, zero_one_loss

_rng = np.random.default_rng(0)
X = _rng.normal(size=(30, 2))
Y = np.where(X[:, 0] + _rng.normal(size=30) > 0, "yes", "no")
FOLDS = [(np.arange(20), np.arange(20, 30)), (np.arange(10, 30), np.arange(10))]


@pytest.mark.parametrize(
    "loss",
    [hinge_loss, lambda y, s: np.maximum(1 - y * s, 0), lambda y, proba: (1 - y * proba).clip(0)],
)
def test_the_response_decides_whatever_the_parameters_are_called(loss):
    expected = [
        metrics.hinge_loss(Y[test], SVC().fit(X[train], Y[train]).decision_function(X[test]))
        for train, test in FOLDS
    ]
    result = cross_validate(SVC(), X, Y, loss=loss, response="score", cv=FOLDS)
    assert result.risks == pytest.approx(expected)


def test_a_parameter_called_score_gets_labels_if_they_are_asked_for():
    losses = zero_one_loss, lambda y, score: y != score
    assert len({cross_validate(GaussianNB(), X, Y, loss=f, rng=0).mean for f in losses}) == 1


@pytest.mark.parametrize("model", [GaussianNB(), LogisticRegression()])
def test_the_logistic_loss_of_the_log_odds_is_the_log_loss(model):
    of_scores = cross_validate(model, X, Y, loss=logistic_loss, response="score", rng=0)
    of_proba = cross_validate(model, X, Y, loss=log_loss, response="proba", rng=0)
    assert of_scores.risks == pytest.approx(of_proba.risks)


class UnitNormal(Estimator):
    def fit(self, X, y=None):
        self.mean_ = self.fit_input(X).mean(axis=0)
        return self

    def score_samples(self, X):
        return stats.norm.logpdf(self.predict_input(X) - self.mean_).sum(axis=1)


@pytest.mark.parametrize(
    ("model", "covariance"),
    [(GaussianMixture(1), lambda rows: np.cov(rows.T, bias=True)), (UnitNormal(), lambda _: 1)],
)
def test_without_y_the_loss_is_the_negative_log_likelihood(model, covariance):
    expected = [
        -stats.multivariate_normal(X[a].mean(axis=0), covariance(X[a])).logpdf(X[b]).mean()
        for a, b in FOLDS
    ]
    assert cross_validate(model, X, cv=FOLDS).risks == pytest.approx(expected, rel=1e-4)


def test_the_held_out_likelihood_finds_the_number_of_clusters():
    clusters = np.random.default_rng(0).normal(size=(90, 1)) + np.repeat([[0], [8], [16]], 30, 0)
    models = [make_pipeline(Standardizer(), GaussianMixture(K)) for K in (1, 2, 3)]
    assert np.argmin([cross_validate(each, clusters, rng=0).mean for each in models]) == 2


def test_the_likelihood_of_sentences_is_a_mean_over_words():
    sentences = [list("aab"), list("ab"), list("abbbb"), list("ba")]
    train, test = [0, 1], [2, 3]
    model = HMM(n_states=2, random_state=0)
    risk = cross_validate(model, sentences, cv=[(train, test)]).mean
    assert risk == pytest.approx(-model.fit(sentences[:2]).log_likelihood(sentences[2:]).sum() / 7)


@pytest.mark.parametrize(
    ("model", "options", "cause"),
    [
        (LinearRegression(), {"loss": squared_loss}, "y is missing"),
        (GaussianNB(), {}, "y is missing"),
        (Standardizer(), {}, "no score_samples"),
        (GaussianNB(), {"y": Y}, "loss must be a function"),
        (GaussianNB(), {"y": Y, "loss": log_loss, "response": "score"}, "response='proba'"),
        (GaussianNB(), {"y": [0, 1, 2] * 10, "loss": hinge_loss, "response": "score"}, "has 3"),
    ],
)
def test_a_request_that_makes_no_sense_names_its_cause(model, options, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        cross_validate(model, X, **options)


@pytest.mark.parametrize("seed", [213, *range(30)])
def test_grouped_folds_keep_each_class_in_training(seed):
    groups, y = [2, 3, 1, 2, 0, 1, 3, 1, 1, 4], np.array([1, 2, 2, 0, 2, 0, 1, 0, 2, 2])
    for train, _ in make_folds(2, X[:10], y, stratify=True, rng=seed, groups=groups):
        assert set(y[train]) == {0, 1, 2}


@pytest.mark.parametrize(
    "options", [{"loss": zero_one_loss}, {"loss": hinge_loss, "response": "score"}]
)
def test_a_fit_that_fails_for_want_of_a_class_names_the_fold(options):
    y = list("aabbbb")
    with pytest.raises(ValueError, match=r"Fold \d holds out every sample of the class 'a'"):
        cross_validate(GaussianNB(), X[:6], y, cv=3, groups=[0, 0, 1, 1, 2, 2], **options)


def test_a_tag_of_one_sentence_names_the_fold_if_its_loss_is_infinite():
    sentences, tags = [["a", "b"]] * 4, [["N", "V"]] * 3 + [["N", "X"]]
    assert (
        cross_validate(MostFrequentTag(), sentences, tags, loss=zero_one_loss, cv=4).mean == 1 / 8
    )
    with pytest.raises(ValueError, match="every sample of the class 'X'"):
        cross_validate(HMM(), sentences, tags, loss=log_loss, response="proba", cv=4)
