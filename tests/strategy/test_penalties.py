import numpy as np
import pytest

from slm_core.strategy import l1_penalty, l2_penalty


@pytest.mark.parametrize("shape", [(7,), (3, 4)])
def test_penalties_are_the_norm_and_the_squared_norm(shape):
    w = np.random.default_rng(0).normal(size=shape)
    assert l1_penalty(w) == pytest.approx(np.linalg.norm(w.ravel(), 1))
    assert l2_penalty(w) == pytest.approx(np.linalg.norm(w.ravel()) ** 2)


@pytest.mark.parametrize("penalty", [l1_penalty, l2_penalty])
@pytest.mark.parametrize("w", [[], np.empty(0)])
def test_a_constant_model_pays_nothing(penalty, w):
    assert penalty(w) == 0


@pytest.mark.parametrize("penalty", [l1_penalty, l2_penalty])
@pytest.mark.parametrize("w", [[np.nan], [np.inf], [1, "a"], None])
def test_bad_weights_are_named(penalty, w):
    with pytest.raises(ValueError, match=r"^w "):
        penalty(w)
