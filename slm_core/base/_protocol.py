"""scikit-learn's protocol for parameters and copies, without a dependency on scikit-learn."""

import copy
import inspect
from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, Self


def clone(estimator: Any) -> Any:
    """Return an unfitted copy of any estimator that follows the protocol."""
    if isinstance(estimator, type) or not hasattr(estimator, "get_params"):
        raise TypeError(
            f"estimator must be an object with fit and get_params, got {estimator!r}; "
            "if that is a class, call it first."
        )
    if hasattr(estimator, "__sklearn_clone__"):
        return estimator.__sklearn_clone__()
    params = estimator.get_params(deep=False)
    return type(estimator)(
        **{k: clone(v) if _has_params(v) else copy.deepcopy(v) for k, v in params.items()}
    )


def _has_params(value: Any) -> bool:
    return hasattr(value, "get_params") and not isinstance(value, type)


# Reading a signature takes as long as a small fit.
_signature: Callable[[type], inspect.Signature] = lru_cache(inspect.signature)


def all_or_nothing(method: Callable[..., Any]) -> Callable[..., Any]:
    """Put an object's attributes back if `method` raises or is interrupted.

    Nothing is copied deeply, so `method` must assign new values, not write into the old ones.
    """

    @wraps(method)
    def guarded(self: Any, *args: Any, **kwargs: Any) -> Any:
        before = vars(self).copy()
        try:
            return method(self, *args, **kwargs)
        except BaseException:
            self.__dict__ = before
            raise

    return guarded


class Configurable:
    """A constructor only stores its arguments, and a `fit` that raises changes nothing."""

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        if inspect.isfunction(fit := vars(cls).get("fit")):
            cls.fit = all_or_nothing(fit)  # type: ignore[attr-defined]

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """Return the constructor's arguments, and with `deep` those of inner estimators."""
        params = {name: getattr(self, name) for name in _signature(type(self)).parameters}
        for name, value in list(params.items()):
            if deep and _has_params(value):
                params |= {f"{name}__{key}": inner for key, inner in value.get_params().items()}
        return params

    def set_params(self, **params: Any) -> Self:
        """Change constructor arguments; ``estimator__lam`` reaches an inner estimator."""
        known = self.get_params(deep=False)
        for key in sorted(params, key=lambda key: "__" in key):
            name, _, inner = key.partition("__")
            if name not in known:
                raise ValueError(
                    f"{type(self).__name__} has no parameter {name!r}; it has {list(known)}."
                )
            if inner:
                getattr(self, name).set_params(**{inner: params[key]})
            else:
                setattr(self, name, params[key])
        return self

    def __repr__(self) -> str:
        changed = (
            f"{name}={getattr(self, name)!r}"
            for name, parameter in _signature(type(self)).parameters.items()
            if repr(getattr(self, name)) != repr(parameter.default)
        )
        return f"{type(self).__name__}({', '.join(changed)})"

    def get_metadata_routing(self) -> Any:
        """Tell scikit-learn's metadata routing to pass `sample_weight` wherever it is taken."""
        from sklearn.utils.metadata_routing import MetadataRequest

        request = MetadataRequest(owner=type(self).__name__)
        for name in ("fit", "score"):
            method = getattr(self, name, None)
            if method and "sample_weight" in inspect.signature(method).parameters:
                getattr(request, name).add_request(param="sample_weight", alias=True)
        return request
