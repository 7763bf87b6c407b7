"""The linear-chain conditional random field."""

from typing import Any, Self

from slm_core._inputs import Floats, check_real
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
    sweep_limit,
    tag_order,
)
from slm_core.model._word_features import Describer, attribute_matrix, describe, word_features
from slm_core.strategy._crf_loss import Risk, unpack


class LinearChainCRF(ChainTagger):
    r"""A conditional random field: logistic regression whose classes are sequences of tags.

    $$
    P(y \mid x) = \frac{\exp\bigl(w^\top F(x, y)\bigr)}{Z_w(x)}
    $$

    $F$ counts each first tag, each pair of neighbouring tags, and each attribute of a position
    together with its tag. The strategy is the mean log loss of the non-empty sentences plus
    $\lambda \lVert w\rVert_2^2$, over all weights. The algorithm is L-BFGS, with gradients from
    forward–backward. Words and tags are strings or whole numbers.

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
        The most iterations to make; by default as many as take about a minute, up to 1,000. If
        they do not reach `tol`, there is a warning.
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
        max_iter: int | None = None,
        tol: float = 1e-6,
    ) -> None:
        self.lam = lam
        self.features = features
        self.max_iter = max_iter
        self.tol = tol

    def fit(self, sentences: Sentences, tags: Sentences) -> Self:
        """Learn the weights. Both arguments are lists of lists."""
        lam = check_real(self.lam, "lam", low=0, strict=True)
        tol = check_real(self.tol, "tol", low=0)
        words = read_sentences(sentences)
        classes, states = encode_tags(tags, words)
        rows, lengths = describe(words, self.features), lengths_of(words)
        attributes, k = number(rows), len(classes)
        max_iter = sweep_limit(self.max_iter, k, lengths, len(attributes))
        X, steps = attribute_matrix(rows, attributes), path_counts(states, lengths, k)[1]
        risk = Risk(X, states, steps, lengths[lengths > 0], lam, forward_backward)
        w, self.risks_ = lbfgs(risk, risk.curvature(), max_iter=max_iter, tol=tol)
        self.start_, self.transition_, self.coef_ = unpack(w, k)
        self.classes_, self.vocabulary_, self.attributes_ = classes, number(words), attributes
        self._tag_order = tag_order(states, k)
        return self

    def _scores(self, words: list[list[Any]]) -> tuple[Floats, Floats, Floats]:
        X = attribute_matrix(describe(words, self.features), self.attributes_)
        return X @ self.coef_, self.transition_, self.start_
