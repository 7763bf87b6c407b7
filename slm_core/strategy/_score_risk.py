"""The risk of a log-linear model with its derivatives, each computed no more often than needed."""

from functools import partial
from typing import Any

import numpy as np

from slm_core._inputs import Floats, Ints, is_sparse
from slm_core.strategy._score_losses import RowProduct, ScoreLoss

MAX_DENSE = 1000  # with more unknowns, multiplying by the Hessian is cheaper than forming it
MAX_FORMED = 4000  # unless conjugate gradients need very many products
STRIDE = 16  # a first fit to one row in so many brings a tall problem near its minimum
_ROWS = 1024  # samples handled at once, so that their copies stay in the cache


class ScoreRisk:
    """The function sum_i v_i L(y_i, Theta z_i) + lams @ theta**2, where theta is Theta, flat."""

    def __init__(self, Z: Any, y: Ints, loss: ScoreLoss, weights: Floats, lams: Floats) -> None:
        self.Z, self.y, self.loss, self.weights, self.lams = Z, y, loss, weights, lams
        self.tall = len(y) >= STRIDE * max(1000, 50 * len(lams))
        self._theta = np.full(len(lams), np.nan)
        self._formed: tuple[Floats, Floats] | None = None  # the scores, and the Hessian there
        self.borrowed: list[Floats | RowProduct] = []
        self.dense, self._n_products = len(lams) <= MAX_DENSE, 0

    def scores(self, theta: Floats) -> Floats:
        return self.Z @ theta.reshape(-1, self.Z.shape[1]).T

    def __call__(self, theta: Floats) -> float:
        self._move_to(theta)
        return float(self.weights @ self._values + self.lams @ theta**2)

    def gradient(self, theta: Floats) -> Floats:
        self._move_to(theta)
        return self._back(self._slopes) + 2 * self.lams * theta

    def hessian(self, theta: Floats) -> Floats | RowProduct:
        self._move_to(theta)
        if self.borrowed:
            return self.borrowed.pop()
        self.dense |= len(theta) <= MAX_FORMED and self._n_products > max(100, len(theta) / 8)
        if not self.dense:
            self._n_products = 0
            times: Any = partial(self._times)
            times.diagonal = self._diagonal() + 2 * self.lams
            return times
        # Scores that have moved by 0.3 at most leave the last Hessian good for another step.
        formed = self._formed if self.tall else None
        if formed is None or np.abs(self._scores - formed[0]).max() > 0.3:
            self._formed = formed = self._scores, self._matrix() + np.diag(2 * self.lams)
        return formed[1]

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

    def _diagonal(self) -> Floats:
        units = np.eye(self._scores.shape[1])
        h = np.column_stack([self._bend(e)[:, k] for k, e in enumerate(units)])
        return ((self.weights[:, None] * h).T @ self.Z**2).ravel()

    def _matrix(self) -> Floats:
        """Block (j, k) is Z' diag(h) Z, where h holds entry (j, k) of each sample's Hessian."""
        K, p = self._scores.shape[1], self.Z.shape[1]
        H = np.zeros((K, p, K, p))
        for j, unit in enumerate(np.eye(K)):
            h = self.weights[:, None] * self._bend(unit)
            for k in range(j + 1):
                H[j, :, k] = H[k, :, j] = _weighted_gram(self.Z, h[:, [k]], positive=j == k)
        return H.reshape(K * p, -1)


class FeatureRisk(ScoreRisk):
    """The same for the scores Z[i] @ theta, where Z[i] has a row for each class."""

    def scores(self, theta: Floats) -> Floats:
        return self.Z @ theta

    def _back(self, by_scores: Floats) -> Floats:
        return np.tensordot(self.weights[:, None] * by_scores, self.Z)

    def _diagonal(self) -> Floats:
        columns = np.moveaxis(self.Z, 2, 0)
        return np.array([self.weights @ (z * self._bend(z)).sum(axis=1) for z in columns])

    def _matrix(self) -> Floats:
        bent = np.array([self._bend(column) for column in np.moveaxis(self.Z, 2, 0)])
        return np.tensordot(bent * self.weights[:, None], self.Z)


def _weighted_gram(Z: Any, h: Floats, *, positive: bool) -> Floats:
    if is_sparse(Z):
        return (Z.T @ Z.multiply(h)).toarray()
    gram, factor = np.zeros((Z.shape[1],) * 2), np.sqrt(np.maximum(h, 0)) if positive else h
    for start in range(0, len(Z), _ROWS):
        z = Z[start : start + _ROWS]
        weighted = z * factor[start : start + _ROWS]
        gram += weighted.T @ (weighted if positive else z)  # a symmetric product is half the work
    return gram
