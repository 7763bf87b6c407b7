"""The hidden Markov model against Li Hang's example, counts and a known source."""

import itertools

import numpy as np
import pytest
from numpy.testing import assert_allclose

from slm_core.algorithm import baum_welch, viterbi
from slm_core.method import HMM

SENTENCES = [["a", "b", "a"], [], ["b", "c"], ["a"]]
TAGS = [["X", "Y", "X"], [], ["X", "Z"], ["Y"]]


def test_li_hang_examples_10_2_and_10_3():
    pi = np.array([2, 4, 4]) / 10
    a = np.array([[5, 2, 3], [3, 5, 2], [2, 3, 5]]) / 10
    b = np.array([[5, 5], [4, 6], [7, 3]]) / 10
    model = HMM.from_probabilities(pi, a, b, states=[1, 2, 3], symbols=["red", "white"])
    x = [["red", "white", "red"]]
    assert_allclose(np.exp(model.log_likelihood(x)), 0.130218)
    assert model.predict(x) == [[3, 3, 3]]
    assert_allclose(
        np.exp(viterbi(np.log(b.T[[0, 1, 0]]), np.log(a), start=np.log(pi)).scores), 0.0147
    )
    assert model.log_likelihood([["green"]]).tolist() == [-np.inf]


def test_maximum_likelihood_is_counting_within_sentences():
    model = HMM(smoothing=0, rare=0).fit(SENTENCES, TAGS)
    assert_allclose(model.start_, [2 / 3, 1 / 3, 0])
    assert_allclose(model.transition_, [[0, 1 / 2, 1 / 2], [1, 0, 0], [1 / 3] * 3])
    assert_allclose(model.emission_, [[2 / 3, 1 / 3, 0, 0], [1 / 2, 1 / 2, 0, 0], [0, 0, 1, 0]])
    assert model.predict([["b", "c"]]) == [["X", "Z"]]
    for impossible in (["c"], ["unseen"]):
        with pytest.raises(ValueError, match=r"sequence 1 .* smoothing > 0"):
            model.predict([["a"], impossible])


def test_smoothing_and_rare_words():
    model = HMM(smoothing=1).fit(SENTENCES, TAGS)
    assert_allclose(model.start_, np.array([3, 2, 1]) / 6)
    assert_allclose(model.transition_[0], np.array([1, 2, 2]) / 5)
    assert_allclose(model.emission_[2], np.array([1, 1, 2, 2]) / 6)


def test_sentences_of_one_length_have_total_probability_one():
    model = HMM().fit(SENTENCES, TAGS)
    everything = itertools.product(["a", "b", "c", "unseen"], repeat=3)
    assert_allclose(np.exp(model.log_likelihood(everything)).sum(), 1)
    assert model.log_likelihood([[]]).tolist() == [0]
    assert model.log_likelihood([]).shape == (0,)


def test_without_tags_it_recovers_a_source():
    rng = np.random.default_rng(0)
    states = np.cumsum(rng.random((400, 12)) < 0.1, axis=1) % 2 ^ rng.integers(2, size=(400, 1))
    x = states ^ (rng.random(states.shape) < 0.1)
    model = HMM(n_states=2, random_state=0).fit(x)
    assert_allclose(np.diag(model.transition_), 0.9, atol=0.04)
    assert_allclose(model.emission_.max(axis=1), 0.9, atol=0.04)
    assert abs(model.score(x, states) - 0.5) > 0.4
    assert np.array_equal(HMM(n_states=2, random_state=0).fit(x).emission_, model.emission_)


TABLES = [0.3, 0.7], [[0.9, 0.1], [0.2, 0.8]], [[0.6, 0.3, 0.1], [0.1, 0.2, 0.7]]


def test_samples_follow_the_model():
    source = HMM.from_probabilities(*TABLES, states="YZ", symbols="cba")
    sentences, tags = source.sample([4] * 1500 + [0], rng=0)
    counted = HMM(smoothing=0, rare=0).fit(sentences, tags)
    assert_allclose(counted.start_, TABLES[0], atol=0.04)
    assert_allclose(counted.transition_, TABLES[1], atol=0.04)
    assert_allclose(counted.emission_[:, 2::-1], TABLES[2], atol=0.04)
    assert sentences[-1] == tags[-1] == []
    assert source.sample([4], rng=0) == (sentences[:1], tags[:1])


def test_given_probabilities_are_where_baum_welch_starts():
    model = HMM.from_probabilities(*TABLES, states="YZ", symbols="cba")
    model.set_params(smoothing=0, rare=0, max_iter=2, tol=None)
    expected = baum_welch([0, 0, 1, 0, 1, 1], *TABLES, max_iter=3, tol=None)
    for _ in range(2):  # the second fit does not go on from the first
        model.fit([list("ccbcbb")])
        assert_allclose(model.log_likelihoods_, expected.log_likelihoods[:3])
        assert_allclose(model.emission_[:, :3], expected.emission)
    assert model.classes_.tolist() == ["Y", "Z"]
    with pytest.raises(ValueError, match="'d', which is not among the symbols"):
        model.fit([list("cd")])
    with pytest.raises(ValueError, match="given 2 states"):
        model.set_params(n_states=3).fit([list("cb")])


@pytest.mark.filterwarnings("ignore:sentences is a column")
@pytest.mark.parametrize("hold", [np.asarray, np.ndarray.tolist])
def test_a_column_without_tags_is_refused(hold):
    with pytest.raises(ValueError, match=r"no transition.*one sequence"):
        HMM(n_states=2).fit(hold(np.repeat([0, 1, 0, 1], 50)[:, None]))


def test_bad_settings():
    with pytest.raises(ValueError, match="n_states"):
        HMM().fit(SENTENCES)
    with pytest.raises(ValueError, match="at most 1000"):
        HMM(n_states=10**6).fit(SENTENCES)
    with pytest.raises(ValueError, match="smoothing"):
        HMM(smoothing=-1).fit(SENTENCES, TAGS)
    with pytest.raises(ValueError, match="2 different names"):
        HMM.from_probabilities([1], [[1]], [[0.5, 0.5]], symbols=["a", "a"])


def test_the_default_start_finds_three_sticky_states():
    transition, emission = 0.1 + 0.7 * np.eye(3), (1 + 8 * np.eye(3).repeat(3, axis=1)) / 33
    truth = HMM.from_probabilities([1 / 3] * 3, transition, emission)
    sentences = truth.sample([10] * 100, rng=1)[0]
    for seed in range(3):
        fit = HMM(n_states=3, tol=1e-4, random_state=seed).fit(sentences)
        assert fit.log_likelihoods_[-1] > truth.log_likelihood(sentences).sum()
