"""Methods that the reader composes: any basis, loss, penalty and solver."""

import inspect
from collections.abc import Callable
from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from slm_core._inputs import Floats, as_weights, check_real
from slm_core._warnings import warn
from slm_core.algorithm._derivatives import loss_slopes, numerical_gradient
from slm_core.algorithm._lasso import lasso
from slm_core.algorithm._quasi_newton import quasi_newton
from slm_core.algorithm._ridge import ridge
from slm_core.algorithm._tuned.search import search, whitening
from slm_core.base import Estimator, Regressor
from slm_core.method._given_loss import Loss, check_judges_scores, check_slopes
from slm_core.method._margin import MarginClassifier
from slm_core.model._linear import Basis, LinearModel, check_row_by_row, expand
from slm_core.strategy._losses import squared_loss
from slm_core.strategy._margin_losses import logistic_loss
from slm_core.strategy._penalties import GRADIENTS, l1_penalty, l2_penalty
from slm_core.strategy._risks import structural_risk

Penalty: TypeAlias = Callable[[Any], float]
Solver: TypeAlias = Callable[..., Any]

MAX_FEATURES = 1000  # the solvers hold a square matrix of this side


def minimize_risk(
    features: Floats,
    y: Floats,
    shares: Floats,
    loss: Loss,
    penalty: Penalty,
    lam: float,
    solver: Solver,
) -> tuple[Floats, float]:
    """Return the w and b of least structural risk; `shares` are weights that sum to 1."""
    mean = shares @ features
    A = features - mean

    def model(theta: Floats) -> Floats:  # theta is (w, b)
        return A @ theta[:-1] + theta[-1]

    def risk(theta: Floats) -> float:  # the strategy
        return shares @ loss(y, model(theta)) + lam * penalty(theta[:-1])

    def gradient(theta: Floats) -> Floats:  # by the chain rule
        slopes = shares * loss_slopes(loss, y, model(theta))
        by_w = slopes @ A + lam * penalty_gradient(penalty, theta[:-1])
        return np.append(by_w, slopes.sum())

    # The algorithm: call the solver, on rescaled unknowns so that units do not matter.
    theta = search(solver, risk, gradient, whitening(A, mean, shares, lam), y)
    return theta[:-1], float(theta[-1] - mean @ theta[:-1])


def penalty_gradient(penalty: Penalty, w: Floats) -> Floats:
    """Return the gradient of a penalty: by its formula if that is known, or by differences."""
    for known, gradient in GRADIENTS:
        if penalty is known:
            return gradient(w)
    return numerical_gradient(penalty, w, h=1e-8 * np.abs(w).max() + 1e-150)


class RiskMinimizer(Estimator):
    """What the regressor and the classifier share: all but the meaning of `y`."""

    basis: Basis | None
    loss: Loss
    penalty: Penalty
    lam: float
    solver: Solver | None

    def _learn(self, X: Floats, y: Floats, sample_weight: ArrayLike | None) -> Self:
        weights = as_weights(sample_weight, len(y))
        features = expand(X, self.basis)
        if self.basis is not None:
            check_row_by_row(self.basis, X, features)
        if not weights.all():
            features, y, weights = (part[weights > 0] for part in (features, y, weights))
        self._check_choices(features, y, weights)
        if self.solver in (ridge, lasso):
            fit = self.solver(features, y, lam=self.lam)
            w, b = fit.coef, fit.intercept
        else:
            shares, solver = weights / weights.sum(), self.solver or quasi_newton
            w, b = minimize_risk(features, y, shares, self.loss, self.penalty, self.lam, solver)
        self.model_ = LinearModel(w, b, self.basis)
        self.coef_, self.intercept_ = w, b
        scores = features @ w + b
        self.risk_ = structural_risk(
            y, scores, w, loss=self.loss, penalty=self.penalty, lam=self.lam, sample_weight=weights
        )
        return self

    def _check_choices(self, features: Floats, y: Floats, weights: Floats) -> None:
        lam, p = check_real(self.lam, "lam", low=0), features.shape[1]
        if p > MAX_FEATURES:
            raise ValueError(
                f"There are {p:,} features, and the limit is {MAX_FEATURES:,}. LinearRegression, "
                "LogisticRegression and SVM take more."
            )
        if self.solver is not None and self.solver not in (ridge, lasso):
            try:
                inspect.signature(self.solver).bind("f", "start", gradient="g")
            except TypeError:
                raise TypeError(
                    "solver must be a function solver(f, start, gradient), whose third argument "
                    "has that name, such as slm_core.algorithm.newton; or ridge or lasso as they "
                    f"are, or None. Got {self.solver!r}."
                ) from None
        with np.errstate(all="ignore"):
            self._check_strategy(y, p, lam)
        for solver, penalty in ((ridge, l2_penalty), (lasso, l1_penalty)):
            suits = self.loss is squared_loss and self.penalty is penalty and np.ptp(weights) == 0
            if self.solver is solver and not suits:
                raise ValueError(
                    f"solver={solver.__name__} minimizes only squared_loss with {penalty.__name__}"
                    ", without sample weights. For anything else, leave solver out."
                )

    def _check_strategy(self, y: Floats, p: int, lam: float) -> None:
        check_judges_scores(self.loss)
        scores = np.full(len(y), 0.25)
        try:
            structural_risk(y, scores, np.ones(p), loss=self.loss, penalty=self.penalty, lam=lam)
        except (TypeError, ValueError) as error:
            error.add_note("loss(y, score) and penalty(w) get arrays; for cases, use np.where.")
            raise
        if self.solver is None:
            check_slopes(self.loss, y)


