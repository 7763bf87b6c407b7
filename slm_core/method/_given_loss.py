"""Refuse a loss that cannot guide a search for the best scores."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from slm_core._inputs import Floats
from slm_core.algorithm._derivatives import loss_slopes
from slm_core.strategy._losses import log_loss, zero_one_loss

Loss: TypeAlias = Callable[[Any, Any], Any]

FLAT = (
    "The loss is flat between its jumps, as the 0-1 loss is, so its slope cannot guide the solver. "
    "Use a loss that slopes, such as hinge_loss or absolute_loss."
)


def check_judges_scores(loss: Loss) -> None:
    """Refuse the library's losses of labels and of probabilities."""
    if loss is zero_one_loss:
        raise ValueError(FLAT)
    if loss is log_loss:
        raise ValueError(
            "log_loss judges probabilities, and this model gives scores. The same loss of a score "
            "is logistic_loss, for the labels -1 and +1."
        )


def check_slopes(loss: Loss, y: Floats) -> None:
    """Refuse a loss that changes with the score, but only by jumps."""
    constants = [np.full(len(y), 0.25), np.full(len(y), -0.25)]
    tried = [*constants, y + 0.25 * np.ptp(y), y - 0.25]
    with np.errstate(all="ignore"):
        if any(loss_slopes(loss, y, s).any() for s in tried):
            return
        if any(not np.array_equal(loss(y, s), loss(y, tried[0])) for s in tried):
            raise ValueError(FLAT)
