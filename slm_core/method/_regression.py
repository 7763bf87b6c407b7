"""Linear and polynomial regression under squared loss."""

from typing import Any, Self

from numpy.typing import ArrayLike

from slm_core._inputs import Floats, as_curve_inputs, check_choice, check_real
from slm_core.algorithm._polynomial_fit import fit_polynomial
from slm_core.algorithm._tuned.lasso import exact_lasso
from slm_core.algorithm._tuned.least_squares import stable_ridge
from slm_core.base import Regressor
from slm_core.model._polynomial import evaluate_newton, polynomial_features
from slm_core.strategy._penalties import PENALTIES, Penalty

# Squared loss with each penalty is a strategy, and has an algorithm that solves it exactly.
SOLVERS = {"l1": exact_lasso, "l2": stable_ridge}


def _penalty_name(penalty: str | Penalty) -> str:
    if not callable(penalty):
        return check_choice(penalty, "penalty", SOLVERS)
    for name, function in PENALTIES.items():
        if penalty is function:
            return name
    raise ValueError(
        f"penalty must be 'l1', 'l2', l1_penalty or l2_penalty, got {penalty!r}. "
        "RiskMinimizingRegressor takes a penalty of your own."
    )


class LinearRegression(Regressor):
    r"""A linear function fitted by least squares, ridge or the lasso.

    $$
    \min_{w, b} \frac{1}{N} \sum_{i=1}^N (y_i - w^\top x_i - b)^2 + \lambda J(w)
    $$

    The features are not standardized, so a penalty depends on their units. If `lam` is 0 and the
    data leave $w$ undetermined, `fit` warns and takes the solution of least $\lVert w \rVert_2$.
    Columns that differ only by rounding, as $t$ and $2020 + t$ do, count as dependent. A column
    whose numbers all fit `float32` is taken to have that type's rounding, unless it holds counts.

    Parameters
    ----------
    penalty
        `"l2"` for $J(w) = \lVert w \rVert_2^2$ (ridge), `"l1"` for $\lVert w \rVert_1$ (lasso).
        The functions `l2_penalty` and `l1_penalty` mean the same.
    lam
        The weight $\lambda \ge 0$ of the penalty; 0 gives least squares.

    Attributes
    ----------
    intercept_ : float
        The intercept $b$, which is not penalized.
    coef_ : ndarray of shape (p,)
        The weights $w$.

    Examples
    --------
    >>> model = LinearRegression().fit([[0, 0], [1, 0], [0, 1]], [1, 3, 0])
    >>> model.coef_.round(6).tolist(), model.predict([[2, 2]]).round(6).tolist()
    ([2.0, -1.0], [3.0])
    """

    def __init__(self, *, penalty: str | Penalty = "l2", lam: float = 0.0) -> None:
        self.penalty = penalty
        self.lam = lam

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from the features `X`, of shape (N, p), and the targets `y`."""
        solve = SOLVERS[_penalty_name(self.penalty)]
        lam = check_real(self.lam, "lam", low=0)
        features, target = self.fit_input(X, y)
        # Measured from a sample, features with a large offset lose no digits in predict.
        origin = features[0].copy()
        fit = solve(features, target, lam=lam, origin=origin)
        self._origin, self._value_at_origin = origin, fit.intercept
        self.intercept_, self.coef_ = float(fit.intercept - origin @ fit.coef), fit.coef
        return self

    def predict(self, X: ArrayLike) -> Floats:
        r"""Return $w^\top x + b$ for each row of `X`."""
        return (self.predict_input(X) - self._origin) @ self.coef_ + self._value_at_origin


class PolynomialRegression(Regressor):
    r"""A polynomial in one variable fitted by least squares, ridge or the lasso.

    $$
    \min_{w, b} \frac{1}{N} \sum_{i=1}^N \Bigl(y_i - b - \sum_{j=1}^M w_j x_i^j\Bigr)^2
    + \lambda J(w)
    $$

    The inputs need no rescaling for accuracy: where their powers are too alike for floating point,
    as those of calendar years are, the fit is computed with more digits. That is slower, and
    the lasso is then refused beyond degree 30. On such inputs call `predict`, since summing `coef_`
    times the powers loses the digits again. A penalty acts on the coefficients of the powers of $x$
    as given, and so depends on its units.

    If `lam` is 0 and there are fewer distinct inputs than coefficients, `fit` warns and takes the
    solution of least $\lVert w \rVert_2$.

    Parameters
    ----------
    degree
        The highest power $M$, from 0 to 100.
    penalty, lam
        As for `LinearRegression`.

    Attributes
    ----------
    intercept_ : float
        The constant term $b$, which is not penalized.
    coef_ : ndarray of shape (degree,)
        The coefficients of $x, x^2, \dots, x^M$, in ascending order.

    Examples
    --------
    >>> model = PolynomialRegression(2).fit([0, 1, 2, 3], [1, 6, 17, 34])
    >>> model.intercept_, model.coef_.tolist(), model.predict([4]).round(6).tolist()
    (1.0, [2.0, 3.0], [57.0])
    """

    def __init__(self, degree: int = 3, *, penalty: str | Penalty = "l2", lam: float = 0.0) -> None:
        self.degree = degree
        self.penalty = penalty
        self.lam = lam

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from the inputs `X`, of shape (N,) or (N, 1), and the targets `y`."""
        penalty = _penalty_name(self.penalty)
        lam = check_real(self.lam, "lam", low=0)
        powers = polynomial_features(X, self.degree)  # the model is linear in these
        _, target = self.fit_input(X, y)
        self._fit = fit_polynomial(powers, target, penalty=penalty, lam=lam)
        self.intercept_, self.coef_ = float(self._fit.coef[0]), self._fit.coef[1:]
        return self

    def predict(self, X: ArrayLike) -> Floats:
        """Return the polynomial's value at each input."""
        x = self.predict_input(X)[:, 0]
        return evaluate_newton(x, self._fit.nodes, self._fit.newton_coef)

    def _read_features(self, X: ArrayLike) -> Floats:
        return as_curve_inputs(X, "x")[:, None]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.one_d_array, tags.input_tags.two_d_array = True, False
        return tags
