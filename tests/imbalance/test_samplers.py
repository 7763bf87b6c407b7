import imblearn.over_sampling
import imblearn.under_sampling
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import cdist
from scipy.stats import ks_2samp

from slm_core.imbalance import SMOTE, RandomOverSampler, RandomUnderSampler

PEERS = {
    RandomUnderSampler: imblearn.under_sampling.RandomUnderSampler,
    RandomOverSampler: imblearn.over_sampling.RandomOverSampler,
    SMOTE: imblearn.over_sampling.SMOTE,
}
every_sampler = pytest.mark.parametrize("sampler", PEERS)


def data(*counts, p=3):
    rng = np.random.default_rng(0)
    y = rng.permutation(np.repeat(np.arange(len(counts)), counts))
    return rng.normal(size=(len(y), p)), y


@every_sampler
@pytest.mark.parametrize(
    ("counts", "ratio"),
    [((100, 10), 1.0), ((10, 100), 0.29), ((97, 13), 0.5), ((97, 13), 0.7), ((50, 8, 20), 1.0)],
)
def test_class_sizes_are_those_of_imbalanced_learn(sampler, counts, ratio):
    X, y = data(*counts)
    _, theirs = PEERS[sampler](sampling_strategy=ratio if ratio < 1 else "auto").fit_resample(X, y)
    ours = sampler(ratio=ratio, random_state=0).fit_resample(X, y)
    assert_array_equal(np.bincount(ours[1]), np.bincount(theirs))
    assert len(ours[0]) == len(ours[1])


def test_undersampling_keeps_distinct_rows_in_order_each_equally_often():
    X, y = np.arange(12)[:, None], np.array([0] * 9 + [1] * 3)
    kept = [RandomUnderSampler(random_state=s).fit_resample(X, y)[0].ravel() for s in range(600)]
    assert (np.diff(kept) > 0).all()
    assert_allclose(np.bincount(np.ravel(kept)) / 600, [1 / 3] * 9 + [1] * 3, atol=0.08)


def test_oversampling_keeps_every_row_and_copies_rare_ones_evenly():
    y = np.array([1] * 3 + [0] * 3000)
    X_new, y_new = RandomOverSampler(random_state=0).fit_resample(np.arange(3003)[:, None], y)
    assert_array_equal(X_new[:3003, 0], np.arange(3003))
    assert_array_equal(y_new, y[X_new[:, 0]])
    assert_allclose(np.bincount(X_new[3003:, 0]), 999, atol=120)


@pytest.mark.parametrize("p", [2, 20])
@pytest.mark.parametrize("offset", [0, 1e8])
def test_smote_fills_the_segments_to_the_k_nearest_and_no_others(p, offset):
    X, y = data(1000, 12, p=p)
    rare = X[y == 1]
    new = SMOTE(k=3, random_state=0).fit_resample(X + offset, y)[0][len(X) :] - offset
    start, end = np.repeat(np.arange(12), 3), np.argsort(cdist(rare, rare))[:, 1:4].ravel()
    to_rare = cdist(new, rare)
    detour = to_rare[:, start] + to_rare[:, end] - cdist(rare, rare)[start, end]
    assert detour.min(axis=1).max() < 1e-6
    assert detour.min(axis=0).max() < 1e-6


def test_smote_draws_from_the_distribution_of_imbalanced_learn():
    X, y = data(20_000, 15)
    ours = SMOTE(random_state=0).fit_resample(X, y)[0][len(X) :]
    theirs, other_k = (
        PEERS[SMOTE](k_neighbors=k, random_state=0).fit_resample(X, y)[0][len(X) :] for k in (5, 3)
    )
    assert ks_2samp(ours, theirs).pvalue.min() > 1e-4
    assert ks_2samp(ours, other_k).pvalue.min() < 1e-4


