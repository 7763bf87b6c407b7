import numpy as np
import pytest

from slm_core.algorithm import newton


@pytest.mark.parametrize("dense", [True, False])
def test_a_quadratic_with_a_redundant_parameter(dense):
    rng = np.random.default_rng(0)
    A, b = rng.normal(size=(20, 3))[:, [0, 1, 2, 2]], rng.normal(size=20)

    result = newton(
        lambda x: np.sum((A @ x - b) ** 2) / 2,
        np.zeros(4),
        gradient=lambda x: A.T @ (A @ x - b),
        hessian=lambda x: A.T @ A if dense else (A.T @ A).dot,
    )
    assert result.converged
    assert A @ result.theta == pytest.approx(A @ np.linalg.lstsq(A, b, rcond=None)[0])
