import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from slm_core.datasets import noisy_sine


def test_noise_about_the_sine_has_the_stated_size():
    x, y = noisy_sine(40_001, noise_std=0.3, rng=0)
    noise = y - np.sin(2 * np.pi * x)
    assert_allclose(x, np.arange(40_001) / 40_000)
    assert_allclose([noise.mean(), noise.std()], [0, 0.3], atol=0.01)


def test_a_seed_repeats_and_a_generator_moves_on():
    rng = np.random.default_rng(1)
    assert_array_equal(noisy_sine(rng=1), noisy_sine(rng=rng))
    assert not np.array_equal(noisy_sine(rng=1), noisy_sine(rng=rng))


@pytest.mark.parametrize(("name", "value"), [("n", 0), ("n", 2.5), ("noise_std", -1)])
def test_bad_input_is_refused(name, value):
    with pytest.raises((ValueError, TypeError), match=f"{name} must"):
        noisy_sine(**{name: value})
