"""The linear support vector machine by an interior-point method.

SMO needs a step or more for each support vector, and crawls when the features differ in scale.
Newton's method on the KKT conditions needs a few dozen steps, whatever N and the units are.
"""

import numpy as np

from slm_core._inputs import Floats
from slm_core.algorithm._smo import DualSolution, smo
from slm_core.algorithm._spread import FAR, typical_variance
from slm_core.algorithm._tuned.kernel_rows import KernelRows
from slm_core.algorithm._tuned.least_squares import column_sizes, row_basis

MAX_SIDE = 1000  # of the system that each step solves
_SMO_STEPS = 1000  # what a small, easy problem needs


def linear_svm(
    X: Floats, y: Floats, *, C: float, tol: float, max_iter: int
) -> tuple[Floats, DualSolution]:
    """Return w and the dual solution: by SMO if that ends soon, or else by interior points."""
    wide = min(X.shape) > MAX_SIDE
    if wide or len(X) <= _SMO_STEPS:
        steps = max_iter if wide else min(max_iter, _SMO_STEPS)
        found = smo(KernelRows(lambda A, B: A @ B.T, X), y, C=C, tol=tol, max_iter=steps)
        if found.violation <= tol or steps == max_iter:
            return found.beta @ X, found
    if X.shape[1] <= len(X):
        return interior_point(X, y, C=C, tol=tol, max_iter=max_iter)
    basis = row_basis(X)  # w lies in the span of the rows
    w, found = interior_point(X @ basis, y, C=C, tol=tol, max_iter=max_iter)
    return basis @ w, found


def interior_point(
    X: Floats, y: Floats, *, C: float, tol: float, max_iter: int
) -> tuple[Floats, DualSolution]:
    """Follow the KKT conditions, with complementary slackness relaxed less and less (Mehrotra).

    With v = (w, b) and rows z = y (x, 1), they are (w, 0) = Z'alpha and Z v + xi - surplus = 1,
    where alpha * surplus = 0 and (C - alpha) * xi = 0.
    """
    Z = y[:, None] * np.column_stack([X, np.ones(len(X))])
    C = _price_of_hard_margin(Z) if np.inf == C else C
    v, penalized = np.zeros(Z.shape[1]), np.append(np.ones(X.shape[1]), 0.0)
    # A far sample starts with a small multiplier, so that it pulls no harder than the others.
    reach = (np.abs(X) / (FAR * np.sqrt(typical_variance(X)).clip(min=1e-150))).max(axis=1)
    reach = np.maximum(reach / max(1, np.median(reach)), 1)
    dual = np.array([C / 2 / reach, C - C / 2 / reach])  # alpha, and C - alpha
    slack = np.array([reach, np.ones(len(Z))])  # the surplus, and xi
    infeasible, n_iter = 1.0, 0
    while n_iter < min(max_iter, 200):
        gap, objective = np.vdot(dual, slack), penalized @ v**2 / 2 + C * slack[1].sum()
        close = max(gap / objective, infeasible) <= 1e-11
        if close and (_rounded(Z @ v, dual, slack, C)[1] <= tol or gap <= 1e-18 * objective):
            break
        D = 1 / (slack / dual).sum(axis=0)
        root = np.sqrt(D)[:, None] * Z
        H = root.T @ root + np.diag(penalized)
        scale = np.sqrt(H.diagonal())
        H = H / scale / scale[:, None] + 1e-15 * np.eye(len(H))
        shortfall, pull = 1 - Z @ v - slack[1] + slack[0], dual[0] @ Z - penalized * v
        goal = -slack  # the change of dual * slack that is aimed at, over dual
        for predicting in (True, False):
            h = shortfall + goal[0] - goal[1]
            dv = np.linalg.solve(H, (pull + (D * h) @ Z) / scale) / scale
            d_dual = np.outer([1, -1], D * (h - Z @ dv))
            d_slack = goal - slack / dual * d_dual
            t = 1 / max(1.0, -(d_dual / dual).min() / 0.995, -(d_slack / slack).min() / 0.995)
            if predicting:
                kept = np.vdot(dual + t * d_dual, slack + t * d_slack) / gap
                goal = (kept**3 * gap / dual.size - d_dual * d_slack) / dual - slack
        v, dual, slack = v + t * dv, dual + t * d_dual, slack + t * d_slack
        infeasible, n_iter = infeasible * (1 - t), n_iter + 1
    alpha, violation = _rounded(Z @ v, dual, slack, C)
    if not close:  # w is not yet the sum that the multipliers say
        violation = max(violation, gap / objective, infeasible)
    return v[:-1], DualSolution(alpha * y, float(v[-1]), n_iter, float(violation))


def _rounded(margins: Floats, dual: Floats, slack: Floats, C: float) -> tuple[Floats, float]:
    """Return the multipliers, with exact 0 and C, and how far the margins then violate KKT."""
    at_zero, at_C = dual / dual[0].max() < slack  # of a pair whose product is 0, the smaller is
    alpha = np.where(at_zero, 0.0, np.where(at_C, C, dual[0]))
    violations = np.append(1 - margins[alpha < C], margins[alpha > 0] - 1)
    return alpha, float(violations.max(initial=0))


def _price_of_hard_margin(Z: Floats) -> float:
    """Return a C that no multiplier reaches: they sum to |w|², which any separator bounds."""
    from scipy.optimize import linprog

    sizes = column_sizes(Z)
    found = linprog(np.zeros(len(sizes)), -Z / sizes, -np.ones(len(Z)), bounds=(None, None))
    if not found.success:
        raise ValueError(
            "No hyperplane separates the classes, so there is no hard margin. Use a finite C."
        )
    return float(np.sum((found.x / sizes)[:-1] ** 2))
