"""Repeated fits whose results do not depend on where, or in what order, they run."""

import inspect
import os
import threading
import warnings
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import numpy as np
from joblib import Parallel, delayed
from joblib.parallel import get_active_backend
from tqdm import tqdm

from slm_core._base import clone
from slm_core._validation import Seed, as_rng, check_int
from slm_core._warnings import warn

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
    if n_jobs is not None and check_int(n_jobs, "n_jobs") == 0:
        raise ValueError("n_jobs must not be 0; give a number of workers, or -1 for every core.")
    root = np.random.SeedSequence(as_rng(rng, "rng").integers(2**32, size=4).tolist())
    calls = (
        delayed(_round)(work, task, np.random.default_rng(root.spawn(1)[0]), caller=os.getpid())
        for task in tasks
    )
    # Some backends return nothing until every round is done; the bar then fills at the end.
    one_by_one = progress and get_active_backend()[0].supports_return_generator
    results = Parallel(n_jobs=n_jobs, return_as="generator" if one_by_one else "list")(calls)
    rounds = list(tqdm(results, total=len(tasks), unit=unit) if progress else results)
    for message, category in dict.fromkeys(each for _, caught in rounds for each in caught):
        warn(message, category)
    return [result for result, _ in rounds]


def _round(
    work: Callable[[Task, np.random.Generator], Result],
    task: Task,
    rng: np.random.Generator,
    *,
    caller: int,
) -> tuple[Result, Caught]:
    """Run one round. In a worker process, also return its warnings, for the caller to give.

    Catching warnings is not thread-safe, so those of Dask, which works in threads, stay in its log.
    """
    if os.getpid() == caller or threading.current_thread() is not threading.main_thread():
        return work(task, rng), []
    with warnings.catch_warnings(record=True) as caught:
        result = work(task, rng)
    return result, [(str(each.message), _plain(each.category)) for each in caught]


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
