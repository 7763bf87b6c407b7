"""The reader's own loss: what it must be like, and a safe way to call it."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from slm_core._inputs import Floats
from slm_core.strategy._chords import Elementwise, slopes
from slm_core.strategy._losses import log_loss, zero_one_loss
from slm_core.strategy._risks import empirical_risk

Loss: TypeAlias = Callable[[Any, Any], Any]

FLAT = (
    "The loss is flat between its jumps, as the 0-1 loss is, so its slope cannot guide the solver. "
    "Use a loss that slopes, such as hinge_loss or absolute_loss."
)


def loss_of_scores(loss: Loss, y: Floats) -> Elementwise:
    """Return `loss` as a function of the scores. It gets copies, which it may overwrite."""

    def losses(scores: Floats) -> Floats:
        try:
            with np.errstate(all="ignore"):
                return np.asarray(loss(y.copy(), scores.copy()), dtype=float)
        except (ArithmeticError, ValueError):  # the math module's way to say inf and NaN
            return np.full(len(y), np.inf)

    return losses


@np.errstate(all="ignore")
def first_guess(loss: Loss, y: Floats) -> float:
    """Check that `loss` can guide a search, and return a constant score to start from."""
    if loss is zero_one_loss:
        raise ValueError(FLAT)
    if loss is log_loss:
        raise ValueError(
            "log_loss judges probabilities, and this model gives scores. The same loss of a score "
            "is logistic_loss, for the labels -1 and +1."
        )
    losses = loss_of_scores(loss, y)
    # The first is for scores on another scale than y, such as its logarithm.
    guesses = [np.full(len(y), c) for c in (0.25, np.median(y), y.min(), y.max())]
    risks = [losses(guess).sum() if callable(loss) else 0 for guess in guesses]
    start = guesses[np.argmin(np.where(np.isfinite(risks), risks, np.inf))]
    try:
        if not np.isfinite(empirical_risk(y, start, loss=loss)):
            raise ValueError(f"loss is infinite at the score {start[0]:g}; rescale y.")
    except (TypeError, ValueError) as error:
        error.add_note("loss(y, score) gets arrays; for cases, use np.where.")
        raise
    moved = np.where(np.arange(len(y)) % 2, start, start + 1 + np.abs(y))
    if not np.allclose(losses(moved)[1::2], losses(start)[1::2], rtol=1e-6, atol=0):
        raise ValueError(
            "loss gives a sample another value when other samples' scores change. Compute scales, "
            "means and random numbers once, outside the function."
        )
    tried = [guesses[0], -guesses[0], y + 0.25 * np.ptp(y), y - 0.25]
    sloping = any(slopes(losses, s, 1e-7 * np.abs(y - s) + 1e-150).any() for s in tried)
    if not sloping and np.ptp([losses(s) for s in tried], axis=0).any():
        raise ValueError(FLAT)
    return float(start[0])


def check_signed_labels(loss: Loss, y: Floats) -> None:
    """Refuse a loss that was written for the labels 0 and 1: for -1 alone, it has no floor."""
    near, far = (loss_of_scores(loss, y)(margin * y) for margin in (15, 30))
    if np.array_equal((near < 0) & (far < 1.5 * near), y < 0):
        raise ValueError(
            "The loss falls without end for the label -1, as one written for the labels 0 and 1 "
            "does. Here y holds -1 and +1; (y + 1) / 2 gives 0 and 1."
        )
