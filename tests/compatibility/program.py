"""A program written against earlier releases, which later ones must run with the same results.

Run as a script, with a release first on PYTHONPATH and the lowest supported numpy, it stores that
release's answers and its pickled estimators in the folder that it is given:

    PYTHONPATH=path/to/the/release python program.py FOLDER

A folder is named by its version; the two releases that were both 0.1.0, by their commits.
"""

import dataclasses
import json
import operator
import pickle
import sys
from pathlib import Path

import numpy as np

from slm_core import (
    algorithm,
    datasets,
    evaluation,
    imbalance,
    method,
    model,
    multiclass,
    strategy,
    theory,
)

_rng = np.random.default_rng(0)
X, NEW = _rng.normal(size=(40, 3)), _rng.normal(size=(4, 3))
Y = X @ [1.0, -2.0, 0.0] + _rng.normal(size=40)
TWO = np.where(Y > 1, "yes", "no")
THREE = np.array(["low", "mid", "high"])[np.digitize(Y, [-1, 1])]
SIGNS, PROBA = np.where(Y > 1, 1, -1), 1 / (1 + np.exp(-X[:, 0]))
SENTENCES = [s.split() for s in ["we fish", "the fish swim", "we eat the fish", "fish swim fast"]]
TAGS = [list(tags) for tags in ["PV", "DNV", "PVDN", "NVA"]]
CHAIN = [0.6, 0.4], [[0.7, 0.3], [0.2, 0.8]], [[0.9, 0.1], [0.3, 0.7]]
SYMBOLS = [0, 0, 0, 1, 1, 0, 1, 1, 1, 1, 0, 0, 0, 0, 1]

# A training set, and what to ask afterwards.
NUMBERS, CURVE = (X, Y, NEW), (X[:, 0], Y, NEW[:, 0])
BINARY, CLASSES, SEPARABLE = (X, TWO, NEW), (X, THREE, NEW), (X + SIGNS[:, None] * 3, TWO, NEW)
WORDS = np.where(X > 0, "up", "down"), THREE, np.where(NEW > 0, "up", "down")
TEXT = SENTENCES, TAGS, [["the", "cat", "swim"], ["we", "eat", "fish"]]

