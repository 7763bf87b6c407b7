"""Penalized risk minimization by Newton's method, for scores that are linear in the parameters."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from slm_core._inputs import Floats, Ints, is_sparse
from slm_core._warnings import ConvergenceWarning, warn
from slm_core.algorithm._descent import Descent
from slm_core.algorithm._newton import newton
from slm_core.algorithm._tuned.design import decorrelate, scaled_design, units
from slm_core.algorithm._tuned.least_squares import row_basis
from slm_core.algorithm._tuned.score_risk import MAX_DENSE, FeatureRisk, ScoreLoss, ScoreRisk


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


def fit_linear_scores(
    X: Any, y: Ints, loss: ScoreLoss, weights: Floats, *, n_scores: int, lam: float, max_iter: int
) -> LinearScores:
    r"""Minimize $\sum_i v_i L(y_i, W x_i + b) + \lambda \lVert W \rVert^2$, with `weights` $v$.

    With several scores, the loss must depend on their differences alone. Of the solutions that
    are then equivalent, this returns the one whose scores sum to zero.
    """
    n, p = X.shape
    if is_sparse(X) and X.nnz > n * p / 4:  # so full that dense arithmetic is faster
        X = X.toarray()
    if lam > 0 and n < p and n <= MAX_DENSE and not is_sparse(X):
        # The penalty keeps W in the span of the rows, so n unknowns a score are enough.
        origin = np.median(X, axis=0)
        basis = row_basis(X - origin)
        fit = fit_linear_scores(
            (X - origin) @ basis, y, loss, weights, n_scores=n_scores, lam=lam, max_iter=max_iter
        )
        return LinearScores(fit.coef @ basis.T, origin, fit.intercept, fit.n_iter)
    # A change of variables that brings the features into [-1, 1]; the penalty follows it exactly.
    Z, origin, scale = scaled_design(X, lam)
    lams = np.tile(np.r_[(np.sqrt(lam) / scale[:-1]) ** 2, 0.0], n_scores)
    found = _minimize(ScoreRisk(Z, y, loss, weights, lams), lam, max_iter)
    theta = found.theta.reshape(n_scores, -1) / scale
    if n_scores > 1:
        theta -= theta.mean(axis=0)
    return LinearScores(theta[:, :-1], origin, theta[:, -1], found.n_iter)


def fit_feature_weights(
    table: Floats, y: Ints, loss: ScoreLoss, weights: Floats, *, lam: float, max_iter: int
) -> tuple[Floats, int]:
    r"""Minimize $\sum_i v_i L(y_i, F_i w) + \lambda \lVert w \rVert^2$; return $w$ and the steps.

    `table[i]` is $F_i$, with one row a class and one column a feature function. The loss must
    depend on the differences of the scores alone.
    """
    F = table - table[:, :1]
    scale = units(np.abs(F).max(axis=(0, 1)), lam)
    F /= scale
    lams, basis = (np.sqrt(lam) / scale) ** 2, None
    if len(lams) <= MAX_DENSE:
        basis, lams = decorrelate(F.reshape(-1, len(lams)), lams)
        F = F @ basis
    found = _minimize(FeatureRisk(F, y, loss, weights, lams), lam, max_iter)
    return (found.theta if basis is None else basis @ found.theta) / scale, found.n_iter


def _minimize(risk: ScoreRisk, lam: float, max_iter: int) -> Descent:
    start = risk.start()
    found = newton(risk, start, gradient=risk.gradient, hessian=risk.hessian, max_iter=max_iter)
    _warn_unless_settled(found, risk.scores, lam)
    return found


def _warn_unless_settled(result: Descent, scores: Callable[[Floats], Floats], lam: float) -> None:
    """Warn of too few steps, or of scores that keep growing though the risk no longer falls."""
    if not result.converged:
        message = (
            f"Newton's method had not converged after {result.n_iter} steps. Raise max_iter or "
            "lam, or drop features that nearly repeat others."
        )
    elif lam == 0 and _still_moving(scores(result.theta), scores(result.theta - result.path[-2])):
        message = (
            "The classes are separable, wholly or in part, so with lam=0 the risk has no minimum "
            "and the size of the weights is arbitrary. Use a positive lam."
        )
    else:
        return
    warn(message, ConvergenceWarning)


def _still_moving(scores: Floats, change: Floats) -> bool:
    if scores.shape[1] > 1:
        scores, change = scores - scores[:, :1], change - change[:, :1]
    return bool(np.any(np.abs(change) > 1e-3 * (1 + np.abs(scores))))
