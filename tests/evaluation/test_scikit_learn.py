"""Our estimators in scikit-learn's tools, and its less usual estimators in ours."""

import numpy as np
import pytest
from sklearn import config_context
from sklearn.ensemble import StackingClassifier, StackingRegressor
from sklearn.metrics import log_loss as their_log_loss
from sklearn.model_selection import FixedThresholdClassifier, KFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler
from sklearn.svm import SVC

from slm_core.evaluation import bootstrap_predictions, cross_validate
from slm_core.imbalance import SMOTE, Resampled, ThresholdMoving, compare_remedies
from slm_core.method import LinearRegression, LogisticRegression
from slm_core.multiclass import OneVsOne, OneVsRest
from slm_core.strategy import log_loss, squared_loss, zero_one_loss

X = np.random.default_rng(0).normal(size=(90, 3))
SCORE = X[:, 0] + np.random.default_rng(1).normal(size=90)
Y, THREE = (SCORE > 0.6).astype(int), np.digitize(SCORE, [-0.4, 0.6])


def test_a_wrappers_probabilities_are_recognized_as_such():
    def predict(model):
        return FixedThresholdClassifier(model, threshold=0.3).fit(X, Y).predict(X).tolist()

    expected = predict(LogisticRegression())
    assert predict(OneVsRest(LogisticRegression())) == expected
    assert predict(ThresholdMoving(LogisticRegression())) == expected


@pytest.mark.parametrize("wrap", [lambda model: model, OneVsRest, ThresholdMoving, make_pipeline])
def test_a_stack_with_its_default_final_estimator_has_probabilities(wrap):
    stack = StackingClassifier([("ours", LogisticRegression())], cv=2)
    ours = cross_validate(wrap(stack), X, Y, loss=log_loss, response="proba", cv=KFold(2)).risks
    expected = [
        their_log_loss(Y[test], stack.fit(X[train], Y[train]).predict_proba(X[test]))
        for train, test in KFold(2).split(X)
    ]
    assert ours == pytest.approx(expected)


def test_a_stack_of_regressors():
    stack = StackingRegressor([("ours", LinearRegression())], cv=2)
    ours = cross_validate(stack, X, SCORE, loss=squared_loss, cv=KFold(2)).risks
    theirs = cross_val_score(stack, X, SCORE, scoring="neg_mean_squared_error", cv=KFold(2))
    assert ours == pytest.approx(-theirs)


@pytest.mark.parametrize(
    "use",
    [
        lambda model, K: cross_validate(model, K, Y, loss=zero_one_loss),
        lambda model, K: bootstrap_predictions(model, K, Y, K),
        lambda model, K: bootstrap_predictions(OneVsRest(model), K, Y, K),
        lambda model, K: compare_remedies(model, K, Y),
        lambda model, K: Resampled(model, SMOTE()).fit(K, Y),
        lambda model, K: OneVsOne(model).fit(K, THREE),
    ],
)
def test_rows_of_a_precomputed_kernel_are_never_selected(use):
    with pytest.raises(ValueError, match=r"precomputed matrix .* Give it the features"):
        use(SVC(kernel="precomputed"), X @ X.T)


def test_a_precomputed_kernel_works_where_every_row_is_used():
    by_matrix = OneVsRest(SVC(kernel="precomputed")).fit(X @ X.T, THREE).predict(X @ X.T)
    assert by_matrix.tolist() == OneVsRest(SVC(kernel="linear")).fit(X, THREE).predict(X).tolist()


@pytest.mark.parametrize("make", [LinearRegression, LogisticRegression])
def test_a_pipeline_scores_alike_with_metadata_routing(make):
    pipeline = make_pipeline(StandardScaler(), make())
    expected = cross_val_score(pipeline, X, Y)
    with config_context(enable_metadata_routing=True):
        assert cross_val_score(pipeline, X, Y) == pytest.approx(expected)


def test_metadata_routing_delivers_weights():
    weights = np.arange(90) % 4
    expected = LogisticRegression().fit(X, Y, weights).score(X, Y, weights)
    with config_context(enable_metadata_routing=True):
        pipeline = make_pipeline(FunctionTransformer(), LogisticRegression())
        pipeline.fit(X, Y, sample_weight=weights)
        assert pipeline.score(X, Y, sample_weight=weights) == expected
