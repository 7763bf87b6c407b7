"""The perceptron, in primal and dual form."""

from dataclasses import replace
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from slm_core._inputs import Floats, check_int
from slm_core._warnings import ConvergenceWarning, warn
from slm_core.algorithm._perceptron import PerceptronRun, dual_perceptron, pocket, primal_perceptron
from slm_core.algorithm._spread import FAR, typical_variance
from slm_core.method._margin import MarginClassifier, check_kernel_size, distant_means


class Perceptron(MarginClassifier):
    r"""A hyperplane between two classes, found by correcting one mistake at a time.

    From $w = 0$ and $b = 0$, `fit` goes round the samples in the order given, with $y_i = +1$ for
    `classes_[1]` and $-1$ for `classes_[0]`. Wherever $y_i (w^\top x_i + b) \le 0$, it updates

    $$
    w \leftarrow w + y_i x_i, \qquad b \leftarrow b + y_i.
    $$

    Parameters
    ----------
    dual
        Whether to count each sample's updates and work from inner products alone. Up to rounding
        the result is the same. It takes 10,000 samples at most.
    max_updates
        The most updates to make. If mistakes remain, as they must when no hyperplane separates
        the classes, `fit` warns and keeps, of the weights after each update, the first with the
        fewest mistakes.

    Attributes
    ----------
    coef_ : ndarray of shape (1, p)
        The weights $w$.
    intercept_ : ndarray of shape (1,)
        The intercept $b$.
    updates_ : ndarray of shape (n_updates,)
        The row of each update that led to these weights, in order.
    alpha_ : ndarray of shape (N,)
        The number of those updates for each row.

    Notes
    -----
    The rule is very slow far from the origin, so a feature whose mean exceeds ten times its range,
    such as a timestamp, is measured from its mean. It is slow too on very large or small features.
    So if mistakes remain, and a standard deviation is outside 0.1 to 10 or a value is over ten of
    them from the median, the same rule runs on standardized features, cut off at ±10. If that
    leaves fewer mistakes, `updates_` and `alpha_` are that run's. `coef_` and `intercept_` always
    apply to `X` as given. There is no learning rate, since it would change no prediction.

    Examples
    --------
    >>> model = Perceptron().fit([[3, 3], [4, 3], [1, 1]], [1, 1, -1])
    >>> model.coef_.tolist(), model.intercept_.tolist(), model.alpha_.tolist()
    ([[1.0, 1.0]], [-3.0], [2, 0, 5])
    """

    def __init__(self, *, dual: bool = False, max_updates: int = 10_000) -> None:
        self.dual = dual
        self.max_updates = max_updates

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from `X`, of shape (N, p), and the labels `y` of two classes."""
        max_updates = check_int(self.max_updates, "max_updates", low=1)
        if not isinstance(self.dual, bool | np.bool_):
            raise TypeError(f"dual must be True or False, got {self.dual!r}.")
        features, signs = self._signed_input(X, y)
        if self.dual:
            check_kernel_size(len(signs), "Use dual=False, which finds the same hyperplane.")
        # The model is a hyperplane, the strategy `perceptron_loss`, and the algorithm its updates.
        origin = distant_means(features)
        run = self._run(features - origin, signs, max_updates)
        if run.n_mistakes and (second := self._standardized(features, signs, max_updates)):
            run, origin = min((run, origin), second, key=lambda tried: tried[0].n_mistakes)
        self.coef_ = run.coef[None]
        self.intercept_ = run.intercept - self.coef_ @ origin
        self.updates_ = run.updates
        self.alpha_ = np.bincount(run.updates, minlength=len(signs))
        if run.n_mistakes:
            warn(
                f"The perceptron found no separating hyperplane in max_updates={max_updates} "
                f"updates, and kept its best weights, which miss {run.n_mistakes} of {len(signs)} "
                "samples. If the classes overlap, use SVM or LogisticRegression; if not, raise "
                "max_updates.",
                ConvergenceWarning,
            )
        return self

    def _run(self, X: Floats, y: Floats, max_updates: int) -> PerceptronRun:
        perceptron = dual_perceptron if self.dual else primal_perceptron
        run = perceptron(X, y, max_updates=max_updates)
        return pocket(X, y, run.updates) if run.n_mistakes else run

    def _standardized(self, X: Floats, y: Floats, most: int) -> tuple[PerceptronRun, Floats] | None:
        """Return a run in standard units, and its origin, unless X is near to those already."""
        unit, origin = np.sqrt(typical_variance(X)), np.median(X, axis=0)
        unit[unit == 0] = 1
        Z = (X - origin) / unit
        if unit.min() >= 1 / FAR and max(unit.max(), np.abs(Z).max()) <= FAR:
            return None
        run = self._run(Z.clip(-FAR, FAR), y, most)
        n_mistakes = int(np.sum(y * (Z @ run.coef + run.intercept) <= 0))
        return replace(run, coef=run.coef / unit, n_mistakes=n_mistakes), origin

    def decision_function(self, X: ArrayLike) -> Floats:
        r"""Return $w^\top x + b$ for each row of `X`; it is positive for `classes_[1]`."""
        return self.predict_input(X) @ self.coef_[0] + self.intercept_[0]
