"""What an estimator, ours or another library's, takes and offers."""

import copy
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from slm_core._inputs import as_floats
from slm_core.base._kinds import Estimator
from slm_core.base._protocol import clone


def kind_of(estimator: Any) -> str | None:
    """Return the kind that `estimator` declares, without importing scikit-learn for our own.

    One that declares nothing is a classifier if it has the methods that only they have.
    """
    if isinstance(estimator, Estimator):
        return estimator._kind
    if hasattr(estimator, "__sklearn_tags__"):
        return estimator.__sklearn_tags__().estimator_type
    judges = hasattr(estimator, "predict_proba") or hasattr(estimator, "decision_function")
    return "classifier" if judges else None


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
            if kind_of(estimator) == "regressor":
                as_floats(y, "y")
            clone(estimator).fit(copy.deepcopy(X), y)  # a pipeline may transform in place
        except (TypeError, ValueError) as about_whole:
            raise about_whole from None
        raise
