"""What one method predicts after training on many different samples."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from slm_core._inputs import (
    Ints,
    Labels,
    Seed,
    as_target,
    check_int,
    count_rows,
    encode_classes,
    rows_of_each,
    take_rows,
)
from slm_core.base._estimators import (
    check_estimator_has,
    errors_about_whole,
    kind_of,
    refuse_pairwise,
)
from slm_core.base._folds import read_target
from slm_core.base._repeat import repeat, seeded_copy

Sampler = Callable[[np.random.Generator], tuple[Any, Any]]


def simulate_predictions(
    estimator: Any,
    sample: Sampler,
    X_test: ArrayLike,
    *,
    n_rounds: int = 200,
    rng: Seed = None,
    n_jobs: int | None = None,
    progress: bool = False,
) -> Labels:
    r"""Fit a copy of `estimator` to each of many fresh training sets, and predict with each.

    Entry $(s, i)$ of the result is $\hat f_{T_s}(x_i)$, for independent training sets
    $T_1, \dots, T_S$. `bias_variance` takes it from there.

    Parameters
    ----------
    estimator : estimator
        Ours or scikit-learn's, pipelines included. Only copies are fitted.
    sample : callable
        `sample(rng)` returns one training set `(X, y)`. It must take all of its random numbers
        from the generator that it is given.
    X_test : array_like or DataFrame with n_test rows
        The inputs at which every fit predicts.
    n_rounds : int, default 200
        The number $S$ of training sets.
    rng : int or numpy.random.Generator, optional
        Seeds the training sets, and every `random_state` left unset. The same integer gives
        every estimator the same training sets.
    n_jobs : int, optional
        The number of joblib workers, or -1 for every core. The random draws do not depend on it.
    progress : bool, default False
        Whether to show a progress bar.

    Returns
    -------
    ndarray of shape (n_rounds, n_test)

    Examples
    --------
    >>> from slm_core.datasets import noisy_sine
    >>> from slm_core.method import PolynomialRegression
    >>> def sample(rng):
    ...     return noisy_sine(10, rng=rng)
    >>> simulate_predictions(PolynomialRegression(3), sample, [0.25, 0.5], n_rounds=30).shape
    (30, 2)
    """
    _check_estimator(estimator)
    if not callable(sample):
        raise TypeError(
            f"sample must be a function that takes a generator and returns (X, y), got "
            f"{type(sample).__name__}. With a single data set, use bootstrap_predictions."
        )
    rounds = range(check_int(n_rounds, "n_rounds", low=1))
    work = partial(_refit, estimator, sample, X_test, count_rows(X_test, "X_test"))
    return np.stack(repeat(work, rounds, rng=rng, n_jobs=n_jobs, progress=progress))


def bootstrap_predictions(
    estimator: Any,
    X: ArrayLike,
    y: ArrayLike,
    X_test: ArrayLike,
    *,
    n_rounds: int = 200,
    rng: Seed = None,
    n_jobs: int | None = None,
    progress: bool = False,
) -> Labels:
    r"""Fit a copy of `estimator` to each of many resamples of one training set, and predict.

    A resample is $N$ of the $N$ rows, drawn with replacement. It holds a share of about
    $1 - (1 - 1/N)^N \approx 0.63$ of them, so it only approximates a fresh training set. All
    resamples share the accidents of `X` and `y`, so some variance will pass for bias. For a
    classifier each class is resampled on its own, so that none goes missing.

    Parameters
    ----------
    estimator : estimator
        Ours or scikit-learn's, pipelines included. Only copies are fitted.
    X : array_like or DataFrame with N rows
        The training features. A DataFrame reaches the estimator as a DataFrame.
    y : array_like of shape (N,)
        The training targets, matched to the rows of `X` by position.
    X_test : array_like or DataFrame with n_test rows
        The inputs at which every fit predicts. For `bias_variance_observed`, these rows must be
        held out from `X`.
    n_rounds : int, default 200
        The number of resamples.
    rng : int or numpy.random.Generator, optional
        Seeds the resamples, and every `random_state` left unset.
    n_jobs : int, optional
        The number of joblib workers, or -1 for every core. The random draws do not depend on it.
    progress : bool, default False
        Whether to show a progress bar.

    Returns
    -------
    ndarray of shape (n_rounds, n_test)

    Examples
    --------
    >>> from slm_core.method import PolynomialRegression
    >>> means = bootstrap_predictions(PolynomialRegression(0), [1, 2], [0, 4], [3], rng=0)
    >>> np.unique(means).tolist()
    [0.0, 2.0, 4.0]
    """
    _check_estimator(estimator)
    refuse_pairwise(estimator)
    y = as_target(y)
    target = read_target(X, y)
    classifier = kind_of(estimator) == "classifier"
    groups = rows_of_each(encode_classes(y)[1] if classifier else np.zeros(len(y)))
    sample = partial(_resample, X, target, groups)
    with errors_about_whole(estimator, X, y):
        return simulate_predictions(
            estimator, sample, X_test, n_rounds=n_rounds, rng=rng, n_jobs=n_jobs, progress=progress
        )


def _check_estimator(estimator: Any) -> None:
    check_estimator_has(estimator, "predict")
    if kind_of(estimator) == "tagger":
        raise TypeError(
            f"estimator {estimator!r} is a tagger, with one tag a word, but this function needs "
            "one target a row. Judge it with cross_validate."
        )


def _resample(X: Any, y: Labels, groups: list[Ints], rng: np.random.Generator) -> tuple[Any, Any]:
    rows = np.concatenate([rng.choice(group, len(group)) for group in groups])
    if len(groups) > 1:
        rng.shuffle(rows)  # a learner that reads rows in order must not meet one class at a time
    return take_rows(X, rows), y[rows]


def _refit(
    estimator: Any, sample: Sampler, X_test: Any, n_test: int, _: int, rng: np.random.Generator
) -> Labels:
    training_set = sample(rng)  # drawn before any seed, so that it is the same for every estimator
    if not isinstance(training_set, tuple | list) or len(training_set) != 2:
        raise TypeError(f"sample must return a pair (X, y), got {type(training_set).__name__}.")
    model = seeded_copy(estimator, rng)
    model.fit(*training_set)
    # A copy, because a pipeline may transform its input in place.
    predicted = np.asarray(model.predict(take_rows(X_test, np.arange(n_test))))
    if predicted.shape != (n_test,):
        raise ValueError(
            f"estimator must predict one value for each of the {n_test} rows of X_test, but gave "
            f"shape {predicted.shape}. Train it on a flat y."
        )
    return predicted
