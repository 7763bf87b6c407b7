"""The hidden Markov model with discrete observations."""

from collections.abc import Iterable
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from slm_core._inputs import Floats, Labels, Seed, as_rng, check_int, check_real
from slm_core.algorithm._baum_welch import (
    Tables,
    as_tables,
    baum_welch,
    expected_counts,
    path_counts,
    random_start,
)
from slm_core.algorithm._chain import log_partition
from slm_core.algorithm._chain_input import MAX_STATES
from slm_core.algorithm._counts import pair_counts, shares
from slm_core.method._tagger import (
    ChainTagger,
    Sentences,
    check_size,
    encode_tags,
    lengths_of,
    look_up,
    number,
    read_sentences,
    require_words,
    sweep_limit,
    tag_order,
)
from slm_core.model._hmm import HiddenChain


class HMM(ChainTagger):
    r"""A hidden Markov model: each tag depends on the one before, and each word on its tag.

    $$
    P(x, y) = \pi_{y_1} b_{y_1}(x_1) \prod_{t=2}^n a_{y_{t-1} y_t}\, b_{y_t}(x_t)
    $$

    The strategy is maximum likelihood, with smoothing. The algorithm is counting when the tags
    are given, and Baum–Welch when they are not. Words and tags are strings or whole numbers.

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
        The limits of `slm_core.algorithm.baum_welch`, when `fit` is given no tags. By default it
        makes as many updates as take about a minute, up to 1,000.
    random_state
        A seed or generator for the start of Baum–Welch, which is the best of ten brief runs from
        random points. The optimum that it then finds may still be a local one.

    Attributes
    ----------
    classes_ : ndarray of shape (K,)
        The tags, or the numbers of the states.
    vocabulary_ : dict
        The column of `emission_` for each of the V training words.
    start_, transition_ : ndarray of shapes (K,) and (K, K)
        The probabilities $\pi_i$ and $a_{ij}$. A tag that nothing followed has a uniform row.
    emission_ : ndarray of shape (K, V + 1)
        The probabilities $b_j(x)$, with unseen words in the last column.
    log_likelihoods_ : ndarray
        After a fit without tags, the log likelihood at the start and after each update. The last
        is that of the model before smoothing.

    Examples
    --------
    >>> sentences = [["we", "fish"], ["the", "fish", "swim"]]
    >>> tags = [["PRON", "VERB"], ["DET", "NOUN", "VERB"]]
    >>> HMM().fit(sentences, tags).predict([["the", "fish"], ["we", "fish"], ["the", "cat"]])
    [['DET', 'NOUN'], ['PRON', 'VERB'], ['DET', 'NOUN']]
    """

    _given: tuple[Tables, Labels, dict[Any, int]] | None = None  # by from_probabilities

    def __init__(
        self,
        *,
        smoothing: float = 0.01,
        rare: int = 1,
        n_states: int | None = None,
        max_iter: int | None = None,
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
        numbered from 0. Any other symbol has probability zero. A later `fit` without tags starts
        Baum–Welch from these probabilities, and keeps the names.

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
        model._given, model._tag_order = ((pi, a, b), model.classes_, model.vocabulary_), None
        return model

    def fit(self, sentences: Sentences, tags: Sentences | None = None) -> Self:
        """Estimate the probabilities from lists of words, with their tags or without."""
        smoothing = check_real(self.smoothing, "smoothing", low=0)
        rare = check_int(self.rare, "rare", low=0)
        words = read_sentences(sentences)
        require_words(words)
        vocabulary = number(words) if tags is not None or self._given is None else self._given[2]
        symbols, lengths, size = look_up(words, vocabulary), lengths_of(words), len(vocabulary)
        if tags is None:
            classes = self._hidden_states(words, vocabulary)
            max_iter = sweep_limit(self.max_iter, len(classes), lengths)
            rng = as_rng(self.random_state, "random_state")
            if self._given is None:
                guess = random_start(symbols, lengths, len(classes), size, rng)
            else:
                guess = self._given[0]
            fit = baum_welch(symbols, *guess, lengths=lengths, max_iter=max_iter, tol=self.tol)
            tables = fit.start, fit.transition, fit.emission
            (starts, steps, emitted), _ = expected_counts(tables, symbols, lengths)
            self.log_likelihoods_, self._tag_order = fit.log_likelihoods, None
        else:
            classes, states = encode_tags(tags, words)
            check_size(len(classes), size, "different words")
            starts, steps = path_counts(states, lengths, len(classes))
            emitted = pair_counts(states, symbols, (len(classes), size))
            self._tag_order = tag_order(states, len(classes))
            vars(self).pop("log_likelihoods_", None)
        unseen = emitted[:, np.bincount(symbols, minlength=size) <= rare].sum(axis=1)
        self.start_, self.transition_ = shares(starts + smoothing), shares(steps + smoothing)
        self.emission_ = shares(np.column_stack([emitted, unseen]) + smoothing)
        self.classes_, self.vocabulary_ = classes, vocabulary
        return self

    def log_likelihood(self, sentences: Sentences) -> Floats:
        r"""Return $\ln P(x)$ for each sentence, given its length; `-inf` if it is impossible."""
        words = self._read(sentences)
        unary, a, pi = self._scores(words)
        return log_partition(unary, a, start=pi, lengths=lengths_of(words))[: len(words)]

    def sample(
        self, lengths: Iterable[int], *, rng: Seed = None
    ) -> tuple[list[list[Any]], list[list[Any]]]:
        """Draw one sentence of each of the given lengths; return the sentences and their tags.

        Only known words are drawn: the share of unseen words is spread over them in proportion.

        Examples
        --------
        >>> model = HMM.from_probabilities([1, 0], [[0, 1], [1, 0]], np.eye(2), symbols="ab")
        >>> model.sample([3, 1])
        ([['a', 'b', 'a'], ['a']], [[0, 1, 0], [0]])
        """
        self._check_fitted()
        if not np.iterable(lengths):
            raise TypeError(f"lengths must list one length a sentence, as in [{lengths!r}].")
        sizes, rng = [check_int(n, "Each length", low=0) for n in lengths], as_rng(rng, "rng")
        words, emission = list(self.vocabulary_), self.emission_[:, :-1]
        model = HiddenChain(self.start_, self.transition_, shares(emission))
        paths = [model.sample(size, rng) for size in sizes]
        sentences = [[words[symbol] for symbol in symbols] for _, symbols in paths]
        return sentences, [self.classes_[states].tolist() for states, _ in paths]

    def _scores(self, words: list[list[Any]]) -> tuple[Floats, Floats, Floats]:
        model = HiddenChain(self.start_, self.transition_, self.emission_)
        return model.scores(look_up(words, self.vocabulary_))

    def _hidden_states(self, words: list[list[Any]], vocabulary: dict[Any, int]) -> Labels:
        """Return the names of the states, if Baum–Welch can learn them from these words."""
        if len(words) > 1 and max(map(len, words)) == 1:
            raise ValueError(
                f"None of the {len(words)} sentences has two words, so there is no transition to "
                "learn from. If they are one sequence, give it as one: [np.ravel(sentences)]."
            )
        if self._given is not None:
            classes = self._given[1]
            if self.n_states not in (None, len(classes)):
                raise ValueError(
                    f"n_states is {self.n_states}, but from_probabilities was given {len(classes)} "
                    "states. For a random start, use a new HMM(n_states=...)."
                )
            if unknown := number(words).keys() - vocabulary.keys():
                raise ValueError(
                    f"sentences holds {min(unknown)!r}, which is not among the symbols that "
                    "from_probabilities was given. Give it a column of emission."
                )
            return classes
        if self.n_states is None:
            raise ValueError("fit got no tags; give them, or learn without by HMM(n_states=...).")
        return np.arange(check_int(self.n_states, "n_states", low=1, high=MAX_STATES))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = False
        return tags


def _names(names: Iterable[Any] | None, count: int, argument: str) -> list[Any]:
    listed = read_sentences([range(count) if names is None else list(names)], argument)[0]
    if not len(set(listed)) == len(listed) == count:
        raise ValueError(f"{argument} must give {count} different names, got {listed!r:.80}.")
    return listed
