"""Penalized risk minimization by Newton's method, for scores that are linear in the parameters."""

from typing import Any

import numpy as np

from slm_core._inputs import Floats, Ints, is_sparse
from slm_core._warnings import ConvergenceWarning, warn
from slm_core.algorithm._descent import Descent
from slm_core.algorithm._log_linear import LinearScores
from slm_core.algorithm._newton import newton
from slm_core.algorithm._rank import idle_directions
from slm_core.algorithm._tuned.design import decorrelate, scaled_design, units
from slm_core.algorithm._tuned.least_squares import row_basis
from slm_core.strategy._score_losses import ScoreLoss
from slm_core.strategy._score_risk import MAX_DENSE, STRIDE, FeatureRisk, ScoreRisk

SEPARABLE = (
    "The classes are separable, wholly or in part, so with lam=0 the risk has no minimum and the "
    "size of the weights is arbitrary. Use a positive lam."
)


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
    if lam == 0 and p <= MAX_DENSE and not is_sparse(X):  # nothing else keeps it from fitting noise
        idle, sizes = idle_directions(X, lam)
        X = X - (X - X.mean(axis=0)) / sizes @ idle.T @ (idle * sizes)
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
    found = _newton(risk, _start(risk), 1e-12, max_iter)
    if found.converged and _still_moving(risk, found):
        # A far sample's curvature may hide the others' pull. Step past it, and see.
        past = found.theta + 50 * (found.theta - found.path[-2])
        again = _newton(risk, past, 1e-12, max_iter)
        if risk(again.theta) < (1 - 1e-10) * risk(found.theta):
            found = again
    if not found.converged:
        message = (
            f"Newton's method had not converged after {found.n_iter} steps. Raise max_iter or "
            "lam, or drop features that nearly repeat others."
        )
        warn(message, ConvergenceWarning)
    elif lam == 0 and _still_moving(risk, found):
        warn(SEPARABLE, ConvergenceWarning)
    return found


def _newton(risk: ScoreRisk, start: Floats, tol: float, max_iter: int = 200) -> Descent:
    # A risk that may only tend to 0 is followed down to tol, and not for ever.
    offset = float(not risk.lams.any() or np.ptp(risk.y[risk.weights > 0]) == 0)
    return newton(
        lambda theta: risk(theta) + offset,
        start,
        gradient=risk.gradient,
        hessian=risk.hessian,
        tol=tol,
        max_iter=max_iter,
    )


def _start(risk: ScoreRisk) -> Floats:
    """Return zeros, or for a tall problem the fit to a part of the rows, if that is better."""
    zeros = np.zeros(len(risk.lams))
    if not risk.tall:
        return zeros
    y, weights = risk.y[::STRIDE], STRIDE * risk.weights[::STRIDE]
    # The added penalty keeps the weights modest where these rows alone are separable.
    part = type(risk)(risk.Z[::STRIDE].copy(), y, risk.loss, weights, risk.lams + 0.1 / len(y))
    rough = _newton(part, _start(part), 1e-2).theta
    if part(zeros) < risk(rough):
        return zeros
    if part.dense:  # its Hessian is good enough for the first step
        risk.borrowed = [part.hessian(rough)]
    return rough


def _still_moving(risk: ScoreRisk, found: Descent) -> bool:
    """Say whether the last step moved the scores, though the risk hardly fell."""
    step = found.theta - found.path[-2:][0]
    if np.abs(step).sum() < 1e-4:  # the usual case, known without a pass over the data
        return False
    scores, change = risk.scores(found.theta), risk.scores(step)
    if scores.shape[1] > 1:
        scores, change = scores - scores[:, :1], change - change[:, :1]
    return bool(np.any(np.abs(change) > 1e-3 * (1 + np.abs(scores))))
