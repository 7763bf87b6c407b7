import numpy as np
import pytest
from matplotlib.colors import same_color
from matplotlib.figure import Figure
from numpy.testing import assert_allclose

from slm_core.imbalance import RemedyComparison
from slm_core.plot import remedies

LOW = np.array([0.1, 0.2, 0.3])
SCORES = {"none": {"f1": LOW, "brier": LOW}, "SMOTE": {"f1": LOW + 0.5, "brier": LOW + 0.1}}
RESULT = RemedyComparison(SCORES, {"weights": "no"}, 1, 10, 100, 0.5)


def test_markers_show_the_means_the_spreads_and_the_contenders():
    ax = Figure().subplots()
    assert remedies(RESULT, ax=ax) is ax
    markers = [bar.lines[0] for bar in ax.containers]
    assert_allclose([marker.get_ydata()[0] for marker in markers], [0.2, 0.2, 0.7, 0.3])
    assert_allclose(ax.containers[2].lines[2][0].get_segments()[0][:, 1], [0.6, 0.8])
    hollow = [same_color(marker.get_markerfacecolor(), "white") for marker in markers]
    assert hollow == [True, False, False, True]


def test_one_metric_can_be_drawn_alone():
    ax = remedies(RESULT, metric="f1", ax=Figure().subplots())
    assert [label.get_text() for label in ax.get_xticklabels()] == ["F1"]


def test_bad_input():
    with pytest.raises(ValueError, match="one of 'f1', 'brier'"):
        remedies(RESULT, metric="accuracy")
    with pytest.raises(TypeError, match="compare_remedies"):
        remedies(SCORES)
