import numpy as np
import pytest
from sklearn.metrics import mutual_info_score

from slm_core.strategy import information_gain


def test_agrees_with_mutual_information_in_bits():
    rng = np.random.default_rng(0)
    for n_groups in range(1, 20):
        y, groups = rng.integers(3, size=50), rng.integers(n_groups, size=50)
        expected = mutual_info_score(y, groups) / np.log(2)
        assert information_gain(y, groups) == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize(
    ("feature", "gain"),
    [("yyyyymmmmmooooo", 0.08300749985576883), ("000100011111000", 0.4199730940219749)],
)
def test_age_and_house_in_li_hangs_loan_example(feature, gain):
    assert information_gain(list("001100011111110"), list(feature)) == pytest.approx(gain)


def test_independent_groups_gain_exactly_nothing():
    assert information_gain(np.tile([0, 1, 1], 7), np.repeat(range(7), 3)) == 0


def test_a_group_for_each_sample_gains_the_whole_entropy():
    ids = np.arange(2**17)
    assert information_gain(ids, ids) == pytest.approx(17)


@pytest.mark.parametrize(
    ("y", "groups", "message"),
    [
        ([0, 1], [0], "numbers of samples differ"),
        ([0, 1], ["a", None], "groups has a missing"),
        ([0.5, 1], [0, 1], "continuous"),
        ([], [], "empty"),
    ],
)
def test_bad_input_is_refused(y, groups, message):
    with pytest.raises(ValueError, match=message):
        information_gain(y, groups)
