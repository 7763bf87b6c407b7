"""Try every remedy for a rare class on the same folds."""

import inspect
from collections.abc import Sequence
from functools import partial
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from slm_core._inputs import (
    Ints,
    Labels,
    Seed,
    as_rng,
    as_target,
    check_int,
    encode_classes,
    label_list,
    listed,
    take_rows,
    with_column,
)
from slm_core.base import clone
from slm_core.base._estimators import errors_about_whole, refuse_pairwise
from slm_core.base._folds import Fold, make_folds, read_target
from slm_core.base._repeat import draw_seed, repeat, seeded_copy
from slm_core.evaluation import balanced_accuracy, confusion_matrix, precision_recall_curve
from slm_core.imbalance._categories import smote_objection
from slm_core.imbalance._comparison import RemedyComparison
from slm_core.imbalance._samplers import RandomOverSampler, RandomUnderSampler
from slm_core.imbalance._smote import SMOTE
from slm_core.imbalance._wrappers import Resampled, ThresholdMoving, check_classifier, minority

_SAMPLERS = {"undersampling": RandomUnderSampler, "oversampling": RandomOverSampler, "SMOTE": SMOTE}
_REMEDIES = ("none", "threshold", "weights", *_SAMPLERS)


def compare_remedies(
    estimator: Any,
    X: ArrayLike,
    y: ArrayLike,
    *,
    cv: Any = 5,
    n_repeats: int = 5,
    rng: Seed = None,
    n_jobs: int | None = None,
    progress: bool = False,
) -> RemedyComparison:
    r"""Cross-validate a classifier with each remedy for imbalance, and with none.

    The remedies are `ThresholdMoving`, the sample weights $N / (2 N_k)$ for class $k$, and
    `Resampled` with each of the three samplers. All act on the training part of a fold alone, and
    all get the same folds. The minority class is the positive one, whatever its label.

    Balanced accuracy and F1 judge the predicted labels, average precision judges the ranking, and
    the Brier score, the mean of $(P(+ \mid x) - \mathbf{1}[y = +])^2$, judges the probabilities.
    A remedy wins on a metric only if its paired interval against every other excludes zero.

    Parameters
    ----------
    estimator : classifier
        Ours or scikit-learn's. A pipeline gets the weights at its last step, and the resampled
        rows at its first. Only copies are fitted.
    X : array_like or DataFrame with N rows
        The features. SMOTE measures distances in them as they are given, and is skipped if
        `estimator` reads them as categories.
    y : array_like of shape (N,)
        Labels of two classes, matched to the rows of `X` by position.
    cv : int, splitter or list of (train, test) positions, default 5
        A number of shuffled, stratified folds, or the folds to use.
    n_repeats : int, default 5
        How many times to shuffle, if `cv` is a number.
    rng : int or numpy.random.Generator, optional
        Seeds the folds, the samplers, and every `random_state` left unset.
    n_jobs : int, optional
        The number of joblib workers, or -1 for every core. The result does not depend on it.
    progress : bool, default False
        Whether to show a progress bar.

    Returns
    -------
    RemedyComparison
        Print it, or draw it with `slm_core.plot.remedies`. A remedy or a metric that the
        estimator or the data cannot take is listed in its `skipped`, with the reason.

    Examples
    --------
    >>> from slm_core.datasets import load_yeast
    >>> from slm_core.method import LogisticRegression
    >>> yeast = load_yeast()
    >>> result = compare_remedies(LogisticRegression(), yeast.X, yeast.y, n_repeats=2, rng=0)
    >>> result.difference("balanced_accuracy", "threshold", "none").low > 0
    True
    >>> result.contenders["brier"], result.winners["brier"]
    (['none', 'threshold'], None)
    """
    check_classifier(estimator)
    refuse_pairwise(estimator)
    n_repeats = check_int(n_repeats, "n_repeats", low=1)
    y = as_target(y)
    target, generator = read_target(X, y), as_rng(rng, "rng")
    classes, codes = encode_classes(y)
    if len(classes) != 2:
        raise ValueError(
            f"compare_remedies needs two classes, but {with_column('y', y)} has {len(classes)}: "
            f"{listed(classes)}. Correct any misspelt label, or set one class against the rest, "
            "as in y == label."
        )
    k = minority(np.bincount(codes))
    positive, actual = label_list(classes)[k], codes == k
    folds = list(make_folds(cv, X, y, stratify=True, rng=generator))
    if isinstance(cv, Integral):  # checked above by name; dealt here however the labels sort
        deals = (make_folds(cv, X, actual, stratify=True, rng=generator) for _ in range(n_repeats))
        folds = [fold for deal in deals for fold in deal]
    _check_folds(folds, actual)

    objection = smote_objection(estimator, X)
    remedies = [remedy for remedy in _REMEDIES if not (remedy == "SMOTE" and objection)]
    work = partial(_try_remedies, remedies, estimator, X, target, positive, actual)
    with errors_about_whole(estimator, X, y):
        rounds = repeat(work, folds, rng=generator, n_jobs=n_jobs, progress=progress, unit="fold")

    scores, skipped = {}, {}
    metrics = list(rounds[0]["none"])
    for remedy in remedies:
        outcomes = [outcome[remedy] for outcome in rounds]
        if reasons := [outcome for outcome in outcomes if isinstance(outcome, str)]:
            skipped[remedy] = reasons[0]
        else:
            scores[remedy] = {m: np.array([outcome[m] for outcome in outcomes]) for m in metrics}
    if objection:
        skipped["SMOTE"] = objection
    name = type(estimator).__name__
    if "average_precision" not in metrics:
        skipped["average_precision"] = f"{name} has neither predict_proba nor decision_function."
    if "brier" not in metrics:
        skipped["brier"] = f"{name} has no predict_proba."
    n_train, n_test = np.sum([(len(train), len(test)) for train, test in folds], axis=0)
    return RemedyComparison(
        scores, skipped, positive, int(actual.sum()), len(target), float(n_test / n_train)
    )


