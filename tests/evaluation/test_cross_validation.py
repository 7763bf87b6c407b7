import subprocess
import sys
from functools import partial

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from sklearn.compose import make_column_transformer
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import Ridge
from sklearn.model_selection import KFold, StratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from slm_core.evaluation import cross_validate
from slm_core.method import GaussianNB, LinearRegression
from slm_core.strategy import absolute_loss, focal_loss, log_loss, squared_loss, zero_one_loss

RNG = np.random.default_rng(0)
X = RNG.normal(size=(60, 2))
Y = X @ [1, -1] + RNG.normal(size=60)
TWO, THREE = (Y > 0.5).astype(int), np.digitize(Y, [-1, 1])


@pytest.mark.parametrize(
    ("estimator", "y", "loss", "response", "scoring", "offset"),
    [
        (LinearRegression(lam=0.1), Y, squared_loss, "predict", "neg_mean_squared_error", 0),
        (Ridge(), Y, absolute_loss, "predict", "neg_mean_absolute_error", 0),
        (GaussianNB(), THREE, zero_one_loss, "predict", "accuracy", 1),
        (GaussianNB(), THREE, log_loss, "proba", "neg_log_loss", 0),
    ],
)
def test_agrees_with_scikit_learn(estimator, y, loss, response, scoring, offset):
    cv = (KFold if y is Y else StratifiedKFold)(7, shuffle=True, random_state=0)
    ours = cross_validate(estimator, X, y, loss=loss, response=response, cv=cv)
    theirs = offset - cross_val_score(estimator, X, y, scoring=scoring, cv=cv)
    assert ours.risks == pytest.approx(theirs)
    assert ours.mean == pytest.approx(theirs.mean())


@pytest.mark.parametrize(
    "y",
    [
        TWO.astype(bool),
        TWO + 1.0,
        2 * TWO - 1,
        np.array(["no", "yes"])[TWO].tolist(),
        pd.Series(np.array(["no", "yes"])[TWO], index=RNG.permutation(60)),
        pd.Series(pd.Categorical.from_codes(1 - TWO, ["yes", "no"])),
        pd.Series(TWO, dtype="boolean"),
    ],
)
@pytest.mark.parametrize("loss", [log_loss, partial(focal_loss, alpha=0.8)])
def test_probability_losses_take_labels_of_any_type(y, loss):
    run = partial(cross_validate, GaussianNB(), loss=loss, response="proba", rng=0)
    frame = pd.DataFrame(X, columns=["a", "b"], index=np.arange(60)[::-1])
    assert run(frame, y).risks == pytest.approx(run(X, TWO).risks)


def test_an_order_of_labels_bound_to_the_loss_is_kept():
    run = partial(cross_validate, GaussianNB(), X, TWO, response="proba", rng=0)
    flipped = run(loss=partial(focal_loss, alpha=0.2, labels=[1, 0]))
    assert flipped.risks == pytest.approx(run(loss=partial(focal_loss, alpha=0.8)).risks)
    with pytest.raises(ValueError, match="y holds 0, which is not among"):
        run(loss=partial(log_loss, labels=[1, 2]))


def test_a_loss_of_ones_own_and_a_class_missing_from_training():
    def brier(y, p):
        return np.sum((p - (y[:, None] == np.array(["a", "b", "c"]))) ** 2, axis=1)

    run = partial(cross_validate, DummyClassifier(), X[:4], list("abcc"), response="proba")
    cv = [([1, 2], [0]), ([0, 2], [3])]
    assert run(loss=brier, cv=cv).risks.tolist() == [1.5, 0.5]
    with pytest.raises(ValueError, match="Fold 0 holds out every sample of the class"):
        run(loss=log_loss, cv=cv)


@pytest.mark.parametrize("classifier", [DummyClassifier(), make_pipeline(DummyClassifier())])
def test_folds_are_stratified_for_classifiers(classifier):
    result = cross_validate(classifier, X, [1] * 5 + [0] * 55, loss=zero_one_loss)
    assert result.risks == pytest.approx([1 / 12] * 5)
    assert repr(result).startswith("CrossValidation(mean=0.08333, risks=[0.08333, ")


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"loss": log_loss}, ValueError, "log_loss.*Use response='proba'"),
        ({"loss": partial(focal_loss, gamma=1)}, ValueError, "focal_loss.*response='proba'"),
        ({"response": "proba"}, ValueError, "zero_one_loss.*response='predict'"),
        ({"loss": squared_loss, "response": "proba"}, ValueError, "response='predict'"),
        ({"response": "odds"}, ValueError, "response must be one of"),
        ({"loss": "log"}, TypeError, "loss must be a function"),
        ({"loss": metrics.zero_one_loss}, ValueError, "one value a sample"),
        ({"estimator": GaussianNB}, TypeError, "call it first"),
        ({"estimator": Ridge(), "response": "proba"}, TypeError, "no predict_proba"),
        ({"y": TWO[1:]}, ValueError, "X has 60 and y has 59"),
        ({"y": Y}, ValueError, "continuous"),
        ({"X": {"a": X}}, TypeError, "X must be an array"),
        ({"X": []}, ValueError, "X is empty"),
        ({"n_jobs": 0}, ValueError, "n_jobs must not be 0"),
    ],
)
def test_bad_input(options, error, message):
    good = {"estimator": GaussianNB(), "X": X, "y": TWO, "loss": zero_one_loss}
    with pytest.raises(error, match=message):
        cross_validate(**good | options)


def test_a_pipeline_selects_columns_by_name():
    frame = pd.DataFrame({"size": X[:, 0], "town": ["north", "south"] * 30})
    y = 2 * frame["size"] + (frame["town"] == "north")
    encode = make_column_transformer(
        (OneHotEncoder(drop="first"), ["town"]), (StandardScaler(), ["size"])
    )
    pipeline = make_pipeline(encode, LinearRegression())
    assert cross_validate(pipeline, frame, y, loss=squared_loss).mean < 1e-20
    with pytest.raises(ValueError, match="column 'town' of X holds text"):
        cross_validate(LinearRegression(), frame, y, loss=squared_loss)


@pytest.mark.parametrize("seed", range(6))
def test_an_empty_cell_is_located_in_the_callers_table(seed):
    frame = pd.DataFrame(X.copy(), columns=["a", "b"])
    frame.loc[47, "b"] = np.nan
    with pytest.raises(ValueError, match=r"column 'b' of X has a missing value.* position 47\."):
        cross_validate(LinearRegression(), frame, Y, loss=squared_loss, rng=seed)


def test_runs_without_scikit_learn_or_pandas():
    script = """
import sys
sys.modules["sklearn"] = sys.modules["pandas"] = None
from slm_core.evaluation import cross_validate
from slm_core.method import GaussianNB
from slm_core.strategy import zero_one_loss
X = [[v] for v in (0, 1, 2, 3, 90, 91, 92, 93)]
print(cross_validate(GaussianNB(), X, list("aaaabbbb"), loss=zero_one_loss, cv=4).mean)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "0.0"
