"""Non-negative matrix factorization by multiplicative updates. `X` may be a `csr_array`."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from slm_core._inputs import Floats
from slm_core._inputs.counts import divided, product_at
from slm_core._warnings import ConvergenceWarning, warn

TINY = 1e-300  # makes 0 / 0 into 0
Update: TypeAlias = Callable[[Any, Floats, Floats], Floats]
Loss: TypeAlias = Callable[[Any, Floats, Floats], float]


def squared_update(X: Any, W: Floats, H: Floats) -> Floats:
    """Return a `W` whose squared loss is no greater."""
    return W * (X @ H.T) / (W @ (H @ H.T) + TINY)


def divergence_update(X: Any, W: Floats, H: Floats) -> Floats:
    """Return a `W` whose divergence is no greater."""
    R = divided(X, product_at(X, W, H))  # X / (W @ H), where X is not 0
    return W * (R @ H.T) / (H.sum(axis=1) + TINY)


def factorize(
    X: Any,
    W: Floats,
    H: Floats,
    update: Update,
    loss: Loss,
    *,
    max_iter: int,
    tol: float | None,
) -> tuple[Floats, Floats, Floats, int]:
    """Return `W`, `H`, the loss at the start and after every ten rounds, and the rounds made."""
    losses = [loss(X, W, H)]
    for done in range(1, max_iter + 1):
        W = update(X, W, H)
        H = update(X.T, H.T, W.T).T
        if done % 10 == 0 or done == max_iter:
            losses.append(loss(X, W, H))
            if tol is not None and losses[-2] - losses[-1] <= tol:
                break
    else:
        if tol is not None:
            message = f"NMF was still gaining at max_iter={max_iter}; raise it, or tol."
            warn(message, ConvergenceWarning)
    return W, H, np.array(losses), done


def fold_in(
    X: Any, H: Floats, update: Update, *, max_iter: int = 1000, tol: float = 1e-6
) -> Floats:
    """Return the `W` at which `update` settles for a fixed `H`.

    Each row stops on its own, so that its result does not depend on the other rows.
    """
    W = np.ones((X.shape[0], len(H)))
    rows, moving = np.arange(len(W)), np.ones(len(W), dtype=bool)
    for _ in range(max_iter):
        old = W[rows]
        new = update(X, old, H)
        W[rows[moving]] = new[moving]
        moving &= np.abs(new - old).sum(axis=1) > tol * new.sum(axis=1)
        if not moving.any():
            break
        if moving.mean() < 0.7:
            X, rows, moving = X[np.flatnonzero(moving)], rows[moving], moving[moving]
    return W
