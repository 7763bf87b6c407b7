"""Latent semantic analysis."""

from typing import Any, Self

from numpy.typing import ArrayLike

from slm_core._inputs import Floats, check_int
from slm_core.algorithm._svd import truncated_svd
from slm_core.method._named_features import NamedFeatures

MAX_WORK = 10**10


class LSA(NamedFeatures):
    r"""Latent semantic analysis: documents as coordinates along the leading singular vectors.

    $$
    \mathbf{X} \approx \mathbf{U}_K \mathbf{S}_K \mathbf{V}_K^\top
    $$

    `X` holds counts or `tf_idf` weights, with one row a document. It is not centred, so it may be
    sparse. This is scikit-learn's `TruncatedSVD(algorithm="arpack")`.

    Parameters
    ----------
    n_components
        The number $K$ of topics, at most the lesser of $N$ and $p$. A fit is refused if
        $K^2 (N + p)$ exceeds $10^{10}$.

    Attributes
    ----------
    components_ : ndarray of shape (K, p)
        The topics $\mathbf{V}_K^\top$: orthonormal rows, each with its largest entry positive.
    singular_values_ : ndarray of shape (K,)
        The diagonal of $\mathbf{S}_K$, in falling order.

    Examples
    --------
    >>> model = LSA(1).fit([[3, 4, 0], [6, 8, 0], [0, 0, 1]])
    >>> model.transform([[3, 4, 0], [5, 0, 0]]).round(2).tolist()
    [[5.0], [3.0]]
    """

    _sparse = True

    def __init__(self, n_components: int) -> None:
        self.n_components = n_components

    def fit(self, X: ArrayLike, y: Any = None) -> Self:
        """Learn from `X`, of shape (N, p). `y` is there for pipelines, and is not used."""
        K, matrix = check_int(self.n_components, "n_components", low=1), self.fit_input(X)
        N, p = matrix.shape
        most = min(N, p, int((MAX_WORK / (N + p)) ** 0.5))
        if most < K:
            raise ValueError(
                f"n_components must be at most {most:,} for {N:,} sample(s) and {p:,} feature(s), "
                f"got {K:,}."
            )
        _, self.singular_values_, self.components_ = truncated_svd(matrix, K)
        return self

    def transform(self, X: ArrayLike) -> Floats:
        r"""Return $\mathbf{X} \mathbf{V}_K$: each document's coordinates along the topics."""
        return self._output(self.predict_input(X) @ self.components_.T, X)
