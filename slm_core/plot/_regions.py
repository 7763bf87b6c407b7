"""A classifier on two features: the data, and the class that it gives to every point."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba_array
from numpy.typing import ArrayLike

from slm_core._inputs import (
    as_labels,
    as_matrix,
    check_same_length,
    column_names,
    table_like,
    with_column,
)
from slm_core.plot._axes import axes_or_new, literal, make_legible
from slm_core.plot._style import PALETTE

COLOURS = (*PALETTE, "#F0E442", "#882255", "#332288")
MARKERS = "o^sDvPX*<>"
PIXELS = 300


def decision_regions(estimator: Any, X: ArrayLike, y: ArrayLike, *, ax: Axes | None = None) -> Axes:
    """Tint the plane by the class that a classifier predicts, and draw the samples on it.

    The classes take the colours of `PALETTE` in sorted order, and each has its own marker. The
    frame depends on `X` alone, so all fits of one sample share their axes. The legend is an
    ordinary one: `ax.legend(...)` replaces it and `ax.get_legend().remove()` takes it away.

    Parameters
    ----------
    estimator : fitted classifier
        Anything whose `predict` takes an array of shape (n, 2) and returns labels.
    X : array_like of shape (n, 2)
        The samples. The columns of a DataFrame name the axes.
    y : array_like of shape (n,)
        Their labels, of any type. There may be ten classes at most.
    ax : matplotlib.axes.Axes, optional
        Where to draw; by default in a new figure.

    Examples
    --------
    >>> import matplotlib.pyplot as plt
    >>> from slm_core.method import LogisticRegression
    >>> X, y = [[0, 0], [1, 0], [2, 2], [3, 1]], ["no", "no", "yes", "yes"]
    >>> ax = decision_regions(LogisticRegression().fit(X, y), X, y)
    >>> ax.get_legend_handles_labels()[1]
    ['no', 'yes']
    >>> plt.close(ax.figure)
    """
    if not hasattr(estimator, "predict"):
        raise TypeError(
            f"estimator must be a fitted classifier with predict, got {type(estimator).__name__}; "
            "the order is decision_regions(estimator, X, y)."
        )
    points, labels = as_matrix(X), as_labels(y)
    check_same_length(X=points, y=labels)
    if points.shape[1] != 2:
        raise ValueError(
            f"X must have two features to be drawn, got {points.shape[1]}; choose two columns, "
            "and fit the estimator on those."
        )
    spread = np.ptp(points, axis=0)
    margin = np.where(spread > 0, spread / 10, 1.0)
    low, high = points.min(axis=0) - margin, points.max(axis=0) + margin
    centres = low + (high - low) * (np.arange(PIXELS)[:, None] + 0.5) / PIXELS
    grid = np.stack(np.meshgrid(*centres.T), axis=-1).reshape(-1, 2)
    predicted = as_labels(estimator.predict(table_like(X, grid)), "the prediction")
    if (predicted.dtype.kind == "U") != (labels.dtype.kind == "U"):
        raise TypeError(
            f"{with_column('y', y)} holds labels such as {labels.item(0)!r}, but the estimator "
            f"predicts {predicted.item(0)!r}; give labels of the type that it was fitted on."
        )
    classes = np.union1d(labels, getattr(estimator, "classes_", predicted))
    if len(classes) > len(MARKERS):
        raise ValueError(
            f"{with_column('y', y)} and the estimator have {len(classes)} classes, but only "
            f"{len(MARKERS)} can be told apart in one figure; fit a classifier on fewer classes."
        )

    ax = axes_or_new(ax)
    # One image in a few flat colours takes a few kilobytes, however ragged the regions are.
    tints = to_rgba_array(COLOURS, alpha=0.2)[np.searchsorted(classes, predicted)]
    ax.imshow(
        tints.reshape(PIXELS, PIXELS, 4),
        extent=(low[0], high[0], low[1], high[1]),
        origin="lower",
        aspect="auto",
        interpolation="none",
    )
    for label, colour, marker in zip(classes.tolist(), COLOURS, MARKERS, strict=False):
        ax.plot(
            *points[labels == label].T,
            marker,
            color=colour,
            markersize=6 if len(points) <= 50 else 3.5,
            markeredgewidth=0,
            rasterized=len(points) > 1000,
            label=literal(label),
        )
    names = column_names(X)
    xlabel, ylabel = ("$x^{(1)}$", "$x^{(2)}$") if names is None else map(literal, names)
    ax.set(xlabel=xlabel, ylabel=ylabel, xlim=(low[0], high[0]), ylim=(low[1], high[1]))
    ax.legend(handletextpad=0.1, fontsize="small", frameon=True)
    make_legible(ax)
    return ax
