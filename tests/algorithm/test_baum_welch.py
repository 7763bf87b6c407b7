"""Baum-Welch against hmmlearn, and its guarantees."""

import numpy as np
import pytest
from hmmlearn.hmm import CategoricalHMM
from numpy.testing import assert_allclose

from slm_core._warnings import ConvergenceWarning
from slm_core.algorithm import baum_welch

GUESS = {"start": [0.5, 0.5], "transition": [[0.5, 0.5]] * 2, "emission": [[0.6, 0.4], [0.4, 0.6]]}


@pytest.mark.parametrize("seed", range(3))
def test_updates_agree_with_hmmlearn_and_never_lose(seed):
    rng = np.random.default_rng(seed)
    tables = rng.dirichlet(np.ones(3)), rng.dirichlet(np.ones(3), 3), rng.dirichlet(np.ones(5), 3)
    x = rng.integers(5, size=71)
    fit = baum_welch(x, *tables, lengths=[20, 0, 1, 50, 0], max_iter=12, tol=None)
    peer = CategoricalHMM(3, n_features=5, init_params="", n_iter=12, tol=-np.inf)
    peer.startprob_, peer.transmat_, peer.emissionprob_ = tables
    peer.fit(x[:, None], [20, 1, 50])
    assert_allclose(fit.start, peer.startprob_, atol=1e-10)
    assert_allclose(fit.transition, peer.transmat_, atol=1e-10)
    assert_allclose(fit.emission, peer.emissionprob_, atol=1e-10)
    assert_allclose(fit.log_likelihoods[:-1], peer.monitor_.history)
    assert np.diff(fit.log_likelihoods).min() > 0


def test_zeros_stay_and_an_unvisited_state_keeps_its_rows():
    fit = baum_welch([0, 0, 0, 1], [1, 0], [[1, 0], [0.3, 0.7]], [[0.5, 0.5], [0.2, 0.8]])
    assert_allclose(fit.transition, [[1, 0], [0.3, 0.7]])
    assert_allclose(fit.emission, [[0.75, 0.25], [0.2, 0.8]])


def test_stopping_early_warns():
    with pytest.warns(ConvergenceWarning, match="max_iter=1"):
        baum_welch([0, 1] * 5, **GUESS, max_iter=1)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"symbols": [0, 2]}, "symbols holds 2"),
        ({"symbols": [0, -1]}, "symbols holds -1"),
        ({"symbols": [0.5]}, "symbols holds 0.5"),
        ({"symbols": []}, "empty"),
        ({"start": [0.5, 0.6]}, "sums to 1.1"),
        ({"start": [-0.7, -0.7]}, "logarithms"),
        ({"start": [1]}, "start has 1 states"),
        ({"emission": [[1, 0], [1, 0]]}, "probability zero"),
    ],
)
def test_bad_input(change, message):
    with pytest.raises(ValueError, match=message):
        baum_welch(**{"symbols": [0, 1]} | GUESS | change)
