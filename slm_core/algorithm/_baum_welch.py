"""Fit a hidden Markov model by counting: observed counts with tags, expected counts without."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from slm_core._inputs import Floats, Ints, as_floats, check_real
from slm_core.algorithm._chain import forward_backward
from slm_core.algorithm._chain_input import as_lengths, first_positions, later_positions
from slm_core.algorithm._counts import pair_counts, shares
from slm_core.algorithm._em import expectation_maximization

Tables = tuple[Floats, Floats, Floats]
"""Start, transition and emission: probabilities, or the counts that estimate them."""


@dataclass(frozen=True, eq=False)
class BaumWelchFit:
    """What `baum_welch` finds.

    Attributes
    ----------
    start, transition, emission : ndarray
        The probabilities after the last update.
    log_likelihoods : ndarray
        The log likelihood at the outset, and after each update.
    """

    start: Floats
    transition: Floats
    emission: Floats
    log_likelihoods: Floats


def baum_welch(
    symbols: ArrayLike,
    start: ArrayLike,
    transition: ArrayLike,
    emission: ArrayLike,
    *,
    lengths: ArrayLike | None = None,
    max_iter: int = 1000,
    tol: float | None = 1e-6,
) -> BaumWelchFit:
    r"""Raise the likelihood of a hidden Markov model on observations whose states are unknown.

    Each update sets a probability to its share of the expected counts, such as

    $$
    a_{ij} \leftarrow \frac{\mathbb{E}[C_{ij} \mid x]}{\sum_k \mathbb{E}[C_{ik} \mid x]},
    $$

    where $C_{ij}$ counts the steps from state $i$ to state $j$. The likelihood never falls, but it
    need not reach its global maximum. A zero stays zero, and a row with no counts stays as it is.

    Parameters
    ----------
    symbols
        The observations, as column numbers of `emission`, one sequence after another.
    start, transition, emission
        The probabilities to begin from, of shapes (K,), (K, K) and (K, n_symbols).
    lengths
        The lengths of the sequences. By default there is one.
    max_iter
        The most updates to make. If they do not reach `tol`, there is a warning.
    tol
        Stop when an update gains no more than this in log likelihood per observation.
        `None` makes exactly `max_iter` updates.

    Examples
    --------
    >>> fit = baum_welch([0, 1] * 5, [0.5, 0.5], [[0.5, 0.5]] * 2, [[0.6, 0.4], [0.4, 0.6]])
    >>> fit.transition.round(2).tolist()
    [[0.0, 1.0], [1.0, 0.0]]
    """
    tables = as_tables(start, transition, emission)
    codes = _as_symbols(symbols, tables[2].shape[1])
    lengths = as_lengths(lengths, len(codes))
    enough = None if tol is None else check_real(tol, "tol", low=0) * len(codes)

    def e_step(tables: Tables) -> tuple[tuple[Tables, Tables], float]:
        counts, log_likelihood = expected_counts(tables, codes, lengths)
        return (counts, tables), log_likelihood

    def m_step(found: tuple[Tables, Tables]) -> tuple[Floats, ...]:
        counts, old_tables = found
        return tuple(map(shares, counts, old_tables))

    fit = expectation_maximization(tables, e_step, m_step, max_iter=max_iter, tol=enough)
    pi, a, b = fit.parameters
    return BaumWelchFit(pi, a, b, fit.log_likelihoods)


def random_start(
    symbols: Ints, lengths: Ints, k: int, n_symbols: int, rng: np.random.Generator
) -> Tables:
    """Return the likeliest of ten brief runs from random tables, half of them slow to move."""
    runs = []
    for stay in [0, 2 / 3] * 5:
        a = stay * np.eye(k) + (1 - stay) * rng.dirichlet(np.ones(k), k)
        tables = np.full(k, 1 / k), a, rng.dirichlet(np.ones(n_symbols), k)
        runs.append(baum_welch(symbols, *tables, lengths=lengths, max_iter=10, tol=None))
    best = max(runs, key=lambda run: run.log_likelihoods[-1])
    return best.start, best.transition, best.emission


def expected_counts(tables: Tables, symbols: Ints, lengths: Ints) -> tuple[Tables, float]:
    """Return the expected counts of starts, transitions and emissions, and the log likelihood."""
    with np.errstate(divide="ignore"):
        pi, a, b = map(np.log, tables)
    posterior = forward_backward(b.T.take(symbols, axis=0), a, start=pi, lengths=lengths)
    gamma = posterior.marginals  # gamma[t, j] = P(state j at position t | x)
    starts = gamma[first_positions(lengths)].sum(axis=0)
    steps = posterior.transition_counts  # the sum over t of xi[t, i, j]
    emitted = [np.bincount(symbols, weights, b.shape[1]) for weights in gamma.T]
    return (starts, steps, np.array(emitted)), posterior.log_z.sum()


def path_counts(states: Ints, lengths: Ints, k: int) -> tuple[Floats, Floats]:
    """Count the starts and the transitions of known paths through `k` states."""
    starts, later = states[first_positions(lengths)], later_positions(lengths)
    steps = pair_counts(states[later - 1], states[later], (k, k))
    return np.bincount(starts, minlength=k).astype(np.float64), steps


def as_tables(start: ArrayLike, transition: ArrayLike, emission: ArrayLike) -> Tables:
    """Validate the probabilities of a hidden Markov model, and return copies."""
    pi = _as_distributions(start, "start", 1)
    a = _as_distributions(transition, "transition", 2)
    b = _as_distributions(emission, "emission", 2)
    if a.shape != (len(pi), len(pi)) or len(b) != len(pi):
        raise ValueError(
            f"start has {len(pi)} states, so transition needs that many rows and columns, and "
            f"emission that many rows; got the shapes {a.shape} and {b.shape}."
        )
    return pi, a, b


def _as_distributions(values: ArrayLike, name: str, ndim: int) -> Floats:
    table = as_floats(values, name, ndim=ndim)
    if table.min() < 0:
        raise ValueError(f"{name} holds {table.min()}; give probabilities, not their logarithms.")
    totals = table.sum(axis=-1, keepdims=True)
    if (wrong := totals[np.abs(totals - 1) > 1e-6]).size:
        raise ValueError(
            f"{name} has a row that sums to {wrong[0]:.7g}; divide each row by its sum."
        )
    return table / totals


def _as_symbols(symbols: ArrayLike, n_symbols: int) -> Ints:
    values = as_floats(symbols, "symbols", ndim=1)
    if (wrong := values[(values < 0) | (values >= n_symbols) | (values % 1 != 0)]).size:
        raise ValueError(
            f"symbols holds {wrong[0]:g}; give column numbers of emission, 0 to {n_symbols - 1}."
        )
    return values.astype(np.intp)
