import math

import pytest

from slm_core.strategy._exponential import exponential_loss


def test_values():
    losses = exponential_loss([1, -1, 1, -1], [math.log(2), math.log(2), 1000, 1000])
    assert losses == pytest.approx([0.5, 2, 0, math.inf])


@pytest.mark.parametrize(
    ("y", "score", "message"),
    [([0, 1], [1, 1], r"-1 and \+1, got 0"), ([1, 1], [1], "differ"), ([1], [[1]], "np.ravel")],
)
def test_bad_input_is_explained(y, score, message):
    with pytest.raises(ValueError, match=message):
        exponential_loss(y, score)
