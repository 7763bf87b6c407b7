"""The remedies for a rare class, side by side."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from slm_core._inputs import check_choice
from slm_core.imbalance._comparison import METRICS, RemedyComparison
from slm_core.plot._axes import axes_or_new
from slm_core.plot._style import PALETTE, TRUTH

_MARKERS = "osD^vP"


def remedies(
    result: RemedyComparison, *, metric: str | None = None, ax: Axes | None = None
) -> Axes:
    """Draw each remedy's mean score, with a bar of one standard deviation over the folds.

    A marker is filled if the remedy is among the contenders on that metric, and hollow if the
    paired interval shows it to be worse than the best. Overlapping bars do not settle that: they
    include the luck of the fold, which all remedies share.

    Parameters
    ----------
    result : RemedyComparison
        What `compare_remedies` returned.
    metric : {"balanced_accuracy", "f1", "average_precision", "brier"}, optional
        Draw this metric alone, on its own scale. By default all share one axis.
    ax : matplotlib.axes.Axes, optional
        Where to draw; by default in a new figure.

    Examples
    --------
    >>> import matplotlib.pyplot as plt
    >>> from slm_core.datasets import load_yeast
    >>> from slm_core.imbalance import compare_remedies
    >>> from slm_core.method import LogisticRegression
    >>> yeast = load_yeast()
    >>> result = compare_remedies(LogisticRegression(), yeast.X, yeast.y, n_repeats=1, rng=0)
    >>> ax = remedies(result)
    >>> [text.get_text() for text in ax.get_legend().get_texts()]
    ['none', 'threshold', 'weights', 'undersampling', 'oversampling', 'SMOTE']
    >>> plt.close(ax.figure)
    """
    if not isinstance(result, RemedyComparison):
        raise TypeError(f"result must come from compare_remedies, got {type(result).__name__}.")
    metrics = result.metrics if metric is None else [check_choice(metric, "metric", result.metrics)]
    contenders, handles = result.contenders, []
    ax = axes_or_new(ax)
    for place, (remedy, scores) in enumerate(result.scores.items()):
        colour, marker = TRUTH if place == 0 else PALETTE[place - 1], _MARKERS[place]
        for column, name in enumerate(metrics):
            ax.errorbar(
                column + 0.12 * (place - (len(result.scores) - 1) / 2),
                scores[name].mean(),
                scores[name].std(ddof=1),
                color=colour,
                marker=marker,
                markerfacecolor=colour if remedy in contenders[name] else "white",
                linewidth=1.2,
            )
        handles.append(Line2D([], [], color=colour, marker=marker, linestyle="", label=remedy))
    labels = [
        METRICS[name] + ("\n(lower is better)" if name == "brier" else "") for name in metrics
    ]
    ax.set_xticks(np.arange(len(metrics)), labels)
    ax.set(xlim=(-0.5, len(metrics) - 0.5), ylabel="mean ± standard deviation")
    ax.legend(handles=handles, loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3, frameon=False)
    return ax
