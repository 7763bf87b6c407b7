"""The risk of a log-linear model with its derivatives, each computed no more often than needed."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from slm_core._inputs import Floats, Ints
from slm_core.algorithm._newton import newton
from slm_core.algorithm._tuned.design import block_hessian
from slm_core.algorithm._tuned.newton_step import Hessian

RowProduct: TypeAlias = Callable[[Floats], Floats]
ScoreLoss: TypeAlias = Callable[[Ints, Floats], tuple[Floats, Floats, RowProduct]]
"""Maps classes and (n, K) scores to n losses, their gradients, and a product with the Hessians."""

MAX_DENSE = 1000  # with more unknowns, multiplying by the Hessian is cheaper than forming it
MAX_FORMED = 4000  # unless conjugate gradients need very many products
_STRIDE = 16  # a first fit to one row in so many brings a tall problem near its minimum


class ScoreRisk:
    """The function sum_i v_i L(y_i, Theta z_i) + lams @ theta**2, where theta is Theta, flat."""

    def __init__(self, Z: Any, y: Ints, loss: ScoreLoss, weights: Floats, lams: Floats) -> None:
        self.Z, self.y, self.loss, self.weights, self.lams = Z, y, loss, weights, lams
        self._tall = len(y) >= _STRIDE * max(1000, 50 * len(lams))
        self._theta = np.full(len(lams), np.nan)
        self._formed: tuple[Floats, Floats] | None = None  # the scores, and the Hessian there
        self._borrowed: list[Hessian] = []
        self._dense, self._n_products = len(lams) <= MAX_DENSE, 0

    def scores(self, theta: Floats) -> Floats:
        return self.Z @ theta.reshape(-1, self.Z.shape[1]).T

    def __call__(self, theta: Floats) -> float:
        self._move_to(theta)
        return float(self.weights @ self._values + self.lams @ theta**2)

    def gradient(self, theta: Floats) -> Floats:
        self._move_to(theta)
        return self._back(self._slopes) + 2 * self.lams * theta

    def hessian(self, theta: Floats) -> Hessian:
        self._move_to(theta)
        if self._borrowed:
            return self._borrowed.pop()
        self._dense |= len(theta) <= MAX_FORMED and self._n_products > max(100, len(theta) / 8)
        if not self._dense:
            self._n_products = 0
            return self._times
        # Scores that have moved by 0.3 at most leave the last Hessian good for another step.
        formed = self._formed if self._tall else None
        if formed is None or np.abs(self._scores - formed[0]).max() > 0.3:
            self._formed = formed = self._scores, self._matrix() + np.diag(2 * self.lams)
        return formed[1]

    def start(self) -> Floats:
        """Return zeros, or for a tall problem the fit to a part of the rows, if that is better."""
        zeros = np.zeros(len(self.lams))
        if not self._tall:
            return zeros
        y, weights = self.y[::_STRIDE], _STRIDE * self.weights[::_STRIDE]
        # The added penalty keeps the weights modest where these rows alone are separable.
        lams = self.lams + 0.1 / len(y)
        part = type(self)(self.Z[::_STRIDE].copy(), y, self.loss, weights, lams)
        rough = newton(part, part.start(), gradient=part.gradient, hessian=part.hessian, tol=1e-2)
        if self(zeros) < self(rough.theta):
            return zeros
        if part._dense:  # its Hessian is good enough for the first step
            self._borrowed = [part.hessian(rough.theta)]
        return rough.theta

    def _move_to(self, theta: Floats) -> None:
        if not np.array_equal(theta, self._theta):
            self._theta, self._scores = theta, self.scores(theta)
            self._values, self._slopes, self._bend = self.loss(self.y, self._scores)

    def _back(self, by_scores: Floats) -> Floats:
        """Turn each sample's derivatives by its scores into the risk's derivatives by theta."""
        return ((self.weights[:, None] * by_scores).T @ self.Z).ravel()

    def _times(self, d: Floats) -> Floats:
        self._n_products += 1
        return self._back(self._bend(self.scores(d))) + 2 * self.lams * d

    def _matrix(self) -> Floats:
        v = self.weights[:, None]
        return block_hessian(self.Z, lambda e: v * self._bend(e), self._scores.shape[1])


class FeatureRisk(ScoreRisk):
    """The same for the scores Z[i] @ theta, where Z[i] has a row for each class."""

    def scores(self, theta: Floats) -> Floats:
        return self.Z @ theta

    def _back(self, by_scores: Floats) -> Floats:
        return np.tensordot(self.weights[:, None] * by_scores, self.Z)

    def _matrix(self) -> Floats:
        bent = np.array([self._bend(column) for column in np.moveaxis(self.Z, 2, 0)])
        return np.tensordot(bent * self.weights[:, None], self.Z)
