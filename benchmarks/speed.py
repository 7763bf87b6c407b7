"""The races against other libraries. Each function takes a size and sets up both sides."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from hmmlearn.hmm import CategoricalHMM
from imblearn import over_sampling
from mlxtend.evaluate import bias_variance_decomp
from sklearn import linear_model, metrics, naive_bayes, neighbors, svm, tree

from benchmarks import data
from benchmarks.measure import Race, relative_difference, share_unequal
from slm_core import evaluation, imbalance, method
from slm_core.datasets import noisy_sine
from slm_core.model import polynomial_features


def precision_recall_f1(n: int) -> Race:
    truth, predicted, _ = data.labels(n)
    return Race(
        lambda: evaluation.precision_recall_f1(truth, predicted),
        lambda: metrics.precision_recall_fscore_support(truth, predicted, average="binary"),
        1e-12,
        lambda a, b: relative_difference([a.precision, a.recall, a.f1], b[:3]),
    )


def precision_recall_curve(n: int) -> Race:
    truth, _, score = data.labels(n)
    return Race(
        lambda: evaluation.precision_recall_curve(truth, score),
        lambda: metrics.precision_recall_curve(truth, score),
        1e-12,
        # The peer's points run the other way, and end with one that no threshold attains.
        lambda a, b: relative_difference(
            [a.precision, a.recall, a.thresholds], [b[0][-2::-1], b[1][-2::-1], b[2][::-1]]
        ),
    )


def leave_one_out(n: int) -> Race:
    (X, y), lams = data.regression(n, 50), np.logspace(-6, 2, 100)
    search = partial(linear_model.RidgeCV, alphas=(n - 1) * lams)

    def difference(ours: Any, theirs: Any) -> float:
        every_risk = search(store_cv_results=True).fit(X, y).cv_results_.mean(axis=0)
        return relative_difference(
            [ours.risks.min(), *ours.risks], [-theirs.best_score_, *every_risk]
        )

    return Race(
        lambda: evaluation.ridge_loo(X, y, lams=lams), lambda: search().fit(X, y), 1e-9, difference
    )


def bias_variance(n_rounds: int) -> Race:
    n, lam = 30, 1e-4
    (x, y), (x_test, y_test) = noisy_sine(n, rng=0), noisy_sine(100, rng=1)
    powers, test_powers = polynomial_features(x, 9), polynomial_features(x_test, 9)

    def ours() -> list[float]:
        stream = np.random.RandomState(0)  # the peer's own resamples, so that the answers match

        def resample(_: np.random.Generator) -> Any:
            rows = stream.choice(np.arange(n), n)
            return x[rows], y[rows]

        model = method.PolynomialRegression(9, lam=lam)
        refits = evaluation.simulate_predictions(model, resample, x_test, n_rounds=n_rounds)
        parts = evaluation.bias_variance_observed(refits, y_test)
        return [parts.risk, parts.variance * (n_rounds - 1) / n_rounds]

    def peer() -> list[float]:
        sets = powers, y, test_powers, y_test
        risk, _, variance = bias_variance_decomp(
            linear_model.Ridge(n * lam), *sets, loss="mse", num_rounds=n_rounds, random_seed=0
        )
        return [risk, variance]

    return Race(ours, peer, 1e-9)


def small_lasso(n: int) -> Race:
    (x, y), lam = noisy_sine(n, rng=0), 1e-5
    powers, unit = polynomial_features(x, 9), 1e6  # in the units of y, LassoLars stops too early
    return Race(
        lambda: method.PolynomialRegression(9, penalty="l1", lam=lam).fit(x, y).coef_,
        lambda: linear_model.LassoLars(unit * lam / 2).fit(powers, unit * y).coef_ / unit,
        1e-6,
    )


def large_lasso(n: int) -> Race:
    (X, y), lam = data.regression(n, 50), 0.02
    return Race(
        lambda: method.LinearRegression(penalty="l1", lam=lam).fit(X, y).coef_,
        lambda: linear_model.Lasso(lam / 2).fit(X, y).coef_,
        1e-3,
    )


def large_ridge(n: int, *, correlation: float = 0.0) -> Race:
    (X, y), lam = data.regression(n, 50, correlation=correlation), 0.02
    return Race(
        lambda: method.LinearRegression(lam=lam).fit(X, y).coef_,
        lambda: linear_model.Ridge(n * lam).fit(X, y).coef_,
        1e-9,
    )


def logistic(n: int, *, solver: str = "newton-cholesky") -> Race:
    (X, y), lam = data.classification(n, 50), 1e-4
    peer = linear_model.LogisticRegression(C=1 / (2 * n * lam), solver=solver)
    return Race(
        lambda: method.LogisticRegression(lam=lam).fit(X, y).coef_,
        lambda: peer.fit(X, y).coef_,
        1e-2 if solver == "lbfgs" else 1e-3,  # the peer stops at its default tolerance
    )


def smote(n: int) -> Race:
    X, y = data.classification(n, 20, share=0.1)

    def difference(ours: Any, theirs: Any) -> float:
        """The draws differ, so ask of each side's new samples whether they lie on a segment."""
        rare = X[y == 1]
        ends = rare[neighbors.NearestNeighbors(n_neighbors=5).fit(rare).kneighbors()[1]]
        along = (ends - rare[:, None]).reshape(-1, X.shape[1])
        starts, squares = rare.repeat(5, axis=0), np.sum(along**2, axis=1)

        def off_segments(point: Any) -> float:
            u = np.clip(np.sum((point - starts) * along, axis=1) / squares, 0, 1)
            return float(np.linalg.norm(starts + u[:, None] * along - point, axis=1).min())

        tried = [*ours[0][n :: n // 20], *theirs[0][n :: n // 20]]
        given = relative_difference(ours[0][:n], theirs[0][:n])
        return float(np.max([share_unequal(ours[1], theirs[1]), given, *map(off_segments, tried)]))

    return Race(
        lambda: imbalance.SMOTE(random_state=0).fit_resample(X, y),
        lambda: over_sampling.SMOTE(random_state=0).fit_resample(X, y),
        1e-12,
        difference,
    )


def gaussian_nb(n: int) -> Race:
    X, y = data.classification(n, 50)
    return Race(
        lambda: method.GaussianNB().fit(X, y).predict_proba(X),
        lambda: naive_bayes.GaussianNB().fit(X, y).predict_proba(X),
        1e-9,
    )


def knn(n: int) -> Race:
    X, y = data.classification(n + n // 4, 20)
    return Race(
        lambda: method.KNNClassifier(5).fit(X[:n], y[:n]).predict(X[n:]),
        lambda: neighbors.KNeighborsClassifier(5).fit(X[:n], y[:n]).predict(X[n:]),
        0,
        share_unequal,
    )


def decision_tree(n: int) -> Race:
    X, y = data.classification(n, 20)

    def difference(ours: Any, theirs: Any) -> float:
        """Deep down many tests tie, and the peer picks at random: compare the top and the size."""
        a, b = ours.tree_, theirs.tree_
        top = b.n_node_samples[b.compute_node_depths() <= 3]
        if share_unequal(np.sort(a.counts[a.depth < 3].sum(axis=1)), np.sort(top)):
            return np.inf
        sizes = relative_difference(len(a.left), b.node_count)
        return max(sizes, share_unequal(ours.predict(X), theirs.predict(X)))

    return Race(
        lambda: method.DecisionTree().fit(X, y),
        lambda: tree.DecisionTreeClassifier(random_state=0).fit(X, y),
        0.02,
        difference,
    )


def support_vector_machine(n: int) -> Race:
    X, y = data.classification(n, 20)
    return Race(
        lambda: method.SVM(gamma=1 / 20, tol=1e-3).fit(X, y),
        lambda: svm.SVC(gamma=1 / 20, tol=1e-3).fit(X, y),
        1e-3,
        lambda a, b: relative_difference(a.decision_function(X), b.decision_function(X)),
    )


def viterbi(n: int, *, length: int = 50) -> Race:
    tables, symbols = data.hmm_tables(10, 100), data.sequences(n, length, 100)
    ours, sentences = method.HMM.from_probabilities(*tables), symbols.tolist()
    peer = CategoricalHMM(10, n_features=100)
    peer.startprob_, peer.transmat_, peer.emissionprob_ = tables

    def log_probability(path: Any) -> Any:
        """Two paths can tie exactly, so compare their probabilities."""
        if np.size(path) != symbols.size:
            return np.nan
        states, (start, transition, emission) = np.reshape(path, (n, length)), map(np.log, tables)
        steps = transition[states[:, :-1], states[:, 1:]].sum(axis=1)
        return start[states[:, 0]] + steps + emission[states, symbols].sum(axis=1)

    return Race(
        lambda: ours.predict(sentences),
        lambda: peer.predict(symbols.reshape(-1, 1), [length] * n),
        1e-12,
        lambda a, b: relative_difference(log_probability(a), log_probability(b)),
    )


@dataclass(frozen=True)
class Case:
    """A row of the table. Its words are names from the code, which serve in every language."""

    name: str
    shape: str  # a format for the size
    peer: str
    set_up: Callable[[int], Race]
    size: int
    target: float | None = None  # for the peer's time over ours


CASES = [
    Case("precision_recall_f1", "{:,}", "scikit-learn", precision_recall_f1, 10**6, 20),
    Case("precision_recall_curve", "{:,}", "scikit-learn", precision_recall_curve, 10**6, 1.5),
    Case("ridge_loo", "{:,} × 50, 100 λ", "RidgeCV", leave_one_out, 10**4, 5),
    Case("simulate_predictions", "{:,} × 30", "mlxtend, Ridge", bias_variance, 1000, 4),
    Case("PolynomialRegression", "L1, {:,} × 9", "LassoLars", small_lasso, 10, 5),
    Case("LinearRegression", "L1, {:,} × 50", "Lasso", large_lasso, 10**5),
    Case("LinearRegression", "L2, {:,} × 50", "Ridge", large_ridge, 10**5),
    Case(
        "LinearRegression",
        "L2, {:,} × 50, ρ = 0.99",
        "Ridge",
        partial(large_ridge, correlation=0.99),
        10**5,
    ),
    Case("LogisticRegression", "{:,} × 50", "newton-cholesky", logistic, 10**5, 1),
    Case("LogisticRegression", "{:,} × 50", "lbfgs", partial(logistic, solver="lbfgs"), 10**5),
    Case("SMOTE", "{:,} × 20", "imbalanced-learn", smote, 10**5, 1),
    Case("GaussianNB", "{:,} × 50", "scikit-learn", gaussian_nb, 10**5, 1),
    Case("KNNClassifier", "{:,} × 20", "scikit-learn", knn, 20_000, 1),
    Case("DecisionTree", "{:,} × 20", "scikit-learn", decision_tree, 20_000, 1),
    Case("SVM", "{:,} × 20", "SVC", support_vector_machine, 2000, 0.5),
    Case("HMM.predict", "{:,} × 50", "hmmlearn", viterbi, 1000, 0.5),
    Case("HMM.predict", "1 × {:,}", "hmmlearn", lambda n: viterbi(1, length=n), 10_000),
]
