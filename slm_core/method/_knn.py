"""Classification by a vote of the nearest neighbours."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from slm_core._base import Classifier
from slm_core._validation import Floats, Ints, Labels, check_int
from slm_core.algorithm._neighbours import nearest_neighbours

_BLOCK = 2**22  # neighbours, or vote counts, held at once


class KNNClassifier(Classifier):
    r"""The most frequent class among the `k` nearest training samples, in Euclidean distance.

    With $N_k(x)$ the rows of those samples, the estimate of $P(c \mid x)$ is

    $$
    \frac1k \sum_{i \in N_k(x)} \mathbf{1}[y_i = c].
    $$

    Of samples at the same distance the earlier row counts as nearer, and a tied vote goes to the
    first of the tied classes. The features are not standardized, so their units matter. The search
    is exact, and never holds the whole table of distances.

    Parameters
    ----------
    k
        The number of neighbours, from 1 to the number of training samples.

    Attributes
    ----------
    classes_ : ndarray of shape (K,)
        The labels, sorted.

    Examples
    --------
    >>> model = KNNClassifier(3).fit([[0], [1], [2], [8], [9]], ["a", "a", "b", "b", "b"])
    >>> model.predict([[1.8], [7]]).tolist(), model.predict_proba([[1.8]]).round(2).tolist()
    (['a', 'b'], [[0.67, 0.33]])
    """

    def __init__(self, k: int = 5) -> None:
        self.k = k

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Keep a copy of `X`, of shape (N, p), and of the labels `y`."""
        k = check_int(self.k, "k", low=1)
        features, codes = self._fit_input(X, y)
        if k > len(codes):
            raise ValueError(
                f"k={k} neighbours cannot be found among {len(codes)} samples; "
                f"choose k at most {len(codes)}."
            )
        self._points, self._codes, self._k = features.copy(), codes, k
        return self

    def predict(self, X: ArrayLike) -> Labels:
        """Return the class with the most votes for each row of `X`."""
        winners = [self._votes(block).argmax(axis=1) for block in self._blocks(X)]
        return self.classes_[np.concatenate(winners)]

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Return each class's share of the votes, with the columns in `classes_` order."""
        return np.vstack([self._votes(block) for block in self._blocks(X)]) / self._k

    def neighbours(self, X: ArrayLike) -> Ints:
        """Return the training rows that vote on each row of `X`, nearest first; shape (n, k)."""
        queries = self._predict_input(X)
        return nearest_neighbours(self._points, queries, k=self._k).indices

    def _votes(self, queries: Floats) -> Ints:
        """Count, for each query and each class, the neighbours of that class."""
        found = nearest_neighbours(self._points, queries, k=self._k)
        n, K = len(queries), len(self.classes_)
        cells = K * np.arange(n)[:, None] + self._codes[found.indices]
        return np.bincount(cells.ravel(), minlength=n * K).reshape(n, K)

    def _blocks(self, X: ArrayLike) -> list[Floats]:
        queries = self._predict_input(X)
        size = max(1, _BLOCK // max(self._k, len(self.classes_)))
        return np.split(queries, range(size, len(queries), size))
