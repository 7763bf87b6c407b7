import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from slm_core._inputs import take_rows
from slm_core.base._estimators import kind_of
from slm_core.base._folds import make_folds
from slm_core.method import GaussianNB, LinearRegression


def folds_of(cv, y, *, stratify=False, rng=0):
    y = np.asarray(y)
    return make_folds(cv, np.zeros((len(y), 1)), y, stratify=stratify, rng=rng)


def held_out(folds):
    return [test.tolist() for _, test in folds]


@pytest.mark.parametrize("seed", range(20))
def test_folds_partition_the_rows_and_each_class_evenly(seed):
    rng = np.random.default_rng(seed)
    k = int(rng.integers(2, 8))
    y = rng.permutation(np.repeat(["a", "b", "c"], rng.integers(k, 30, size=3)))
    folds = folds_of(k, y, stratify=True, rng=rng)
    assert len(folds) == k
    assert sorted(np.concatenate(held_out(folds))) == list(range(len(y)))
    assert all(sorted([*train, *test]) == list(range(len(y))) for train, test in folds)
    assert np.ptp([len(test) for _, test in folds]) <= 1
    for label in "abc":
        assert np.ptp([np.sum(y[test] == label) for _, test in folds]) <= 1


@pytest.mark.parametrize("stratify", [False, True])
@pytest.mark.parametrize("cv", [3, KFold(3, shuffle=True)])
def test_the_seed_decides_the_shuffle(cv, stratify):
    first, again, other = (folds_of(cv, [0, 1] * 15, stratify=stratify, rng=s) for s in (0, 0, 1))
    assert held_out(first) == held_out(again) != held_out(other)
    assert held_out(first[1:]) == held_out(first)[1:]
    assert getattr(cv, "random_state", None) is None


def test_a_seeded_splitter_keeps_its_own_folds():
    splitter, y = KFold(3, shuffle=True, random_state=7), np.arange(12)
    assert held_out(folds_of(splitter, y)) == held_out(splitter.split(y))
    assert held_out(folds_of(splitter.split(y), y)) == held_out(splitter.split(y))


def test_a_class_smaller_than_the_number_of_folds():
    with pytest.raises(ValueError, match=r"'rare' has only 3 sample.*cv=5.*Lower cv to 3"):
        folds_of(5, ["common"] * 20 + ["rare"] * 3, stratify=True)
    with pytest.raises(ValueError, match=r"True has only 1 sample.*one\. Collect"):
        folds_of(2, [False] * 20 + [True], stratify=True)


@pytest.mark.parametrize(
    ("cv", "error", "message"),
    [
        (1, ValueError, "at least 2"),
        (5, ValueError, "there are 4"),
        (True, TypeError, "integer"),
        (0.2, TypeError, "number of folds"),
        ("loo", TypeError, "number of folds"),
        (KFold, TypeError, "number of folds"),
        ([], ValueError, "no folds"),
        ([0, 0, 1, 1], ValueError, "must be a pair"),
        ([([0, 1], [])], ValueError, "non-empty"),
        ([([True, False], [False, True])], ValueError, "flatnonzero"),
        ([([0, 1], [4])], ValueError, "names row 4"),
        ([([0, 1], [1, 2])], ValueError, "trains and tests on row 1"),
    ],
)
def test_bad_cv(cv, error, message):
    with pytest.raises(error, match=message):
        folds_of(cv, [0, 1, 2, 3])


def test_classifiers_are_recognized_however_they_are_wrapped():
    for estimator, expected in [
        (GaussianNB(), 1),
        (SVC(), 1),
        (LinearRegression(), 0),
        (Ridge(), 0),
    ]:
        wrapped = make_pipeline(StandardScaler(), estimator), GridSearchCV(estimator, {})
        assert [kind_of(e) == "classifier" for e in (estimator, *wrapped)] == [expected] * 3


def test_rows_are_taken_by_position_and_keep_their_kind():
    rows = np.array([2, 0])
    frame = pd.DataFrame({"a": [1, 2, 3], "b": pd.Categorical(list("xyz"))}, index=[2, 1, 0])
    pd.testing.assert_frame_equal(take_rows(frame, rows), frame.loc[[0, 2]])
    assert take_rows(frame["a"], rows).tolist() == [3, 1]
    assert take_rows([[1, "x"], [2, "y"], [3, "z"]], rows) == [[3, "z"], [1, "x"]]
    assert take_rows(sparse.coo_matrix([[1], [2], [3]]), rows).toarray().tolist() == [[3], [1]]
