"""Cross-validation: the risk of a method, measured on rows that each fit did not see."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from slm_core._inputs import (
    Floats,
    Seed,
    as_rng,
    as_target,
    check_same_length,
    count_rows,
    take_rows,
)
from slm_core.base._estimators import (
    check_estimator_has,
    errors_about_whole,
    kind_of,
    refuse_pairwise,
)
from slm_core.base._folds import Fold, make_folds, read_target
from slm_core.base._repeat import repeat, seeded_copy
from slm_core.evaluation._held_out import Judge, Loss, judge_for


@dataclass(frozen=True, repr=False, eq=False)
class CrossValidation:
    """The risks that cross-validation measured.

    Attributes
    ----------
    risks : ndarray of shape (n_folds,)
        The mean loss on each held-out fold. They are correlated, since the training sets overlap.
    mean : float
        The mean of `risks`.
    """

    risks: Floats
    mean: float

    def __repr__(self) -> str:
        risks = np.array2string(
            self.risks, separator=", ", threshold=10, formatter={"float_kind": "{:.4g}".format}
        )
        return f"CrossValidation(mean={self.mean:.4g}, risks={risks})"


def cross_validate(
    estimator: Any,
    X: Any,
    y: Any = None,
    *,
    loss: Loss | None = None,
    response: str = "predict",
    cv: Any = 5,
    groups: ArrayLike | None = None,
    rng: Seed = None,
    n_jobs: int | None = None,
    progress: bool = False,
) -> CrossValidation:
    r"""Estimate the risk of a method by holding out each fold of the data in turn.

    With folds $V_1, \dots, V_k$, and $\hat f_{-j}$ fitted to all rows outside $V_j$,

    $$
    \mathrm{CV} = \frac1k \sum_{j=1}^k \frac{1}{\lvert V_j \rvert}
    \sum_{i \in V_j} L\bigl(y_i, \hat f_{-j}(x_i)\bigr).
    $$

    Without `y`, the loss is the negative log likelihood $-\ln \hat p_{-j}(x_i)$, from the
    estimator's `score_samples`. For an `HMM` it is a mean over words.

    Unlike scikit-learn's function of this name, it shuffles the rows, reports a loss (lower is
    better), and raises an error if a fit fails or a class has fewer members than there are folds.

    Parameters
    ----------
    estimator : estimator
        Ours or scikit-learn's, pipelines included. Only copies are fitted.
    X : array_like or DataFrame with N rows
        The features. A DataFrame reaches the estimator as a DataFrame. For a tagger, the sentences.
    y : array_like of shape (N,), optional
        The targets, matched to the rows of `X` by position, whatever their index. For a tagger, a
        list of tags for each sentence: folds hold whole sentences, and a risk is a mean over words.
    loss : callable, needed with `y`
        `loss(y_true, prediction)` gives one value a sample. Set its options with
        `functools.partial`.
    response : {"predict", "proba", "score"}, default "predict"
        What the loss is given. `log_loss` and `focal_loss` need `"proba"`: one column for each
        class of `y`, in sorted order, which a loss with a `labels` argument is told. A class that
        is missing from a training set has probability 0; if that makes a risk infinite, an error
        names the fold. `hinge_loss` and its like need `"score"`: a binary classifier's
        `decision_function`, or else its log-odds, with the classes as −1 and +1 in sorted order.
    cv : int, splitter or list of (train, test) positions, default 5
        A number gives that many shuffled folds, stratified for a classifier; for a regressor,
        `len(y)` is leave-one-out. For a time series, pass a splitter.
    groups : array_like of shape (N,), optional
        A label for each row, such as its patient or its document. No group is then both trained
        and tested on, so the risk is that for a new group. A number of folds are made as even in
        size and in classes as whole groups allow. A splitter is given the groups.
    rng : int or numpy.random.Generator, optional
        Seeds the folds, and every `random_state` left unset. To compare methods on the same
        folds, give each call the same integer.
    n_jobs : int, optional
        The number of joblib workers, or -1 for every core. The random draws do not depend on it.
    progress : bool, default False
        Whether to show a progress bar.

    Returns
    -------
    CrossValidation

    Examples
    --------
    >>> from slm_core.method import PolynomialRegression
    >>> from slm_core.strategy import squared_loss
    >>> constant = PolynomialRegression(degree=0)
    >>> result = cross_validate(constant, [1, 2, 3], [0, 3, 6], loss=squared_loss, cv=3)
    >>> sorted(result.risks.tolist()), result.mean
    ([0.0, 20.25, 20.25], 13.5)
    """
    check_estimator_has(estimator, "fit")
    kind, generator, rows = kind_of(estimator), as_rng(rng, "rng"), range(count_rows(X))
    if y is None or kind == "tagger":
        target, strata = y, np.zeros(len(rows))
        check_same_length(sentences=rows, tags=rows if y is None else range(count_rows(y, "y")))
    else:
        y = strata = as_target(y)
        target = read_target(X, y)
    judge = judge_for(estimator, X, y, loss, response)
    refuse_pairwise(estimator)
    folds = make_folds(cv, X, strata, stratify=kind == "classifier", rng=generator, groups=groups)
    work = partial(_fold_risk, estimator, X, target, judge)
    explain = partial(_blame_lost_class, kind, folds, target)
    with errors_about_whole(estimator, X, y):
        try:
            risks = repeat(
                work, folds, rng=generator, n_jobs=n_jobs, progress=progress, unit="fold"
            )
        except ValueError:
            explain()
            raise
    if not np.isfinite(risks).all():
        explain()
    return CrossValidation(np.array(risks), float(np.mean(risks)))


def _fold_risk(
    estimator: Any, X: Any, y: Any, judge: Judge, fold: Fold, rng: np.random.Generator
) -> float:
    (X_train, y_train), (X_test, y_test) = (
        (take_rows(X, rows), None if y is None else take_rows(y, rows)) for rows in fold
    )
    model = seeded_copy(estimator, rng)
    model.fit(X_train, y_train)
    return judge(model, X_test, y_test)


def _blame_lost_class(kind: str | None, folds: Sequence[Fold], y: Any) -> None:
    """Raise if some fold tests on a class that its training set lacks."""
    if y is None or kind not in ("classifier", "tagger"):
        return
    for number, fold in enumerate(folds):
        parts = (take_rows(y, rows) for rows in fold)
        trained, tested = (
            {*chain(*part)} if kind == "tagger" else {*part.tolist()} for part in parts
        )
        if lost := sorted(tested - trained):
            raise ValueError(
                f"Fold {number} holds out every sample of the class {lost[0]!r}, so its fit knows "
                "nothing of that class. Choose other folds, or merge the class with another."
            )
