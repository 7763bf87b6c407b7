"""The linear scores that Newton's method finds for a log-linear model."""

from dataclasses import dataclass
from typing import Any

from slm_core._inputs import Floats, is_sparse


@dataclass(frozen=True, eq=False)
class LinearScores:
    """K affine functions, measured from an origin among the data so that offsets cost no digits."""

    coef: Floats
    origin: Floats
    at_origin: Floats
    n_iter: int

    @property
    def intercept(self) -> Floats:
        """The K scores at x = 0."""
        return self.at_origin - self.coef @ self.origin

    def __call__(self, X: Any) -> Floats:
        if is_sparse(X):
            return X @ self.coef.T + self.intercept
        return (X - self.origin) @ self.coef.T + self.at_origin
