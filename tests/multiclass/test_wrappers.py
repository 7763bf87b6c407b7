"""One-vs-rest, one-vs-one and ECOC, against scikit-learn and on scripted answers."""

from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from joblib import parallel_config
from scipy import sparse
from sklearn import linear_model, multiclass, naive_bayes
from sklearn.compose import make_column_transformer
from sklearn.datasets import make_blobs
from sklearn.dummy import DummyClassifier
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.impute import SimpleImputer
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

from slm_core.base import Classifier
from slm_core.imbalance import RandomOverSampler, Resampled, ThresholdMoving
from slm_core.method import GaussianNB, LinearRegression, LogisticRegression
from slm_core.multiclass import ECOC, OneVsOne, OneVsRest

WRAPPERS = [OneVsRest, OneVsOne, ECOC]
ZHOU = [[-1, 1, -1, 1, 1], [1, -1, -1, 1, -1], [-1, 1, 1, -1, 1], [-1, -1, 1, 1, -1]]


def blobs(n_classes, spread=4.0):
    return make_blobs(30 * n_classes, centers=n_classes, cluster_std=spread, random_state=0)


class Reader(Classifier):
    """Learns nothing: its score is one column of X."""

    def fit(self, X, y):
        return self

    def decision_function(self, X):
        return X[:, self.column]

    def predict(self, X):
        return (self.decision_function(X) > 0).astype(int)


def scripted(model, n_classes):
    """Fit `model` so that classifier l answers with column l of the input."""
    model.fit(np.zeros(n_classes), np.arange(n_classes))
    for column, reader in enumerate(model.estimators_):
        reader.column = column
    return model


@parametrize_with_checks(
    [
        OneVsRest(LogisticRegression()),
        OneVsOne(GaussianNB()),
        ECOC(LogisticRegression(), random_state=0),
    ]
)
def test_estimator_contract(estimator, check):
    check(estimator)


@pytest.mark.parametrize("n_classes", [2, 3, 5])
@pytest.mark.parametrize("base", [linear_model.LogisticRegression(), naive_bayes.GaussianNB()])
def test_one_vs_rest_agrees_with_scikit_learn(base, n_classes):
    X, y = blobs(n_classes)
    ours, theirs = OneVsRest(base).fit(X, y), multiclass.OneVsRestClassifier(base).fit(X, y)
    assert np.array_equal(ours.predict(X), theirs.predict(X))
    np.testing.assert_allclose(ours.predict_proba(X), theirs.predict_proba(X), atol=1e-12)
    if hasattr(base, "decision_function"):
        np.testing.assert_allclose(ours.decision_function(X), theirs.decision_function(X))


@pytest.mark.parametrize("n_classes", [2, 3, 5])
def test_one_vs_one_agrees_with_scikit_learn(n_classes):
    (X, y), base = blobs(n_classes), linear_model.RidgeClassifier()
    ours, theirs = OneVsOne(base).fit(X, y), multiclass.OneVsOneClassifier(base).fit(X, y)
    assert np.array_equal(ours.predict(X), theirs.predict(X))
    if n_classes > 2:
        np.testing.assert_allclose(ours.decision_function(X), theirs.decision_function(X))


def test_loss_decoding_agrees_with_scikit_learn():
    (X, y), base = blobs(12), linear_model.RidgeClassifier()
    theirs = multiclass.OutputCodeClassifier(base, random_state=0).fit(X, y)
    ours = ECOC(base, code=theirs.code_book_, decoding="loss").fit(X, y)
    assert np.array_equal(ours.predict(X), theirs.predict(X))


@pytest.mark.parametrize("wrapper", [OneVsRest, OneVsOne])
def test_the_two_classic_schemes_are_codes(wrapper):
    X, y = blobs(6)
    model = wrapper(GaussianNB()).fit(X, y)
    coded = ECOC(GaussianNB(), code=model.code_).fit(X, y)
    assert np.array_equal(coded.predict(X), model.predict(X))


