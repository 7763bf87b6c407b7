"""Small real data sets with one row a sample. Their credits are in data/CREDITS.md."""

import csv
from dataclasses import dataclass
from importlib.resources import files

import numpy as np

from slm_core._validation import Floats, Labels

__all__ = ["Dataset", "load_engel"]


@dataclass(frozen=True, eq=False)
class Dataset:
    """A table of features with one target a row.

    Attributes
    ----------
    X : ndarray of shape (n, p)
        The features, as floats.
    y : ndarray of shape (n,)
        The targets.
    feature_names : list of str
        The name of each column of `X`.
    """

    X: Floats
    y: Labels
    feature_names: list[str]

    def __repr__(self) -> str:
        names = self.feature_names
        shown = names if len(names) <= 8 else [*names[:2], "...", names[-1]]
        return f"Dataset({len(self.y)} samples; features: {', '.join(shown)})"


def load_engel() -> Dataset:
    """Load Engel's budgets of 235 Belgian working-class households (1857), for regression.

    `X` has one column, the yearly income, and `y` is the yearly spending on food, both in Belgian
    francs. No row is incomplete. Rows that repeat are kept, as in the published data.

    Examples
    --------
    >>> load_engel()
    Dataset(235 samples; features: income)
    """
    return _load("engel.csv", float)


def _load(name: str, target_type: type) -> Dataset:
    """Read a table whose last column is the target."""
    text = (files("slm_core.datasets") / "data" / name).read_text(encoding="utf-8")
    header, *rows = csv.reader(text.splitlines())
    X = np.array([row[:-1] for row in rows], dtype=float)
    return Dataset(X, np.array([row[-1] for row in rows], dtype=target_type), header[:-1])
