import numpy as np
import pandas as pd
import pytest
from sklearn.tree import DecisionTreeRegressor
from sklearn.utils.estimator_checks import parametrize_with_checks

from slm_core._base import Classifier, Regressor, clone
from slm_core.evaluation import bootstrap_predictions, cross_validate, ridge_loo
from slm_core.imbalance import SMOTE, Resampled, ThresholdMoving, compare_remedies
from slm_core.method import LinearRegression, LogisticRegression
from slm_core.multiclass import OneVsRest
from slm_core.strategy import squared_loss, zero_one_loss


class NearestMean(Classifier):
    def __init__(self, *, inner=None):
        self.inner = inner

    def fit(self, X, y):
        X, codes = self._fit_input(X, y)
        self.means_ = np.array([X[codes == k].mean(axis=0) for k in range(len(self.classes_))])
        return self

    def predict(self, X):
        distances = np.linalg.norm(self._predict_input(X)[:, None] - self.means_, axis=2)
        return self.classes_[distances.argmin(axis=1)]


class TwoMeans(NearestMean):
    _binary_only = True


class Plane(Regressor):
    def fit(self, X, y):
        self.coef_ = np.linalg.lstsq(*self._fit_input(X, y), rcond=None)[0]
        return self

    def predict(self, X):
        return self._predict_input(X) @ self.coef_


@parametrize_with_checks([NearestMean(), TwoMeans(), Plane()])
def test_the_base_classes_meet_the_protocol(estimator, check):
    check(estimator)


def test_a_clone_is_unfitted_and_shares_no_inner_estimator():
    original = NearestMean(inner=NearestMean(inner=3)).fit([[0], [1]], ["a", "b"])
    copy = clone(original).set_params(inner__inner=4)
    assert repr(original) == "NearestMean(inner=NearestMean(inner=3))"
    assert repr(copy) == "NearestMean(inner=NearestMean(inner=4))"
    with pytest.raises(ValueError, match="not fitted"):
        copy.predict([[0]])


def test_columns_in_another_order_are_refused():
    X = pd.DataFrame({"a": [0, 1], "b": [5, 2]})
    with pytest.raises(ValueError, match=r"fit saw \['a', 'b'\]"):
        Plane().fit(X, [1, 2]).predict(X[["b", "a"]])


def test_scoring_against_labels_of_another_type_is_refused():
    with pytest.raises(TypeError, match="same type"):
        NearestMean().fit([[0], [1]], [0, 1]).score([[0], [1]], ["0", "1"])


ROWS = np.arange(12.0)[:, None]
NUMBER_READERS = {
    "fit": lambda y: LinearRegression().fit(ROWS, y),
    "score": lambda y: Plane().fit(ROWS, ROWS[:, 0]).score(ROWS, y),
    "loss": lambda y: squared_loss(y, ROWS[:, 0]),
    "leave-one-out": lambda y: ridge_loo(ROWS, y, lams=[1]),
    "folds": lambda y: cross_validate(Plane(), ROWS, y, loss=squared_loss, rng=0),
    "foreign": lambda y: cross_validate(DecisionTreeRegressor(), ROWS, y, loss=squared_loss, rng=0),
    "bootstrap": lambda y: bootstrap_predictions(Plane(), ROWS, y, ROWS, n_rounds=5, rng=0),
}
LABEL_READERS = {
    "fit": lambda y: NearestMean().fit(ROWS, y),
    "sampler": lambda y: SMOTE().fit_resample(ROWS, y),
    "resampled": lambda y: Resampled(NearestMean(), SMOTE()).fit(ROWS, y),
    "threshold": lambda y: ThresholdMoving(LogisticRegression()).fit(ROWS, y),
    "remedies": lambda y: compare_remedies(NearestMean(), ROWS, y, rng=0),
    "folds": lambda y: cross_validate(NearestMean(), ROWS, y, loss=zero_one_loss, rng=0),
    "bootstrap": lambda y: bootstrap_predictions(NearestMean(), ROWS, y, ROWS, rng=0),
}


@pytest.mark.parametrize("reader", NUMBER_READERS)
@pytest.mark.parametrize(
    ("values", "fault"),
    [
        ([1.5] * 11 + [None], "has a missing value .* position 11"),
        (["low", "high"] * 6, "holds text.*classification"),
        (["1,5"] * 12, "holds numbers as text"),
        (["1.5"] * 11 + ["?"], "holds text among its numbers"),
        (pd.date_range("2020-01-01", periods=12), "holds dates"),
    ],
)
def test_a_bad_numeric_target_is_named_by_its_column(reader, values, fault):
    with pytest.raises((TypeError, ValueError), match=rf"\(column 'rent'\) {fault}"):
        NUMBER_READERS[reader](pd.Series(values, name="rent"))


@pytest.mark.parametrize("reader", LABEL_READERS)
@pytest.mark.parametrize(
    ("values", "fault"),
    [
        (["a", "b"] * 5 + ["a", None], "has a missing value .* position 11"),
        (["a", 1] * 6, "mixes labels"),
        ([0.5, 1.5] * 6, "is continuous"),
        (["a"] * 12, "has (only one class|1: )"),
    ],
)
def test_bad_labels_are_named_by_their_column(reader, values, fault):
    with pytest.raises((TypeError, ValueError), match=rf"y \(column 'late'\) {fault}"):
        LABEL_READERS[reader](pd.Series(values, name="late"))


@pytest.mark.parametrize(
    ("read", "last"),
    [
        (lambda y: OneVsRest(LogisticRegression()).fit(ROWS, y), None),
        (lambda y: TwoMeans().fit(ROWS, y), "c"),
        (lambda y: NearestMean().fit(ROWS, [0, 1] * 6).score(ROWS, y), "b"),
        (lambda y: ThresholdMoving(LogisticRegression(), threshold=0.1).fit(ROWS, y), "c"),
        (LABEL_READERS["folds"], "c"),
    ],
)
def test_other_refusals_of_labels_name_the_column(read, last):
    with pytest.raises((TypeError, ValueError), match=r"y \(column 'late'\)"):
        read(pd.Series(["a", "b"] * 5 + ["a", last], name="late"))


def test_a_table_of_one_column_is_named_and_a_nameless_series_is_not():
    gaps = [1.0] * 11 + [None]
    with (
        pytest.warns(UserWarning, match="column-vector"),
        pytest.raises(ValueError, match="'rent'"),
    ):
        Plane().fit(ROWS, pd.DataFrame({"rent": gaps}))
    with pytest.raises(ValueError, match=r"^y has a missing"):
        Plane().fit(ROWS, pd.Series(gaps))


@pytest.mark.parametrize("reader", ["folds", "bootstrap", "leave-one-out"])
def test_a_name_and_a_shuffled_index_change_no_result(reader):
    y = pd.Series(ROWS[:, 0] ** 2, index=range(12, 0, -1), name="rent")
    assert repr(NUMBER_READERS[reader](y)) == repr(NUMBER_READERS[reader](y.to_numpy()))