@pytest.mark.parametrize(
    ("decoding", "distances"), [("hamming", [3, 4, 1, 2]), ("euclidean", [12, 16, 4, 8])]
)
def test_zhou_figure_3_5(decoding, distances):
    model = scripted(ECOC(Reader(), code=ZHOU, decoding=decoding), 4)
    answers = np.array([[-1, -1, 1, -1, 1]])
    assert (-model.decision_function(answers)).round().tolist() == [distances]
    assert model.predict(answers).tolist() == [2]


@pytest.mark.parametrize("decoding", ["hamming", "euclidean", "loss"])
def test_decoding_with_zeros_follows_the_formulas(decoding):
    code = np.array([[1, 1, 0, -1], [-1, 0, 0, 1], [0, -1, 1, 1], [-1, 1, -1, 0]])
    f = np.random.default_rng(0).normal(scale=30, size=(200, 1, 4))
    distance = {
        "hamming": (1 - code * np.sign(f)) / 2,
        "euclidean": (code - np.sign(f)) ** 2,
        "loss": np.log1p(np.exp(-code * f)),
    }[decoding].sum(axis=2)
    model = scripted(ECOC(Reader(), code=code, decoding=decoding), 4)
    assert np.abs(model.decision_function(f[:, 0]) + distance).max() < 0.2
    expected = np.lexsort((-(code * f).sum(axis=2), distance))[:, 0]
    assert np.array_equal(model.predict(f[:, 0]), expected)


def test_a_tied_vote_goes_to_the_most_confident_class():
    # Class 1 beats 0, 0 beats 2, and 2 beats 1; each time another victory is the clear one.
    duels = np.array([[5, -1, 1], [1, -5, 1], [1, -1, 5], [0.1, 0.1, -900]])
    assert scripted(OneVsOne(Reader()), 3).predict(duels).tolist() == [1, 0, 2, 1]


def test_confidence_never_outweighs_a_vote():
    duels = np.array([[-1e-3, -1e-3, 1e300]])
    assert scripted(OneVsOne(Reader()), 3).predict(duels).tolist() == [0]


def test_renaming_the_classes_renames_the_winners_of_ties():
    rng, base = np.random.default_rng(0), ProbabilitiesOnly()
    X, y, grid = rng.normal(size=(30, 5)), np.arange(30) % 3, rng.normal(size=(3000, 5))
    model = OneVsOne(base).fit(X, y)
    assert (model.decision_function(grid).round().max(axis=1) == 1).any()
    for names in map(np.array, permutations(range(3))):
        renamed = OneVsOne(base).fit(X, names[y])
        assert np.array_equal(renamed.predict(grid), names[model.predict(grid)])


class ProbabilitiesOnly(Classifier):
    """Logistic regression without its decision function."""

    def fit(self, X, y):
        self.inner_ = LogisticRegression().fit(X, y)
        return self

    def predict_proba(self, X):
        return self.inner_.predict_proba(X)

    def predict(self, X):
        return self.inner_.predict(X)


def test_one_vs_rest_with_no_positive_or_several():
    scores = np.array([[-3, -1, -2], [1, -5, 2]])
    assert scripted(OneVsRest(Reader()), 3).predict(scores).tolist() == [1, 2]


def test_one_vs_rest_has_probabilities_only_if_its_estimator_has():
    assert not hasattr(OneVsRest(linear_model.RidgeClassifier()), "predict_proba")
    always_no = DummyClassifier(strategy="constant", constant=0)
    model = OneVsRest(always_no).fit([[0], [1], [2]], list("abc"))
    np.testing.assert_allclose(model.predict_proba([[1]]), [[1 / 3] * 3])


