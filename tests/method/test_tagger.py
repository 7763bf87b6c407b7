"""What every tagger does with real, awkward and wrong input."""

import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.model_selection import cross_val_score
from sklearn.utils import get_tags

from slm_core.datasets import load_hkcancor
from slm_core.method import HMM, LinearChainCRF, MostFrequentTag

SENTENCES = [["the", "dog", "runs"], [], ["a", "cat", "sleeps"], ["the", "cat"]]
TAGS = [["D", "N", "V"], [], ["D", "N", "V"], ["D", "N"]]


@pytest.fixture(params=[MostFrequentTag, HMM, LinearChainCRF])
def tagger(request):
    return request.param()


def test_empty_sentences_and_unseen_words(tagger):
    tagger.fit(SENTENCES, TAGS)
    assert tagger.predict(SENTENCES) == TAGS
    assert tagger.predict([]) == []
    assert tagger.predict([[], []]) == [[], []]
    assert tagger.predict([["the", "cat", "swims"]]) == [["D", "N", "V"]]
    assert tagger.score([["the", "dog"], ["a"]], [["D", "V"], ["D"]]) == 2 / 3


@pytest.mark.parametrize("kind", [HMM, LinearChainCRF])
def test_probabilities(kind):
    found = kind().fit(SENTENCES, TAGS).predict_proba([[], ["the", "gnu"], []])
    assert [p.shape for p in found] == [(0, 3), (2, 3), (0, 3)]
    assert_allclose(found[1].sum(axis=1), 1)


def test_ten_thousand_steps(tagger):
    found = tagger.fit(SENTENCES, TAGS).predict([["a"], ["the", "dog", "runs"] * 3334])
    assert found == [["D"], ["D", "N", "V"] * 3334]


@pytest.mark.parametrize(
    "hold",
    [
        lambda rows: tuple(map(tuple, rows)),
        lambda rows: (iter(row) for row in rows),
        lambda rows: [np.array(row) for row in rows],
        lambda rows: [list(np.array(row)) for row in rows],
        lambda rows: pd.Series(rows, index=[9, 3, 5, 1]),
        lambda rows: [pd.Series(row, dtype="category") for row in rows],
    ],
)
def test_any_container(tagger, hold):
    assert tagger.fit(hold(SENTENCES), hold(TAGS)).predict(hold(SENTENCES)) == TAGS
    assert tagger.score(hold(SENTENCES), hold(TAGS)) == 1


def test_numbers_and_a_single_tag(tagger):
    assert tagger.fit([[5, 7]], [[10, -1]]).predict([[5.0, np.int8(7)]]) == [[10, -1]]
    assert tagger.fit([["a", "b"]], [["X", "X"]]).predict([["c"]]) == [["X"]]


def test_the_estimator_protocol(tagger):
    with pytest.raises(ValueError, match="not fitted"):
        tagger.predict(SENTENCES)
    assert cross_val_score(tagger, SENTENCES * 2, TAGS * 2, cv=2).tolist() == [1, 1]
    assert pickle.loads(pickle.dumps(tagger.fit(SENTENCES, TAGS))).predict(SENTENCES) == TAGS


@pytest.mark.parametrize(
    ("sentences", "error", "message"),
    [
        ("the dog", TypeError, r"text.split\(\)"),
        ("我爱北京", TypeError, r"list\(text\)"),
        (["ACGT", "TTGA"], TypeError, r"list\(text\)"),
        (["the dog"], TypeError, "entry 0 is 'the dog'"),
        (["the", "dog"], TypeError, "single sentence in a list"),
        ([["a"], None], TypeError, "entry 1 is None"),
        ([{"the", "dog"}], TypeError, "list of lists"),
        (pd.DataFrame([["the", "dog"]]), TypeError, "list of lists"),
        ([["the", np.nan]], ValueError, "nan in sentence 0"),
        ([[0.5, 1.5]], ValueError, "0.5 in sentence 0"),
        ([[("the", "D"), ("dog", "N")]], ValueError, "separately"),
        ([["the", 3]], TypeError, "mixes text and numbers"),
    ],
)
def test_bad_sentences_are_refused_and_the_fit_survives(tagger, sentences, error, message):
    tagger.fit(SENTENCES, TAGS)
    with pytest.raises(error, match=message):
        tagger.predict(sentences)
    with pytest.raises(error, match=message):
        tagger.fit(sentences, [["D", "N"]])
    assert tagger.predict(SENTENCES) == TAGS


@pytest.mark.parametrize(
    ("sentences", "tags", "message"),
    [
        (SENTENCES, TAGS[:2], "4 sentences and 2 lists"),
        (SENTENCES, TAGS[::-1], "Sentence 0 has 3 words and 2 tags"),
        ([[]], [[]], "no words"),
        ([["N"] * 1001], [range(1001)], "limit is 1000"),
    ],
)
def test_bad_tags(tagger, sentences, tags, message):
    with pytest.raises(ValueError, match=message):
        tagger.fit(sentences, tags)


def test_numbers_are_not_taken_for_text(tagger):
    tagger.fit(SENTENCES, TAGS)
    with pytest.raises(TypeError, match="same type"):
        tagger.predict([[1, 2]])
    with pytest.raises(TypeError, match="same type"):
        tagger.score([["a"]], [[0]])


def test_the_baseline_breaks_ties_and_learns_from_rare_words():
    model = MostFrequentTag().fit([list("aabbbc")], [list("XYYYXZ")])
    assert model.predict([list("abc?")]) == [list("YYZZ")]
    assert MostFrequentTag().fit([list("aaa")], [list("XYY")]).predict([["?"]]) == [["Y"]]


def test_a_column_is_not_silently_read_as_many_sentences(tagger):
    column = np.array([[0], [1], [1]])
    with pytest.warns(UserWarning, match=r"3 sentences of one word.*\.T"):
        tagger.fit(column, column)
    with pytest.warns(UserWarning, match="3 sentences of one word"):
        tagger.predict(column)
    assert tagger.fit(column.T, column.T).predict(column.T) == [[0, 1, 1]]


def test_a_text_without_any_known_word_is_pointed_out(tagger):
    words = list("abcdefghijklmnopqrstuvwxyz")
    tagger.fit([words], [["X", "Y"] * 13])
    with pytest.warns(UserWarning, match="None of the 26 different words"):
        tagger.predict([[word.upper() for word in words]])


@pytest.mark.parametrize("names", ["XY", "YX"])
def test_the_names_of_the_tags_settle_no_tie(tagger, names):
    assert tagger.fit([["a"], ["a"]], [[name] for name in names]).predict([["a"]]) == [[names[0]]]


def test_scikit_learn_is_told_that_the_input_is_no_table(tagger):
    tags = get_tags(tagger)
    assert tags.input_tags.string and not tags.input_tags.two_d_array
    assert tags.target_tags.required == (not isinstance(tagger, HMM))


def test_the_crf_leads_on_the_real_corpus():
    train, test = load_hkcancor().split(test_fraction=0.75, rng=0)
    known, truth = set().union(*train.sentences), np.concatenate(test.tags)
    unseen = np.array([word not in known for words in test.sentences for word in words])
    baseline, hmm, crf = (
        np.concatenate(kind().fit(train.sentences, train.tags).predict(test.sentences)) == truth
        for kind in (MostFrequentTag, HMM, LinearChainCRF)
    )
    assert crf.mean() > max(baseline.mean(), hmm.mean()) > min(baseline.mean(), hmm.mean()) > 0.8
    assert crf[unseen].mean() > max(baseline[unseen].mean(), hmm[unseen].mean()) + 0.05
