"""New samples of a rare class, on the segments between its neighbouring members."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from slm_core._inputs import (
    Floats,
    Labels,
    Seed,
    as_matrix,
    as_rng,
    categorical_columns,
    check_int,
    columns_of,
    table_like,
)
from slm_core.algorithm._tuned.neighbours import nearest_others
from slm_core.imbalance._samplers import Sampler


class SMOTE(Sampler):
    r"""The synthetic minority oversampling technique: interpolate between rare samples.

    Each new sample takes a random member $x$ of the class, a random one $x'$ of its `k` nearest
    neighbours in that class, and a uniform $u$ between 0 and 1:

    $$
    x_{\text{new}} = x + u \, (x' - x)
    $$

    Parameters
    ----------
    k : int, default 5
        The number of neighbours. A class that is to grow needs at least `k + 1` members.
    ratio : float in (0, 1], default 1.0
        Every class grows to `ratio` times the size of the largest, rounded down. A class that is
        already that large stays as it is.
    random_state : int or numpy.random.Generator, optional
        The seed.

    Notes
    -----
    Distances are Euclidean, so put the features on comparable scales first. Unlike
    imbalanced-learn, which rounds the new samples down when `X` holds integers, this
    returns floats. In columns of booleans a new sample copies whichever of $x$ and $x'$ is nearer,
    so that the indicators of a category stay consistent. A column that a data frame declares to be
    categorical is refused.

    Examples
    --------
    >>> X, y = [[0], [1], [5], [6], [7], [8]], ["rare"] * 2 + ["common"] * 4
    >>> X_new, y_new = SMOTE(k=1, random_state=0).fit_resample(X, y)
    >>> y_new[6:].tolist(), all(0 < x < 1 for x in X_new[6:, 0])
    (['rare', 'rare'], True)
    """

    def __init__(self, *, k: int = 5, ratio: float = 1.0, random_state: Seed = None) -> None:
        self.k = k
        self.ratio = ratio
        self.random_state = random_state

    def fit_resample(self, X: ArrayLike, y: ArrayLike) -> tuple[Any, Labels]:
        """Return the given samples, then the new ones. A DataFrame keeps its column names."""
        k, features = check_int(self.k, "k", low=1), as_points(X)
        labels, groups = self._classes(features, y)
        rng = as_rng(self.random_state, "random_state")
        boolean = [j for j, column in enumerate(columns_of(X)) if column.dtype == bool]
        new_features, new_labels = [features], [labels]
        for rows, n_new in zip(groups, self._shortfalls(groups), strict=True):
            if n_new == 0:
                continue
            if len(rows) <= k:
                smaller_k = f"k={len(rows) - 1} or " if len(rows) > 1 else ""
                raise ValueError(
                    f"SMOTE with k={k} needs at least {k + 1} samples of class "
                    f"{labels[rows].tolist()[0]!r}, but it has {len(rows)}. "
                    f"Use {smaller_k}RandomOverSampler."
                )
            new_features.append(_interpolate(features[rows], boolean, n_new, k, rng))
            new_labels.append(np.repeat(labels[rows[:1]], n_new))
        return table_like(X, np.concatenate(new_features), boolean), np.concatenate(new_labels)


def as_points(X: Any) -> Floats:
    """Return `X` as a matrix of numbers, if there is something between any two of its rows."""
    points = as_matrix(X)
    if names := categorical_columns(X):
        raise ValueError(
            f"column {names[0]!r} of X holds categories, and there is nothing between two "
            "categories. Use RandomOverSampler, or convert the column if it is a quantity."
        )
    return points


def _interpolate(
    members: Floats, boolean: list[int], n_new: int, k: int, rng: np.random.Generator
) -> Floats:
    neighbours = nearest_others(members, k)
    start = rng.integers(len(members), size=n_new)
    end = neighbours[start, rng.integers(k, size=n_new)]
    x, u = members[start], rng.random((n_new, 1))
    new = x + u * (members[end] - x)
    new[:, boolean] = new[:, boolean].round()
    return new
