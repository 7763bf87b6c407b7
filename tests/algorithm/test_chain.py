"""Forward-backward and Viterbi against enumeration, closed forms and hmmlearn."""

import itertools
import tracemalloc

import numpy as np
import pytest
from hmmlearn.hmm import CategoricalHMM
from numpy.testing import assert_allclose
from scipy.special import logsumexp

from slm_core.algorithm import forward_backward, log_partition, viterbi
from slm_core.algorithm._tuned import sweeps
from slm_core.algorithm._tuned.sweeps import log_product


def enumerate_paths(unary, transition, start):
    n, k = unary.shape
    paths = np.array(list(itertools.product(range(k), repeat=n)))
    steps = np.broadcast_to(transition, (n - 1, k, k))[
        np.arange(n - 1), paths[:, :-1], paths[:, 1:]
    ]
    return paths, start[paths[:, 0]] + unary[range(n), paths].sum(axis=1) + steps.sum(axis=1)


@pytest.mark.parametrize("scale", [1, 1000])
@pytest.mark.parametrize("zeros", [False, True])
@pytest.mark.parametrize(("k", "count", "block"), [(1, 3, 99), (3, 9, 20), (4, 120, 2**19)])
def test_all_paths(scale, zeros, k, count, block, monkeypatch):
    monkeypatch.setattr(sweeps, "BLOCK", block)
    monkeypatch.setattr("slm_core.algorithm._chain.FEW_SCORES", 100 if zeros == (scale == 1) else 0)
    rng = np.random.default_rng(count)
    lengths = np.r_[0, rng.integers(0, 6, count), 3, 0]
    unary, transition, start = (
        scale * rng.normal(size=shape) for shape in [(lengths.sum(), k), (k, k), k]
    )
    if zeros:
        transition[np.tril_indices(k, -1)] = -np.inf
        unary[:, 1:][rng.random((len(unary), k - 1)) < 0.3] = -np.inf
    options = {"start": start, "lengths": lengths}
    chain, best = (f(unary, transition, **options) for f in (forward_backward, viterbi))
    assert_allclose(log_partition(unary, transition, **options), chain.log_z)

    counts = np.zeros((k, k))
    for i, rows in enumerate(np.split(np.arange(len(unary)), np.cumsum(lengths)[:-1])):
        if len(rows) == 0:
            assert chain.log_z[i] == best.scores[i] == 0
            continue
        paths, scores = enumerate_paths(unary[rows], transition, start)
        p = np.exp(scores - logsumexp(scores))
        assert_allclose([chain.log_z[i], best.scores[i]], [logsumexp(scores), scores.max()])
        assert best.states[rows].tolist() == paths[scores.argmax()].tolist()
        assert_allclose(chain.marginals[rows], np.tensordot(p, np.eye(k)[paths], 1), atol=1e-10)
        np.add.at(counts, (paths[:, :-1], paths[:, 1:]), p[:, None] * np.ones(len(rows) - 1))
    assert_allclose(chain.transition_counts, counts, atol=1e-9)


def test_transitions_that_change_with_position():
    rng, lengths = np.random.default_rng(0), [4, 0, 1, 3]
    unary, steps, start = (rng.normal(size=shape) for shape in [(8, 3), (5, 3, 3), 3])
    chain, best = (
        f(unary, steps, start=start, lengths=lengths) for f in (forward_backward, viterbi)
    )
    counts = np.zeros((3, 3))
    for i, rows, links in [
        (0, np.s_[:4], np.s_[:3]),
        (2, np.s_[4:5], np.s_[:0]),
        (3, np.s_[5:], np.s_[3:]),
    ]:
        paths, scores = enumerate_paths(unary[rows], steps[links], start)
        p = np.exp(scores - logsumexp(scores))
        assert_allclose([chain.log_z[i], best.scores[i]], [logsumexp(scores), scores.max()])
        assert best.states[rows].tolist() == paths[scores.argmax()].tolist()
        assert_allclose(chain.marginals[rows], np.tensordot(p, np.eye(3)[paths], 1))
        np.add.at(counts, (paths[:, :-1], paths[:, 1:]), p[:, None] * np.ones(lengths[i] - 1))
    assert_allclose(chain.transition_counts, counts)


def test_li_hang_examples_11_1_and_11_3():
    unary, steps = [[1, 0.5], [0.8, 0.5], [0.8, 0.5]], [[[0.6, 1], [1, 0]], [[0, 1], [1, 0.2]]]
    best = viterbi(unary, steps)
    assert (best.states + 1).tolist() == [1, 2, 1]
    assert_allclose([best.scores, np.exp(log_partition(unary, steps))], [[4.3], [260.985]], 2e-6)


