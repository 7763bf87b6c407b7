"""A regression on one feature: the data, the truth and the fit."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from slm_core._inputs import Floats, as_curve_inputs, as_floats, check_same_length, values_of
from slm_core.plot._axes import axes_or_new
from slm_core.plot._style import FIT, TRAIN, TRUTH


def fitted_curve(
    estimator: Any,
    x: ArrayLike,
    y: ArrayLike,
    *,
    truth: Callable[[Floats], ArrayLike] | None = None,
    residuals: bool = False,
    legend: bool = True,
    ax: Axes | None = None,
) -> Axes:
    r"""Draw the points $(x_i, y_i)$ and a fitted curve $\hat f$ across their range.

    The vertical range depends on the data and the truth alone. A wild fit therefore leaves the
    frame instead of flattening the data, and all fits of one sample share their axes.

    Parameters
    ----------
    estimator : fitted regressor
        Anything whose `predict` takes an array of shape (n, 1).
    x : array_like of shape (n,) or (n, 1)
        The inputs.
    y : array_like of shape (n,)
        The outputs.
    truth : callable, optional
        The true function, drawn dashed. It takes a flat array and returns one.
    residuals : bool, default False
        Whether to join each point to the curve by its residual $y_i - \hat f(x_i)$.
    legend : bool, default True
        Whether to add a legend.
    ax : matplotlib.axes.Axes, optional
        Where to draw; by default in a new figure.

    Examples
    --------
    >>> import matplotlib.pyplot as plt
    >>> from slm_core.method import PolynomialRegression
    >>> x, y = [0, 1, 2, 3], [0.1, 0.9, 4.2, 8.8]
    >>> ax = fitted_curve(PolynomialRegression(1).fit(x, y), x, y, truth=np.square)
    >>> ax.get_legend_handles_labels()[1]
    ['truth', 'fit', 'data']
    >>> plt.close(ax.figure)
    """
    if not hasattr(estimator, "predict"):
        raise TypeError(
            f"estimator must be a fitted regressor with predict, got {type(estimator).__name__}; "
            "the order is fitted_curve(estimator, x, y)."
        )
    x, y = as_curve_inputs(x, "x"), as_floats(y, "y", ndim=1)
    check_same_length(x=x, y=y)
    grid = np.linspace(x.min(), x.max(), 400)
    true = None if truth is None else values_of(truth, grid, "truth")
    curve = estimator.predict(grid[:, None])

    ax = axes_or_new(ax)
    if true is not None:
        ax.plot(grid, true, "--", color=TRUTH, linewidth=1.2, label="truth")
    ax.plot(grid, curve, color=FIT, linewidth=2, label="fit")
    ax.plot(x, y, "o", color=TRAIN, markersize=5 if len(x) <= 50 else 3, label="data")
    if residuals:
        ax.vlines(x, y, estimator.predict(x[:, None]), color=TRAIN, linewidth=1)
    shown = y if true is None else np.concatenate([y, true])
    margin = np.ptp(shown) / 4 or 1.0
    ax.set(xlabel="$x$", ylabel="$y$", ylim=(shown.min() - margin, shown.max() + margin))
    if legend:
        ax.legend(loc="upper center", ncols=3)
    return ax
