"""The EM algorithm, for any model with hidden variables."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from slm_core._inputs import Floats, check_int, check_real
from slm_core._warnings import ConvergenceWarning, warn


@dataclass(frozen=True, eq=False)
class EMFit:
    """What `expectation_maximization` finds.

    Attributes
    ----------
    parameters
        What the last M step returned.
    posterior
        What the E step returned for those parameters.
    log_likelihoods : ndarray
        The log likelihood at the outset, and after each update.
    """

    parameters: Any
    posterior: Any
    log_likelihoods: Floats


def expectation_maximization(
    start: Any,
    e_step: Callable[[Any], tuple[Any, float]],
    m_step: Callable[[Any], Any],
    *,
    max_iter: int = 1000,
    tol: float | None = 1e-8,
) -> EMFit:
    r"""Raise the likelihood of a model with hidden variables, by two steps in turn.

    Parameters
    ----------
    start
        The parameters $\theta$ to begin from, in any form that the steps take.
    e_step
        From $\theta$ to the hidden variables' posterior and $\ln P(x \mid \theta)$.
    m_step
        From that posterior to the $\theta$ of greatest expected log likelihood.
    max_iter
        The most updates to make. If they do not reach `tol`, there is a warning.
    tol
        Stop when an update gains no more. `None` makes exactly `max_iter` updates.

    Examples
    --------
    Of ten tosses, six were heads, two were tails and two went unseen.

    >>> def e_step(p):
    ...     return 6 + 2 * p, 6 * np.log(p) + 2 * np.log(1 - p)
    >>> fit = expectation_maximization(0.5, e_step, lambda heads: heads / 10)
    >>> round(fit.parameters, 4)
    0.75
    """
    max_iter = check_int(max_iter, "max_iter", low=1)
    tol = None if tol is None else check_real(tol, "tol", low=0)
    posterior, log_likelihood = e_step(start)
    history = [log_likelihood]
    for _ in range(max_iter):
        theta = m_step(posterior)
        posterior, log_likelihood = e_step(theta)
        history.append(log_likelihood)
        if tol is not None and history[-1] - history[-2] <= tol:
            break
    else:
        if tol is not None:
            message = f"EM was still gaining at max_iter={max_iter}; raise it, or tol."
            warn(message, ConvergenceWarning)
    if history[-1] < max(history) - 1e-3 * (1 + abs(history[-1])):
        message = "The log likelihood fell, which EM rules out. Check that m_step maximizes it."
        warn(message, ConvergenceWarning)
    return EMFit(theta, posterior, np.array(history))
