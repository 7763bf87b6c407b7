"""The linear-chain conditional random field."""

from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from slm_core._inputs import Floats, Ints, check_int, check_real
from slm_core.algorithm._baum_welch import path_counts
from slm_core.algorithm._chain import forward_backward
from slm_core.algorithm._quasi_newton import lbfgs
from slm_core.method._tagger import (
    ChainTagger,
    Sentences,
    encode_tags,
    lengths_of,
    number,
    read_sentences,
    tag_order,
)
from slm_core.model._word_features import Describer, attribute_matrix, describe, word_features
from slm_core.strategy._crf_loss import crf_risk


class LinearChainCRF(ChainTagger):
    r"""A conditional random field: logistic regression whose classes are sequences of tags.

    $$
    P(y \mid x) = \frac{\exp\bigl(w^\top F(x, y)\bigr)}{Z_w(x)}
    $$

    $F$ counts each first tag, each pair of neighbouring tags, and each attribute of a position
    together with its tag. The strategy is the mean log loss of the non-empty sentences plus
    $\lambda \lVert w\rVert_2^2$, over all weights. The algorithm is L-BFGS, with gradients from
    forward–backward. Words and tags are strings or whole numbers, and there may be 1,000 different
    tags at most.

    Parameters
    ----------
    lam
        The weight $\lambda$ of the penalty. It must be positive: otherwise an attribute that
        never occurs with some tag leaves the loss without a minimum.
    features
        A function from a sentence to a list of attribute names for each of its words, or to a
        dict of names and real values, for which a list's names have the value 1. Attributes that
        did not occur in training are ignored.
    max_iter
        The most iterations to make. If they do not reach `tol`, there is a warning.
    tol
        Stop when an iteration lowers the objective by less than this fraction of it.

    Attributes
    ----------
    classes_ : ndarray of shape (K,)
        The tags, sorted.
    vocabulary_ : dict
        The number of each training word.
    attributes_ : dict
        The row of `coef_` for each attribute.
    coef_ : ndarray of shape (n_attributes, K)
        The weight of each attribute with each tag.
    start_ : ndarray of shape (K,)
        The weight of each first tag.
    transition_ : ndarray of shape (K, K)
        The weight of a step from the row's tag to the column's.
    risks_ : ndarray
        The objective after each iteration.

    Examples
    --------
    >>> sentences = [["we", "walked"], ["they", "talked"], ["big", "dogs"], ["old", "cats"]]
    >>> tags = [["PRON", "VERB"]] * 2 + [["ADJ", "NOUN"]] * 2
    >>> LinearChainCRF().fit(sentences, tags).predict([["rats", "jumped"]])[0][1]
    'VERB'
    """

    def __init__(
        self,
        *,
        lam: float = 1e-4,
        features: Describer = word_features,
        max_iter: int = 500,
        tol: float = 1e-6,
    ) -> None:
        self.lam = lam
        self.features = features
        self.max_iter = max_iter
        self.tol = tol

    def fit(self, sentences: Sentences, tags: Sentences) -> Self:
        """Learn the weights. Both arguments are lists of lists."""
        lam = check_real(self.lam, "lam", low=0, strict=True)
        max_iter = check_int(self.max_iter, "max_iter", low=1)
        tol = check_real(self.tol, "tol", low=0)
        words = read_sentences(sentences)
        classes, states = encode_tags(tags, words)
        rows, lengths = describe(words, self.features), lengths_of(words)
        attributes, k = number(rows), len(classes)
        risk = Risk(attribute_matrix(rows, attributes), states, lengths[lengths > 0], k, lam)
        w, self.risks_ = lbfgs(risk, risk.curvature(), max_iter=max_iter, tol=tol)
        self.start_, self.transition_, self.coef_ = unpack(w, k)
        self.classes_, self.vocabulary_, self.attributes_ = classes, number(words), attributes
        self._tag_order = tag_order(states, k)
        return self

    def _scores(self, words: list[list[Any]]) -> tuple[Floats, Floats, Floats]:
        X = attribute_matrix(describe(words, self.features), self.attributes_)
        return X @ self.coef_, self.transition_, self.start_


class Risk:
    """The objective on a training set, whose positions have the attributes `X`."""

    def __init__(self, X: csr_array, states: Ints, lengths: Ints, k: int, lam: float) -> None:
        self.X, self.lengths, self.k, self.lam = X, lengths, k, lam
        self.first = np.cumsum(lengths) - lengths
        self.tags, self.steps = np.eye(k, dtype=bool)[states], path_counts(states, lengths, k)[1]
        self.observed = self.counts(self.tags, self.steps)

    def __call__(self, w: Floats) -> tuple[float, Floats]:
        """Return the value and the gradient at `w`."""
        start, transition, coef = unpack(w, self.k)
        unary, lengths = self.X @ coef, self.lengths
        chain = forward_backward(unary, transition, start=start, lengths=lengths)
        expected = self.counts(chain.marginals, chain.transition_counts)
        return crf_risk(w, self.observed, expected, chain.log_z, lam=self.lam)

    def counts(self, tags: NDArray[Any], steps: Floats) -> Floats:
        """Return the feature counts, given each position's share in each tag."""
        starts = tags[self.first].sum(axis=0)
        return np.vstack([starts, steps, self.X.T @ tags]).ravel()

    def curvature(self) -> Floats:
        """Guess the Hessian's diagonal, which is far larger for common features than for rare."""
        size = abs(self.X).max(axis=0).toarray().reshape(-1, 1) if self.X.shape[1] else 1
        squares = size * np.sqrt(self.X.power(2).T @ self.tags)  # scales as an attribute's square
        chain = np.sqrt(self.observed[: self.k * (self.k + 1)])
        return 0.5 * np.append(chain, squares) / len(self.lengths) + 2 * self.lam


def unpack(w: Floats, k: int) -> tuple[Floats, Floats, Floats]:
    """Return the weights of first tags, of transitions and of attributes."""
    table = w.reshape(-1, k)
    return table[0], table[1 : k + 1], table[k + 1 :]
