"""Notice, inside a kernel, random numbers that would differ from one run to the next."""

import pickle
import random
import re
import traceback
from collections.abc import Callable
from typing import Any

import numpy as np

_MADE_BARE = re.compile(r"(?m)^[^#\n]*\b((?:Random|RandomState|SeedSequence|PCG64)\((?:None)?\))")
# Each generator that nobody has seeded: its name, how to see its state, and its first state.
_unseeded: list[tuple[str, Callable[[], object], bytes]] = []


def watch() -> None:
    """To make such a generator is harmless, as a fit does that may not need it. To draw is not."""
    _watch_global(np.random, np.random.get_state)
    _watch_global(random, random.getstate)
    make = np.random.default_rng

    def default_rng(seed: Any = None) -> np.random.Generator:
        generator = make(seed)
        if seed is None and not _loading_a_package():
            bits = generator.bit_generator
            _add("default_rng()", lambda: (bits.state, bits.seed_seq))
        return generator

    np.random.default_rng = default_rng


def at_fault(code: str, namespace: dict[str, Any]) -> str:
    """Return the name of an unseeded generator that has been used, or that `code` makes, or ""."""
    names = _used() + _MADE_BARE.findall(code)
    # Packages draw from the module `random` for their own ends, so it counts once a cell has it.
    holders = [random, vars(random)["_inst"]]
    owners = [getattr(value, "__self__", value) for value in namespace.values()]
    if not any(owner is holder for owner in owners for holder in holders):
        names = [name for name in names if name != "random"]
    return names[0] if names else ""


def _loading_a_package() -> bool:
    """SciPy, for one, draws numbers for its docstrings as it loads."""
    codes = (frame.f_code for frame, _ in traceback.walk_stack(None))
    modules = (code.co_filename for code in codes if code.co_name == "<module>")
    return "-packages" in next(modules, "")


def _used() -> list[str]:
    return [name for name, state, first in _unseeded if pickle.dumps(state()) != first]


def _add(name: str, state: Callable[[], object]) -> None:
    _unseeded.append((name, state, pickle.dumps(state())))


def _watch_global(module: Any, state: Callable[[], object]) -> None:
    name, plain_seed = module.__name__, module.seed
    _add(name, state)

    def seed(*arguments: Any, **options: Any) -> None:
        given = any(value is not None for value in (*arguments, *options.values()))
        if given and (module is random or name not in _used()):
            _unseeded[:] = [entry for entry in _unseeded if entry[0] != name]
        plain_seed(*arguments, **options)

    module.seed = seed
