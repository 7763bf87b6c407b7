"""The wrappers, samplers and measures give the same answers in any units and at any offset."""

from fractions import Fraction

import numpy as np
import pytest

from slm_core.base import clone
from slm_core.evaluation import bias_variance, cross_validate, precision_recall_curve, roc_curve
from slm_core.imbalance import (
    SMOTE,
    RandomOverSampler,
    RandomUnderSampler,
    Resampled,
    ThresholdMoving,
)
from slm_core.method import GaussianNB, LinearRegression
from slm_core.multiclass import ECOC, OneVsOne, OneVsRest, _reduction
from slm_core.strategy import squared_loss

_rng = np.random.default_rng(0)
Y = np.repeat([0, 1, 2, 3], [30, 15, 10, 8])
X = _rng.normal(size=(len(Y), 2)) + Y[:, None] * [0.5, -0.3]
UNITS = [1e-12, 1e-5, 1e12]
CHANGES = [
    *(lambda X, unit=unit: X * unit for unit in UNITS),
    lambda X: X + 1e6,
    lambda X: np.c_[X, np.full(len(X), 1712345678912345)],
]
REDUCTIONS = [OneVsRest(GaussianNB()), OneVsOne(GaussianNB()), ECOC(GaussianNB(), random_state=0)]
SAMPLERS = [kind(random_state=0) for kind in (SMOTE, RandomOverSampler, RandomUnderSampler)]
WRAPPERS = [
    *REDUCTIONS,
    ThresholdMoving(GaussianNB()),
    *(Resampled(GaussianNB(), s) for s in SAMPLERS),
]


@pytest.mark.parametrize("model", WRAPPERS, ids=repr)
def test_a_wrapper_adds_no_dependence_on_units(model):
    expected = clone(model).fit(X, Y).predict(X).tolist()
    for change in CHANGES:
        assert clone(model).fit(change(X), Y).predict(change(X)).tolist() == expected


@pytest.mark.parametrize("model", REDUCTIONS, ids=repr)
def test_predicting_in_blocks_changes_nothing(model, monkeypatch):
    fitted = clone(model).fit(X, Y)
    monkeypatch.setattr(_reduction, "BLOCK", 40)
    assert fitted.predict(X).tolist() == fitted.decision_function(X).argmax(axis=1).tolist()


@pytest.mark.parametrize("unit", UNITS)
def test_measures_scale_as_their_units_do(unit):
    def measures(c):
        x, y = X[:, :1] * c, X[:, 1] * c
        parts = bias_variance(X * c, X[0] * c, noise_variance=0.1 * c**2)
        return [
            LinearRegression().fit(x, y).score(x, y),
            cross_validate(LinearRegression(), x, y, loss=squared_loss, rng=0).mean / c**2,
            roc_curve(Y > 0, y).auc,
            precision_recall_curve(Y > 0, y).average_precision,
            parts.variance / c**2,
        ]

    assert measures(unit) == pytest.approx(measures(1), rel=1e-9)


def test_r_squared_of_a_target_with_a_large_offset_is_exact():
    model = LinearRegression().fit(X, y := 1e12 + X[:, 0] + Y)
    truth, predicted = (np.array([*map(Fraction, each)]) for each in (y, model.predict(X)))
    exact = 1 - sum((truth - predicted) ** 2) / sum((truth - sum(truth) / len(y)) ** 2)
    assert model.score(X, y) == pytest.approx(float(exact), abs=1e-6)
