"""Information gain: how much log loss a partition of the samples saves."""

import numpy as np
from numpy.typing import ArrayLike

from slm_core._inputs import as_labels, check_same_length, encode_classes


def information_gain(y: ArrayLike, groups: ArrayLike) -> float:
    r"""Return how much knowing a sample's group lowers the entropy of its label, in bits.

    $$
    H(Y) - H(Y \mid G) = \sum_{g, k} \frac{N_{gk}}{N} \log_2 \frac{N \, N_{gk}}{N_g \, N_k}
    $$

    Of the $N$ samples, $N_g$ are in group $g$, $N_k$ have class $k$, and $N_{gk}$ do both.

    Parameters
    ----------
    y : array_like of shape (n,)
        The class of each sample.
    groups : array_like of shape (n,)
        The group of each sample: a categorical feature, or a test such as `x <= 2.5`. There may
        be any number of groups.

    Returns
    -------
    float
        The gain, between 0 and the entropy of `y`.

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


def gain_ratio(y: ArrayLike, groups: ArrayLike) -> float:
    """Return the information gain over the entropy of the groups, of which there must be two."""
    numbers = np.unique(as_labels(groups, "groups"), return_inverse=True)[1]
    return information_gain(y, numbers) / information_gain(numbers, numbers)
