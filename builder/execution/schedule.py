"""Get the results of many chapters: from the cache, or by running them in the background."""

import logging
import sys
import time
from collections.abc import Callable, Collection, Mapping
from functools import cache
from importlib import import_module
from pathlib import Path
from threading import Condition, Thread
from typing import Any

from joblib import cpu_count

from builder.chapter.errors import BookError
from builder.execution.cache import Cache
from builder.execution.inputs import sources, stamp
from builder.execution.plan import Plan, Results

log = logging.getLogger("mkdocs.builder")
MAX_KERNELS = 8
_HERE = Path(__file__).parent
_RUNNERS = [
    *map(_HERE.joinpath, ["execute.py", "inputs.py", "kernel.py", "seeds.py", "drawing.py"]),
    *map(_HERE.joinpath, ["manager.py", "book.mplstyle", "startup/sitecustomize.py"]),
    _HERE.parent / "chapter" / "labels.py",
]

if sys.platform == "darwin":  # which allows 256 open files, and each kernel takes about 43
    import resource

    _soft, _hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(_soft, min(_hard, 4096)), _hard))


class Schedule:
    """A queue of chapters. An outcome is given only while its plan and inputs are as they were."""

    def __init__(self, root: Path, *, spare_cores: int = 0) -> None:
        self.root = root
        self.cache = Cache(root / ".cache" / "cells", _RUNNERS)
        self.on_finish: Callable[[str], None] = lambda name: None
        self._stamp = cache(stamp)  # the files as they were at the last `submit`
        self._plans: Mapping[str, Plan] = {}
        self._entries: dict[str, Any] = {}  # the cache's entries that have been read, by key
        self._failures: dict[str, tuple[Plan, dict[str, str | None], BookError]] = {}
        self._queue: list[str] = []
        self._running: set[str] = set()
        self._changed = Condition()
        self._kernels = 0
        self.use_cores(spare=spare_cores)

    def use_cores(self, *, spare: int = 0) -> None:
        """Run a chapter on each core but the spare ones, and on one at least."""
        while self._kernels < min(max(cpu_count() - spare, 1), MAX_KERNELS):
            # A daemon, so that Ctrl-C does not wait for a cell. Its kernel ends with this process.
            Thread(target=self._work, daemon=True).start()
            self._kernels += 1

    def submit(self, plans: Mapping[str, Plan], *, prune: bool) -> None:
        """Make these the chapters that are wanted, and queue those that lack an outcome."""
        with self._changed:
            self._plans, self._stamp = plans, cache(stamp)
            keys = {self._key(name) for name in plans}
            self._entries = {key: entry for key, entry in self._entries.items() if key in keys}
            if prune:
                self.cache.prune(keys)
            stale = [name for name in plans if self.outcome(name) is None]
            if new := set(stale) - {*self._queue, *self._running}:
                log.info("Running the cells of %d page(s)", len(new))
                # Jupyter takes a second to import, which a build from the cache is spared. The
                # import calls ast.parse, which in Python 3.11.7 is not safe in a second thread.
                import_module("builder.execution.execute")
            self._queue = list(dict.fromkeys([n for n in self._queue if n in stale] + stale))
            self._changed.notify_all()

    def outcome(self, name: str) -> Results | BookError | None:
        """Return a chapter's results, or the error that stopped it, or `None` if it has to run."""
        with self._changed:
            plan, key = self._plans[name], self._key(name)
            if not plan.steps:
                return Results({}, {})
            entry = self._entries[key] = self._entries.get(key) or self.cache.load(key)
            if entry and self._unchanged(entry["inputs"]):
                return Results.of(plan.steps, entry, (self.root / plan.path).parent)
            failure = self._failures.get(name)
            if failure and failure[0] == plan and self._unchanged(failure[1]):
                return failure[2]
            return None

    def _unchanged(self, stamps: Mapping[str, str | None]) -> bool:
        return all(self._stamp(file) == then for file, then in stamps.items())

    def hurry(self, name: str) -> bool:
        """Move a chapter to the front of the queue, and say whether it has yet to finish."""
        with self._changed:
            self._queue.sort(key=lambda other: other != name)
            return self.busy_with([name])

    @property
    def idle(self) -> bool:
        return not self._queue and not self._running

    def busy_with(self, names: Collection[str]) -> bool:
        with self._changed:
            return any(name in names for name in [*self._queue, *self._running])

    def wait(self, names: Collection[str]) -> None:
        with self._changed:
            self._changed.wait_for(lambda: not self.busy_with(names))

    def _key(self, name: str) -> str:
        return self.cache.key(self.root, self._plans[name].identity)

    def _work(self) -> None:
        def waiting() -> list[str]:
            return [name for name in self._queue if name not in self._running]

        while True:
            with self._changed:
                name = self._changed.wait_for(waiting)[0]
                self._queue.remove(name)
                self._running.add(name)
                plan, key, needed = self._plans[name], self._key(name), not self.outcome(name)
            if needed:
                self._run(name, plan, key)
            with self._changed:
                self._running.remove(name)
                self._changed.notify_all()
            self.on_finish(name)

    def _run(self, name: str, plan: Plan, key: str) -> None:
        from builder.execution.execute import execute  # which `submit` has loaded

        start, before = time.monotonic(), {}
        try:
            before = {file: stamp(file) for file in sources(self.root, plan.path)}
            entry = execute(plan, self.root)
            # After an edit during the run, nobody can say which version the kernel loaded.
            if all(stamp(file) == before.get(file) for file in sources(self.root, plan.path)):
                entry["inputs"] = {f: before.get(f) or stamp(f) for f in entry["inputs"]}
                self.cache.store(key, entry)
                self._entries[key] = entry
        except Exception as error:  # such as a kernel that does not start, or a full disk
            fault = error if isinstance(error, BookError) else BookError(plan.path, 1, repr(error))
            self._failures[name] = (plan, before, fault)
        left = len({*self._queue, *self._running} - {name})
        log.info("Ran %s in %.1f s; %d to go", name, time.monotonic() - start, left)
