from typing import get_args, get_type_hints

import numpy as np
import pytest
from numpy.typing import ArrayLike

from slm_core import theory

VALUES = {"n_samples": 10, "n_hypotheses": 3, "two_sided": True}


@pytest.mark.parametrize(
    "function",
    [
        theory.binomial_tail,
        theory.bound_failure_probability,
        theory.generalization_gap,
        theory.hoeffding_bound,
        theory.sample_size,
    ],
)
def test_the_annotations_admit_what_goes_in_and_comes_out(function):
    hints = get_type_hints(function)
    number, _ = get_args(hints.pop("return"))
    point = {name: VALUES.get(name, 0.1) for name in hints}
    assert type(function(**point)) is number
    for name, hint in hints.items():
        assert hint == ArrayLike
        result = function(**point | {name: [point[name]] * 2})
        assert isinstance(result, np.ndarray)
        assert result.tolist() == [function(**point)] * 2
