"""Names for the columns that a transformer makes, and data frames that carry them."""

from importlib import import_module
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from slm_core._inputs import Floats, Labels, check_choice
from slm_core.base import Transformer


class NamedFeatures(Transformer):
    """A transformer that makes a column for each row of `components_`, unless `_rename` differs."""

    components_: Floats

    def get_feature_names_out(self, input_features: ArrayLike | None = None) -> Labels:
        """Return the names of the new features. `input_features` names those that `fit` saw."""
        self._check_fitted()
        p, seen = self.n_features_in_, getattr(self, "feature_names_in_", None)
        given = seen if input_features is None else input_features
        names = np.array([f"x{j}" for j in range(p)] if given is None else given, dtype=object)
        if seen is not None and not np.array_equal(names, seen):
            raise ValueError(f"input_features is not equal to feature_names_in_, {seen.tolist()}.")
        if names.shape != (p,):
            raise ValueError(f"input_features should have length equal to {p}, got {names.shape}.")
        return self._rename(names)

    def set_output(self, *, transform: str | None = None) -> Self:
        """Choose what `transform` returns: `"pandas"`, `"polars"`, or `"default"` for arrays."""
        if transform is not None:
            kind = check_choice(transform, "transform", ("default", "pandas", "polars"))
            self._sklearn_output_config = {"transform": kind}  # which scikit-learn's clone copies
        return self

    def _rename(self, names: Labels) -> Labels:
        stem = type(self).__name__.lower()
        return np.array([f"{stem}{k}" for k in range(len(self.components_))], dtype=object)

    def _output(self, values: Floats, X: Any) -> Any:
        """Return the new features of `X` in the form that `set_output` asked for."""
        kind = getattr(self, "_sklearn_output_config", {}).get("transform", "default")
        if kind == "default":
            return values
        frame, names = import_module(kind).DataFrame, self.get_feature_names_out()
        if kind == "polars":
            return frame(values, schema=names.tolist(), orient="row")
        return frame(values, columns=names, index=X.index if isinstance(X, frame) else None)
