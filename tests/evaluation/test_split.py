import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from scipy import sparse
from sklearn import model_selection

from slm_core.evaluation import train_test_split


@pytest.mark.parametrize(
    ("N", "size"), [(10, 0.25), (100, 0.33), (7, 3), (2, 0.5), (9, np.int64(8))]
)
def test_the_sizes_are_those_of_scikit_learn_and_no_row_is_lost(N, size):
    train, test = train_test_split(np.arange(N), test_size=size, rng=0)
    assert len(test) == len(model_selection.train_test_split(range(N), test_size=size)[1])
    assert sorted([*train, *test]) == list(range(N))


def test_a_share_is_not_rounded_up_by_floating_point():
    assert [len(train_test_split(range(100), test_size=k / 100)[1]) for k in range(1, 100)] == list(
        range(1, 100)
    )


def test_every_container_keeps_its_type_and_its_rows_stay_matched():
    x = np.arange(12)
    tables = [
        x.tolist(),
        pd.Series(x, index=x[::-1]),
        pd.DataFrame({"x": x}),
        pl.DataFrame({"x": x}),
        pa.table({"x": x}),
        sparse.csr_array(x[:, None]),
    ]
    train, test, *parts = train_test_split(x, *tables, rng=3)
    for table, part, rows in zip(np.repeat(range(6), 2), parts, [train, test] * 6, strict=True):
        assert type(part) is type(tables[table])
        dense = part.toarray() if sparse.issparse(part) else part
        assert np.ravel(np.asarray(dense)).tolist() == rows.tolist()


@pytest.mark.parametrize("options", [{}, {"stratify": [0, 1] * 6}, {"groups": [*range(6)] * 2}])
def test_every_row_is_held_out_about_equally_often(options):
    rng = np.random.default_rng(0)
    tests = [train_test_split(range(12), test_size=4, rng=rng, **options)[1] for _ in range(400)]
    assert np.bincount(np.concatenate(tests)) / 400 == pytest.approx([1 / 3] * 12, abs=0.1)


@pytest.mark.parametrize("seed", range(20))
def test_strata_keep_their_shares_and_a_rare_class_is_on_both_sides(seed):
    rng = np.random.default_rng(seed)
    counts, share = np.array([2, *rng.integers(10, 90, size=3)]), rng.uniform(0.15, 0.85)
    y = rng.permutation(np.repeat(range(4), counts))
    _, test = train_test_split(y, test_size=share, stratify=y, rng=rng)
    assert len(test) == np.ceil(share * len(y)) and np.sum(test == 0) == 1
    assert np.abs(np.bincount(test) - share * counts).max() < 2


@pytest.mark.parametrize("seed", range(20))
def test_groups_stay_whole_with_each_class_on_both_sides(seed):
    rng = np.random.default_rng(seed)
    groups = rng.permutation(np.repeat(range(40), rng.integers(1, 8, size=40)))
    y = np.where(groups < 2, 2, groups % 2)
    seen, new, y_seen, y_new = train_test_split(groups, y, stratify=y, groups=groups, rng=rng)
    assert not set(seen) & set(new)
    assert set(y_seen) == set(y_new) == {0, 1, 2}
    assert len(new) / len(y) == pytest.approx(0.25, abs=0.08)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"test_size": 0}, "at least 1"),
        ({"test_size": 6}, "at most 5"),
        ({"test_size": 1.0}, r"in \(0, 1\)"),
        ({"test_size": 0.99}, "training set would be without any row"),
        ({"stratify": list("aaaaab")}, "without the class 'b'"),
        ({"stratify": np.arange(6) / 7}, "stratify is continuous"),
        ({"groups": [1] * 6}, "two groups"),
        ({"groups": [1, 2]}, "array 1 has 6 and groups has 2"),
    ],
)
def test_an_impossible_split_names_its_cause(options, cause):
    with pytest.raises(ValueError, match=cause):
        train_test_split(np.arange(6), **options)
