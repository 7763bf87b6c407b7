"""Sums and maxima over all the paths of a chain, in log space, for the HMM and the CRF alike.

`forward`, `backward` and `best_paths` are the recursions as the chapters state them, for one
sequence: `unary[t, j]` scores state j at position t, with the start included, and
`transition[t, i, j]` the step from state i at position t to state j. On more than a few
sentences whose steps share one table, `_tuned.sweeps` finds the same faster.
"""

from dataclasses import dataclass
from itertools import starmap

import numpy as np
from numpy.typing import ArrayLike

from slm_core._inputs import Floats, Ints
from slm_core.algorithm._chain_input import Chain, as_chain, later_positions
from slm_core.algorithm._tuned.sweeps import log_product, messages, parts, walk_back

FEW_SCORES = 200  # up to so many unary scores, the tuned sweeps gain little or nothing
HUGE = 1e7  # beyond this, the rounding in ln Z would show in the probabilities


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
    s(y) = v_0(y_1) + \sum_{t=1}^n u_t(y_t) + \sum_{t=2}^n v_t(y_{t-1}, y_t).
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
        The scores $v$ of a step from the row's state to the column's: one table of shape (K, K),
        or one for each step, of shape (n − 1, K, K). With several sequences, their steps follow
        one another, and none leads from one sequence to the next.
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
    chain = as_chain(unary, transition, start, lengths)
    return chain.totals(_alpha(chain), np.logaddexp)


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
    chain = as_chain(unary, transition, start, lengths)
    alpha, beta = _alpha(chain), _beta(chain)
    log_z = _require_a_path(chain.totals(alpha, np.logaddexp))
    beta -= np.repeat(log_z, chain.lengths)[:, None]
    huge = bool(np.abs(log_z).max(initial=0) > HUGE)
    if huge:
        beta -= (alpha + beta).max(axis=1, keepdims=True)
    marginals = np.exp(alpha + beta)
    marginals /= marginals @ np.ones((beta.shape[1], 1))  # the sum is 1, but for rounding in ln Z
    return ChainPosterior(log_z, marginals, _expected_steps(chain, alpha, beta, huge))


def viterbi(
    unary: ArrayLike,
    transition: ArrayLike,
    *,
    start: ArrayLike | None = None,
    lengths: ArrayLike | None = None,
) -> BestPaths:
    r"""Return a path of the highest score for each sequence.

    $$
    \delta_t(j) = u_t(j) + \max_i \bigl[\delta_{t-1}(i) + v_t(i, j)\bigr].
    $$

    Ties go to the lower state, from the last position backwards. The arguments are those of
    `log_partition`. A sequence with no possible path raises `ValueError`.

    Examples
    --------
    The middle position prefers state 1, but not enough to pay for two changes.

    >>> viterbi([[3, 0], [0, 1], [3, 0]], [[0, -1], [-1, 0]]).states.tolist()
    [0, 0, 0]
    """
    chain = as_chain(unary, transition, start, lengths)
    if _is_plain(chain):
        found = starmap(best_paths, chain.sequences())
        delta, states = map(np.concatenate, zip(*found, strict=True))
    else:
        delta = chain.unary + messages(chain.unary, chain.transition.T, chain.lengths, np.maximum)
        states = walk_back(delta, chain.transition, chain.lengths)
    return BestPaths(states, _require_a_path(chain.totals(delta, np.maximum)))


def forward(unary: Floats, transition: Floats) -> Floats:
    """Return ln alpha: the weight of all the ways to reach state j at time t."""
    alpha = unary.copy()
    for t in range(1, len(unary)):
        ways = alpha[t - 1][:, None] + transition[t - 1]  # from i (row) to j (column)
        alpha[t] = np.logaddexp.reduce(ways, axis=0) + unary[t]
    return alpha


def backward(unary: Floats, transition: Floats) -> Floats:
    """Return ln beta: the weight of all ways to go on from state i at time t."""
    beta = np.zeros_like(unary)
    for t in reversed(range(len(unary) - 1)):
        ways = transition[t] + unary[t + 1] + beta[t + 1]  # from i (row) to j (column)
        beta[t] = np.logaddexp.reduce(ways, axis=1)
    return beta


def best_paths(unary: Floats, transition: Floats) -> tuple[Floats, Ints]:
    """Return delta, the best score of a path to each state, and the best whole path."""
    delta, psi = unary.copy(), np.zeros(unary.shape, dtype=np.intp)
    for t in range(1, len(unary)):
        ways = delta[t - 1][:, None] + transition[t - 1]  # from i (row) to j (column)
        delta[t] = ways.max(axis=0) + unary[t]
        psi[t] = ways.argmax(axis=0)
    path = [delta[-1].argmax()]
    for t in reversed(range(1, len(unary))):
        path.append(psi[t, path[-1]])
    return delta, np.array(path[::-1])


def _is_plain(chain: Chain) -> bool:
    return chain.transition.ndim == 3 or 0 < chain.unary.size <= FEW_SCORES


def _alpha(chain: Chain) -> Floats:
    if _is_plain(chain):
        return np.concatenate(list(starmap(forward, chain.sequences())))
    return chain.unary + messages(chain.unary, chain.transition.T, chain.lengths, np.logaddexp)


def _beta(chain: Chain) -> Floats:
    if _is_plain(chain):
        return np.concatenate(list(starmap(backward, chain.sequences())))
    unary, lengths = np.ascontiguousarray(chain.unary[::-1]), chain.lengths[::-1]
    return messages(unary, chain.transition, lengths, np.logaddexp)[::-1]


def _expected_steps(chain: Chain, alpha: Floats, beta: Floats, huge: bool) -> Floats:
    """Sum P(state i, then state j) over all steps; `beta` is already divided by Z."""
    k, later = alpha.shape[1], later_positions(chain.lengths)
    counts, each_step = np.zeros((k, k)), huge or chain.transition.ndim == 3
    for part in parts(len(later), k * k if each_step else k):
        t = later[part]
        past, future = alpha.take(t - 1, axis=0), chain.unary.take(t, axis=0) + beta[t]
        if each_step:
            steps = np.broadcast_to(chain.transition, (len(later), k, k))[part]
            ways = past[:, :, None] + steps + future[:, None]
            xi = np.exp(ways - ways.max(axis=(1, 2), keepdims=True))
            counts += (xi / xi.sum(axis=(1, 2), keepdims=True)).sum(axis=0)
        else:
            past, future = np.ascontiguousarray(past.T), np.ascontiguousarray(future.T)
            shift = past.max(axis=0)  # brings all steps to one scale, and cancels in the product
            counts += np.exp(chain.transition + log_product(past - shift)((future + shift).T))
    return counts


def _require_a_path(totals: Floats) -> Floats:
    if np.isneginf(totals).any():
        raise ValueError(
            f"Every path of sequence {np.argmin(totals)} has probability zero: it needs a symbol, "
            "a start or a transition that the model forbids. Make those possible; when fitting an "
            "HMM, use smoothing > 0."
        )
    return totals
