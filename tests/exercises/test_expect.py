import numpy as np
import pandas as pd
import pytest

from slm_core.exercises import Mismatch, checking, expect


@pytest.mark.parametrize(
    ("got", "wanted"),
    [
        (0.1 + 0.2 - 0.3, 0),
        (np.float32(1 / 3), 1 / 3),
        (np.array([[1, 2], [3, 4]]), [(1.0, 2), (3, 4)]),
        ((np.ones(2), 0.5, "a"), [[1, 1], 0.5, "a"]),
        (pd.Series([1.5, 2]), np.array([1.5, 2])),
        ({"a": np.array(2.0)}, {"a": 2}),
        ([np.inf, np.nan, None, {1, 2}], [np.inf, np.nan, None, {2, 1}]),
    ],
)
def test_the_container_and_rounding_do_not_matter(got, wanted):
    expect(lambda: got, gives=wanted)


@pytest.mark.parametrize(
    ("got", "wanted"),
    [
        (..., 1),
        (None, [1]),
        (1, [1, 1]),  # which np.allclose would broadcast
        (np.ones((2, 1)), [1, 1]),
        (np.ones(2), 1),
        ([], [1]),
        ("ab", ["a", "b"]),
        (2e-9, 1e-9),
        (1.00002, 1),
        (10**7 + 1, 10**7),
        (np.nan, 1),
        (1, np.nan),
        ({"a": 1, "b": 2}, {"a": 1}),
    ],
)
def test_a_difference_is_refused_and_can_be_seen(got, wanted):
    with pytest.raises(Mismatch) as caught:
        expect(lambda: got, gives=wanted)
    _, _, returned, expected = str(caught.value).split("\n")
    assert returned.removeprefix("Returned") != expected.removeprefix("Expected")


def test_a_tolerance_is_absolute():
    expect(abs, 0.52, gives=0.5, within=0.03)
    with pytest.raises(Mismatch):
        expect(abs, 0.52, gives=0.5, within=0.01)


def test_an_answer_cannot_spoil_the_inputs_of_the_next_case():
    values = [3, 1]
    expect(list.pop, values, gives=1)
    assert values == [3, 1]


def test_the_report_shows_the_case(capsys):
    with checking():
        expect(np.cumsum, np.array([1 / 3, 1]), axis=0, gives=list(range(50)))
    assert capsys.readouterr().out.splitlines() == [
        "Not yet: the result is not the expected one",
        "Input: cumsum(array([0.333333, 1.0]), axis=0)",
        "Returned: array([0.333333, 1.33333])",
        "Expected: [0, 1, 2, 3, … +46]",
    ]
