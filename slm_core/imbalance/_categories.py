"""Whether an estimator reads its features as categories, between which SMOTE must not go."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from slm_core.base import Estimator
from slm_core.imbalance._smote import as_points


def smote_objection(estimator: Any, X: ArrayLike) -> str | None:
    """Return the reason why points between the rows of `X` would not suit `estimator`, if any."""
    try:
        as_points(X)
    except (TypeError, ValueError) as error:
        return f"It interpolates between numbers, but {error}"
    return reader_objection(estimator)


def reader_objection(estimator: Any) -> str | None:
    """Return that reason, if it holds whatever the rows are."""
    for reader in first_readers(estimator):
        if reads_categories(reader):
            return (
                f"It interpolates between numbers, but {type(reader).__name__} reads them as "
                "categories, and there is nothing between two categories. Use RandomOverSampler."
            )
    return None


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
