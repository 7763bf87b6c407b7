"""Notice, inside a kernel, a draw from a generator that may have no seed."""

import pickle
import random
import traceback
from typing import Any

import numpy as np

_generators: list[tuple[np.random.BitGenerator, bytes]] = []  # each with its first state
_shared_state = np.random.get_state
_first_numpy, _first_random = pickle.dumps(_shared_state()), random.getstate()
_default_rng = np.random.default_rng


def default_rng(seed: Any = None) -> np.random.Generator:
    """Stand in for NumPy's function, and watch the generators that get no seed."""
    generator = _default_rng(seed)
    codes = (frame.f_code for frame, _ in traceback.walk_stack(None)) if seed is None else ()
    running = next((code.co_filename for code in codes if code.co_name == "<module>"), "")
    if seed is None and "-packages" not in running:  # SciPy draws for its docstrings as it loads
        _generators.append((generator.bit_generator, pickle.dumps(generator.bit_generator)))
    return generator


def any_draw(namespace: dict[str, Any]) -> bool:
    # Packages draw from the module `random` for their own ends, so it counts once a cell has it.
    has_random = any(namespace.get(name) is vars(random)[name] for name in random.__all__)
    has_random |= any(value is random for value in namespace.values())
    return (
        any(pickle.dumps(bits) != first for bits, first in _generators)
        or pickle.dumps(_shared_state()) != _first_numpy
        or (has_random and random.getstate() != _first_random)
    )
