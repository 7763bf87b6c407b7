"""Get the results of many chapters: from the cache, or by running them side by side."""

import logging
import time
from collections.abc import Mapping, Sequence
from multiprocessing.pool import ThreadPool
from pathlib import Path

from joblib import cpu_count

from hooks.cache import Cache, library_files
from hooks.errors import BookError
from hooks.execute import Output, Step, execute

log = logging.getLogger("mkdocs.hooks")
MAX_KERNELS = 8


class Results:
    """What one run gave: outputs by cell, and values by the cell above them and their text."""

    def __init__(self, steps: Sequence[Step], outputs: Sequence[list[Output]]) -> None:
        self.outputs: dict[str, list[Output]] = {}
        self.values: dict[str, dict[str, str]] = {}
        for step, produced in zip(steps, outputs, strict=True):
            if step.value:
                self.values.setdefault(step.cell, {})[step.value] = produced[-1]["text"]
            else:
                self.outputs[step.cell] = produced


def run_all(
    plans: Mapping[str, Sequence[Step]], root: Path, *, prune: bool
) -> dict[str, Results | BookError]:
    """Return the results of each named plan, or the error that stopped it."""
    runners = map(Path(__file__).with_name, ["execute.py", "kernel.py", "book.mplstyle"])
    cache = Cache(root / ".cache" / "cells", [*runners, *library_files(root)])
    keys = {
        name: cache.key([(step.code, step.options) for step in steps])
        for name, steps in plans.items()
    }
    results: dict[str, Results | BookError] = {}
    for name, steps in plans.items():
        if (outputs := cache.load(keys[name]) if steps else []) is not None:
            results[name] = Results(steps, outputs)

    def run(name: str) -> tuple[str, float]:
        start = time.monotonic()
        try:
            outputs = execute(plans[name], root)
            cache.store(keys[name], outputs)
            results[name] = Results(plans[name], outputs)
        except BookError as error:
            results[name] = error
        return name, time.monotonic() - start

    if stale := [name for name in plans if name not in results]:
        log.info("Running the cells of %d page(s)", len(stale))
        # This pool's threads are daemons, so Ctrl-C does not wait for a cell. A kernel stops
        # by itself once the build's process is gone.
        with ThreadPool(min(cpu_count(), MAX_KERNELS)) as pool:
            for done, (name, seconds) in enumerate(pool.imap_unordered(run, stale), 1):
                log.info("[%d/%d] Ran %s in %.1f s", done, len(stale), name, seconds)
    if prune:
        cache.prune(keys.values())
    return results
