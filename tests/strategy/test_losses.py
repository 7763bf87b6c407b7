import math
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import minimize_scalar
from sklearn import metrics

from slm_core.strategy import absolute_loss, focal_loss, log_loss, squared_loss, zero_one_loss

LOSSES = [zero_one_loss, squared_loss, absolute_loss, log_loss, focal_loss]


@pytest.mark.parametrize("seed", range(3))
def test_means_agree_with_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    a, b = rng.normal(size=(2, 60))
    y, guess = rng.integers(4, size=(2, 60))
    p = rng.dirichlet(np.ones(4), size=60)
    for ours, theirs, arguments in [
        (squared_loss, metrics.mean_squared_error, (a, b)),
        (absolute_loss, metrics.mean_absolute_error, (a, b)),
        (zero_one_loss, metrics.zero_one_loss, (y, guess)),
        (log_loss, metrics.log_loss, (y, p)),
        (log_loss, metrics.log_loss, (y % 2, p[:, 0])),
    ]:
        assert ours(*arguments).shape == (60,)
        assert ours(*arguments).mean() == pytest.approx(theirs(*arguments))


def test_small_integers_do_not_wrap_around():
    assert squared_loss(np.uint8([0]), np.uint8([200])).tolist() == [40000]
    assert absolute_loss(np.uint8([0]), np.uint8([200])).tolist() == [200]


@pytest.mark.parametrize("loss", LOSSES)
def test_containers_and_constants_give_the_same_losses(loss):
    expected = loss([1, 0, 1], [1, 1, 1]).tolist()
    assert loss(pd.Series([True, False, True], index=[5, 3, 1]), np.ones(3)).tolist() == expected
    assert loss(pd.Series([1, 0, 1], dtype="Int64"), 1).tolist() == expected


def test_text_labels():
    assert zero_one_loss(pd.Series(["a", "b"], dtype="category"), "b").tolist() == [1, 0]


def test_labels_give_the_order_of_the_columns():
    by_column = log_loss(["z", "a"], [[0.2, 0.8], [0.4, 0.6]], labels=["z", "a"])
    np.testing.assert_allclose(by_column, -np.log([0.2, 0.6]))
    np.testing.assert_allclose(log_loss(["z", "a"], [0.8, 0.6], labels=["z", "a"]), by_column)


@pytest.mark.parametrize("loss", [log_loss, focal_loss])
def test_certainty_costs_nothing_or_everything(loss):
    values = loss([1, 0, 1, 0], [1, 0, 0, 1])
    assert values.tolist() == [0, 0, math.inf, math.inf]
    assert not np.signbit(values).any()


def test_tiny_losses_keep_their_digits():
    np.testing.assert_allclose(log_loss([0], [1e-20]), 1e-20, rtol=1e-14)
    np.testing.assert_allclose(focal_loss([0], [1e-20]), 1e-60, rtol=1e-14)


def test_single_precision_rows_are_accepted():
    p = np.random.default_rng(0).dirichlet(np.ones(100), size=50).astype(np.float32)
    np.testing.assert_allclose(log_loss(np.zeros(50), p), -np.log(p[:, 0]), rtol=1e-6)


@pytest.mark.parametrize("gamma", [0, 0.5, 2])
def test_focal_loss_matches_its_formula(gamma):
    positive = -0.25 * 0.3**gamma * math.log(0.7)
    negative = -0.75 * 0.7**gamma * math.log(0.3)
    for proba in ([0.7, 0.7], [[0.3, 0.7]] * 2):
        values = focal_loss([1, 0], proba, alpha=0.25, gamma=gamma)
        np.testing.assert_allclose(values, [positive, negative])


def test_focal_loss_without_damping_is_log_loss():
    p = [0, 0.3, 1]
    assert focal_loss([1, 1, 1], p, gamma=0).tolist() == log_loss([1, 1, 1], p).tolist()


def test_a_class_of_weight_zero_costs_nothing():
    assert focal_loss([0, 1], [1, 0], alpha=1).tolist() == [0, math.inf]


def test_focal_loss_damps_easy_samples_and_understates_probabilities():
    assert log_loss([1], 0.9) / focal_loss([1], 0.9) == pytest.approx(100)
    best = minimize_scalar(
        lambda q: focal_loss([1, 0], q, alpha=0.5) @ [0.9, 0.1],
        bounds=(0, 1),
        options={"xatol": 1e-10},
    )
    assert best.x == pytest.approx(0.694212805090, abs=1e-7)


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize(
    ("y", "prediction", "message"),
    [
        ([], [], "y_true is empty"),
        ([0, np.nan], [0, 1], "y_true has a missing"),
        ([0, 1], [0, np.inf], "infinite"),
        ([0, 1], [1], "numbers of samples differ"),
        ([0, 1], [[0], [1]], "np.ravel"),
        ([[0], [1]], [0, 1], "np.ravel"),
    ],
)
def test_bad_input_is_refused(loss, y, prediction, message):
    with pytest.raises(ValueError, match=message):
        loss(y, prediction)


@pytest.mark.parametrize(
    ("y", "proba", "options", "message"),
    [
        ([1], [1.2], {}, r"\[0, 1\], got 1.2"),
        ([1], [-0.1], {}, r"\[0, 1\], got -0.1"),
        ([1], [[0.5, 0.6]], {}, "row 0 sums to 1.1"),
        ([-1, 1], [0.5, 0.5], {}, "holds -1.*labels="),
        (["1"], [0.5], {}, "holds '1'.*labels="),
        ([1], [0.5], {"labels": [0, 1, 2]}, "each of the 2 classes"),
        ([1], [0.5], {"labels": [1, 1]}, "each of the 2 classes"),
        ([1], [0.5], {"gamma": -1}, "gamma"),
        ([1], [0.5], {"alpha": 2}, "alpha"),
        ([1], [[0.2, 0.3, 0.5]], {"alpha": 0.5}, "two classes"),
    ],
)
def test_bad_probabilities_and_options_are_refused(y, proba, options, message):
    with pytest.raises(ValueError, match=message):
        focal_loss(y, proba, **options)


def test_zero_one_loss_refuses_what_could_never_match():
    with pytest.raises(TypeError, match="both to text"):
        zero_one_loss(["0", "1"], [0, 1])
    with pytest.raises(ValueError, match="scores or probabilities"):
        zero_one_loss([0, 1], [0.1, 0.9])


def test_importing_the_package_stays_light():
    code = "import sys, slm_core.strategy; print({'matplotlib', 'scipy.stats'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
