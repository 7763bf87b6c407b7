import numpy as np
import pandas as pd
import pytest
from sklearn.utils.estimator_checks import parametrize_with_checks

from slm_core._base import Classifier, Regressor, clone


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
