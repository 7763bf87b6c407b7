"""The risk of a fitted model on held-out rows: what its loss is given, for each response."""

import inspect
from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from slm_core import strategy
from slm_core._inputs import Labels, as_labels, check_choice, encode_classes, with_column
from slm_core.base._delegating import confidence
from slm_core.base._estimators import check_estimator_has, errors_about_whole, kind_of, method_of

Loss: TypeAlias = Callable[..., ArrayLike]
Judge: TypeAlias = Callable[[Any, Any, Any], float]
"""Takes a fitted model and the held-out `X` and `y`, and returns the risk."""

# The responses that suit each of the library's losses. Any other loss gets what was asked for.
_SUITS: dict[str, tuple[str, ...]] = {
    "zero_one_loss": ("predict",),
    **dict.fromkeys(["squared_loss", "absolute_loss"], ("predict", "score")),
    **dict.fromkeys(["log_loss", "focal_loss"], ("proba",)),
    **dict.fromkeys(["hinge_loss", "logistic_loss", "exponential_loss"], ("score",)),
    "perceptron_loss": ("score",),
    "joint_log_loss": (),
}


def judge_for(estimator: Any, X: Any, y: Any, loss: Any, response: str) -> Judge:
    """Return the judge of `estimator`, if it can give the response and the loss can take it."""
    kind = kind_of(estimator)
    check_choice(response, "response", ("predict", "proba", "score"))
    if y is None:
        if loss is not None or response != "predict" or kind in ("classifier", "regressor"):
            raise TypeError("y is missing. Only a model of a density needs none, and no loss.")
        check_estimator_has(estimator, "log_likelihood" if kind == "tagger" else "score_samples")
        return _negative_log_likelihood
    check_estimator_has(estimator, "predict_proba" if response == "proba" else "predict")
    predicts_labels = kind in ("classifier", "tagger")
    _check_suits(loss, response, predicts_labels)
    if response == "predict" or (response == "score" and not predicts_labels):
        return partial(_of_predictions, loss)
    with errors_about_whole(estimator, X, y):
        classes = encode_classes(_flat(estimator, y))[0]
    if response == "proba":
        return partial(_of_probabilities, *_told_the_order(loss, classes, with_column("y", y)))
    if len(classes) != 2 or kind == "tagger":
        raise ValueError(
            f"response='score' needs a classifier of two classes, and {with_column('y', y)} has "
            f"{len(classes)}. Use log_loss with response='proba'."
        )
    if not hasattr(estimator, "predict_proba"):
        check_estimator_has(estimator, "decision_function")
    return partial(_of_scores, loss)


def _negative_log_likelihood(model: Any, X: Any, _: None) -> float:
    if kind_of(model) == "tagger":
        return -float(np.sum(model.log_likelihood(X))) / sum(map(len, X))
    return -float(np.mean(method_of(model, "score_samples")(X)))


def _of_predictions(loss: Loss, model: Any, X: Any, y: Any) -> float:
    return strategy.empirical_risk(_flat(model, y), _flat(model, model.predict(X)), loss=loss)


def _of_scores(loss: Loss, model: Any, X: Any, y: Labels) -> float:
    if len(model.classes_) < 2:
        raise ValueError("A fit to one class has no score.")
    signs = np.where(y == model.classes_[1], 1, -1)
    return strategy.empirical_risk(signs, confidence(model, X), loss=loss)


def _of_probabilities(loss: Loss, classes: Labels, model: Any, X: Any, y: Any) -> float:
    """There is a column for every class, whether or not this fit saw it."""
    column = {label: k for k, label in enumerate(classes.tolist())}
    seen = [column[label] for label in np.asarray(model.classes_).tolist()]
    truth = _flat(model, y)
    proba = np.zeros((len(truth), len(classes)))
    proba[:, seen] = _flat(model, method_of(model, "predict_proba")(X))
    return strategy.empirical_risk(truth, proba, loss=loss)


def _flat(model: Any, rows: Any) -> Any:
    """Return one entry a sample; for a tagger, one a word."""
    by_word = kind_of(model) == "tagger"
    return np.array([entry for sentence in rows for entry in sentence]) if by_word else rows


def _check_suits(loss: Any, response: str, predicts_labels: bool) -> None:
    if not callable(loss):
        raise TypeError(
            f"loss must be a function, such as slm_core.strategy.squared_loss, got {loss!r}."
        )
    function = loss.func if isinstance(loss, partial) else loss
    name = next((name for name in _SUITS if getattr(strategy, name) is function), None)
    # What a regressor predicts is a score; a label is not.
    given = {response} if predicts_labels or response == "proba" else {"predict", "score"}
    if name and not given.intersection(_SUITS[name]):
        remedy = (
            f"Use response={_SUITS[name][0]!r}."
            if _SUITS[name]
            else "Fit each fold yourself, and give it predict_joint_log_proba(X_test)."
        )
        raise ValueError(f"{name} cannot judge what response={response!r} gives. {remedy}")


def _told_the_order(loss: Loss, classes: Labels, name: str) -> tuple[Loss, Labels]:
    """Tell a loss the order of the columns. One that the caller has bound to it is kept."""
    if (labels := inspect.signature(loss).parameters.get("labels")) is None:
        return loss, classes
    if labels.default is None or labels.default is labels.empty:
        return partial(loss, labels=classes), classes
    given = as_labels(labels.default, "labels")
    if missing := [label for label in classes.tolist() if label not in given.tolist()]:
        raise ValueError(
            f"{name} holds {missing[0]!r}, which is not among the labels {given.tolist()} of the "
            "loss. List every class, or leave labels out."
        )
    return loss, given
