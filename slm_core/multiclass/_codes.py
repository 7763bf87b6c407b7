"""Code matrices: a row for each class, a column for each binary question, entries +1, -1 or 0."""

import math
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from slm_core._inputs import Seed, as_floats, as_rng, check_int

Code: TypeAlias = NDArray[np.int_]

MAX_CODE_LENGTH = 1_000
N_CANDIDATES = 50


def one_vs_rest_code(n_classes: int) -> Code:
    """Return +1 on the diagonal and -1 elsewhere. Two classes need only the second column."""
    code = 2 * np.eye(n_classes, dtype=int) - 1
    return code[:, 1:] if n_classes == 2 else code


def one_vs_one_code(n_classes: int) -> Code:
    """Return a column for each pair j < k, with -1 in row j and +1 in row k."""
    first, second = np.triu_indices(n_classes, 1)
    unit = np.eye(n_classes, dtype=int)
    return unit[:, second] - unit[:, first]


def random_code(n_classes: int, length: int | None, seed: Seed) -> Code:
    """Return, of several random codes, the one whose two nearest rows are furthest apart."""
    shortest = (n_classes - 1).bit_length()
    longest = min(2 ** (n_classes - 1) - 1, MAX_CODE_LENGTH)  # the ways to split the classes in two
    if length is None:
        length = min(math.ceil(10 * math.log2(n_classes)), longest)
    length = check_int(length, f"code_length for {n_classes} classes", low=shortest, high=longest)
    rng = as_rng(seed, "random_state")
    candidates = (_draw_code(n_classes, shortest, length, rng) for _ in range(N_CANDIDATES))
    return max(candidates, key=minimum_distance)


def minimum_distance(code: Code) -> float:
    """Return the least Hamming distance between two rows, with a zero counting half."""
    rows = code.astype(float)
    agreement = (rows @ rows.T)[np.triu_indices(len(code), 1)]
    return float(code.shape[1] - agreement.max()) / 2


def checked_code(code: ArrayLike, n_classes: int, target: str) -> Code:
    """Return the caller's code, if every column can be learned and every class told apart."""
    matrix = as_floats(code, "code", ndim=2)
    if len(matrix) != n_classes:
        raise ValueError(
            f"code has {len(matrix)} rows, but {target} has {n_classes} classes; give one row a "
            "class, in the sorted order of the labels."
        )
    if (others := matrix[~np.isin(matrix, (-1, 0, 1))]).size:
        raise ValueError(f"The entries of code must be -1, 0 or +1, got {others[0]:g}.")
    if (one_sided := (matrix.max(axis=0) < 1) | (matrix.min(axis=0) > -1)).any():
        raise ValueError(
            f"Column {one_sided.argmax()} of code is constant, zeros aside, so it has nothing to "
            "learn; every column needs a +1 and a -1. A 0 leaves a class out: convert a code of "
            "zeros and ones with 2 * code - 1."
        )
    seen: dict[tuple[float, ...], int] = {}
    for k, row in enumerate(matrix):
        if not row.any():
            raise ValueError(f"Row {k} of code is all zeros; give that class a +1 or a -1.")
        if (earlier := seen.setdefault(tuple(row), k)) != k:
            raise ValueError(
                f"Rows {earlier} and {k} of code are equal, so their classes cannot be told apart; "
                "add a column that separates them."
            )
    return matrix.astype(int)


def _draw_code(n_classes: int, shortest: int, length: int, rng: np.random.Generator) -> Code:
    """Draw a code with distinct rows, and no column that is constant or repeats a split."""
    # The first columns spell a different binary number for each class, so that no rows are equal.
    batch = (rng.permutation(n_classes) >> np.arange(shortest)[:, None]) & 1
    splits: dict[bytes, Code] = {}
    while len(splits) < length:
        batch = batch ^ batch[:, :1]  # a column and its negative are the same split
        splits |= {bits.tobytes(): bits for bits in batch[batch.any(axis=1)]}
        batch = rng.integers(2, size=(length, n_classes), dtype=batch.dtype)
    # The first class gets -1, so with two classes the estimator sees them in their own order.
    return 2 * np.column_stack(list(splits.values())[:length]) - 1
