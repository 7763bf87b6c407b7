"""From counts of classes to probabilities, when a tie is not settled by the order of the names."""

import numpy as np

from slm_core._inputs import Floats, Ints


def vote_shares(counts: Floats | Ints, winners: Ints) -> Floats:
    """Return each row's shares, such that their `argmax` is its winner.

    Where `argmax` would give a tie to another class, the winner's share is one float higher.
    """
    shares = counts / counts.sum(axis=1, keepdims=True)
    rows = np.flatnonzero(shares.argmax(axis=1) != winners)
    shares[rows, winners[rows]] = np.nextafter(shares[rows, winners[rows]], 1)
    return shares


def seniority(codes: Ints, n_classes: int) -> Ints:
    """Return the row in which each class first occurs: the last resort in a tie."""
    first = np.full(n_classes, len(codes))
    np.minimum.at(first, codes, np.arange(len(codes)))
    return first
