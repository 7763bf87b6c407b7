"""Sums and maxima over all the paths of a chain, in log space, for the HMM and the CRF alike."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from slm_core._validation import Floats, Ints
from slm_core.algorithm._trellis import Trellis, build_trellis


@dataclass(frozen=True, eq=False)
class ChainPosterior:
    """What `forward_backward` finds.

    Attributes
    ----------
    log_z : ndarray of shape (n_sequences,)
        The logarithm of the total weight of each sequence's paths.
    marginals : ndarray of shape (n_positions, n_states)
        The probability of each state at each position.
    transition_counts : ndarray of shape (n_states, n_states)
        The expected number of steps from the row's state to the column's, over all sequences.
    """

    log_z: Floats
    marginals: Floats
    transition_counts: Floats


@dataclass(frozen=True, eq=False)
class BestPaths:
    """What `viterbi` finds.

    Attributes
    ----------
    states : ndarray of shape (n_positions,)
        The best path of each sequence, one after another.
    scores : ndarray of shape (n_sequences,)
        The score of each of those paths.
    """

    states: Ints
    scores: Floats


def log_partition(
    unary: ArrayLike,
    transition: ArrayLike,
    *,
    start: ArrayLike | None = None,
    lengths: ArrayLike | None = None,
) -> Floats:
    r"""Return $\ln Z = \ln \sum_y e^{s(y)}$ for each sequence, by the forward algorithm.

    The score of the path $y = (y_1, \dots, y_n)$ is

    $$
    s(y) = v_0(y_1) + \sum_{t=1}^n u_t(y_t) + \sum_{t=2}^n v(y_{t-1}, y_t).
    $$

    If the scores are the log probabilities of a hidden Markov model, $Z$ is the probability of the
    observations. With $K$ states, time grows as $K^2$ and memory as $K$ times the total number of
    positions, however unequal the lengths. An empty sequence has $\ln Z = 0$.

    Parameters
    ----------
    unary
        The scores $u$, one row a position and one column for each of at most 1,000 states.
        Any score may be `-np.inf`, which forbids the paths that use it.
    transition
        The scores $v$ of a step from the row's state to the column's.
    start
        The scores $v_0$ of the first state; zeros by default.
    lengths
        The lengths of the sequences whose rows `unary` holds, one after another. By default
        there is one sequence.

    Examples
    --------
    With all scores zero, $Z$ counts the paths.

    >>> np.exp(log_partition(np.zeros((5, 2)), np.zeros((2, 2)), lengths=[3, 2])).round().tolist()
    [8.0, 4.0]
    """
    trellis = build_trellis(unary, transition, start, lengths)
    return trellis.totals(forward(trellis), np.logaddexp)


def forward_backward(
    unary: ArrayLike,
    transition: ArrayLike,
    *,
    start: ArrayLike | None = None,
    lengths: ArrayLike | None = None,
) -> ChainPosterior:
    r"""Return the marginals of the distribution $P(y) = e^{s(y)} / Z$ over paths.

    $$
    P(y_t = j) = \frac{\alpha_t(j)\, \beta_t(j)}{Z},
    $$

    where $\alpha_t(j)$ is the weight of all ways to reach state $j$ at position $t$, and
    $\beta_t(j)$ that of all ways to go on from it. The arguments are those of `log_partition`.
    A sequence with no possible path raises `ValueError`.

    Examples
    --------
    >>> chain = forward_backward(np.log([[3, 1], [1, 1]]), np.log([[4, 1], [1, 4]]))
    >>> chain.marginals.round(2).tolist()
    [[0.75, 0.25], [0.65, 0.35]]
    """
    trellis = build_trellis(unary, transition, start, lengths)
    alpha, beta = forward(trellis), backward(trellis)
    log_z = _require_a_path(trellis.totals(alpha, np.logaddexp))
    beta -= log_z[trellis.sequence]
    counts = np.zeros_like(trellis.transition)
    for before, after in trellis.links:
        past, future = alpha[:, before], trellis.unary[:, after] + beta[:, after]
        shift = past.max(axis=0)  # brings all sequences to one scale, and cancels in the product
        counts += np.exp(trellis.transition + log_matmul(past - shift, (future + shift).T))
    return ChainPosterior(log_z, np.exp(alpha + beta).T[trellis.column], counts)


def viterbi(
    unary: ArrayLike,
    transition: ArrayLike,
    *,
    start: ArrayLike | None = None,
    lengths: ArrayLike | None = None,
) -> BestPaths:
    r"""Return a path of the highest score for each sequence.

    $$
    \delta_t(j) = u_t(j) + \max_i \bigl[\delta_{t-1}(i) + v(i, j)\bigr].
    $$

    Ties go to the lower state, from the last position backwards. The arguments are those of
    `log_partition`. A sequence with no possible path raises `ValueError`.

    Examples
    --------
    The middle position prefers state 1, but not enough to pay for two changes.

    >>> viterbi([[3, 0], [0, 1], [3, 0]], [[0, -1], [-1, 0]]).states.tolist()
    [0, 0, 0]
    """
    trellis = build_trellis(unary, transition, start, lengths)
    delta, states = best_paths(trellis)
    return BestPaths(states[trellis.column], _require_a_path(trellis.totals(delta, np.maximum)))


def forward(trellis: Trellis) -> Floats:
    r"""Return $\ln \alpha$."""
    alpha = trellis.unary.copy()
    for before, after in trellis.links:
        alpha[:, after] += log_matmul(trellis.transition.T, alpha[:, before])
    return alpha


def backward(trellis: Trellis) -> Floats:
    r"""Return $\ln \beta$."""
    beta = np.zeros_like(trellis.unary)
    for before, after in reversed(trellis.links):
        ahead = trellis.unary[:, after] + beta[:, after]
        beta[:, before] = log_matmul(trellis.transition, ahead)
    return beta


def best_paths(trellis: Trellis) -> tuple[Floats, Ints]:
    r"""Return $\delta$, and the state of the best path in each column."""
    delta, v = trellis.unary.copy(), trellis.transition
    for before, after in trellis.links:
        candidates = delta[:, None, before] + v[:, :, None]
        delta[:, after] += candidates.max(axis=0)
    states = delta.argmax(axis=0)  # right at the end of each sequence
    for before, after in reversed(trellis.links):
        candidates = delta[:, before] + v[:, states[after]]
        states[before] = candidates.argmax(axis=0)
    return delta, states


def log_matmul(a: Floats, b: Floats) -> Floats:
    r"""Return $\ln(e^a e^b)$, a matrix product, accurately for entries of any size.

    A product of rescaled matrices is fast, but loses the terms that underflow. They can matter
    only where the whole sum is tiny, so those entries are summed again in log space.
    """
    if a.size * b.shape[1] <= 512:
        return np.logaddexp.reduce(a[:, :, None] + b, axis=1)
    floor = -1e300  # keeps the shift finite where every entry is -inf
    rows = a.max(axis=1, keepdims=True, initial=floor)
    columns = b.max(axis=0, keepdims=True, initial=floor)
    product = np.exp(a - rows) @ np.exp(b - columns)
    with np.errstate(divide="ignore"):
        result = np.log(product) + rows + columns
    if product.min() < 1e-280:
        i, j = np.nonzero(product < 1e-280)
        result[i, j] = np.logaddexp.reduce(a[i] + b.T[j], axis=1)
    return result


def _require_a_path(totals: Floats) -> Floats:
    if np.isneginf(totals).any():
        raise ValueError(
            f"Every path of sequence {np.argmin(totals)} has probability zero: it needs a symbol, "
            "a start or a transition that the model forbids. Make those possible; when fitting an "
            "HMM, use smoothing > 0."
        )
    return totals
