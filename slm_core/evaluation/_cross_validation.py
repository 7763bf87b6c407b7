"""Cross-validation: the risk of a method, measured on rows that each fit did not see."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from slm_core._inputs import (
    Floats,
    Labels,
    Seed,
    as_labels,
    as_rng,
    as_target,
    check_choice,
    check_same_length,
    encode_classes,
    take_rows,
    with_column,
)
from slm_core.base._estimators import (
    check_estimator_has,
    errors_about_whole,
    is_classifier,
    is_tagger,
    method_of,
    refuse_pairwise,
)
from slm_core.base._folds import Fold, count_rows, make_folds, read_target
from slm_core.base._repeat import repeat, seeded_copy
from slm_core.strategy._losses import absolute_loss, squared_loss, zero_one_loss
from slm_core.strategy._risks import empirical_risk

METHODS = {"predict": "predict", "proba": "predict_proba"}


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
    y: Any,
    *,
    loss: Callable[..., ArrayLike],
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

    Unlike scikit-learn's function of this name, it shuffles the rows, reports a loss (lower is
    better), and raises an error if a fit fails or a class has fewer members than there are folds.

    Parameters
    ----------
    estimator : estimator
        Ours or scikit-learn's, pipelines included. Only copies are fitted.
    X : array_like or DataFrame with N rows
        The features. A DataFrame reaches the estimator as a DataFrame. For a tagger, the sentences.
    y : array_like of shape (N,)
        The targets, matched to the rows of `X` by position, whatever their index. For a tagger, a
        list of tags for each sentence: folds hold whole sentences, and a risk is a mean over words.
    loss : callable
        `loss(y_true, prediction)` gives one value a sample. Set its options with
        `functools.partial`. A loss of a classifier's `score` or `log_joint`, such as `hinge_loss`
        or `joint_log_loss`, is refused, since neither response supplies these.
    response : {"predict", "proba"}, default "predict"
        What the loss is given; `log_loss` and `focal_loss` need `"proba"`. Probabilities have one
        column for each class of `y`, in sorted order, and a loss with a `labels` argument is told
        that order. A class that a splitter keeps out of a training set has probability 0.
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
    check_estimator_has(estimator, METHODS[check_choice(response, "response", METHODS)])
    refuse_pairwise(estimator)
    tagger, generator = is_tagger(estimator), as_rng(rng, "rng")
    parameters = _parameters_of(loss, response, tagger or is_classifier(estimator))
    if tagger:
        check_same_length(sentences=range(count_rows(X)), tags=range(count_rows(y, "y")))
        target, strata = y, np.zeros(len(y))
    else:
        y = strata = as_target(y)
        target = read_target(X, y)
    classes = None
    if response == "proba":
        with errors_about_whole(estimator, X, y):
            classes = encode_classes(_by_word(y) if tagger else y)[0]
        if "labels" in parameters:
            classes = _order_of_classes(parameters["labels"], classes, with_column("y", y))
            loss = partial(loss, labels=classes)
    stratify = is_classifier(estimator)
    folds = make_folds(cv, X, strata, stratify=stratify, rng=generator, groups=groups)
    work = partial(_fold_risk, estimator, X, target, loss, classes)
    with errors_about_whole(estimator, X, y):
        risks = repeat(work, folds, rng=generator, n_jobs=n_jobs, progress=progress, unit="fold")
    return CrossValidation(np.array(risks), float(np.mean(risks)))


def _fold_risk(
    estimator: Any,
    X: Any,
    y: Any,
    loss: Callable[..., ArrayLike],
    classes: Labels | None,
    fold: Fold,
    rng: np.random.Generator,
) -> float:
    train, test = fold
    model = seeded_copy(estimator, rng)
    model.fit(take_rows(X, train), take_rows(y, train))
    respond = method_of(model, "predict" if classes is None else "predict_proba")
    truth, answer = take_rows(y, test), respond(take_rows(X, test))
    if is_tagger(model):
        truth, answer = _by_word(truth), _by_word(answer)
    if classes is not None:  # a column for every class, whether or not this fit saw it
        column = {label: k for k, label in enumerate(classes.tolist())}
        proba = np.zeros((len(truth), len(classes)))
        proba[:, [column[label] for label in np.asarray(model.classes_).tolist()]] = answer
        answer = proba
    return empirical_risk(truth, answer, loss=loss)


def _by_word(sentences: Any) -> Labels:
    return np.array([entry for sentence in sentences for entry in sentence])


def _parameters_of(loss: Any, response: str, classifier: bool) -> dict[str, inspect.Parameter]:
    """Return the parameters of `loss`, if it judges the kind of prediction that it will get."""
    if not callable(loss):
        raise TypeError(
            f"loss must be a function, such as slm_core.strategy.squared_loss, got {loss!r}."
        )
    parameters = dict(inspect.signature(loss).parameters)
    function = loss.func if isinstance(loss, partial) else loss
    name = getattr(function, "__name__", "loss")
    # What a regressor predicts is a score; a label or a probability is not.
    if "log_joint" in parameters or ("score" in parameters and (classifier or response == "proba")):
        needs, method = (
            ("scores", "decision_function")
            if "score" in parameters
            else ("joint log-probabilities", "predict_joint_log_proba")
        )
        raise ValueError(
            f"{name} judges {needs}, which response={response!r} does not give. Use zero_one_loss "
            "with response='predict' or log_loss with response='proba', or fit each fold yourself "
            f"and call {name}(y_test, model.{method}(X_test))."
        )
    if response == "predict" and "proba" in parameters:
        raise ValueError(f"{name} judges probabilities, so it needs response='proba'.")
    if response == "proba" and function in (zero_one_loss, squared_loss, absolute_loss):
        raise ValueError(
            f"{name} judges predictions, not probabilities. Use response='predict', "
            "or a loss such as log_loss."
        )
    return parameters


def _order_of_classes(labels: inspect.Parameter, classes: Labels, name: str) -> Labels:
    """Keep an order that the caller has bound to the loss: it says which class is positive."""
    if labels.default is None or labels.default is labels.empty:
        return classes
    given = as_labels(labels.default, "labels")
    if missing := [label for label in classes.tolist() if label not in given.tolist()]:
        raise ValueError(
            f"{name} holds {missing[0]!r}, which is not among the labels {given.tolist()} of the "
            "loss. List every class, or leave labels out."
        )
    return given
