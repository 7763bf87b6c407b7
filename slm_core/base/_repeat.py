"""Repeated fits whose results do not depend on where, or in what order, they run."""

import inspect
import os
import sys
import threading
import warnings
from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np

from slm_core._inputs import Seed, as_rng, check_int
from slm_core._warnings import warn
from slm_core.base._protocol import clone

Task = TypeVar("Task")
Result = TypeVar("Result")
Caught = list[tuple[str, type[Warning]]]


def repeat(
    work: Callable[[Task, np.random.Generator], Result],
    tasks: Sequence[Task],
    *,
    rng: Seed,
    n_jobs: int | None,
    progress: bool,
    unit: str = "fit",
) -> list[Result]:
    """Return `work(task, generator)` for each task, in order.

    Each generator is a child of one seed drawn from `rng`, so a round's random numbers depend on
    its position alone. `work` may run in another process, and must not change what rounds share.
    """
    if n_jobs is not None and (n_jobs := check_int(n_jobs, "n_jobs")) == 0:
        raise ValueError("n_jobs must not be 0; give a number of workers, or -1 for every core.")
    root = np.random.SeedSequence(as_rng(rng, "rng").integers(2**32, size=4).tolist())
    calls = ((task, np.random.default_rng(root.spawn(1)[0])) for task in tasks)
    if _may_use_workers(n_jobs):
        results = _in_workers(work, calls, n_jobs, progress)
    else:
        results = ((work(*call), []) for call in calls)
    if progress:
        from tqdm import tqdm

        results = tqdm(results, total=len(tasks), unit=unit)
    rounds = list(results)
    for message, category in dict.fromkeys(each for _, caught in rounds for each in caught):
        warn(message, category)
    return [result for result, _ in rounds]


def _may_use_workers(n_jobs: int | None) -> bool:
    if sys.platform == "emscripten":  # a browser has neither processes nor threads
        return False
    if n_jobs is None and (joblib := sys.modules.get("joblib")):
        n_jobs = joblib.effective_n_jobs(None)  # the caller may have used parallel_config
    return n_jobs not in (None, 1)


def _in_workers(
    work: Callable[..., Result], calls: Iterable[Any], n_jobs: int | None, progress: bool
) -> Iterable[tuple[Result, Caught]]:
    from joblib import Parallel, delayed
    from joblib.parallel import get_active_backend

    sklearn = sys.modules.get("sklearn")
    caller = _Caller(os.getpid(), np.geterr(), sklearn.get_config() if sklearn else None)
    # Some backends return nothing until every round is done; the bar then fills at the end.
    one_by_one = progress and get_active_backend()[0].supports_return_generator
    parallel = Parallel(n_jobs=n_jobs, return_as="generator" if one_by_one else "list")
    return parallel(delayed(caller.run)(work, *call) for call in calls)


@dataclass(frozen=True)
class _Caller:
    """The settings that a worker does not inherit, and that can change the result of a fit."""

    process: int
    numpy_errors: Any
    sklearn_config: dict[str, Any] | None

    def run(self, work: Callable[..., Result], *arguments: Any) -> tuple[Result, Caught]:
        """Run one round. In a worker process, also return its warnings, for the caller to give.

        Catching warnings is not thread-safe, so those of Dask's threads stay in its log.
        """
        with np.errstate(**self.numpy_errors), self._configured():
            in_thread = threading.current_thread() is not threading.main_thread()
            if in_thread or os.getpid() == self.process:
                return work(*arguments), []
            with warnings.catch_warnings(record=True) as caught:
                result = work(*arguments)
        return result, [(str(each.message), _plain(each.category)) for each in caught]

    def _configured(self) -> Any:
        if self.sklearn_config is None:
            return nullcontext()
        from sklearn import config_context

        return config_context(**self.sklearn_config)


def _plain(category: type[Warning]) -> type[Warning]:
    """Return the nearest kind of warning that can be made from a message alone."""
    kinds = (kind for kind in category.__mro__ if issubclass(kind, Warning))
    return next(kind for kind in kinds if not inspect.isfunction(kind.__init__))


def seeded_copy(estimator: Any, rng: np.random.Generator) -> Any:
    """Return an unfitted copy in which every unset `random_state`, however deep, has a seed."""
    copy = clone(estimator)
    for name, value in sorted(copy.get_params(deep=True).items()):
        if name.rpartition("__")[2] == "random_state" and value is None:
            copy.set_params(**{name: draw_seed(rng)})
        elif is_unseeded_splitter(value):  # the cv of a search, which set_params cannot reach
            value.random_state = draw_seed(rng)
    return copy


def is_unseeded_splitter(value: Any) -> bool:
    """Say whether `value` is a splitter that would shuffle by numpy's global state."""
    return hasattr(value, "split") and getattr(value, "random_state", 0) is None


def draw_seed(rng: np.random.Generator) -> int:
    """Return an integer that any library takes as a `random_state`."""
    return int(rng.integers(2**31))
