"""Draw a sequence from a hidden Markov model."""

import numpy as np

from slm_core._inputs import Floats


def sample_path(
    start: Floats,
    transition: Floats,
    emission: Floats,
    length: int,
    rng: np.random.Generator,
) -> tuple[list[int], list[int]]:
    """Return the states and the symbols of one sequence."""
    states, symbols = [], []
    next_state = start
    for _ in range(length):
        state = rng.choice(len(start), p=next_state)
        states.append(state)
        symbols.append(rng.choice(emission.shape[1], p=emission[state]))
        next_state = transition[state]
    return states, symbols
