"""What an estimator, ours or another library's, takes and offers, judged before it is fitted."""

import inspect
from typing import Any

import numpy as np

from slm_core._base import Classifier, Estimator, Regressor, clone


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


def offers(estimator: Any, method: str) -> bool:
    """Say whether `estimator` will have `method` once it is fitted."""
    if hasattr(estimator, method):
        return True
    # scikit-learn's stacks hide their methods until fit has made the default final_estimator.
    return hasattr(type(estimator), method) and any(
        name.endswith("final_estimator") and value is None
        for name, value in estimator.get_params(deep=True).items()
    )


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
    """Raise unless `estimator` can be copied, fitted, and asked for `method`."""
    clone(estimator)
    for name in ("fit", method):
        if not offers(estimator, name):
            raise TypeError(f"estimator {estimator!r} has no {name}; choose one that does.")
    if isinstance(estimator, Estimator) and not isinstance(estimator, Classifier | Regressor):
        _refuse_tagger(estimator)


def _refuse_tagger(estimator: Any) -> None:
    if "sentences" in inspect.signature(estimator.fit).parameters:
        raise TypeError(
            f"estimator {estimator!r} is a tagger, with one tag a word, but this function needs "
            "one target a row. Split the sentences yourself, fit on one part, and call "
            "score(sentences, tags) on the other."
        )


def first_readers(estimator: Any) -> list[Any]:
    """Return the parts of a pipeline or wrapper that see the features as they are given."""
    if hasattr(estimator, "steps"):
        inner = [step for _, step in estimator.steps if not _keeps_values(step)][:1]
    elif hasattr(estimator, "transformers"):
        inner = [part for _, part, _ in estimator.transformers] + [estimator.remainder]
    elif getattr(estimator, "estimator", None) is not None:
        inner = [estimator.estimator]
    else:
        return [estimator]
    return [reader for part in inner for reader in first_readers(part)]


def _keeps_values(step: Any) -> bool:
    return step in (None, "passthrough") or hasattr(step, "missing_values")  # the last: an imputer


def reads_categories(estimator: Any) -> bool:
    if isinstance(estimator, Estimator):  # whose tags would import scikit-learn
        return estimator._categorical
    chosen = getattr(estimator, "categorical_features", None)  # positions, names or a mask
    if chosen is not None and not isinstance(chosen, str):
        return any(not isinstance(each, bool | np.bool_) or each for each in chosen)
    tags = getattr(estimator, "__sklearn_tags__", None)
    return tags is not None and tags().input_tags.categorical
