"""Jobs to measure at one size and at ten times that size."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from benchmarks import data
from benchmarks.measure import Work
from slm_core import evaluation, imbalance, method


def from_labels(metric: Callable[..., object], n: int) -> Work:
    return partial(metric, *data.labels(n)[:2])


def curve(n: int) -> Work:
    truth, _, score = data.labels(n)
    return partial(evaluation.precision_recall_curve, truth, score)


def knn(n: int, *, p: int) -> Work:
    X, y = data.classification(2 * n, p)
    return lambda: method.KNNClassifier().fit(X[:n], y[:n]).predict(X[n:])


def smote(n: int, *, p: int) -> Work:
    return partial(
        imbalance.SMOTE(random_state=0).fit_resample, *data.classification(n, p, share=0.1)
    )


def tree(n: int) -> Work:
    return partial(method.DecisionTree().fit, *data.classification(n, 20))


def tagging(n: int, length: int) -> Work:
    words = data.sequences(n, length, 100)
    sentences, tags = words.tolist(), (words % 10).tolist()
    return lambda: method.HMM().fit(sentences, tags).predict(sentences)


def crf(n_tokens: int, n_tags: int) -> Work:
    """One iteration on sentences of 25 words."""
    words = data.sequences(n_tokens // 25, 25, 300)
    sentences, tags = words.tolist(), (words % n_tags).tolist()

    def fit() -> None:
        with warnings.catch_warnings(action="ignore", category=method.ConvergenceWarning):
            method.LinearChainCRF(max_iter=1).fit(sentences, tags)

    return fit


def bootstrap(n: int, n_rounds: int) -> Work:
    (X, y), model = data.regression(n, 5), method.LinearRegression(lam=0.01)
    return lambda: evaluation.bootstrap_predictions(model, X, y, X[:100], n_rounds=n_rounds, rng=0)


@dataclass(frozen=True)
class Job:
    """A row of the table."""

    name: str
    shape: str  # in terms of N
    order: str  # of the time that the job needs
    set_up: Callable[[int], Work]
    size: int


f1 = partial(from_labels, evaluation.precision_recall_f1)
confusion = partial(from_labels, evaluation.confusion_matrix)

JOBS = [
    Job("precision_recall_f1", "N", "N", f1, 10**6),
    Job("confusion_matrix", "N", "N", confusion, 10**5),
    Job("precision_recall_curve", "N", "N log N", curve, 10**5),
    Job("KNNClassifier", "N × 3", "N log N", partial(knn, p=3), 10**4),
    Job("KNNClassifier", "N × 20", "N²", partial(knn, p=20), 2000),
    Job("SMOTE", "N × 3", "N log N", partial(smote, p=3), 10**5),
    Job("SMOTE", "N × 20", "N²", partial(smote, p=20), 20_000),
    Job("DecisionTree", "N × 20", "N log N", tree, 5000),
    Job("HMM", "N × 50", "N", lambda n: tagging(n, 50), 1000),
    Job("HMM", "1 × N", "N", lambda n: tagging(1, n), 3000),
    Job("LinearChainCRF", "N tokens, 100 tags", "N", lambda n: crf(n, 100), 1500),
    Job("LinearChainCRF", "2,500 tokens, N tags", "N²", lambda n: crf(2500, n), 30),
    Job("bootstrap_predictions", "N × 5, n_rounds=20", "N", lambda n: bootstrap(n, 20), 10**4),
    Job("bootstrap_predictions", "100 × 5, n_rounds=N", "N", lambda n: bootstrap(100, n), 200),
]
