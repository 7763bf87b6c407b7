"""The linear model, on the inputs themselves or on any basis."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from slm_core._inputs import Floats, as_array, as_floats, as_matrix, check_real

Basis: TypeAlias = Callable[[Any], ArrayLike]


class LinearModel:
    r"""The function $f(x) = w^\top \phi(x) + b$. Call it on `X` to get one value a row.

    `coef` holds the $p$ weights $w$, and `intercept` is $b$. `basis(X)` gives $\phi(x)$, with one
    row a sample and $p$ columns; by default $\phi(x) = x$.

    Examples
    --------
    >>> LinearModel([2, -1], 1)([[0, 0], [3, 1]]).tolist()
    [1.0, 6.0]
    >>> import numpy as np
    >>> LinearModel([1, 1], basis=lambda X: np.hstack([X, X**2]))(np.array([[3]])).tolist()
    [12.0]
    """

    def __init__(self, coef: ArrayLike, intercept: float = 0.0, basis: Basis | None = None) -> None:
        self.coef = as_floats(coef, "coef", ndim=1)
        self.intercept = check_real(intercept, "intercept")
        self.basis = basis

    def __call__(self, X: ArrayLike) -> Floats:
        features = expand(X, self.basis)  # basis(X), or X itself
        if features.shape[1] != len(self.coef):
            raise ValueError(
                f"There are {features.shape[1]} features for {len(self.coef)} weights."
            )
        return features @ self.coef + self.intercept

    def __repr__(self) -> str:
        basis = "" if self.basis is None else f", basis={self.basis!r}"
        return f"LinearModel({self.coef.tolist()}, {self.intercept}{basis})"


def expand(X: Any, basis: Basis | None) -> Floats:
    """Return `basis(X)` as a matrix with one row for each of `X`; `None` leaves `X` as it is."""
    if basis is None:
        return as_matrix(X)
    if not callable(basis):
        raise TypeError(f"basis must be a function of X, or None, got {basis!r}.")
    values = as_array(basis(as_floats(X, "X").copy()), "basis(X)")
    if values.dtype.kind == "f" and not np.isfinite(values).all():
        raise ValueError(
            "basis(X) holds NaN or infinity, though X does not. Check that the basis is defined "
            "for every input, as a logarithm is not for 0, and that it does not overflow."
        )
    features = as_matrix(values, "basis(X)")
    if len(features) != len(X):
        raise ValueError(
            f"basis must return one row a sample, but gave {len(features)} rows for {len(X)}. "
            "Put the features side by side with np.column_stack."
        )
    return features


def check_row_by_row(basis: Basis, X: Floats, features: Floats) -> None:
    """Refuse a basis that gives two rows of `X` other `features` when it sees them alone."""
    with np.errstate(all="ignore"):
        alone = np.asarray(basis(X[:2].copy()), dtype=float)
    noise = 1e-6 * np.abs(features).max(axis=0)
    if alone.shape != features[:2].shape or not np.all(np.abs(alone - features[:2]) <= noise):
        raise ValueError(
            "basis gives a row different features from one call to the next, so predictions would "
            "be wrong. Compute means, scales, centres and random numbers once, outside the "
            "function, as in basis=lambda X: (X - mean) / std."
        )
