import io

import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from sklearn.neighbors import KNeighborsClassifier

from slm_core.plot._regions import decision_regions
from slm_core.plot._style import PALETTE

X, Y = np.array([[0.0, 0], [10, 0], [0, 20]]), np.array(["b", "a", "c"])


def nearest(X, y):
    return KNeighborsClassifier(1).fit(X, y)


def draw(estimator, X, y):
    return decision_regions(estimator, X, y, ax=Figure().subplots())


@pytest.mark.parametrize("y", [Y, [1, -1, 7], [True, False, True]])
def test_each_sample_lies_on_the_tint_of_its_own_marker(y):
    ax = draw(nearest(X, y), X, y)
    pixels, (left, right, bottom, top) = ax.images[0].get_array(), ax.images[0].get_extent()
    assert len({line.get_marker() for line in ax.lines}) == len(set(y))
    assert sum(len(line.get_xydata()) for line in ax.lines) == 3
    for line in ax.lines:
        for point in line.get_xydata():
            column, row = (point - [left, bottom]) / [right - left, top - bottom] * len(pixels)
            assert tuple(pixels[int(row), int(column), :3]) == to_rgb(line.get_color())


def test_a_class_keeps_its_colour_when_another_is_absent():
    ax = draw(nearest(X, Y), X[2:], Y[2:])
    assert [line.get_color() for line in ax.lines if len(line.get_xdata())] == [PALETTE[2]]


def test_a_dataframe_names_the_axes_and_dollars_stay_text():
    frame, y = pd.DataFrame(X, columns=["$^$", "age"]), ["$_$", "a", "a"]
    ax = draw(nearest(frame, y), frame, y)
    assert (ax.get_xlabel(), ax.get_ylabel()) == (r"\$^\$", "age")
    ax.figure.savefig(io.StringIO(), format="svg")


def test_ragged_regions_make_a_small_file():
    rng = np.random.default_rng(0)
    X, y, svg = rng.random((200, 2)), rng.integers(3, size=200), io.StringIO()
    draw(nearest(X, y), X, y).figure.savefig(svg, format="svg")
    assert len(svg.getvalue()) < 80_000


def test_bad_input_is_explained():
    with pytest.raises(TypeError, match="the order is"):
        draw(X, Y, nearest(X, Y))
    with pytest.raises(ValueError, match="two features"):
        draw(nearest(X, Y), np.c_[X, X], Y)
    with pytest.raises(TypeError, match="labels of the type"):
        draw(nearest(X, Y), X, [0, 1, 2])
    many = np.arange(66).reshape(33, 2), np.arange(33) % 11
    with pytest.raises(ValueError, match="11 classes"):
        draw(nearest(*many), *many)
