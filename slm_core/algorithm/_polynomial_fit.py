"""Fit a polynomial in the cheapest arithmetic that gets it right."""

from dataclasses import dataclass
from decimal import Context, Decimal, localcontext

import numpy as np

from slm_core._inputs import Floats
from slm_core.algorithm._rank import column_sizes
from slm_core.algorithm._tuned.high_precision import (
    Decimals,
    as_decimals,
    digits_at_risk,
    solve_powers,
)
from slm_core.algorithm._tuned.lasso import exact_lasso
from slm_core.algorithm._tuned.least_squares import (
    centre,
    solve_least_norm,
    stable_ridge,
    warn_not_unique,
)
from slm_core.algorithm._tuned.refinement import refined_fit

# The powers themselves serve as features while they cost at most half of float64's digits.
MAX_CONDITION = 1e8
# In decimals, the time of the lasso grows about as the sixth power of the degree.
MAX_DECIMAL_LASSO_DEGREE = 30
MAX_DECIMAL_WORK = 10**9  # samples times degree times digits


@dataclass(frozen=True)
class PolynomialFit:
    """One polynomial twice: by ascending powers, and in a Newton form that is safe to evaluate."""

    coef: Floats
    nodes: Floats
    newton_coef: Floats


def fit_polynomial(powers: Floats, y: Floats, *, penalty: str, lam: float) -> PolynomialFit:
    """Minimize the penalized mean squared error, given the columns x, x², ..., x**degree."""
    degree = powers.shape[1]
    if degree == 0:
        return _by_powers(float(y.mean()), np.zeros(0))
    x = powers[:, 0]
    if lam > 0:
        # Among fits that are all but exact, only a penalty above the rounding picks the sparsest.
        data_decide = penalty == "l2" or len(x) > degree
        if _penalty_tames(powers, y, penalty, lam) or (data_decide and _well_conditioned(powers)):
            fit = (exact_lasso if penalty == "l1" else stable_ridge)(powers, y, lam=lam)
            return _by_powers(fit.intercept, fit.coef)
    elif (distinct := len(np.unique(x))) <= degree:
        warn_not_unique(
            f"x has {distinct} distinct value(s) for the {degree + 1} coefficients of degree "
            f"{degree}",
            f"lower the degree to {distinct - 1}",
        )
        if 1 < distinct == len(x) and np.abs(x).max() <= 1 and _well_conditioned(powers):
            A, r, x_mean, y_mean = centre(powers, y)
            w, _ = solve_least_norm(A[1:] - A[0], r[1:] - r[0])  # N - 1 independent rows
            return _by_powers(float(y_mean - x_mean @ w), w)
    elif refined := _fit_refined(x, y, degree):
        return refined
    return fit_in_decimals(x, y, degree, penalty, lam)


def _by_powers(intercept: float, w: Floats) -> PolynomialFit:
    coef = np.concatenate([[intercept], w])
    return PolynomialFit(coef, np.zeros(len(w)), coef.copy())


def _penalty_tames(powers: Floats, y: Floats, penalty: str, lam: float) -> bool:
    """Say whether the penalty forbids weights large enough to magnify the rounding of `powers`."""
    size = float(np.abs(powers).max())
    if penalty == "l1":
        return size * float(np.ptp(y)) <= 10 * MAX_CONDITION * lam
    return size <= MAX_CONDITION * np.sqrt(lam)


def _well_conditioned(powers: Floats) -> bool:
    design = np.column_stack([np.ones(len(powers)), powers / column_sizes(powers)])
    if len(design) < design.shape[1]:  # the choice among exact fits depends on the units
        design[:, 1:] = powers
    s = np.linalg.svd(design, compute_uv=False)
    return bool(s[0] / MAX_CONDITION <= s[-1])


def _fit_refined(x: Floats, y: Floats, degree: int) -> PolynomialFit | None:
    low, high = float(x.min()), float(x.max())
    middle, scale = (low + high) / 2, 2 / (high - low)
    if max(scale, np.abs(y).max()) > 1e250:  # double-double products would overflow
        return None
    if (pair := refined_fit(x, y, degree, middle, scale)) is None:
        return None
    with localcontext(Context(prec=50)):
        about_middle = as_decimals(pair[0]) + as_decimals(pair[1])
        about_middle *= Decimal(scale) ** np.arange(degree + 1, dtype=object)
        coef = _newton_form(about_middle, np.full(degree, -middle))
    return _rounded(coef, np.full(degree, middle), about_middle)


def fit_in_decimals(x: Floats, y: Floats, degree: int, penalty: str, lam: float) -> PolynomialFit:
    spread = _leja_points(x, degree + 1)
    if len(spread) == 1:
        return _by_powers(float(y.mean()), np.zeros(degree))
    if penalty == "l1" and lam > 0 and degree > MAX_DECIMAL_LASSO_DEGREE:
        raise ValueError(
            f"With lam={lam:g} on these x, the lasso needs more digits than floating point has, "
            f"and degree may then be {MAX_DECIMAL_LASSO_DEGREE} at most, got {degree}. Lower it, "
            "use penalty='l2', or rescale x to [-1, 1] and keep lam above "
            f"{np.ptp(y) / (10 * MAX_CONDITION):.2g}."
        )
    digits = 40 + digits_at_risk(spread, degree)
    weight, tiny = Decimal(lam), Decimal(0)
    if len(spread) <= degree:
        # A ridge far below every digit that counts picks the shortest of equally good solutions.
        exponent = digits + max(0, -weight.adjusted())
        tiny, digits = Decimal(f"1e-{exponent}"), digits + exponent
    if len(x) * degree * digits > MAX_DECIMAL_WORK:
        raise ValueError(
            f"Degree {degree} on these x needs {digits} digits, and then takes "
            f"{MAX_DECIMAL_WORK // (degree * digits):,} samples at most. Lower the degree, or "
            "rescale x to [-1, 1] and use a positive lam."
        )
    l1, l2 = (weight, tiny) if penalty == "l1" else (Decimal(0), weight or tiny)
    with localcontext(Context(prec=digits)):
        coef = solve_powers(x, y, degree, l1=l1, l2=l2)
        nodes = np.resize(spread, degree)
        return _rounded(coef, nodes, _newton_form(coef, nodes))


def _leja_points(x: Floats, count: int) -> Floats:
    """Pick up to `count` distinct inputs, each as far as can be from those picked before."""
    points = np.unique(x)
    picked, log_distance = [], np.zeros(len(points))
    with np.errstate(divide="ignore"):
        for _ in range(min(count, len(points))):
            picked.append(points[np.argmax(log_distance)])
            log_distance += np.log(np.abs(points - picked[-1]))
    return np.array(picked)


def _newton_form(coef: Decimals, nodes: Floats) -> Decimals:
    """Divide by x - node for each node in turn; the remainders are the Newton coefficients."""
    c = coef.tolist()
    for k, node in enumerate(as_decimals(nodes)):
        for j in reversed(range(k, len(nodes))):
            c[j] += node * c[j + 1]
    return np.array(c, dtype=object)


def _rounded(coef: Decimals, nodes: Floats, newton_coef: Decimals) -> PolynomialFit:
    fit = PolynomialFit(coef.astype(float), nodes, newton_coef.astype(float))
    if not np.isfinite([fit.coef, fit.newton_coef]).all():
        raise ValueError(
            f"The coefficients of degree {len(nodes)} are too large for floating point. "
            "Rescale x and y, or lower the degree."
        )
    return fit
