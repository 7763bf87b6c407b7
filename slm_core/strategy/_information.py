"""Information gain: how much log loss a partition of the samples saves."""

import numpy as np
from numpy.typing import ArrayLike

from slm_core._inputs import Floats, Ints, as_labels, check_same_length, encode_classes


def information_gain(y: ArrayLike, groups: ArrayLike) -> float:
    r"""Return how much knowing a sample's group lowers the entropy of its label, in bits.

    $$
    H(Y) - H(Y \mid G) = \sum_{g, k} \frac{N_{gk}}{N} \log_2 \frac{N \, N_{gk}}{N_g \, N_k}
    $$

    Of the $N$ samples, $N_g$ are in group $g$, $N_k$ have class $k$, and $N_{gk}$ do both. `y`
    holds each sample's class, and `groups` its group, of which there may be any number: a
    categorical feature, or a test such as `x <= 2.5`. The gain lies between 0 and $H(Y)$.

    Examples
    --------
    >>> information_gain([0, 0, 1, 1], ["a", "a", "b", "c"])
    1.0
    >>> information_gain([0, 0, 1, 1], ["a", "b", "a", "b"])
    0.0
    """
    classes, k = encode_classes(y)
    g = np.unique(as_labels(groups, "groups"), return_inverse=True)[1]
    check_same_length(y=k, groups=g)
    # Only the pairs that occur are counted, so memory does not grow as groups times classes.
    pairs, n_gk = np.unique(g.astype(np.int64) * len(classes) + k, return_counts=True)
    group, label = np.divmod(pairs, len(classes))
    n, n_g, n_k = float(len(k)), np.bincount(g)[group], np.bincount(k)[label]
    return max(0.0, float(np.sum(n_gk / n * np.log2(n * n_gk / (1.0 * n_g * n_k)))))


def node_gains(y: Ints, X: Ints, node: Ints, n_nodes: int, *, ratio: bool = False) -> Floats:
    """Return the gain H(Y) + H(X) - H(X, Y) in each node (row) of each column of codes.

    With `ratio` it is divided by H(X). It is -inf where the column has one value, or none.
    """
    sizes, n_classes = np.bincount(node, minlength=n_nodes), y.max(initial=0) + np.int64(1)
    H_y, gains = _entropies(y, node, sizes), np.full((n_nodes, X.shape[1]), -np.inf)
    for j, x in enumerate(X.T.astype(np.int64, order="C")):
        H_x, H_xy = _entropies(x, node, sizes), _entropies(x * n_classes + y, node, sizes)
        gain, varies = np.maximum(H_y + H_x - H_xy, 0), H_x > 0
        np.divide(gain, H_x if ratio else 1, out=gains[:, j], where=varies)
    return gains


def _entropies(codes: Ints, node: Ints, sizes: Ints) -> Floats:
    """Return the entropy of the codes within each node, in bits."""
    width = int(codes.max(initial=0)) + 1
    cells = node * np.int64(width) + codes
    if width * len(sizes) <= 4 * len(codes):  # a table of all cells is small, and needs no sort
        table = np.bincount(cells.astype(np.intp, copy=False))
        cells = np.flatnonzero(table > 0)
        counts = table[cells]
    else:
        cells, counts = np.unique(cells, return_counts=True)
    owner = (cells // width).astype(np.intp)
    shares = counts / sizes[owner]
    return np.bincount(owner, -shares * np.log2(shares), len(sizes)).astype(np.float64, copy=False)
