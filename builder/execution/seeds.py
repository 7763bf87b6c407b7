"""Notice, inside a kernel, random numbers that would differ from one run to the next."""

import pickle
import random
from collections.abc import Callable
from typing import Any

import numpy as np

# Each generator that nobody has seeded: its name, how to see its state, and its first state.
_unseeded: list[tuple[str, Callable[[], object], bytes]] = []


def watch() -> None:
    """To make such a generator is harmless, as a fit does that may not need it. To draw is not."""
    _watch_global("numpy.random", np.random, np.random.get_state)
    _watch_global("random", random, random.getstate)
    make = np.random.default_rng

    def default_rng(seed: Any = None) -> np.random.Generator:
        generator = make(seed)
        if seed is None:
            bits = generator.bit_generator
            _add("default_rng()", lambda: (bits.state, bits.seed_seq))
        return generator

    np.random.default_rng = default_rng


def drawn_from() -> str:
    """Return the name of an unseeded generator that has been used, or ""."""
    return next((name for name, state, first in _unseeded if pickle.dumps(state()) != first), "")


def _add(name: str, state: Callable[[], object]) -> None:
    _unseeded.append((name, state, pickle.dumps(state())))


def _watch_global(name: str, module: Any, state: Callable[[], object]) -> None:
    _add(name, state)
    plain_seed = module.seed

    def seed(*arguments: Any, **options: Any) -> None:
        if any(value is not None for value in (*arguments, *options.values())) and not drawn_from():
            _unseeded[:] = [entry for entry in _unseeded if entry[0] != name]
        plain_seed(*arguments, **options)

    module.seed = seed
