"""Features in units of their own spread."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from slm_core._inputs import Floats, Labels
from slm_core.method._named_features import NamedFeatures


class Standardizer(NamedFeatures):
    """Give each feature mean 0 and standard deviation 1 on the training set.

    Fit it to the training rows alone, and transform the test rows with the same numbers.

    Attributes
    ----------
    mean_ : ndarray of shape (p,)
        The mean of each column.
    scale_ : ndarray of shape (p,)
        Its standard deviation, with N as the divisor; 1 if it is constant up to rounding.

    Examples
    --------
    >>> Standardizer().fit([[1, 100], [3, 300]]).transform([[2, 500]]).tolist()
    [[0.0, 3.0]]
    """

    def fit(self, X: ArrayLike, y: Any = None) -> Self:
        """Learn each column's mean and standard deviation. `y` is not used."""
        rows = self.fit_input(X)
        offsets = rows - rows[0]  # so that a large common part costs no digits
        self.mean_ = rows[0] + offsets.mean(axis=0)
        varies = np.ptp(rows, axis=0) > 2 * np.spacing(np.abs(self.mean_))
        self.scale_ = np.where(varies, offsets.std(axis=0), 1.0)
        return self

    def transform(self, X: ArrayLike) -> Floats:
        r"""Return $(x - \mu) / \sigma$ for each entry of `X`."""
        return self._output((self.predict_input(X) - self.mean_) / self.scale_, X)

    def inverse_transform(self, X: ArrayLike) -> Floats:
        """Return standardized rows to the units of the training set."""
        return self.predict_input(X) * self.scale_ + self.mean_

    def _rename(self, names: Labels) -> Labels:
        return names