def _check_folds(folds: Sequence[Fold], actual: NDArray[np.bool_]) -> None:
    if len(folds) < 2:
        raise ValueError("cv gave 1 fold, but a spread needs 2 or more.")
    for number, fold in enumerate(folds):
        for part, rows in zip(("training", "held-out"), fold, strict=True):
            if actual[rows].all() or not actual[rows].any():
                raise ValueError(
                    f"The {part} part of fold {number} of cv holds only one class. Give cv as a "
                    "number, or use a stratified splitter."
                )


def _try_remedies(
    remedies: Sequence[str],
    estimator: Any,
    X: Any,
    y: Labels,
    positive: Any,
    actual: NDArray[np.bool_],
    fold: Fold,
    rng: np.random.Generator,
) -> dict[str, Any]:
    """Return each remedy's scores on one fold, or the reason why it has none."""
    train, test = fold
    # One seed for all, so that a random estimator's luck is paired too.
    seeded, seed = seeded_copy(estimator, rng), draw_seed(rng)
    outcomes: dict[str, Any] = {}
    for remedy in remedies:
        try:
            model = _fit(remedy, clone(seeded), take_rows(X, train), y[train], positive, seed)
            outcomes[remedy] = _scores(model, X, test, actual[test], positive)
        except (TypeError, ValueError) as error:
            if remedy == "none":
                raise
            outcomes[remedy] = f"In a training fold: {error}" if remedy in _SAMPLERS else str(error)
    return outcomes


def _fit(remedy: str, model: Any, X: Any, y: Labels, positive: Any, seed: int) -> Any:
    options = {}
    if remedy == "threshold":
        model = ThresholdMoving(model, positive=positive)
    elif remedy == "weights":
        codes = encode_classes(y)[1]
        options[_weight_argument(model)] = len(y) / (2 * np.bincount(codes)[codes])
    elif remedy in _SAMPLERS:
        model = Resampled(model, _SAMPLERS[remedy](random_state=seed))
    model.fit(X, y, **options)
    return model


def _weight_argument(estimator: Any) -> str:
    """Return the argument of `fit` that takes weights to the classifier itself."""
    if hasattr(estimator, "steps"):
        name, last = estimator.steps[-1]
        return f"{name}__{_weight_argument(last)}"
    parameters = inspect.signature(estimator.fit).parameters
    if "sample_weight" in parameters:
        return "sample_weight"
    if hasattr(estimator, "estimator") and any(
        p.kind is p.VAR_KEYWORD for p in parameters.values()
    ):
        return _weight_argument(estimator.estimator)  # a search, which passes its arguments on
    raise TypeError(f"{type(estimator).__name__}.fit takes no sample_weight.")


def _scores(
    model: Any, X: Any, rows: Ints, actual: NDArray[np.bool_], positive: Any
) -> dict[str, float]:
    """Judge `model` on these rows. Each call gets a copy: a pipeline may transform in place."""
    k = label_list(model.classes_).index(positive)
    flagged = np.asarray(model.predict(take_rows(X, rows))) == np.asarray(model.classes_)[[k]]
    (_, fp), (fn, tp) = confusion_matrix(actual, flagged)
    scores = {
        "balanced_accuracy": balanced_accuracy(actual, flagged),
        "f1": 2 * tp / (2 * tp + fp + fn),  # defined even if nothing is flagged, unlike precision
    }
    if hasattr(model, "predict_proba"):
        proba = np.asarray(model.predict_proba(take_rows(X, rows)))[:, k]
        scores["average_precision"] = precision_recall_curve(actual, proba).average_precision
        scores["brier"] = float(np.mean((proba - actual) ** 2))
    elif hasattr(model, "decision_function"):
        margin = (1 if k else -1) * np.asarray(model.decision_function(take_rows(X, rows)))
        scores["average_precision"] = precision_recall_curve(actual, margin).average_precision
    return scores
