"""The exponential loss, which boosting minimizes."""

import numpy as np
from numpy.typing import ArrayLike

from slm_core._validation import Floats, as_floats, check_same_length


def exponential_loss(y_true: ArrayLike, score: ArrayLike) -> Floats:
    r"""Return $e^{-y f(x)}$ for each sample: an upper bound on the 0-1 loss of the score's sign.

    Parameters
    ----------
    y_true : array_like of shape (n,)
        The labels, each −1 or +1.
    score : array_like of shape (n,)
        The scores $f(x)$, positive where +1 is predicted.

    Returns
    -------
    ndarray of shape (n,)
        The losses. One that is too large for a float is infinite.

    Examples
    --------
    >>> exponential_loss([1, 1, -1], [0.0, 1.0, 1.0]).round(3).tolist()
    [1.0, 0.368, 2.718]
    """
    y, f = as_floats(y_true, "y_true", ndim=1), as_floats(score, "score", ndim=1)
    check_same_length(y_true=y, score=f)
    if (other := y[np.abs(y) != 1]).size:
        raise ValueError(
            f"y_true must hold only -1 and +1, got {other[0]:g}; "
            "convert the labels with np.where(y == positive, 1, -1)."
        )
    with np.errstate(over="ignore"):
        return np.exp(-y * f)
