"""Methods that the reader composes: any basis, loss, penalty and solver."""

import inspect
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from slm_core._inputs import Floats, as_weights, check_real
from slm_core._warnings import warn
from slm_core.algorithm._lasso import lasso
from slm_core.algorithm._ridge import ridge
from slm_core.base import Estimator, Regressor
from slm_core.method._least_risk import Solver, minimize_risk
from slm_core.method._margin import MarginClassifier
from slm_core.model._linear import Basis, LinearModel, check_row_by_row, expand
from slm_core.strategy._given_loss import Loss, check_signed_labels, loss_of_scores
from slm_core.strategy._losses import squared_loss
from slm_core.strategy._margin_losses import logistic_loss
from slm_core.strategy._penalties import Penalty, as_penalty, l1_penalty, l2_penalty
from slm_core.strategy._risks import structural_risk


class RiskMinimizer(Estimator):
    """What the regressor and the classifier share: all but the meaning of `y`."""

    basis: Basis | None
    loss: Loss
    penalty: str | Penalty
    lam: float
    solver: Solver | None

    def _learn(self, X: Floats, y: Floats, sample_weight: ArrayLike | None) -> Self:
        weights = as_weights(sample_weight, len(y))
        features = expand(X, self.basis)
        if self.basis is not None:
            check_row_by_row(self.basis, X, features)
        if not weights.all():
            features, y, weights = (part[weights > 0] for part in (features, y, weights))
        loss, penalty = self.loss, as_penalty(self.penalty)
        lam = check_real(self.lam, "lam", low=0)
        self._check_solver(penalty, weights)
        if self.solver in (ridge, lasso):
            fit = self.solver(features, y, lam=lam)
            w, b = fit.coef, fit.intercept
        else:
            shares = weights / weights.sum()
            w, b = minimize_risk(features, y, shares, loss, penalty, lam, self.solver)
        self.model_ = LinearModel(w, b, self.basis)
        self.coef_, self.intercept_ = w, b
        self.risk_ = structural_risk(
            y, features @ w + b, w, loss=loss, penalty=penalty, lam=lam, sample_weight=weights
        )
        return self

    def _check_solver(self, penalty: Penalty, weights: Floats) -> None:
        if self.solver is not None and self.solver not in (ridge, lasso):
            try:
                inspect.signature(self.solver).bind("f", "start", gradient="g")
            except TypeError:
                raise TypeError(
                    "solver must be a function solver(f, start, gradient), whose third argument "
                    "has that name, such as slm_core.algorithm.newton; or ridge or lasso as they "
                    f"are, or None. Got {self.solver!r}."
                ) from None
        for solver, own in ((ridge, l2_penalty), (lasso, l1_penalty)):
            suits = self.loss is squared_loss and penalty is own and np.ptp(weights) == 0
            if self.solver is solver and not suits:
                raise ValueError(
                    f"solver={solver.__name__} minimizes only squared_loss with {own.__name__}, "
                    "without sample weights. For anything else, leave solver out."
                )


class RiskMinimizingRegressor(RiskMinimizer, Regressor):
    r"""A regression method made of your own model, strategy and algorithm.

    $$
    \min_{w, b} \frac{1}{N} \sum_{i=1}^N L\bigl(y_i, w^\top \phi(x_i) + b\bigr) + \lambda J(w)
    $$

    The loss and the penalty are plain functions, which need no derivative and may have kinks. A
    weight that a kink holds at 0 comes out as exactly 0. If the risk is not convex, `fit` takes the
    better of the local minima below two starts: a constant, and the fit without your penalty, or
    else the fit under the absolute loss.

    Parameters
    ----------
    basis
        The model: `basis(X)` gives the features $\phi(x)$, one row a sample. By default they are
        the columns of `X`. It gets a numpy array, and a row's features must depend on that row
        alone. Their number $p$ may be 1,000, and $N (p + 50)^2$ 2.5 billion; with a penalty of
        your own or a loss that is not convex, 100 and 0.5 billion.
    loss
        `loss(y, score)` gives one value a sample, from that sample's target and score alone.
    penalty
        `penalty(w)` gives one number; `"l1"` and `"l2"` name the library's two. The intercept is
        not penalized.
    lam
        The weight $\lambda \ge 0$ of the penalty.
    solver
        The algorithm: by default Newton's method, with any kinks rounded off less and less. For a
        smooth risk, `gradient_descent`, `newton` and `quasi_newton` serve too, and `ridge` and
        `lasso` for their own. Your own is called as `solver(f, start, gradient=g)`, and returns the
        point where `f` is least. It gets the problem rescaled, so that the curvature is about 1 in
        every direction. `fit` warns if it stops short of the default's minimum.

    Attributes
    ----------
    coef_, intercept_
        The $p$ weights $w$, and $b$.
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
        penalty: str | Penalty = l2_penalty,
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
        never reaches 0 has no minimum, and `fit` warns.
    loss
        `loss(y, score)` gives one value a sample, where `y` holds −1 and +1.

    Attributes
    ----------
    classes_ : ndarray of shape (2,)
        The labels, sorted.
    coef_, intercept_, model_, risk_
        As for `RiskMinimizingRegressor`.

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
        penalty: str | Penalty = l2_penalty,
        lam: float = 1e-4,
        solver: Solver | None = None,
    ) -> None:
        self.basis, self.loss, self.penalty, self.lam = basis, loss, penalty, lam
        self.solver = solver

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Learn from `X`, of shape (N, d), and labels `y`; a weight of 2 counts a row twice."""
        inputs, signs = self._signed_input(X, y)
        check_signed_labels(self.loss, signs)
        self._learn(inputs, signs, sample_weight)
        if not loss_of_scores(self.loss, signs)(0 * signs).any():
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
