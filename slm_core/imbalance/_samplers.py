"""Balance the classes by dropping common samples or repeating rare ones."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from slm_core._inputs import (
    Ints,
    Labels,
    Seed,
    as_classes,
    as_rng,
    check_real,
    renumbered,
    rows_of_each,
    take_rows,
)
from slm_core.base import Estimator
from slm_core.base._delegating import read_rows


class Sampler(Estimator):
    """A subclass gives `fit_resample`, which brings the classes' sizes within `ratio`."""

    ratio: float

    def _classes(self, X: Any, y: ArrayLike) -> tuple[Labels, list[Ints]]:
        """Return the labels, and the rows of each class."""
        classes, codes = as_classes(y, X.shape[0])
        return classes[codes], rows_of_each(codes)

    def _ratio(self) -> float:
        if not 0 < (ratio := check_real(self.ratio, "ratio")) <= 1:
            raise ValueError(
                f"ratio must be above 0 and at most 1, got {self.ratio}. It is the size of the "
                "smallest class over that of the largest, after resampling."
            )
        return ratio

    def _shortfalls(self, groups: list[Ints]) -> list[int]:
        """Return how many samples each class lacks of `ratio` times the largest."""
        wanted = int(self._ratio() * max(map(len, groups)))
        return [max(wanted - len(rows), 0) for rows in groups]


class RandomUnderSampler(Sampler):
    r"""Keep a random part of each common class, drawn without replacement.

    A class of $N_k$ samples keeps $\min(N_k, \lfloor N_{\min} / \text{ratio} \rfloor)$ of them.

    Parameters
    ----------
    ratio : float in (0, 1], default 1.0
        The size of the smallest class over that of the largest, afterwards. Classes that are
        already closer stay as they are, where imbalanced-learn raises an error.
    random_state : int or numpy.random.Generator, optional
        The seed.

    Notes
    -----
    The rows keep their order. imbalanced-learn sorts them by class.

    Examples
    --------
    >>> X, y = [[0], [1], [2], [3], [4]], ["a", "a", "a", "a", "b"]
    >>> RandomUnderSampler(ratio=0.5).fit_resample(X, y)[1].tolist()
    ['a', 'a', 'b']
    """

    def __init__(self, *, ratio: float = 1.0, random_state: Seed = None) -> None:
        self.ratio = ratio
        self.random_state = random_state

    def fit_resample(self, X: ArrayLike, y: ArrayLike) -> tuple[Any, Labels]:
        """Return the rows that are kept. `X` may hold anything, and a DataFrame stays one."""
        table, rng = read_rows(X), as_rng(self.random_state, "random_state")
        labels, groups = self._classes(table, y)
        most = min(map(len, groups)) / self._ratio()
        kept = [
            rng.choice(rows, int(most), replace=False) if len(rows) > most else rows
            for rows in groups
        ]
        return _select(table, labels, np.sort(np.concatenate(kept)))


class RandomOverSampler(Sampler):
    r"""Add random copies of the samples of each rare class, drawn with replacement.

    A class of $N_k$ samples grows to $\max(N_k, \lfloor \text{ratio} \cdot N_{\max} \rfloor)$.
    `ratio` and `random_state` are as in `RandomUnderSampler`.

    Examples
    --------
    >>> X, y = RandomOverSampler().fit_resample([[0], [1], [2], [9]], ["a", "a", "a", "b"])
    >>> X.ravel().tolist(), y.tolist()
    ([0, 1, 2, 9, 9, 9], ['a', 'a', 'a', 'b', 'b', 'b'])
    """

    def __init__(self, *, ratio: float = 1.0, random_state: Seed = None) -> None:
        self.ratio = ratio
        self.random_state = random_state

    def fit_resample(self, X: ArrayLike, y: ArrayLike) -> tuple[Any, Labels]:
        """Return all rows, then the copies. `X` may hold anything, and a DataFrame stays one."""
        table, rng = read_rows(X), as_rng(self.random_state, "random_state")
        labels, groups = self._classes(table, y)
        shortfalls = self._shortfalls(groups)
        copies = [rng.choice(rows, n) for rows, n in zip(groups, shortfalls, strict=True)]
        return _select(table, labels, np.concatenate([np.arange(len(labels)), *copies]))


def _select(table: Any, labels: Labels, rows: Ints) -> tuple[Any, Labels]:
    """Number a DataFrame's rows afresh, so that its index agrees with the array of labels."""
    return renumbered(take_rows(table, rows)), labels[rows]
