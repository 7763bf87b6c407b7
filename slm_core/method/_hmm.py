"""The hidden Markov model with discrete observations."""

from collections.abc import Iterable
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from slm_core._validation import Floats, Ints, Seed, as_rng, check_int, check_real
from slm_core.algorithm._baum_welch import (
    Tables,
    as_tables,
    baum_welch,
    expected_counts,
    logarithms,
    pair_counts,
    path_counts,
    shares,
    state_posterior,
)
from slm_core.algorithm._chain import forward_backward, log_partition, viterbi
from slm_core.algorithm._trellis import MAX_STATES
from slm_core.method._tagger import (
    Sentences,
    Tagger,
    by_sentence,
    encode_tags,
    lengths_of,
    look_up,
    number,
    read_sentences,
    require_words,
)


class HMM(Tagger):
    r"""A hidden Markov model: each tag depends on the one before, and each word on its tag.

    $$
    P(x, y) = \pi_{y_1} b_{y_1}(x_1) \prod_{t=2}^n a_{y_{t-1} y_t}\, b_{y_t}(x_t)
    $$

    The strategy is maximum likelihood, with smoothing. The algorithm is counting when the tags
    are given, and Baum–Welch when they are not. Words and tags are strings or whole numbers, and
    there may be 1,000 different tags at most.

    Parameters
    ----------
    smoothing
        A number added to every count, so that no sentence is impossible.
    rare
        All unseen words share one extra symbol. Words that occur at most this often in training
        are counted a second time as that symbol. `smoothing=0, rare=0` is plain maximum likelihood.
    n_states
        The number of states, when `fit` is given no tags.
    max_iter, tol
        The limits of `slm_core.algorithm.baum_welch`, when `fit` is given no tags.
    random_state
        A seed or generator for the point from which Baum–Welch starts. It finds a local optimum,
        so try several and compare `log_likelihood`.

    Attributes
    ----------
    classes_ : ndarray of shape (K,)
        The tags, or the numbers of the states.
    vocabulary_ : dict
        The column of `emission_` for each of the V training words.
    start_ : ndarray of shape (K,)
        The probabilities $\pi_i$.
    transition_ : ndarray of shape (K, K)
        The probabilities $a_{ij}$. A tag that nothing followed has a uniform row.
    emission_ : ndarray of shape (K, V + 1)
        The probabilities $b_j(x)$, with unseen words in the last column.

    Examples
    --------
    >>> sentences = [["we", "fish"], ["the", "fish", "swim"]]
    >>> tags = [["PRON", "VERB"], ["DET", "NOUN", "VERB"]]
    >>> HMM().fit(sentences, tags).predict([["the", "fish"], ["we", "fish"], ["the", "cat"]])
    [['DET', 'NOUN'], ['PRON', 'VERB'], ['DET', 'NOUN']]
    """

    def __init__(
        self,
        *,
        smoothing: float = 0.01,
        rare: int = 1,
        n_states: int | None = None,
        max_iter: int = 1000,
        tol: float | None = 1e-6,
        random_state: Seed = None,
    ) -> None:
        self.smoothing = smoothing
        self.rare = rare
        self.n_states = n_states
        self.max_iter = max_iter
        self.tol = tol
        self.random_state = random_state

    @classmethod
    def from_probabilities(
        cls,
        start: ArrayLike,
        transition: ArrayLike,
        emission: ArrayLike,
        *,
        states: Iterable[Any] | None = None,
        symbols: Iterable[Any] | None = None,
    ) -> Self:
        """Return a model with the given probabilities, ready to predict.

        `states` names the rows of `emission` and `symbols` its columns; by default they are
        numbered from 0. Any other symbol has probability zero.

        Examples
        --------
        >>> model = HMM.from_probabilities([1, 0], [[0, 1], [1, 0]], [[0.5, 0.5], [0.1, 0.9]])
        >>> np.exp(model.log_likelihood([[0, 1]])).round(2).tolist()
        [0.45]
        """
        pi, a, b = as_tables(start, transition, emission)
        model = cls()
        model.classes_ = np.array(_names(states, len(pi), "states"))
        model.vocabulary_ = {s: i for i, s in enumerate(_names(symbols, b.shape[1], "symbols"))}
        model.start_, model.transition_, model.emission_ = pi, a, np.pad(b, ((0, 0), (0, 1)))
        return model

    def fit(self, sentences: Sentences, tags: Sentences | None = None) -> Self:
        """Estimate the probabilities from lists of words, with their tags or without."""
        smoothing = check_real(self.smoothing, "smoothing", low=0)
        rare = check_int(self.rare, "rare", low=0)
        words = read_sentences(sentences)
        require_words(words)
        vocabulary = number(words)
        symbols, lengths, size = look_up(words, vocabulary), lengths_of(words), len(vocabulary)
        if tags is None:
            starts, steps, emitted = self._count_untagged(symbols, lengths, size)
            classes = np.arange(len(starts))
        else:
            classes, states = encode_tags(tags, words)
            starts, steps = path_counts(states, lengths, len(classes))
            emitted = pair_counts(states, symbols, (len(classes), size))
        unseen = emitted[:, np.bincount(symbols) <= rare].sum(axis=1)
        self.start_, self.transition_, self.emission_ = (
            shares(counts + smoothing, otherwise=1 / counts.shape[-1])
            for counts in (starts, steps, np.column_stack([emitted, unseen]))
        )
        self.classes_, self.vocabulary_ = classes, vocabulary
        return self

    def predict(self, sentences: Sentences) -> list[list[Any]]:
        """Return the most probable sequence of tags for each sentence, by Viterbi's algorithm."""
        words = self._read(sentences)
        return self._name_tags(viterbi(**self._chain(words)).states, words)

    def predict_proba(self, sentences: Sentences) -> list[Floats]:
        r"""Return $P(y_t \mid x)$ for each sentence: a row a word, in the order of `classes_`."""
        words = self._read(sentences)
        return by_sentence(forward_backward(**self._chain(words)).marginals, words)

    def log_likelihood(self, sentences: Sentences) -> Floats:
        r"""Return $\ln P(x)$ for each sentence, given its length; `-inf` if it is impossible."""
        words = self._read(sentences)
        return log_partition(**self._chain(words))[: len(words)]

    def _chain(self, words: list[list[Any]]) -> dict[str, Any]:
        pi, a, b = logarithms((self.start_, self.transition_, self.emission_))
        unary = b.T[look_up(words, self.vocabulary_)]
        return {"unary": unary, "transition": a, "start": pi, "lengths": lengths_of(words)}

    def _count_untagged(self, symbols: Ints, lengths: Ints, size: int) -> Tables:
        """Return the expected counts under the model that Baum–Welch finds."""
        if self.n_states is None:
            raise ValueError("fit got no tags; give them, or learn without by HMM(n_states=...).")
        k = check_int(self.n_states, "n_states", low=1, high=MAX_STATES)
        rng = as_rng(self.random_state, "random_state")
        guess = np.full(k, 1 / k), rng.dirichlet(np.ones(k), k), rng.dirichlet(np.ones(size), k)
        fit = baum_welch(symbols, *guess, lengths=lengths, max_iter=self.max_iter, tol=self.tol)
        posterior = state_posterior((fit.start, fit.transition, fit.emission), symbols, lengths)
        return expected_counts(posterior, symbols, lengths, size)


def _names(names: Iterable[Any] | None, count: int, argument: str) -> list[Any]:
    listed = read_sentences([range(count) if names is None else list(names)], argument)[0]
    if not len(set(listed)) == len(listed) == count:
        raise ValueError(f"{argument} must give {count} different names, got {listed!r:.80}.")
    return listed