class RiskMinimizingRegressor(RiskMinimizer, Regressor):
    r"""A regression method made of your own model, strategy and algorithm.

    $$
    \min_{w, b} \frac{1}{N} \sum_{i=1}^N L\bigl(y_i, w^\top \phi(x_i) + b\bigr) + \lambda J(w)
    $$

    The loss and the penalty are plain functions, which need no derivative and may have kinks. A
    weight that a kink holds at 0 comes out as exactly 0. If the risk is not convex, `fit` finds a
    local minimum.

    Parameters
    ----------
    basis
        The model: `basis(X)` gives the features $\phi(x)$, one row a sample and at most 1,000
        columns. By default they are the columns of `X`. It gets a numpy array, and a row's
        features must depend on that row alone.
    loss
        `loss(y, score)` gives one value a sample, from that sample's target and score alone.
    penalty
        `penalty(w)` gives one number. The intercept is not penalized.
    lam
        The weight $\lambda \ge 0$ of the penalty.
    solver
        The algorithm: by default `quasi_newton`. For a smooth risk, `gradient_descent` and
        `newton` serve too, and `ridge` and `lasso` for their own. Your own is called as
        `solver(f, start, gradient=g)`, and returns the point where `f` is least. Its unknowns
        are $(w, b)$ after a linear change that removes the features' units and correlations.

    Attributes
    ----------
    coef_ : ndarray of shape (p,)
        The weights $w$.
    intercept_ : float
        The intercept $b$.
    model_ : LinearModel
        The function that was learned.
    risk_ : float
        Its structural risk: the value of the objective above.

    Examples
    --------
    Under absolute loss, one wild target does not move the line.

    >>> X, y = [[0], [1], [2], [3], [4]], [1, 3, 100, 7, 9]
    >>> line = RiskMinimizingRegressor(loss=lambda y, score: abs(y - score)).fit(X, y)
    >>> line.coef_.round(4).tolist(), round(line.intercept_, 4)
    ([2.0], 1.0)
    """

    def __init__(
        self,
        *,
        basis: Basis | None = None,
        loss: Loss = squared_loss,
        penalty: Penalty = l2_penalty,
        lam: float = 0.0,
        solver: Solver | None = None,
    ) -> None:
        self.basis, self.loss, self.penalty, self.lam = basis, loss, penalty, lam
        self.solver = solver

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Learn from `X`, of shape (N, d), and targets `y`; a weight of 2 counts a row twice."""
        return self._learn(*self.fit_input(X, y), sample_weight)

    def predict(self, X: ArrayLike) -> Floats:
        r"""Return $w^\top \phi(x) + b$ for each row of `X`."""
        inputs = self.predict_input(X)
        return self.model_(inputs)


class RiskMinimizingClassifier(RiskMinimizer, MarginClassifier):
    r"""A method for two classes made of your own model, strategy and algorithm.

    It minimizes the objective of `RiskMinimizingRegressor`, with $y_i = +1$ for `classes_[1]` and
    $-1$ for `classes_[0]`, and predicts by the sign of the score. The defaults give logistic
    regression. `hinge_loss` gives the linear support vector machine with $C = 1 / (2 N \lambda)$.

    Parameters
    ----------
    basis, penalty, lam, solver
        As for `RiskMinimizingRegressor`. If `lam` is 0 and the classes are separable, a loss that
        never reaches 0 has no minimum, and the size of the weights is arbitrary.
    loss
        `loss(y, score)` gives one value a sample, where `y` holds −1 and +1.

    Attributes
    ----------
    classes_ : ndarray of shape (2,)
        The labels, sorted.
    coef_ : ndarray of shape (p,)
        The weights $w$.
    intercept_ : float
        The intercept $b$.
    model_ : LinearModel
        The score that was learned.
    risk_ : float
        Its structural risk.

    Examples
    --------
    >>> def squared_hinge(y, score):
    ...     return np.maximum(1 - y * score, 0) ** 2
    >>> method = RiskMinimizingClassifier(loss=squared_hinge)
    >>> method.fit([[0], [1], [3], [4]], ["no", "no", "yes", "yes"]).predict([[2.5]]).tolist()
    ['yes']
    """

    def __init__(
        self,
        *,
        basis: Basis | None = None,
        loss: Loss = logistic_loss,
        penalty: Penalty = l2_penalty,
        lam: float = 1e-4,
        solver: Solver | None = None,
    ) -> None:
        self.basis, self.loss, self.penalty, self.lam = basis, loss, penalty, lam
        self.solver = solver

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Learn from `X`, of shape (N, d), and labels `y`; a weight of 2 counts a row twice."""
        inputs, signs = self._signed_input(X, y)
        self._learn(inputs, signs, sample_weight)
        if not np.any(self.loss(signs, np.zeros(len(signs)))):
            warn(
                "The loss is 0 at a score of 0, so weights of 0 minimize the risk without "
                "separating anything, and the fit means little. Use a loss that asks for a margin, "
                "such as hinge_loss, or use Perceptron."
            )
        return self

    def decision_function(self, X: ArrayLike) -> Floats:
        r"""Return $w^\top \phi(x) + b$ for each row of `X`; it is positive for `classes_[1]`."""
        inputs = self.predict_input(X)
        return self.model_(inputs)
