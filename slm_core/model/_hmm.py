"""The three tables of a hidden Markov model."""

from typing import NamedTuple

import numpy as np

from slm_core._inputs import Floats, Ints


class HiddenChain(NamedTuple):
    """The probabilities of the first state, of each step, and of each state's symbols."""

    start: Floats
    transition: Floats
    emission: Floats

    def scores(self, symbols: Ints) -> tuple[Floats, Floats, Floats]:
        """Return the log probabilities of `symbols` in each state, of the steps and the starts."""
        with np.errstate(divide="ignore"):
            unary = np.log(self.emission.T.take(symbols, axis=0))
            return unary, np.log(self.transition), np.log(self.start)

    def sample(self, length: int, rng: np.random.Generator) -> tuple[list[int], list[int]]:
        """Return the states and the symbols of one sequence."""
        states, symbols = [], []
        next_state = self.start
        for _ in range(length):
            state = rng.choice(len(next_state), p=next_state)
            states.append(state)
            symbols.append(rng.choice(self.emission.shape[1], p=self.emission[state]))
            next_state = self.transition[state]
        return states, symbols
