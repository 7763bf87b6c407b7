"""Error-correcting output codes."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from slm_core._inputs import Floats, Seed, check_choice
from slm_core.base._delegating import confidence
from slm_core.multiclass._codes import Code, checked_code, random_code
from slm_core.multiclass._reduction import Reduction, squash, vote

DECODINGS = ("hamming", "euclidean", "loss")


class ECOC(Reduction):
    r"""Give each class a codeword, learn each bit, and predict the class of the nearest codeword.

    With the code matrix $\mathbf{M}$, and the votes $h_l = \pm 1$ and scores $f_l$ of the binary
    classifiers, the distance to class $k$ is one of

    $$
    \underbrace{\sum_l \frac{1 - M_{kl} h_l}{2}}_{\text{hamming}}, \qquad
    \underbrace{\sum_l (M_{kl} - h_l)^2}_{\text{euclidean}}, \qquad
    \underbrace{\sum_l \ln\bigl(1 + e^{-M_{kl} f_l}\bigr)}_{\text{loss}}.
    $$

    `decision_function` returns minus the distance. Under the first two it adds less than 1/5 in
    size, so that a tie goes to the class with the highest confidence $\sum_l M_{kl} f_l$.

    Parameters
    ----------
    estimator : classifier
        As in `OneVsRest`, with the same scores and the labels 0 and 1. A copy votes with `predict`.
    code : array_like of shape (K, L), optional
        A row for each class, in sorted order, with entries +1, -1, or 0 to leave the class out of
        that column. The rows must differ, and each column needs a +1 and a -1. By default, the best
        of 50 random codes of +1 and -1, by the distance between the two nearest rows.
    code_length : int, optional
        The number of columns of the random code: at least $\log_2 K$, and at most 1,000 and
        $2^{K-1} - 1$, the number of different splits. By default $10 \log_2 K$ rounded up, or all
        the splits if they are fewer.
    decoding : {"hamming", "euclidean", "loss"}, default "hamming"
        The distance. The first two agree unless the code has zeros; the last uses the scores.
    random_state : int or numpy.random.Generator, optional
        Seeds the random code.
    n_jobs : int, optional
        The number of copies that joblib fits at once.

    Attributes
    ----------
    classes_ : ndarray of shape (K,)
        The sorted labels: 1,000 at most.
    code_ : ndarray of shape (K, L)
        The code in use.
    estimators_ : list
        The fitted copies, one for each column of `code_`.

    Notes
    -----
    scikit-learn's `OutputCodeClassifier` tosses a coin for each entry, so two classes may share a
    codeword and a column may be constant. A random code here never has equal rows, a constant
    column or the same split twice. For one code of +1 and -1 and an estimator with a
    `decision_function`, scikit-learn predicts as `decoding="loss"` does.

    Examples
    --------
    >>> from slm_core.method import GaussianNB
    >>> X, y = [[0], [1], [5], [6], [10], [11]], list("aabbcc")
    >>> model = ECOC(GaussianNB(), random_state=0).fit(X, y)
    >>> model.code_.shape, model.predict([[0.5], [5.5]]).tolist()
    ((3, 3), ['a', 'b'])
    """

    def __init__(
        self,
        estimator: Any,
        *,
        code: ArrayLike | None = None,
        code_length: int | None = None,
        decoding: str = "hamming",
        random_state: Seed = None,
        n_jobs: int | None = None,
    ) -> None:
        self.estimator = estimator
        self.code = code
        self.code_length = code_length
        self.decoding = decoding
        self.random_state = random_state
        self.n_jobs = n_jobs

    def _code(self, n_classes: int, target: str) -> Code:
        check_choice(self.decoding, "decoding", DECODINGS)
        if self.code is None:
            return random_code(n_classes, self.code_length, self.random_state)
        if self.code_length is not None:
            raise ValueError(
                f"code_length={self.code_length!r} is for a random code; leave it out, or code."
            )
        return checked_code(self.code, n_classes, target)

    def _class_scores(self, X: Any) -> Floats:
        code = self.code_.T.astype(float)  # (L, K), so that a product sums over the columns
        scores = np.column_stack([confidence(each, X) for each in self.estimators_])
        if check_choice(self.decoding, "decoding", DECODINGS) == "loss":
            losses = [np.logaddexp(0, -entry * scores) @ (code == entry) for entry in (-1, 0, 1)]
            return -np.sum(losses, axis=0)
        agreement = np.column_stack([vote(each, X) for each in self.estimators_]) @ code
        if self.decoding == "hamming":
            distance = (len(code) - agreement) / 2
        else:
            distance = np.sum(code**2, axis=0) - 2 * agreement + len(code)
        # Unequal distances differ by 1/2 or more, which the second term cannot make up.
        return -distance + squash(scores @ code) / 5
