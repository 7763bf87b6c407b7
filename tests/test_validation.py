import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from slm_core import algorithm, method
from slm_core._inputs import (
    as_floats,
    as_labels,
    as_matrix,
    as_matrix_or_sparse,
    as_rng,
    check_int,
    check_real,
)


@pytest.mark.parametrize(
    ("column", "message"),
    [
        (["red", "blue"], "holds text, such as 'red'.*get_dummies"),
        (["1.5", "?"], r"text among its numbers, such as '\?'.*na_values"),
        (["1", "2,5"], "numbers as text, such as '2,5'.*decimal"),
        (["39.1 mm", "40 mm"], "numbers as text, such as '39.1 mm'.*no unit"),
        (["USD 5", "?"], "numbers as text, such as 'USD 5'"),
        ([1.5, "?"], "text among its numbers"),
        ([1.0, np.nan], "missing value .* position 1.*dropna"),
        (pd.array([1, None], dtype="Int64"), "missing value .* position 1"),
        ([1.0, np.inf], "infinite value"),
        (pd.to_datetime(["2020-01-01", "2020-01-02"]), "dates"),
    ],
)
def test_a_bad_column_is_named_with_its_remedy(column, message):
    with pytest.raises((ValueError, TypeError), match=f"column 'bad' of X .*{message}"):
        as_matrix(pd.DataFrame({"good": [1, 2], "bad": column}))


def test_columns_of_mixed_numeric_types_are_read():
    X = pd.DataFrame({"a": [True, False], "b": pd.array([1, 2], dtype="Int64"), "c": [0.5, 1.5]})
    assert as_matrix(X).tolist() == [[1, 1, 0.5], [0, 2, 1.5]]


@pytest.mark.parametrize("dtype", [object, "category", "string"])
def test_text_labels_are_the_same_in_any_container(dtype):
    assert as_labels(pd.Series(["b", "a"], index=[7, 3], dtype=dtype)).tolist() == ["b", "a"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: as_labels([1, "a"]), "mixes labels"),
        (lambda: as_labels(["a", None]), "missing"),
        (lambda: as_labels(["a", np.nan]), "missing"),
        (lambda: as_floats([], "v"), "v is empty"),
        (lambda: as_floats([[1], [1, 2]], "v"), "differ in length"),
        (lambda: as_floats(np.ma.array([1, 2], mask=[0, 1]), "v"), "masked"),
        (lambda: check_int(True, "k"), "k must be an integer"),
        (lambda: check_real(0, "delta", low=0, high=1, strict=True), r"in \(0, 1\), got 0"),
        (lambda: check_real(np.inf, "lam", low=0), r"in \[0, inf\), got inf"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()


@pytest.mark.parametrize("seed", [-1, 0.5, "42"])
def test_a_bad_seed_is_named(seed):
    with pytest.raises((TypeError, ValueError), match=f"random_state must be .* got {seed!r}"):
        as_rng(seed, "random_state")


@pytest.mark.parametrize("seed", [0, np.int8(3), 2**80, [1, 2], np.random.SeedSequence(4)])
def test_a_seed_means_what_it_does_to_numpy(seed):
    generator = np.random.default_rng(seed)
    assert as_rng(seed, "rng").random() == generator.random()
    assert as_rng(generator, "rng") is generator


@pytest.mark.parametrize("read", [as_labels, lambda y: as_floats(y, "y", ndim=1)])
def test_flattening_is_advised_for_one_column_only(read):
    with pytest.raises(ValueError, match="ravel"):
        read([[0], [1]])
    with pytest.raises(ValueError, match=r"\(2, 2\); give one column\.$"):
        read([[0, 1], [1, 0]])


def test_a_missing_date_is_no_label():
    with pytest.raises(ValueError, match="position 1"):
        as_labels(np.array(["2020-01-01", "NaT"], dtype="datetime64[D]"))


def test_a_sparse_matrix_is_read_without_being_changed():
    X = sparse.csr_matrix(([1, 2, 3], [1, 0, 1], [0, 3]), shape=(1, 2))  # unsorted, with a repeat
    assert as_matrix_or_sparse(X).data.tolist() == [2, 4]
    assert (X.data.tolist(), X.indices.tolist(), X.dtype.kind) == ([1, 2, 3], [1, 0, 1], "i")
    with pytest.raises(ValueError, match="missing value"):
        as_matrix_or_sparse(sparse.csr_array([[0, np.nan]]))


@pytest.mark.parametrize("whole", [float, np.float32])
def test_whole_floats_count_as_integers(whole):
    x, y = np.arange(8.0)[:, None] - 4, np.repeat([-1, 1], 4)

    def results(n):
        models = [
            method.KNNClassifier(n(3)),
            method.PolynomialRegression(n(3)),
            method.SVM(kernel="poly", degree=n(3), max_iter=n(1000)),
            method.GradientBoosting(n_rounds=n(2), max_depth=n(1)),
            method.GaussianMixture(n(2), max_iter=n(1000), random_state=0),
        ]
        solvers = algorithm.gradient_descent, algorithm.newton, algorithm.quasi_newton
        return [
            *(model.fit(x, y).predict(x) for model in models),
            *(solve(lambda w: w @ w, [1], max_iter=n(10)).theta for solve in solvers),
            algorithm.smo(x @ x.T, y, C=1, max_iter=n(100)).beta,
        ]

    np.testing.assert_equal(results(whole), results(int))
