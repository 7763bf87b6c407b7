from fractions import Fraction

import numpy as np
import pytest
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

from slm_core.method import Standardizer

X = np.random.default_rng(0).normal(3, 2, size=(20, 3))


@parametrize_with_checks([Standardizer()])
def test_scikit_learn_protocol(estimator, check):
    check(estimator)


@pytest.mark.parametrize("units", [1, 1e-12, 1e12, [1e-12, 1, 1e12]])
def test_it_is_scikit_learns_in_any_units(units):
    scaler, expected = Standardizer().fit(X[:15] * units), StandardScaler().fit(X[:15]).transform(X)
    assert scaler.transform(X * units) == pytest.approx(expected, abs=1e-12)
    assert scaler.inverse_transform(expected) / units == pytest.approx(X)


@pytest.mark.parametrize(
    "column", [[0.1] * 3, [1712345678912345] * 3, [0.3, 0.1 + 0.2, 0.3], [0] * 3]
)
def test_a_constant_column_becomes_zero(column):
    assert Standardizer().fit_transform(np.c_[column]) == pytest.approx(0, abs=1e-15)


def test_a_small_spread_on_a_large_offset_is_kept():
    times = [1712345678912345 + step for step in (0, 1, 5, 10, 4)]
    variance = sum((t - Fraction(sum(times), 5)) ** 2 for t in times) / 5
    assert Standardizer().fit(np.c_[times]).scale_ == pytest.approx(float(variance) ** 0.5)
