import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import Ridge

from slm_core.algorithm._tuned.lasso import exact_lasso
from slm_core.algorithm._tuned.least_squares import least_squares, stable_ridge


@pytest.mark.parametrize("shape", [(1, 1), (1, 4), (40, 5), (6, 6), (8, 300)])
def test_n_times_lam_is_scikit_learns_alpha(shape):
    rng = np.random.default_rng(0)
    X, y = rng.normal(2, size=shape), rng.normal(size=shape[0])
    fit, peer = stable_ridge(X, y, lam=0.3), Ridge(alpha=0.3 * len(y)).fit(X, y)
    assert_allclose(np.r_[fit.intercept, fit.coef], np.r_[peer.intercept_, peer.coef_], atol=1e-12)


def test_dependent_columns_warn_and_share_the_weight():
    x = np.arange(7.0)
    with pytest.warns(UserWarning, match="only 2 of the 4 coefficients.*minimum-norm"):
        fit = least_squares(np.column_stack([x, 2 * x, np.full(7, 0.1)]), 1 + 5 * x)
    assert_allclose(np.r_[fit.intercept, fit.coef], [1, 1, 2, 0], atol=1e-13)


@pytest.mark.parametrize("unit", [1e-12, 1, 1e12])
def test_a_full_set_of_dummies_beside_a_feature_in_other_units(unit):
    for seed in range(20):
        rng = np.random.default_rng(seed)
        z, dummies = rng.normal(size=30), np.eye(3)[np.arange(30) % 3]
        X, y = np.column_stack([dummies, z * unit]), dummies @ [1, 2, 6] + z
        with pytest.warns(UserWarning, match="minimum-norm"):
            fit = least_squares(X, y)
        assert_allclose(fit.coef * [1, 1, 1, unit], [-2, -1, 3, 1], rtol=1e-6)


@pytest.mark.parametrize("solve", [stable_ridge, exact_lasso])
def test_bad_input_is_refused(solve):
    with pytest.raises(ValueError, match="X has 2 and y has 3"):
        solve([[0], [1]], [0, 1, 2], lam=1)


@pytest.mark.parametrize("gap", [1.0, 0.1, 1e-3, 1e-6, 0.0])
@pytest.mark.parametrize("unit", [1e-120, 1.0, 1e120])
def test_a_tall_ridge_keeps_its_digits_however_alike_the_columns(gap, unit):
    rng = np.random.default_rng(0)
    X = (rng.normal(size=(2000, 1)) + gap * rng.normal(size=(2000, 3))) * [1, 1e-3, 1e3]
    y, lam = X @ [1, 2e3, 3e-3], 1e-18 if gap else 1.0
    A = np.vstack([X - X.mean(axis=0), np.sqrt(len(y) * lam) * np.eye(3)])
    Q, R = np.linalg.qr(A)
    expected = np.linalg.solve(R, (y - y.mean()) @ Q[: len(y)])
    found = stable_ridge(X * unit, y, lam=lam * unit**2).coef * unit
    assert_allclose(found, expected, rtol=1e-7, atol=1e-12)


def test_fits_can_be_compared_and_hashed():
    first, second = (least_squares([[0, 1], [1, 0], [2, 2]], [0, 1, 2]) for _ in range(2))
    assert first != second
    assert len({first, second}) == 2
