"""Cross-validation where rows belong together: in a group, or as the words of a sentence."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.model_selection import GroupKFold, KFold, LeaveOneGroupOut, cross_val_score

from slm_core.base._folds import make_folds
from slm_core.evaluation import cross_validate
from slm_core.method import HMM, KNNClassifier, LinearChainCRF, LinearRegression, MostFrequentTag
from slm_core.strategy import log_loss, squared_loss, zero_one_loss

rng = np.random.default_rng(0)
GROUPS = np.repeat(np.arange(60), 3)
X = rng.normal(size=(60, 2))[GROUPS] + 1e-3 * rng.normal(size=(180, 2))
Y = rng.integers(2, size=60)[GROUPS]  # a coin toss for each group


def test_groups_stop_a_leak():
    def error(**options):
        return cross_validate(KNNClassifier(1), X, Y, loss=zero_one_loss, rng=0, **options).mean

    assert error() < 0.1 and error(groups=GROUPS) > 0.3
    assert error(groups=pd.Series([f"p{-g}" for g in GROUPS])) == error(groups=GROUPS)


@pytest.mark.parametrize(
    ("cv", "theirs"), [(GroupKFold(3), GroupKFold(3)), (7, LeaveOneGroupOut())]
)
def test_groups_agree_with_scikit_learn(cv, theirs):
    model, groups = LinearRegression(), GROUPS % 7
    ours = cross_validate(model, X, Y, loss=squared_loss, cv=cv, groups=groups).risks
    scores = cross_val_score(
        model, X, Y, scoring="neg_mean_squared_error", cv=theirs, groups=groups
    )
    assert sorted(ours) == pytest.approx(sorted(-scores))


@settings(derandomize=True, deadline=None, max_examples=40, database=None)
@given(st.lists(st.integers(1, 9), min_size=4, max_size=20), st.integers(2, 4), st.booleans())
def test_folds_partition_the_groups_evenly(sizes, k, stratify):
    groups = np.random.default_rng(0).permutation(np.repeat(np.arange(len(sizes)), sizes))
    y = groups % 2 if stratify else np.zeros(len(groups), dtype=int)
    folds = make_folds(k, groups, y, stratify=stratify, rng=0, groups=groups)
    assert sorted(np.concatenate([test for _, test in folds])) == list(range(len(groups)))
    assert all(len(test) and not set(groups[train]) & set(groups[test]) for train, test in folds)
    counts = [np.bincount(y[test], minlength=2) for _, test in folds]
    assert np.ptp(counts, axis=0).max() <= max(sizes)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"groups": GROUPS % 3}, "need 5 groups, but there are 3"),
        ({"groups": GROUPS[1:]}, "groups has 179"),
        ({"groups": np.where(GROUPS == 1, np.nan, GROUPS)}, "groups has a missing value"),
        ({"groups": GROUPS % 7, "cv": list(KFold(3).split(X))}, "trains and tests on the group 0"),
    ],
)
def test_bad_groups(options, message):
    with pytest.raises(ValueError, match=message):
        cross_validate(LinearRegression(), X, Y, loss=squared_loss, **options)


SENTENCES = [s.split() for s in ["we fish", "the fish swim", "we eat the fish", "fish swim"]] * 2
TAGS = [list(tags) for tags in ["PV", "DNV", "PVDN", "NV", "PV", "DNV", "PVDV", "NX"]]
HALVES = [(range(4), range(4, 8)), (range(4, 8), range(4))]


@pytest.mark.parametrize("tagger", [HMM, LinearChainCRF, MostFrequentTag])
@pytest.mark.parametrize("hold", [list, pd.Series])
def test_a_taggers_risk_is_a_mean_over_words(tagger, hold):
    risks = cross_validate(
        tagger(), hold(SENTENCES), hold(TAGS), loss=zero_one_loss, cv=HALVES
    ).risks
    first, second = (SENTENCES[:4], TAGS[:4]), (SENTENCES[4:], TAGS[4:])
    scores = [tagger().fit(*first).score(*second), tagger().fit(*second).score(*first)]
    assert 1 - risks == pytest.approx(scores) and risks[0] > 0


def test_a_taggers_probabilities_are_judged_word_by_word():
    result = cross_validate(HMM(), SENTENCES, TAGS, loss=log_loss, response="proba", cv=HALVES[1:])
    model = HMM().fit(SENTENCES[4:], TAGS[4:])
    columns = [model.classes_.tolist().index(tag) for tags in TAGS[:4] for tag in tags]
    proba = np.concatenate(model.predict_proba(SENTENCES[:4]))
    assert result.mean == pytest.approx(-np.log(proba[np.arange(11), columns]).mean())


def test_sentences_can_be_grouped_and_a_bad_one_is_located():
    options = {"loss": zero_one_loss, "cv": 2, "rng": 0}
    grouped = cross_validate(HMM(), SENTENCES, TAGS, groups=list("aaaabbbb"), **options)
    halves = cross_validate(HMM(), SENTENCES, TAGS, loss=zero_one_loss, cv=HALVES)
    assert sorted(grouped.risks) == sorted(halves.risks)
    for seed in range(4):
        with pytest.raises(ValueError, match="Sentence 7 has 2 words and 1 tags"):
            cross_validate(HMM(), SENTENCES, [*TAGS[:7], ["N"]], **options | {"rng": seed})