@pytest.mark.parametrize("kind", ["forgets", "sticky", "left to right"])
@pytest.mark.parametrize("lengths", [[1500], [3, 700, 0, 1, 401, 9]])
def test_blocks_give_what_the_plain_recursions_give(kind, lengths):
    rng = np.random.default_rng(0)
    unary, transition = rng.normal(size=(sum(lengths), 3)), 0.2 * rng.normal(size=(3, 3))
    if kind == "sticky":
        transition += 30 * np.eye(3)
    if kind == "left to right":
        transition[np.tril_indices(3, -1)] = -np.inf
    each = np.broadcast_to(transition, (len(unary) - np.count_nonzero(lengths), 3, 3))
    assert sweeps._schedule(np.array(lengths), 3)[0]
    for solver in (forward_backward, viterbi):
        tuned, plain = (vars(solver(unary, v, lengths=lengths)) for v in (transition, each))
        for name in plain:
            assert_allclose(tuned[name], plain[name], rtol=1e-8, atol=1e-10)


def test_ten_thousand_steps_agree_with_hmmlearn():
    rng = np.random.default_rng(0)
    peer = CategoricalHMM(4, n_features=6)
    peer.startprob_, peer.transmat_ = rng.dirichlet(np.ones(4)), rng.dirichlet(np.ones(4), 4)
    peer.emissionprob_ = rng.dirichlet(np.ones(6), 4)
    lengths = [3, 10_000, 7]
    x = rng.integers(6, size=(sum(lengths), 1))
    unary, a, pi = map(np.log, (peer.emissionprob_.T[x[:, 0]], peer.transmat_, peer.startprob_))
    chain = forward_backward(unary, a, start=pi, lengths=lengths)
    assert_allclose(chain.log_z.sum(), peer.score(x, lengths), rtol=1e-12)
    assert_allclose(chain.marginals, peer.predict_proba(x, lengths), atol=1e-8)
    best = viterbi(unary, a, start=pi, lengths=lengths)
    assert_allclose(best.scores.sum(), peer.decode(x, lengths)[0], rtol=1e-12)


@pytest.mark.parametrize("copies", [1, 150])
def test_a_state_comes_back_from_below_the_smallest_float(copies):
    unary = np.log([[0.9, 0.1]] * 400 + [[0.1, 0.9]] * 600)
    stay = [[0, -np.inf], [-np.inf, 0]]
    chain = forward_backward(np.tile(unary, (copies, 1)), stay, lengths=[1000] * copies)
    assert_allclose(chain.log_z, logsumexp(unary.sum(axis=0)))
    assert_allclose(chain.marginals[:, 1], 1)
    assert_allclose(chain.transition_counts, [[0, 0], [0, 999 * copies]], atol=1e-9)


def test_log_product_keeps_relative_accuracy():
    rng = np.random.default_rng(0)
    a, b = 600 * rng.normal(size=(20, 7)), 600 * rng.normal(size=(7, 30))
    a[0] = b[:, 0] = -np.inf
    assert_allclose(log_product(a)(b), np.logaddexp.reduce(a[:, :, None] + b, axis=1), atol=1e-11)


@pytest.mark.parametrize("solver", [forward_backward, viterbi])
def test_one_long_sequence_does_not_pad_the_others(solver):
    lengths = [2] * 2000 + [2000]
    unary = np.zeros((sum(lengths), 8))
    tracemalloc.start()
    solver(unary, np.zeros((8, 8)), lengths=lengths)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 15 * unary.nbytes  # padding would take 667 times


def test_an_impossible_sequence_is_named():
    arguments = [[0, 0], [0, -np.inf], [-np.inf, 0]], [[0, -np.inf], [0, 0]]
    assert log_partition(*arguments, lengths=[1, 2]).tolist() == [np.log(2), -np.inf]
    for solver in (forward_backward, viterbi):
        with pytest.raises(ValueError, match="sequence 1 has probability zero"):
            solver(*arguments, lengths=[1, 2])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"unary": [0, 1]}, "one row a position"),
        ({"unary": [[0, 1], [0]]}, "rectangular"),
        ({"unary": [[0, np.nan]]}, "unary holds NaN"),
        ({"unary": np.zeros((1, 1001))}, "1 to 1000"),
        ({"transition": np.eye(3)}, r"transition must have shape \(2, 2\)"),
        ({"transition": np.zeros((3, 2, 2))}, r"or \(2, 2, 2\) for one table a step"),
        ({"start": [0, np.inf]}, "start holds NaN or"),
        ({"lengths": [1, 1]}, "add up to the 3"),
        ({"lengths": [4, -1]}, "non-negative"),
        ({"lengths": [1.5, 1.5]}, "integers"),
    ],
)
def test_bad_input(change, message):
    with pytest.raises(ValueError, match=message):
        viterbi(**{"unary": np.zeros((3, 2)), "transition": np.eye(2)} | change)