@pytest.mark.parametrize(
    ("n_classes", "length", "expected"),
    [(2, None, 1), (3, None, 3), (3, 2, 2), (5, 15, 15), (8, 3, 3), (10, None, 34), (20, 5, 5)],
)
def test_random_codes_are_sound(n_classes, length, expected):
    for seed in range(10):
        code = scripted(ECOC(Reader(), code_length=length, random_state=seed), n_classes).code_
        assert code.shape == (n_classes, expected)
        assert len(np.unique(code, axis=0)) == n_classes
        assert (code.min(axis=0) == -1).all() and (code.max(axis=0) == 1).all()
        assert np.unique(code * code[0], axis=1).shape == code.shape


def test_the_seed_fixes_the_code():
    a, b, c = (scripted(ECOC(Reader(), random_state=seed), 10).code_ for seed in (0, 0, 1))
    assert np.array_equal(a, b) and not np.array_equal(a, c)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"code": [[1, -1], [-1, 1], [1, -1]]}, "Rows 0 and 2 of code are equal"),
        ({"code": [[1, 1, 1], [-1, 1, 1], [1, -1, 1]]}, "Column 2 of code is constant"),
        ({"code": np.eye(3)}, r"2 \* code - 1"),
        ({"code": [[1], [0], [-1]]}, "Row 1 of code is all zeros"),
        ({"code": [[1, 2], [-1, 1], [1, -1]]}, "got 2"),
        ({"code": ZHOU}, "4 rows, but y has 3 classes"),
        ({"code": ZHOU[:3], "code_length": 5}, "for a random code"),
        ({"code_length": 1}, "for 3 classes must be at least 2"),
        ({"code_length": 4}, "for 3 classes must be at most 3"),
        ({"decoding": "nearest"}, "decoding must be one of"),
    ],
)
def test_bad_codes_are_refused(options, message):
    with pytest.raises(ValueError, match=message):
        ECOC(GaussianNB(), **options).fit(*blobs(3))


@pytest.mark.parametrize("wrapper", WRAPPERS)
class TestEveryWrapper:
    def test_a_dataframe_reaches_the_pipeline_with_its_text_and_gaps(self, wrapper):
        X, y = blobs(3, spread=0.3)
        labels = np.array(["x", "y", "z"])[y]
        frame = pd.DataFrame({"size": X[:, 0], "town": labels}, index=np.arange(len(y))[::-1])
        frame.iloc[0, 0] = np.nan
        steps = make_column_transformer(
            (SimpleImputer(), ["size"]), (OneHotEncoder(handle_unknown="ignore"), ["town"])
        )
        base = make_pipeline(steps, linear_model.RidgeClassifier())
        model = wrapper(base).fit(frame, pd.Series(labels, dtype="category"))
        assert model.score(frame, labels) == 1
        assert not hasattr(base[-1], "coef_")
        with pytest.raises(ValueError, match="fit saw"):
            model.predict(frame[["town", "size"]])

    def test_documents_and_sparse_matrices_pass_through(self, wrapper):
        texts, y = ["red rose", "blue sky", "green leaf"] * 2, [0, 1, 2] * 2
        base = linear_model.RidgeClassifier()
        for X in (texts, pd.Series(texts)):
            assert wrapper(make_pipeline(CountVectorizer(), base)).fit(X, y).score(X, y) == 1
        counts = sparse.coo_matrix(np.eye(3)[y])
        assert wrapper(base).fit(counts, y).score(counts, y) == 1

    def test_inside_a_grid_search(self, wrapper):
        pipeline = make_pipeline(StandardScaler(), wrapper(LogisticRegression()))
        name = f"{wrapper.__name__.lower()}__estimator__lam"
        search = GridSearchCV(pipeline, {name: [1e-3, 1e-2]}, cv=2).fit(*blobs(3, spread=0.3))
        assert search.best_score_ == 1
        assert search.best_estimator_[-1].estimators_[0].lam == search.best_params_[name]

    def test_parallel_fits_give_the_same_model(self, wrapper):
        (X, y), model = blobs(4), wrapper(GaussianNB())
        serial = model.fit(X, y).decision_function(X)
        with parallel_config(backend="threading"):
            parallel = model.set_params(n_jobs=2).fit(X, y).decision_function(X)
        np.testing.assert_allclose(parallel, serial)

    @pytest.mark.parametrize(
        "y", [np.linspace(0, 1, 50), np.arange(50), np.arange(100_000) % 5_000]
    )
    def test_continuous_targets_are_refused(self, wrapper, y):
        with pytest.raises(ValueError, match="continuous"):
            wrapper(GaussianNB()).fit(np.zeros((len(y), 1)), y)

    def test_a_regressor_is_refused(self, wrapper):
        with pytest.raises(TypeError, match="must be a classifier"):
            wrapper(LinearRegression()).fit(*blobs(3))


