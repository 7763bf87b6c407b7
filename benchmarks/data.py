"""Seeded data for the benchmarks. Each function gives the same result on every call."""

from typing import Any

import numpy as np

from slm_core._inputs import Floats, Ints


def labels(n: int) -> tuple[Ints, Ints, Floats]:
    """Return true labels, of which 30% are positive, predicted labels, and distinct scores."""
    rng = np.random.default_rng(0)
    truth = (rng.random(n) < 0.3).astype(np.intp)
    score = truth + rng.normal(size=n)
    return truth, (score > 0.5).astype(np.intp), score


def regression(n: int, p: int, *, correlation: float = 0.0) -> tuple[Floats, Floats]:
    """Return standard normal features, and a noisy linear function of every other one."""
    rng = np.random.default_rng(0)
    X = np.sqrt(1 - correlation) * rng.normal(size=(n, p))
    X += np.sqrt(correlation) * rng.normal(size=(n, 1))
    return X, X[:, ::2] @ rng.normal(size=(p + 1) // 2) + rng.normal(size=n)


def classification(n: int, p: int, *, share: float = 0.5) -> tuple[Floats, Ints]:
    """Return standard normal features, and two overlapping classes; `share` are of class 1."""
    rng = np.random.default_rng(0)
    # Exact in single precision, to which scikit-learn's tree rounds its input.
    X = rng.normal(size=(n, p)).astype(np.float32).astype(np.float64)
    w = rng.normal(size=p)
    score = X @ (3 * w / np.linalg.norm(w)) + rng.logistic(size=n)
    return X, (score > np.quantile(score, 1 - share)).astype(np.intp)


def hmm_tables(n_states: int, n_symbols: int) -> tuple[Floats, Floats, Floats]:
    """Return random start, transition and emission probabilities."""
    rng, flat = np.random.default_rng(0), np.ones(n_states)
    emission = rng.dirichlet(np.ones(n_symbols), n_states)
    return rng.dirichlet(flat), rng.dirichlet(flat, n_states), emission


def sequences(n: int, length: int, n_symbols: int) -> Any:
    """Return `n` rows of random symbols."""
    return np.random.default_rng(1).integers(n_symbols, size=(n, length))