ESTIMATORS = {
    "LinearRegression()": NUMBERS,
    "LinearRegression(lam=0.1)": NUMBERS,
    "LinearRegression(penalty='l1', lam=0.5)": NUMBERS,
    "PolynomialRegression(4)": CURVE,
    "PolynomialRegression(4, lam=0.01)": CURVE,
    "PolynomialRegression(4, penalty='l1', lam=0.1)": CURVE,
    "Perceptron()": SEPARABLE,
    "Perceptron(dual=True)": SEPARABLE,
    "LogisticRegression(lam=0.01)": BINARY,
    "LogisticRegression(lam=0.02)": CLASSES,
    "LogisticRegression(lam=0.01, focal_gamma=2.0, focal_alpha=0.25)": BINARY,
    "MaxEnt(lam=0.01)": CLASSES,
    "MaxEnt([operator.contains], lam=0.01)": (WORDS[0], np.where(Y > 0, "up", "down"), WORDS[2]),
    "SVM(tol=1e-9)": BINARY,
    "SVM(kernel='linear', tol=1e-9)": BINARY,
    "SVM(kernel='poly', degree=2, tol=1e-9)": BINARY,
    "KNNClassifier(3)": BINARY,
    "GaussianNB()": CLASSES,
    "CategoricalNB()": WORDS,
    "DecisionTree(max_depth=2)": CLASSES,
    "DecisionTree(criterion='entropy', lam=0.1)": BINARY,
    "AdaBoost(n_rounds=5)": BINARY,
    "MostFrequentTag()": TEXT,
    "HMM()": TEXT,
    "HMM(n_states=2, random_state=0, tol=1e-12)": ([SYMBOLS], None, [[0, 1, 1]]),
    "LinearChainCRF(lam=0.1, tol=1e-14)": TEXT,
    "OneVsRest(LogisticRegression(lam=0.01))": CLASSES,
    "OneVsOne(GaussianNB())": CLASSES,
    "ECOC(GaussianNB(), random_state=0)": CLASSES,
    "Resampled(GaussianNB(), SMOTE(k=2, random_state=0))": BINARY,
    "Resampled(GaussianNB(), RandomOverSampler(random_state=0))": BINARY,
    "Resampled(GaussianNB(), RandomUnderSampler(random_state=0))": BINARY,
    "ThresholdMoving(LogisticRegression(lam=0.01))": BINARY,
    "KNNClassifier(4, p=1)": CLASSES,
    "MultinomialNB()": (np.round(X**2), THREE, np.round(NEW**2)),
    "MultiwayTree()": WORDS,
    "MultiwayTree(criterion='gain_ratio', max_depth=2)": WORDS,
    "RegressionTree(max_depth=3, lam=0.1)": NUMBERS,
    "GradientBoosting(n_rounds=4)": NUMBERS,
    "GradientBoosting(loss=absolute_loss, n_rounds=3, max_depth=1)": NUMBERS,
    "GaussianMixture(2, tol=1e-12, random_state=0)": (X + SIGNS[:, None] * 4, None, NEW),
    "RiskMinimizingRegressor()": NUMBERS,
    "RiskMinimizingRegressor(loss=absolute_loss, penalty=l1_penalty, lam=0.1)": NUMBERS,
    "RiskMinimizingRegressor(basis=np.tanh, lam=0.1, solver=newton)": NUMBERS,
    "RiskMinimizingRegressor(solver=gradient_descent)": NUMBERS,
    "RiskMinimizingClassifier(lam=0.01, solver=quasi_newton)": BINARY,
    "RiskMinimizingClassifier(loss=hinge_loss, lam=0.01)": BINARY,
}
METHODS = (
    *("predict", "predict_proba", "predict_log_proba", "predict_joint_log_proba"),
    *("decision_function", "staged_decision_function", "apply", "neighbours", "log_likelihood"),
    *("staged_predict", "score_samples"),
)
CALLS = [
    "Beta(2, 5).interval(0.9), Beta(2, 5).pdf(0.3), Beta(2, 5).mode",
    "polynomial_features([1, 2], 3)",
    "polynomial_kernel(NEW, NEW[:2], degree=2), rbf_kernel(NEW, NEW[:2], gamma=0.5)",
    "word_features(['Walking', 'home'])",
    "squared_loss(Y[:4], NEW[:, 0]), absolute_loss(Y[:4], NEW[:, 0])",
    "[f(SIGNS[:4], NEW[:, 0]) for f in (hinge_loss, perceptron_loss, exponential_loss)]",
    "zero_one_loss(['a', 'b'], ['a', 'a'])",
    "log_loss(Y[:4] > 1, PROBA[:4]), focal_loss(Y[:4] > 1, PROBA[:4], alpha=0.25)",
    "joint_log_loss([0, 1], np.log([[0.1, 0.2], [0.3, 0.4]]))",
    "information_gain(THREE, X[:, 0] > 0)",
    "empirical_risk(Y, X[:, 0], loss=absolute_loss, sample_weight=PROBA)",
    "structural_risk(Y, X[:, 0], [1, -2], loss=squared_loss, penalty=l1_penalty, lam=0.1)",
    "l2_penalty([1, -2]), argmax_set([2, 5, 1, 5])",
    "[f(NEW, X[:3], lengths=[1, 3]) for f in (forward_backward, log_partition, viterbi)]",
    "baum_welch(SYMBOLS, *CHAIN, tol=1e-12).emission",
    "HMM.from_probabilities(*CHAIN).log_likelihood([SYMBOLS])",
    "GaussianNB().fit(X, THREE, PROBA).sample(2, rng=0)",
    "bernoulli_mle(3, 10), bernoulli_posterior(3, 10, prior=(2, 2)).mean",
    "bernoulli_mle_risk(0.3, 10), bernoulli_posterior_mean_risk(0.3, 10)",
    "binomial_tail(n_samples=50, p=0.3, epsilon=0.1, two_sided=True)",
    "bound_failure_probability(n_hypotheses=10, n_samples=100, epsilon=0.1)",
    "generalization_gap(n_hypotheses=10, n_samples=[100, 400], delta=0.05)",
    "hoeffding_bound(n_samples=100, epsilon=0.1)",
    "sample_size(n_hypotheses=10, epsilon=0.1, delta=0.05)",
    "polynomial_risk(np.sin, np.linspace(0, 1, 10), degree=3, noise_std=0.1, lam=0.01)",
    "confusion_matrix(THREE, THREE[::-1]), balanced_accuracy(THREE, THREE[::-1])",
    "precision_recall_f1(THREE, THREE[::-1], average='macro')",
    "roc_curve(SIGNS, PROBA).auc, precision_recall_curve(SIGNS, PROBA).average_precision",
    "bias_variance(X, [0, 1, 2], noise_variance=0.1), bias_variance_observed(X, [0, 1, 2])",
    "ridge_loo(X, Y, lams=[0, 0.1, 1])",
    "cross_validate(LinearRegression(), X, Y, loss=squared_loss, rng=0)",
    "cross_validate(GaussianNB(), X, THREE, loss=log_loss, response='proba', cv=3, rng=0)",
    "bootstrap_predictions(LinearRegression(), X, Y, NEW, n_rounds=2, rng=0)",
    "simulate_predictions(PolynomialRegression(), lambda r: noisy_sine(rng=r), [0.5], rng=0)[:3]",
    "compare_remedies(GaussianNB(), X, TWO, cv=2, n_repeats=1, rng=0).scores",
    "[load().X.mean() for load in (load_engel, load_penguins, load_digits, load_yeast)]",
]


def run(source):
    packages = algorithm, datasets, evaluation, imbalance, method, model, multiclass, strategy
    names = {name: getattr(p, name) for p in (*packages, theory) for name in p.__all__}
    return eval(source, {"operator": operator, **globals(), **names})


def fitted(source):
    return run(source).fit(*ESTIMATORS[source][:2])


def answers(source, estimator):
    """Return all that `estimator` says about new rows, and all that it shows of its fit."""
    said = {
        m: getattr(estimator, m)(ESTIMATORS[source][2]) for m in METHODS if hasattr(estimator, m)
    }
    shown = [name for name in dir(estimator) if name.endswith("_") and not name.startswith("_")]
    return plain(said | {name: getattr(estimator, name, None) for name in shown})


def plain(value):
    """Return `value` in the types of JSON. Of an inner estimator, only its parameters count."""
    if dataclasses.is_dataclass(value):
        value = {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, dict):
        return {str(key): plain(each) for key, each in value.items()}
    if value is None or isinstance(value, str | int | float):
        return value
    return [plain(each) for each in value] if np.iterable(value) else repr(value)


if __name__ == "__main__":
    folder, estimators = Path(sys.argv[1]), {source: fitted(source) for source in ESTIMATORS}
    results = {source: answers(source, each) for source, each in estimators.items()}
    results |= {source: plain(run(source)) for source in CALLS}
    lines = (f"{json.dumps(source)}: {json.dumps(result)}" for source, result in results.items())
    folder.mkdir(exist_ok=True)
    (folder / "answers.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
    pickles = {source: pickle.dumps(each) for source, each in estimators.items()}
    (folder / "estimators.pickle").write_bytes(pickle.dumps(pickles))
