"""The nearest neighbours and their vote, as the chapter states them, for one query.

`KNNClassifier` finds the same neighbours with `_tuned.neighbours`, which is faster.
"""

from collections import Counter
from typing import Any

import numpy as np

from slm_core._inputs import Floats, Ints


def nearest(X: Floats, x: Floats, k: int, p: float = 2) -> Ints:
    """Return the k rows of X that are nearest to x in L_p distance, nearest first."""
    distances = np.linalg.norm(X - x, ord=p, axis=1)
    return np.argsort(distances, kind="stable")[:k]


def vote(labels: list[Any]) -> Any:
    """Return the commonest label. They come nearest first, so the nearer wins a tie."""
    counts = Counter(labels)
    return max(labels, key=lambda label: counts[label])
