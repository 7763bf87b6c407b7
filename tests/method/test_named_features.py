"""The transformers' names and data frames, against scikit-learn's."""

import numpy as np
import pandas as pd
import pytest
from sklearn import decomposition
from sklearn.compose import make_column_transformer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils import estimator_checks as checks

from slm_core.method import LSA, NMF, PCA, PLSA, Standardizer
from slm_core.method import LatentDirichletAllocation as LDA

FRAME = pd.DataFrame(
    np.random.default_rng(0).poisson(3, (8, 3)), columns=["a", "b", "c"], index=range(18, 10, -1)
)
FEW = {"max_iter": 2, "tol": None}


@pytest.mark.parametrize(
    "model",
    [
        Standardizer(),
        PCA(2),
        LSA(2),
        NMF(2, **FEW),
        PLSA(2, **FEW),
        LDA(2, **FEW),
    ],
    ids=repr,
)
def test_scikit_learn_contract(model):
    for check in (
        checks.check_transformer_get_feature_names_out,
        checks.check_transformer_get_feature_names_out_pandas,
        checks.check_get_feature_names_out_error,
        checks.check_set_output_transform_pandas,
        checks.check_set_output_transform_polars,
    ):
        check(type(model).__name__, model)


def test_a_table_comes_out_as_from_scikit_learn():
    def table(scaler, pca):
        columns = make_column_transformer((make_pipeline(scaler, pca), ["a", "b"]), (scaler, ["c"]))
        columns.set_params(verbose_feature_names_out=False)
        return columns.set_output(transform="pandas").fit_transform(FRAME)

    ours, theirs = table(Standardizer(), PCA(1)), table(StandardScaler(), decomposition.PCA(1))
    pd.testing.assert_frame_equal(ours, theirs)


def test_frames_change_no_perplexity():
    model = PLSA(2, random_state=0, **FEW).fit(FRAME)
    assert model.perplexity(FRAME) == model.set_output(transform="polars").perplexity(FRAME)
