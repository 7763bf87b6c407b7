"""Classification by a vote of the nearest neighbours."""

from collections.abc import Iterator
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from slm_core._inputs import Floats, Ints, Labels, check_int, check_real
from slm_core.algorithm._knn import vote
from slm_core.algorithm._tuned.neighbours import nearest_rows
from slm_core.base import Classifier
from slm_core.method._votes import vote_shares

_BLOCK = 2**22  # neighbours, or vote counts, held at once


class KNNClassifier(Classifier):
    r"""The most frequent class among the `k` nearest training samples, in $L_p$ distance.

    With $N_k(x)$ the rows of those samples, the estimate of $P(c \mid x)$ is

    $$
    \frac1k \sum_{i \in N_k(x)} \mathbf{1}[y_i = c].
    $$

    Samples at the same distance are taken in a shuffled order, the same in every fit, so a file
    that is sorted by class favours none. A tied vote goes to the tied class with the nearest
    sample. The search is exact. The features are not standardized, so their units matter.

    Parameters
    ----------
    k
        The number of neighbours, from 1 to the number of training samples.
    p
        The power, at least 1, in the distance $(\sum_j \lvert x^{(j)} - z^{(j)} \rvert^p)^{1/p}$.
        2 is Euclidean distance, and `np.inf` the largest difference in any feature.

    Examples
    --------
    >>> model = KNNClassifier(3).fit([[0], [1], [2], [8], [9]], ["a", "a", "b", "b", "b"])
    >>> model.predict([[1.8], [7]]).tolist(), model.predict_proba([[1.8]]).round(2).tolist()
    (['a', 'b'], [[0.67, 0.33]])
    """

    def __init__(self, k: int = 5, *, p: float = 2) -> None:
        self.k = k
        self.p = p

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Keep a copy of `X`, of shape (N, p), and of the labels `y`."""
        k = check_int(self.k, "k", low=1)
        p = np.inf if self.p == np.inf else check_real(self.p, "p", low=1)
        features, codes = self.fit_input(X, y)
        if k > len(codes):
            raise ValueError(
                f"k={k} neighbours cannot be found among {len(codes)} samples; "
                f"choose k at most {len(codes)}."
            )
        self._rows = np.random.default_rng(0).permutation(len(codes))
        self._points, self._codes, self._k = features[self._rows], codes[self._rows], k
        self._p, self._ties_to_nearest = p, True
        return self

    def predict(self, X: ArrayLike) -> Labels:
        """Return the class with the most votes for each row of `X`."""
        winners = [winners for _, winners in self._votes(X)]
        return self.classes_[np.concatenate(winners)]

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Return each class's share of the votes, with the columns in `classes_` order.

        The winner of a tie may get one float more, so that `argmax` agrees with `predict`.
        """
        return np.vstack([vote_shares(votes, winners) for votes, winners in self._votes(X)])

    def neighbours(self, X: ArrayLike) -> Ints:
        """Return the training rows that vote on each row of `X`, nearest first; shape (n, k)."""
        queries = self.predict_input(X)
        found = nearest_rows(self._points, queries, self._k, self._p)
        return found if self._rows is None else self._rows[found]

    def _votes(self, X: ArrayLike) -> Iterator[tuple[Ints, Ints]]:
        """Yield the votes and the winners, for a block of rows at a time."""
        queries = self.predict_input(X)
        size = max(1, _BLOCK // max(self._k, len(self.classes_)))
        for block in np.split(queries, range(size, len(queries), size)):
            found = nearest_rows(self._points, block, self._k, self._p)
            labels = self._codes[found].astype(np.intp)  # a pickle may hold 64 bits
            votes, winners = vote(labels, len(self.classes_))
            yield votes, winners if self._ties_to_nearest else votes.argmax(axis=1)