@pytest.mark.parametrize(
    ("n_rare", "message"),
    [(4, "at least 6 samples of class 'b', but it has 4. Use k=3 or"), (1, "has 1. Use Random")],
)
def test_smote_says_how_many_it_has_and_needs(n_rare, message):
    X, y = data(20, n_rare)
    with pytest.raises(ValueError, match=message):
        SMOTE().fit_resample(X, np.array(["a", "b"])[y])


def test_smote_does_not_round_integers_as_imbalanced_learn_does():
    X, y = np.array([[0], [1]] + [[9]] * 50), [1, 1] + [0] * 50
    assert set(PEERS[SMOTE](k_neighbors=1).fit_resample(X, y)[0][52:, 0]) == {0}
    assert len(set(SMOTE(k=1, random_state=0).fit_resample(X, y)[0][52:, 0])) == 48


@every_sampler
def test_a_ratio_already_met_changes_nothing_where_imbalanced_learn_raises(sampler):
    X, y = data(20, 15)
    with pytest.raises(ValueError, match="specified ratio"):
        PEERS[sampler](sampling_strategy=0.5).fit_resample(X, y)
    X_new, y_new = sampler(ratio=0.5).fit_resample(X, y)
    assert_array_equal(X_new, X)
    assert_array_equal(y_new, y)
    assert not np.shares_memory(X_new, X)


@every_sampler
@pytest.mark.parametrize("dtype", ["str", "category", "object"])
def test_a_frame_with_a_shuffled_index_gives_what_its_array_gives(sampler, dtype):
    X, y = data(30, 8)
    index = np.random.default_rng(1).permutation(38)
    frame = pd.DataFrame(X, index=index, columns=list("uvw"))
    labels = pd.Series(np.array(["a", "b"])[y], index=index, dtype=dtype)
    X_new, y_new = sampler(random_state=3).fit_resample(frame, labels)
    X_plain, y_plain = sampler(random_state=3).fit_resample(X.tolist(), y.tolist())
    pd.testing.assert_frame_equal(X_new, pd.DataFrame(X_plain, columns=list("uvw")))
    assert_array_equal(y_new == "b", y_plain)
    assert_array_equal(frame, X)


def test_only_smote_needs_numbers():
    frame, y = pd.DataFrame({"town": list("abcdefgh"), "age": range(8)}), [0] * 6 + [1] * 2
    for sampler in (RandomOverSampler(), RandomUnderSampler()):
        assert sampler.fit_resample(frame, y)[0].dtypes.equals(frame.dtypes)
    with pytest.raises(ValueError, match="column 'town' of X holds text"):
        SMOTE(k=1).fit_resample(frame, y)


@every_sampler
@pytest.mark.parametrize(
    ("ratio", "y", "message"),
    [
        (0, [0, 0, 1], "ratio must be above 0 and at most 1, got 0"),
        (2, [0, 0, 1], "ratio must be above 0 and at most 1, got 2"),
        (1, [0, 0, 0], "only one class"),
        (1, [0, 1], "X has 3 and y has 2"),
        (1, [0.5, 1, 2], "continuous"),
    ],
)
def test_bad_input(sampler, ratio, y, message):
    with pytest.raises(ValueError, match=message):
        sampler(ratio=ratio).fit_resample([[0], [1], [2]], y)


def test_the_other_differences_from_imbalanced_learn():
    X, y = data(40, 8, 30)
    assert np.bincount(SMOTE(ratio=0.5).fit_resample(X, y)[1]).tolist() == [40, 20, 30]
    with pytest.raises(ValueError, match="binary"):
        PEERS[SMOTE](sampling_strategy=0.5).fit_resample(X, y)
    ours = RandomUnderSampler(random_state=0).fit_resample(X, pd.Series(y))[1]
    theirs = PEERS[RandomUnderSampler]().fit_resample(X, pd.Series(y))[1]
    assert isinstance(ours, np.ndarray)
    assert theirs.is_monotonic_increasing
    assert (np.diff(ours) < 0).any()


@every_sampler
def test_a_bad_seed_is_named(sampler):
    with pytest.raises((TypeError, ValueError), match="random_state"):
        sampler(random_state="one").fit_resample(*data(20, 10))
