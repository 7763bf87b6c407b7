import mpmath
import numpy as np
import pytest
from scipy.special import expit, softmax

from slm_core.strategy import focal_loss, log_loss
from slm_core.strategy._score_losses import log_odds_loss, sigmoid_loss, softmax_loss

GAMMAS = [0, 0.5, 1, 2, 5]
KINDS = [(sigmoid_loss, 2, 1), (softmax_loss, 2, 2), (softmax_loss, 4, 4)]


def draw(n_classes, n_scores):
    rng = np.random.default_rng(0)
    return rng.integers(n_classes, size=200), *rng.normal(0, 2, (2, 200, n_scores))


@pytest.mark.parametrize("gamma", GAMMAS)
@pytest.mark.parametrize("m", [-30, -2, 0, 0.3, 30])
def test_value_and_derivatives_against_sixty_digits(m, gamma):
    def exact(m):
        return mpmath.log1p(mpmath.exp(-m)) / (1 + mpmath.exp(m)) ** gamma

    with mpmath.workdps(60):
        expected = [float(d) for d in mpmath.diffs(exact, m, 2)]
    assert log_odds_loss(np.float64(m), gamma) == pytest.approx(expected, rel=1e-11, abs=0)


@pytest.mark.parametrize("gamma", GAMMAS)
@pytest.mark.parametrize(("loss", "n_classes", "n_scores"), KINDS)
def test_values_are_those_of_the_loss_on_probabilities(loss, n_classes, n_scores, gamma):
    y, scores, _ = draw(n_classes, n_scores)
    proba = expit(scores[:, 0]) if n_scores == 1 else softmax(scores, axis=1)
    expected = focal_loss(y, proba, gamma=gamma) if gamma else log_loss(y, proba)
    assert loss(y, scores, gamma=gamma)[0] == pytest.approx(expected)


@pytest.mark.parametrize("gamma", GAMMAS)
@pytest.mark.parametrize(("loss", "n_classes", "n_scores"), KINDS)
def test_finite_differences(loss, n_classes, n_scores, gamma):
    y, scores, v = draw(n_classes, n_scores)
    value, gradient, times_hessian = loss(y, scores, gamma=gamma)
    up, down = (loss(y, scores + h * v, gamma=gamma) for h in (1e-6, -1e-6))
    assert np.sum(gradient * v, axis=1) == pytest.approx((up[0] - down[0]) / 2e-6, abs=1e-7)
    convex = value < (1 if gamma else np.inf)
    bend = (up[1] - down[1]) / 2e-6
    assert times_hessian(v)[convex] == pytest.approx(bend[convex], abs=1e-7)
    assert np.sum(v * times_hessian(v), axis=1).min() > -1e-14


@pytest.mark.parametrize("gamma", GAMMAS)
def test_scores_of_a_thousand(gamma):
    y = np.array([1, 0])
    value, gradient, times_hessian = sigmoid_loss(y, np.full((2, 1), 1e3), gamma=gamma)
    assert (value.tolist(), gradient.tolist()) == ([0, 1000], [[0], [1]])
    assert not times_hessian(np.ones((2, 1))).any()
    value, gradient, times_hessian = softmax_loss(y, np.array([[-1e3, 1e3, 0]] * 2), gamma=gamma)
    assert (value.tolist(), gradient.tolist()) == ([0, 2000], [[0, 0, 0], [-1, 1, 0]])
    assert not times_hessian(np.eye(3)[:2]).any()
