"""The metrics of predicted labels, against scikit-learn and at their edges."""

from dataclasses import astuple

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

from slm_core.evaluation import balanced_accuracy, confusion_matrix, precision_recall_f1

NAMES = [[0, 1], [-1, 1], [False, True], [0.0, 1.0], ["ham", "spam"], [10**15, 3, -7], list("dcba")]


def draw(names, seed=0):
    rng = np.random.default_rng(seed)
    truth, guess = rng.choice(names, (2, 200), p=rng.dirichlet(np.full(len(names), 8)))
    return truth, np.where(rng.random(200) < 0.5, truth, guess)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("names", NAMES)
def test_agrees_with_scikit_learn(names, seed):
    y, y_hat = draw(names, seed)
    for labels in (None, names[::-1]):
        expected = metrics.confusion_matrix(y, y_hat, labels=labels)
        assert np.array_equal(confusion_matrix(y, y_hat, labels=labels), expected)
    assert balanced_accuracy(y, y_hat) == pytest.approx(metrics.balanced_accuracy_score(y, y_hat))
    for average in ("macro", "micro"):
        expected = metrics.precision_recall_fscore_support(y, y_hat, average=average)[:3]
        assert astuple(precision_recall_f1(y, y_hat, average=average)) == pytest.approx(expected)
    for positive in names if len(names) == 2 else ():
        expected = metrics.precision_recall_fscore_support(
            y, y_hat, pos_label=positive, average="binary"
        )[:3]
        assert astuple(precision_recall_f1(y, y_hat, positive=positive)) == pytest.approx(expected)


@pytest.mark.parametrize("dtype", ["category", "string", object])
def test_series_are_read_by_position(dtype):
    y, y_hat = draw(["ham", "spam"])
    series = pd.Series(y, index=np.arange(200)[::-1], dtype=dtype)
    expected = precision_recall_f1(y, y_hat, positive="spam")
    assert precision_recall_f1(series, y_hat.tolist(), positive="spam") == expected
    assert np.array_equal(confusion_matrix(series, pd.Series(y_hat)), confusion_matrix(y, y_hat))


def test_booleans_integers_and_floats_are_the_same_labels():
    y, y_hat = draw([0, 1])
    for a, b in [(bool, int), (np.uint8, float), (np.int8, bool)]:
        assert precision_recall_f1(y.astype(a), y_hat.astype(b)) == precision_recall_f1(y, y_hat)
        counts = confusion_matrix(y.astype(a), y_hat.astype(b))
        assert np.array_equal(counts, confusion_matrix(y, y_hat))


def test_all_wrong_gives_f1_of_zero():
    assert astuple(precision_recall_f1([1, 0], [0, 1])) == (0, 0, 0)
    with pytest.warns(RuntimeWarning, match="Precision is undefined") as caught:
        result = precision_recall_f1([1, 1], [0, 0])
    assert np.array_equal(astuple(result), [np.nan, 0, 0], equal_nan=True)
    assert [warning.filename for warning in caught] == [__file__]
    with pytest.warns(RuntimeWarning, match="Recall is undefined"):
        result = precision_recall_f1([0, 0], [1, 1])
    assert np.array_equal(astuple(result), [0, np.nan, 0], equal_nan=True)


def test_without_any_positive_nothing_is_defined():
    with pytest.warns(RuntimeWarning, match="undefined"):
        assert np.isnan(astuple(precision_recall_f1([0, 0], [0, 0]))).all()


def test_macro_average_names_the_class_that_is_never_predicted():
    with pytest.warns(RuntimeWarning, match=r"Precision.*\['c'\]"):
        result = precision_recall_f1(list("abc"), list("abb"), average="macro")
    assert astuple(result) == pytest.approx((np.nan, 2 / 3, 5 / 9), nan_ok=True)


def test_balanced_accuracy_averages_over_the_true_classes():
    assert balanced_accuracy([0, 0, 1, 1], [0, 2, 1, 1]) == 0.75


def test_labels_may_add_a_class_but_not_drop_or_repeat_one():
    assert confusion_matrix([1], [0], labels=[2, 1, 0]).tolist() == [[0] * 3, [0, 0, 1], [0] * 3]
    with pytest.raises(ValueError, match="label 2, which is not in labels"):
        confusion_matrix([0, 1], [0, 2], labels=[0, 1])
    with pytest.raises(ValueError, match="each class once"):
        confusion_matrix([0, 1], [0, 1], labels=[0, 1, 1])


@pytest.mark.parametrize(
    ("y", "y_hat", "options", "message"),
    [
        (["ham", "spam"], ["ham", "ham"], {}, r"positive=1 is not among.*\['ham', 'spam'\]"),
        (["ham"], ["ham"], {}, r"positive=1 is not among.*\['ham'\]"),
        ([0, 0], [2, 2], {}, r"positive=1 is not among.*\[0, 2\]"),
        ([0, 1], [0, 1], {"positive": "1"}, r"positive='1' is not among.*\[0, 1\]"),
        ([0, 1, 2], [0, 1, 1], {}, "3 labels.*macro"),
        ([0, 1], [-1, 1], {}, r"\[-1, 0, 1\]"),
        ([0, 1], [0, 1], {"average": "mean"}, "average must be one of"),
    ],
)
def test_binary_scores_refuse_what_is_not_binary(y, y_hat, options, message):
    with pytest.raises(ValueError, match=message):
        precision_recall_f1(y, y_hat, **options)


@pytest.mark.parametrize("metric", [confusion_matrix, precision_recall_f1, balanced_accuracy])
@pytest.mark.parametrize(
    ("y", "y_hat", "message"),
    [
        ([0.5, 1.5], [0, 1], "y_true is continuous"),
        ([0, 1], [0.2, 0.9], "y_pred is continuous"),
        ([0, 1], [0, np.nan], "y_pred has a missing value"),
        ([0, 1], [0], "numbers of samples differ"),
        ([0, 1], [[0], [1]], "np.ravel"),
        ([], [], "empty"),
        ([0, 1], ["0", "1"], "both to text"),
    ],
)
def test_bad_input(metric, y, y_hat, message):
    with pytest.raises((ValueError, TypeError), match=message):
        metric(y, y_hat)


def test_only_the_matrix_limits_the_number_of_classes():
    prices = np.arange(100_000)
    with pytest.raises(ValueError, match="5,000 classes at most, got 100,000"):
        confusion_matrix(prices, prices)
    assert precision_recall_f1(prices, prices, average="macro").f1 == 1
