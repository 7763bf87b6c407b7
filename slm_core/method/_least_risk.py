"""Find the linear model of least risk for the reader's loss and penalty, whatever the units."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any, TypeAlias

import numpy as np

from slm_core._inputs import Floats, as_floats, check_real
from slm_core._warnings import ConvergenceWarning, warn
from slm_core.algorithm._quasi_newton import quasi_newton
from slm_core.algorithm._rank import idle_directions
from slm_core.algorithm._smoothed_newton import smoothed_newton, whitening
from slm_core.strategy._given_loss import Loss, first_guess, loss_of_scores
from slm_core.strategy._linear_risk import LinearRisk
from slm_core.strategy._losses import absolute_loss
from slm_core.strategy._penalties import PENALTIES, Penalty, l2_penalty

Solver: TypeAlias = Callable[..., Any]

# The most features p, and the most N (p + 50)², for Newton's method and for the slower BFGS.
LIMITS, SLOW_LIMITS = (1000, 2_500_000_000), (100, 500_000_000)

STOPPED_SHORT = (
    "The solver stopped short of the minimum. Give it more steps, as in partial(gradient_descent, "
    "max_iter=100_000); a fixed learning_rate may be too large. If the loss or the penalty has a "
    "kink, leave solver out."
)
UNSETTLED = (
    "The risk keeps falling as the weights grow, so it has no minimum and their size is arbitrary. "
    "That happens if classes are separable or absent, or counts are all 0. Try a positive lam."
)


@np.errstate(all="ignore")
def minimize_risk(
    features: Floats,
    y: Floats,
    shares: Floats,
    loss: Loss,
    penalty: Penalty,
    lam: float,
    solver: Solver | None,
) -> tuple[Floats, float]:
    """Return the w and b of least structural risk; `shares` are weights that sum to 1."""
    p, origin = features.shape[1], np.median(features, axis=0)
    check_real(penalty(np.ones(p)), "penalty(w)")
    own_penalty = lam > 0 and penalty not in PENALTIES.values()
    _check_size(len(y), p, *(SLOW_LIMITS if own_penalty else LIMITS))
    start = np.append(np.zeros(p), first_guess(loss, y))

    @cache
    def problem(lam: float, loss: Loss = loss) -> tuple[LinearRisk, Floats]:
        idle, sizes = idle_directions(features, lam)
        risk = LinearRisk(features - origin, loss_of_scores(loss, y), shares, penalty, lam)
        return risk, np.pad(idle * sizes, ((0, 0), (0, 1)))

    (risk, idle), (theta, settled) = problem(lam), _least(problem, lam, start)
    if not settled:
        warn(UNSETTLED, ConvergenceWarning)
    if solver is not None:
        least, (theta, _) = risk(theta), _search(solver, risk, [start], idle)
        if settled and not risk(theta) - least <= 1e-6 * abs(least) + 1e-12 * abs(risk(start)):
            warn(STOPPED_SHORT, ConvergenceWarning)
    return theta[:-1], float(theta[-1] - origin @ theta[:-1])


def _check_size(N: int, p: int, most_features: int, most_work: int) -> None:
    if p > most_features or (most := most_work // (p + 50) ** 2) < N:
        limit = f"{most_features:,}" if p > most_features else f"{most:,} samples"
        raise ValueError(
            f"There are {p:,} features, and for this loss and penalty the limit is {limit}. "
            "LinearRegression, LogisticRegression and SVM take more."
        )


def _least(
    problem: Callable[..., tuple[LinearRisk, Floats]],
    lam: float,
    start: Floats,
    convex: bool = False,
) -> tuple[Floats, bool]:
    """Use Newton's method on a sum of convex terms, and otherwise BFGS from two starts."""
    risk, idle = problem(lam)
    starts, sag = [start], _size(risk, start) / len(risk.Z)
    if risk.has_own_penalty:
        starts.append(_least(problem, 0.0, start)[0])
    if convex or risk.is_convex_sum(start, starts[-1], sag / 1000):
        reach = 8 * np.median(risk.chords(start, sag).width[: risk.N])
        chords = partial(risk.chords, reach=reach)
        theta, settled = smoothed_newton(risk.Z, risk.terms, chords, start, idle)
        return _with_exact_zeros(risk, theta), settled
    _check_size(risk.N, len(start) - 1, *SLOW_LIMITS)
    if not risk.has_own_penalty:  # so it is the loss that is not convex
        median_fit = _least(partial(problem, loss=absolute_loss), 0.0, start, convex=True)[0]
        starts += [median_fit] if np.isfinite(risk(median_fit)) else []
    return _search(quasi_newton, risk, starts, idle)


def _size(risk: LinearRisk, theta: Floats) -> float:
    return np.abs(risk.terms(risk.Z @ theta)).sum() or 1.0


def _search(
    solver: Solver, risk: LinearRisk, starts: list[Floats], idle: Floats
) -> tuple[Floats, bool]:
    """Run the solver from each start, and then from the best point until that gains nothing."""
    best, finished = min((_run(solver, risk, s, idle) for s in starts), key=lambda r: risk(r[0]))
    for _ in range(20 if finished or solver is quasi_newton else 0):
        again, _ = _run(solver, risk, best, idle)
        gain, best = risk(best) - risk(again), min(best, again, key=risk)
        if not gain > 1e-9 * _size(risk, best) + 1e-20 * _size(risk, starts[0]):
            return best, True
    return best, False


def _run(solver: Solver, risk: LinearRisk, theta: Floats, idle: Floats) -> tuple[Floats, bool]:
    """Let the solver move z in theta + T z, in which the risk is about 1 and curves by about 1."""
    size = _size(risk, theta)
    _, curvature, width = risk.chords(theta, 0.1 * size / len(risk.Z))
    T = whitening(risk.Z, curvature / size, idle)
    h = 1e-8 * np.minimum(width, np.linalg.norm(risk.Z @ T, axis=1))  # a plateau's width is endless
    start = np.cos(np.arange(len(T))) / (100 * len(T))  # not 0, which may be on a kink
    found = solver(
        lambda z: risk(theta + T @ z) / size,
        start,
        gradient=lambda z: risk.gradient(theta + T @ z, h) @ T / size,
    )
    z: Any = getattr(found, "theta", found)
    if np.shape(z) != start.shape:
        raise ValueError(
            f"The solver must return {len(start)} numbers, like start: the point where f is least "
            f"(of scipy's result, its x). It returned {z!r:.60}."
        )
    theta = theta + T @ as_floats(z, "The solver's result")
    return _with_exact_zeros(risk, theta), getattr(found, "converged", True)


def _with_exact_zeros(risk: LinearRisk, theta: Floats) -> Floats:
    """Set to 0 each weight that does as well there: a solver only comes close to a kink."""
    if risk.penalty is l2_penalty or risk.lam == 0:
        return theta
    size, value = _size(risk, theta), risk(theta)
    typical = np.median(np.abs(risk.terms(risk.Z @ theta))) or size / len(risk.Z)
    unseen = 1e-7 * np.median(risk.chords(theta, typical).width[: risk.N])
    effects = np.abs(risk.Z[: risk.N, :-1] * theta[:-1]).max(axis=0)  # on the scores
    for j in np.argsort(effects):
        trial = np.where(np.arange(len(theta)) == j, 0.0, theta)
        if risk(trial) < value + 1e-9 * size * (effects[j] <= unseen):
            theta, value = trial, risk(trial)
    return theta
