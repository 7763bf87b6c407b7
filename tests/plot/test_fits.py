import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.figure import Figure
from sklearn.linear_model import LinearRegression

from slm_core.method import PolynomialRegression
from slm_core.plot import fitted_curve

X, Y = np.array([2.0, 0.0, 1.0]), np.array([4.0, 0.0, 1.0])
LINE = LinearRegression().fit(X[:, None], Y)


def test_it_draws_truth_fit_data_and_residuals():
    ax = Figure().subplots()
    assert fitted_curve(LINE, X[:, None], Y, truth=np.square, residuals=True, ax=ax) is ax
    lines = {line.get_label(): line.get_xydata().T for line in ax.lines}
    grid = lines["fit"][0]
    assert (grid[0], grid[-1]) == (0, 2)
    assert lines["fit"][1] == pytest.approx(2 * grid - 1 / 3)
    assert lines["truth"][1] == pytest.approx(grid**2)
    assert np.array_equal(lines["data"], [X, Y])
    lengths = [start[1] - end[1] for start, end in ax.collections[0].get_segments()]
    assert lengths == pytest.approx([1 / 3, 1 / 3, -2 / 3])


def test_a_wild_fit_does_not_move_the_axes():
    wild = PolynomialRegression(2).fit(X, 1e6 * Y)
    limits = [fitted_curve(fit, X, Y, ax=Figure().subplots()).get_ylim() for fit in (LINE, wild)]
    assert limits == [(-1, 5), (-1, 5)]


def test_constant_outputs_in_a_new_figure():
    ax = fitted_curve(LINE, X.tolist(), [3, 3, 3], legend=False)
    plt.close(ax.figure)
    assert ax.get_ylim() == (2, 4)
    assert ax.get_legend() is None


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ((X, Y, LINE), TypeError, "the order is"),
        ((LINE, X, Y[:2]), ValueError, "x has 3 and y has 2"),
        ((LINE, np.ones((3, 2)), Y), ValueError, "one feature"),
        ((PolynomialRegression(), X, Y), ValueError, "not fitted"),
    ],
)
def test_bad_input_leaves_no_figure(arguments, error, message):
    before = plt.get_fignums()
    with pytest.raises(error, match=message):
        fitted_curve(*arguments)
    assert plt.get_fignums() == before
