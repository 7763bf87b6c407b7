"""The precision-recall and ROC curves, against scikit-learn and against counting pairs."""

from dataclasses import astuple

import numpy as np
import pytest
from sklearn import metrics

from slm_core.evaluation import precision_recall_curve, precision_recall_f1, roc_curve

CURVES = [precision_recall_curve, roc_curve]


@pytest.fixture(params=[(seed, digits) for seed in range(3) for digits in (0, 1, 12)])
def scored(request):
    seed, digits = request.param
    rng = np.random.default_rng(seed)
    y = (rng.random(120) < 0.3).astype(int)
    return y, rng.normal(y).round(digits)


def test_precision_recall_curve_agrees_with_scikit_learn(scored):
    curve = precision_recall_curve(*scored)
    precision, recall, thresholds = metrics.precision_recall_curve(*scored)
    np.testing.assert_allclose(curve.precision, precision[-2::-1])
    np.testing.assert_allclose(curve.recall, recall[-2::-1])
    assert np.array_equal(curve.thresholds, thresholds[::-1])
    assert curve.average_precision == pytest.approx(metrics.average_precision_score(*scored))


def test_roc_curve_agrees_with_scikit_learn_and_with_the_pairs(scored):
    y, score = scored
    curve = roc_curve(y, score)
    expected = metrics.roc_curve(y, score, drop_intermediate=False)
    np.testing.assert_allclose([curve.fpr, curve.tpr, curve.thresholds], expected)
    gaps = score[y == 1, None] - score[y == 0]
    assert curve.auc == np.mean((1 + np.sign(gaps)) / 2)


def test_each_point_is_the_result_of_its_threshold(scored):
    y, score = scored
    curve = precision_recall_curve(y, score)
    for j, threshold in enumerate(curve.thresholds):
        point = precision_recall_f1(y, score >= threshold)
        assert (point.precision, point.recall) == (curve.precision[j], curve.recall[j])


@pytest.mark.parametrize("curve", CURVES)
def test_order_of_rows_and_names_of_classes_do_not_matter(curve, scored):
    y, score = scored
    for order in (np.argsort(y), np.argsort(-y)):
        other = curve(np.where(y, "a", "b")[order], score[order], positive="a")
        assert all(map(np.array_equal, astuple(other), astuple(curve(y, score))))


def test_a_constant_score_is_one_point():
    curve = precision_recall_curve([1, 0, 0, 0], [7, 7, 7, 7])
    assert (curve.precision.tolist(), curve.recall.tolist()) == ([0.25], [1])
    assert (curve.average_precision, roc_curve([1, 0, 0, 0], [7, 7, 7, 7]).auc) == (0.25, 0.5)


def test_precision_and_recall_can_rise_together():
    curve = precision_recall_curve([0, 1, 1], [3, 2, 1])
    assert (curve.precision.tolist(), curve.recall.tolist()) == ([0, 1 / 2, 2 / 3], [0, 1 / 2, 1])


def test_one_class_leaves_the_areas_undefined():
    with pytest.warns(RuntimeWarning, match="never holds 1"):
        assert np.isnan(precision_recall_curve([0, 0], [1, 2]).average_precision)
    for label in (0, 1):
        with pytest.warns(RuntimeWarning, match="undefined"):
            assert np.isnan(roc_curve([label, label], [1, 2]).auc)


@pytest.mark.parametrize("curve", CURVES)
@pytest.mark.parametrize(
    ("y", "score", "message"),
    [
        (["no", "yes"], [1, 2], r"positive=1 is not among.*\['no', 'yes'\]"),
        ([0, 1, 2], [1, 2, 3], "3 labels.*y_true == label"),
        ([0.2, 0.7], [0, 1], "y_true is continuous"),
        ([0, 1], [[0.8, 0.2], [0.3, 0.7]], r"proba\[:, 1\]"),
        ([0, 1], [0.5, np.nan], "score has a missing value"),
        ([0, 1], [0.5], "numbers of samples differ"),
    ],
)
def test_bad_input(curve, y, score, message):
    with pytest.raises(ValueError, match=message):
        curve(y, score)