def test_an_error_in_a_duel_gives_the_position_in_the_whole_table():
    X, y = blobs(3)
    X[80, 1] = np.nan
    with pytest.raises(ValueError, match="at position 80"):
        OneVsOne(GaussianNB()).fit(X, y)


@pytest.mark.parametrize("wrapper", WRAPPERS)
@pytest.mark.parametrize(("n_jobs", "error"), [(0, ValueError), (1.5, TypeError), ("2", TypeError)])
def test_bad_n_jobs(wrapper, n_jobs, error):
    with pytest.raises(error, match="n_jobs must"):
        wrapper(GaussianNB(), n_jobs=n_jobs).fit(*blobs(3))


@pytest.mark.parametrize("labels", [[0] * 30, range(30), [0, 1, 2] * 10])
def test_errors_name_the_column_of_labels(labels):
    with pytest.raises(ValueError, match=r"y \(column 'kind'\) has"):
        ECOC(GaussianNB(), code=ZHOU).fit(np.zeros((30, 1)), pd.Series(labels, name="kind"))


@pytest.mark.parametrize("base", [GaussianNB(), Resampled(GaussianNB(), RandomOverSampler())])
def test_scores_survive_probabilities_that_underflow(base):
    X, far = [[0], [1], [100], [101], [200], [201]], [[70], [165], [230]]
    model = OneVsRest(base).fit(X, list("aabbcc"))
    assert not any(each.predict_proba(far)[:, 1].any() for each in model.estimators_)
    assert model.predict(far).tolist() == list("bcc")
    assert model.predict_proba(far).argmax(axis=1).tolist() == [1, 2, 2]


@pytest.mark.parametrize("wrapper", WRAPPERS)
@pytest.mark.parametrize(("threshold", "positive"), [(0.9, 1), (0.9, 0), (0.0, 1), (1.0, 0)])
def test_with_two_classes_a_wrapper_changes_nothing(wrapper, threshold, positive):
    X, y = blobs(2)
    moved = ThresholdMoving(LogisticRegression(), threshold=threshold, positive=positive)
    expected = moved.fit(X, y).predict(X).tolist()
    assert expected != LogisticRegression().fit(X, y).predict(X).tolist()
    assert wrapper(moved).fit(X, y).predict(X).tolist() == expected


def test_one_vs_rest_compares_odds_rescaled_by_a_moved_threshold():
    X, y = blobs(3)
    kept = (y == 0) | (np.arange(90) < 30)
    X, y = X[kept], y[kept]
    counts = np.bincount(y)
    plain = OneVsRest(LogisticRegression()).fit(X, y).decision_function(X)
    moved = OneVsRest(ThresholdMoving(LogisticRegression())).fit(X, y).decision_function(X)
    assert moved == pytest.approx(plain - np.log(counts / (len(y) - counts)))


def test_a_warning_of_a_worker_reaches_the_caller():
    with pytest.warns(UserWarning, match="had not converged"):
        OneVsRest(LogisticRegression(max_iter=1), n_jobs=2).fit(*blobs(3))
