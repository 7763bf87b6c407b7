"""Two spellings of one label never pass as two classes, and a table's types survive."""

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

from slm_core._inputs import as_table
from slm_core.evaluation import (
    balanced_accuracy,
    confusion_matrix,
    cross_validate,
    train_test_split,
)
from slm_core.imbalance import SMOTE, Resampled
from slm_core.method import CategoricalNB, GaussianNB, LogisticRegression, MostFrequentTag
from slm_core.multiclass import OneVsRest
from slm_core.strategy import zero_one_loss

X = np.arange(12.0)[:, None]
TWINS = [
    ("<=50K", "<=50K."),
    ("yes", "yes "),
    ("yes", " yes"),
    ("New York", "New\xa0York"),
    ("A类", "Ａ类"),
    ("是", "是\u3000"),
    ("no", "\ufeffno"),
]
READERS = {
    "fit": lambda a, b: GaussianNB().fit(X, a[:6] + b[6:]),
    "wrapper": lambda a, b: OneVsRest(GaussianNB()).fit(X, a[:6] + b[6:]),
    "tagger": lambda a, b: MostFrequentTag().fit([list("uvwxyz")] * 2, [a[:6], b[6:]]),
    "folds": lambda a, b: cross_validate(GaussianNB(), X, a[:6] + b[6:], loss=zero_one_loss, cv=2),
    "split": lambda a, b: train_test_split(X, stratify=a[:6] + b[6:]),
    "score": lambda a, b: GaussianNB().fit(X, a).score(X, b),
    "confusion": confusion_matrix,
    "balanced": balanced_accuracy,
}


@pytest.mark.parametrize("reader", READERS)
@pytest.mark.parametrize(("one", "other"), TWINS)
def test_both_spellings_are_named(reader, one, other):
    with pytest.raises(ValueError, match="two spellings") as refusal:
        READERS[reader]([one, "else"] * 6, [other, "else"] * 6)
    assert repr(one) in str(refusal.value) and repr(other) in str(refusal.value)


@pytest.mark.parametrize(
    "labels",
    [["a", "A"], ["C", "C++"], ["A+", "A-"], [" ", ""], [".", "..."], [",", "，"], ["1.5", "15"]],
)
def test_labels_that_really_differ_pass(labels):
    assert GaussianNB().fit(X, np.repeat(labels, 6)).score(X, np.repeat(labels, 6)) == 1


def test_case_may_matter_and_so_is_a_warning():
    with pytest.warns(UserWarning, match="'AA' and 'Aa' in y differ only in case"):
        assert len(GaussianNB().fit(X, ["AA", "Aa"] * 6).classes_) == 2


def test_a_score_against_labels_that_fit_never_saw_names_both_sets():
    with pytest.warns(
        UserWarning, match=r"never saw, \['high', 'low'\] against \['big', 'small'\]"
    ):
        GaussianNB().fit(X, ["small", "big"] * 6).score(X, ["low", "high"] * 6)


FRAMES = [pd.DataFrame, pl.DataFrame, pa.table]


def as_rows(columns):
    return [list(row) for row in zip(*columns.values(), strict=True)]


@pytest.mark.parametrize("hold", [*FRAMES, as_rows])
def test_long_codes_keep_their_digits_beside_floats(hold):
    columns = {"code": [10**17 + 1, 10**17 + 2], "size": [0.5, 1.5]}
    assert as_table(hold(columns)).tolist() == as_rows(columns)


@pytest.mark.parametrize("hold", [*FRAMES, as_rows])
def test_smote_keeps_booleans_and_their_categories(hold):
    rng = np.random.default_rng(0)
    red = (rng.random(60) < 0.5).tolist()
    table = hold({"size": rng.normal(size=60).tolist(), "red": red, "blue": [not r for r in red]})
    new, _ = SMOTE(k=9, random_state=0).fit_resample(table, [0] * 50 + [1] * 10)
    size, red, blue = (
        new.T if hold is as_rows else (np.asarray(new[c]) for c in ("size", "red", "blue"))
    )
    assert hold is as_rows or red.dtype == bool
    assert set(zip(red, blue, strict=True)) == {(True, False), (False, True)}
    assert len(set(size)) == 100


@pytest.mark.parametrize(
    "model", [CategoricalNB(), make_pipeline(OneHotEncoder(), LogisticRegression())]
)
def test_smote_before_a_reader_of_categories_names_the_remedy(model):
    with pytest.raises(ValueError, match=r"reads them as categories.*Use RandomOverSampler"):
        Resampled(model, SMOTE(k=2)).fit(X % 3, [0] * 9 + [1] * 3)
