import numpy as np
import pytest

from slm_core.strategy import information_gain
from slm_core.strategy._impurity import total_entropy, total_gini


@pytest.mark.parametrize("seed", range(5))
def test_impurities_are_the_losses_of_the_group_frequencies(seed):
    y, groups = np.random.default_rng(seed).integers(4, size=(2, 30))
    counts = np.zeros((4, 5))  # the fifth group is empty
    np.add.at(counts, (y, groups), 1)
    proba = (counts[:, groups] / counts[:, groups].sum(axis=0)).T
    assert total_gini(counts).sum() == pytest.approx(np.sum((np.eye(4)[y] - proba) ** 2))
    assert total_entropy(counts).sum() == pytest.approx(-np.log2(proba[range(30), y]).sum())
    saved = total_entropy(counts.sum(axis=1)) - total_entropy(counts).sum()
    assert saved / 30 == pytest.approx(information_gain(y, groups))
