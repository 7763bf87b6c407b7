import numpy as np
import pytest

from slm_core.strategy import joint_log_loss, log_loss


def test_it_is_the_log_loss_plus_the_surprise_of_the_input():
    rng = np.random.default_rng(0)
    joint, y = rng.random((20, 3)) / 60, rng.integers(3, size=20)
    evidence = joint.sum(axis=1)
    expected = log_loss(y, joint / evidence[:, None]) - np.log(evidence)
    assert joint_log_loss(y, np.log(joint)) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("y", "log_joint", "message"),
    [
        ([0], [[np.nan, 0]], "missing"),
        ([0], [[np.inf, 0]], "infinite"),
        ([0, 1], [[0, 0]], "differ"),
        (["a"], [[0, 0]], "labels="),
    ],
)
def test_bad_input(y, log_joint, message):
    with pytest.raises(ValueError, match=message):
        joint_log_loss(y, log_joint)
