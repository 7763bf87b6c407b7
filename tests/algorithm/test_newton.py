import numpy as np
import pytest

from slm_core.algorithm._newton import newton


@pytest.mark.parametrize("dense", [True, False])
def test_a_quadratic_with_a_redundant_parameter(dense):
    rng = np.random.default_rng(0)
    A, b = rng.normal(size=(20, 3))[:, [0, 1, 2, 2]], rng.normal(size=20)

    def objective(x):
        r = A @ x - b
        return r @ r / 2, A.T @ r, lambda: A.T @ A if dense else (A.T @ A).dot

    result = newton(objective, np.zeros(4), max_iter=20)
    assert result.converged
    assert A @ result.theta == pytest.approx(A @ np.linalg.lstsq(A, b, rcond=None)[0])


def hyperbola(x):
    root = np.sqrt(1 + x**2)
    return root.sum(), x / root, lambda: np.diag(root**-3)


def test_the_line_search_saves_a_start_from_which_full_steps_diverge():
    result = newton(hyperbola, np.array([50.0]), max_iter=30)  # a full step maps x to -x**3
    assert result.converged
    assert abs(result.theta[0]) < 1e-9


def test_too_few_steps_are_reported():
    result = newton(hyperbola, np.array([50.0]), max_iter=1)
    assert (result.converged, result.n_iter) == (False, 1)
