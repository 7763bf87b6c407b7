"""What an estimator, ours or another library's, takes and offers."""

import copy
import inspect
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from slm_core._inputs import as_floats
from slm_core.base._kinds import Classifier, Estimator, Regressor
from slm_core.base._protocol import clone


def is_classifier(estimator: Any) -> bool:
    """Say whether `estimator` predicts labels, without importing scikit-learn for our own."""
    if isinstance(estimator, Estimator):
        return isinstance(estimator, Classifier)
    if hasattr(estimator, "__sklearn_tags__"):
        return bool(estimator.__sklearn_tags__().estimator_type == "classifier")
    return getattr(estimator, "_estimator_type", None) == "classifier" or any(
        hasattr(estimator, method) for method in ("predict_proba", "decision_function")
    )


def is_regressor(estimator: Any) -> bool:
    if isinstance(estimator, Estimator):
        return isinstance(estimator, Regressor)
    if hasattr(estimator, "__sklearn_tags__"):
        return bool(estimator.__sklearn_tags__().estimator_type == "regressor")
    return False


def is_tagger(estimator: Any) -> bool:
    """Say whether `estimator` is one of ours that gives a tag to each word of a sentence."""
    if not isinstance(estimator, Estimator) or not hasattr(estimator, "fit"):
        return False
    return "sentences" in inspect.signature(estimator.fit).parameters


def refuse_pairwise(estimator: Any) -> None:
    """Raise if `X` has a column for each sample: a selection of its rows would not match them."""
    while isinstance(estimator, Estimator):  # ours never do, but may wrap one that does
        estimator = getattr(estimator, "estimator", None)
    if hasattr(estimator, "__sklearn_tags__") and estimator.__sklearn_tags__().input_tags.pairwise:
        raise ValueError(
            f"estimator {estimator!r} takes a precomputed matrix of kernels or distances, but it "
            "is to be fitted on a selection of the rows. Give it the features instead, with the "
            "kernel or metric as a name or a function."
        )


def check_estimator_has(estimator: Any, method: str) -> None:
    """Raise unless `estimator` can be copied and fitted, and its class has `method`.

    Whether the method is available can depend on the fit, so `method_of` has the last word.
    """
    clone(estimator)
    for name in ("fit", method):
        if not hasattr(type(estimator), name):
            method_of(estimator, name)


def method_of(estimator: Any, name: str) -> Any:
    """Return the method `name` of `estimator`."""
    if not hasattr(estimator, name):
        raise TypeError(f"estimator {estimator!r} has no {name}; choose one that does.")
    return getattr(estimator, name)


@contextmanager
def errors_about_whole(estimator: Any, X: Any, y: Any) -> Iterator[None]:
    """If a fit to some of the rows fails, try all of them, and prefer the error of that fit.

    The position of a bad entry is then the one in the caller's table.
    """
    try:
        yield
    except (TypeError, ValueError):
        try:
            if is_regressor(estimator):
                as_floats(y, "y")
            clone(estimator).fit(copy.deepcopy(X), y)  # a pipeline may transform in place
        except (TypeError, ValueError) as about_whole:
            raise about_whole from None
        raise
