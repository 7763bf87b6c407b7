"""Check the data given to a solver, so that each solver can read like its algorithm."""

import numpy as np
from numpy.typing import ArrayLike

from slm_core._inputs import Floats, as_floats, as_matrix, check_same_length

ROUNDING = 4 * np.finfo(float).eps  # the relative error of a number after a few operations


def as_samples(X: ArrayLike, y: ArrayLike) -> tuple[Floats, Floats]:
    """Return a matrix of features, and one number for each of its rows."""
    features, target = as_matrix(X), as_floats(y, "y", ndim=1)
    check_same_length(X=features, y=target)
    return features, target


def as_signs(y: ArrayLike) -> Floats:
    """Return labels that are each -1 or +1."""
    signs = as_floats(y, "y", ndim=1)
    if (other := signs[np.abs(signs) != 1]).size:
        raise ValueError(
            f"y must hold only -1 and +1, got {other[0]:g}; "
            "convert the labels with np.where(y == positive, 1, -1)."
        )
    return signs
