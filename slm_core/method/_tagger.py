"""What all taggers share, and the baseline that they have to beat."""

from collections.abc import Iterable, Mapping, Set
from itertools import chain, pairwise, repeat
from numbers import Real
from typing import Any, Self, TypeAlias

import numpy as np

from slm_core._inputs import Floats, Ints, Labels, check_spellings, encode_classes
from slm_core._warnings import warn
from slm_core.algorithm._chain import forward_backward, viterbi
from slm_core.algorithm._chain_input import MAX_STATES
from slm_core.algorithm._counts import pair_counts
from slm_core.base import Estimator
from slm_core.method._limits import check_cells, iteration_limit
from slm_core.method._votes import seniority

Sentences: TypeAlias = Iterable[Iterable[Any]]

MANY_WORDS = 20  # A few words may all be new. So many have more likely been misread.
NESTING = (
    "Give one list for each sentence, and put a single sentence in a list. Cut a text into words "
    "by text.split(), or into characters by list(text)."
)


class Tagger(Estimator):
    """An estimator of one tag a word. A subclass gives `fit` and `predict`."""

    classes_: Labels
    vocabulary_: dict[Any, int]
    _kind = "tagger"

    def predict(self, sentences: Sentences) -> list[list[Any]]:
        """Return a list of tags for each sentence."""
        raise NotImplementedError

    def score(self, sentences: Sentences, tags: Sentences) -> float:
        """Return the accuracy: the share of all words whose tag is predicted."""
        self._check_fitted()
        words = read_sentences(sentences)
        truth = read_tags(tags, words)
        _check_same_kind(truth[0], self.classes_.tolist()[0], "tags")
        check_spellings(np.union1d(truth, self.classes_), "tags and the model's tags")
        predicted = chain.from_iterable(self.predict(words))
        return sum(a == b for a, b in zip(truth, predicted, strict=True)) / len(truth)

    def _read(self, sentences: Sentences) -> list[list[Any]]:
        """Validate the sentences to be tagged."""
        self._check_fitted()
        words = read_sentences(sentences)
        if any(words):
            first, known = next(chain.from_iterable(words)), next(iter(self.vocabulary_))
            _check_same_kind(first, known, "sentences")
            all_new = self.vocabulary_.keys().isdisjoint(chain.from_iterable(words))
            if all_new and len(given := set(chain.from_iterable(words))) >= MANY_WORDS:
                warn(
                    f"None of the {len(given)} different words in sentences was seen in training: "
                    f"it holds {first!r}, and fit saw words such as {known!r}. Check the case, the "
                    "spelling, and that both were split into words in the same way."
                )
        return words

    def _name_tags(self, states: Ints, words: list[list[Any]]) -> list[list[Any]]:
        return by_sentence(self.classes_[states].tolist(), words)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.two_d_array, tags.input_tags.string = False, True
        return tags


class ChainTagger(Tagger):
    """A tagger that scores whole paths. A subclass gives `fit` and `_scores`."""

    _tag_order: Ints | None  # in which they first occurred, if that is known

    def predict(self, sentences: Sentences) -> list[list[Any]]:
        """Return the most probable sequence of tags for each sentence, by Viterbi's algorithm.

        Between equally probable paths, the tag that occurred first in training is preferred.
        """
        words = self._read(sentences)
        order = np.arange(len(self.classes_)) if self._tag_order is None else self._tag_order
        unary, transition, start = self._scores(words)
        unary, transition = unary.take(order, axis=1), transition[np.ix_(order, order)]
        best = viterbi(unary, transition, start=start[order], lengths=lengths_of(words))
        return self._name_tags(order[best.states], words)

    def predict_proba(self, sentences: Sentences) -> list[Floats]:
        r"""Return $P(y_t \mid x)$ for each sentence: a row a word, in the order of `classes_`."""
        words = self._read(sentences)
        unary, transition, start = self._scores(words)
        found = forward_backward(unary, transition, start=start, lengths=lengths_of(words))
        return by_sentence(found.marginals, words)

    def _read(self, sentences: Sentences) -> list[list[Any]]:
        words = super()._read(sentences)
        check_size(len(self.classes_), sum(map(len, words)), "words")
        return words

    def _scores(self, words: list[list[Any]]) -> tuple[Floats, Floats, Floats]:
        """Return the scores of each word's tags, of the transitions and of the first tag."""
        raise NotImplementedError


class MostFrequentTag(Tagger):
    """Give each word the tag that it had most often in training, whatever its context.

    An unseen word gets the commonest tag of the words that were seen just once, which resemble it
    most. Ties go to the tag that is commoner overall, and then to the one that occurred first.

    Attributes
    ----------
    classes_ : ndarray
        The tags, sorted.
    vocabulary_ : dict
        The number of each training word.
    choices_ : ndarray
        For each of those numbers, and last for unseen words, an index into `classes_`.

    Examples
    --------
    >>> sentences = [["we", "fish"], ["we", "fish"], ["we", "eat", "fish"]]
    >>> tags = [["PRON", "VERB"], ["PRON", "VERB"], ["PRON", "VERB", "NOUN"]]
    >>> MostFrequentTag().fit(sentences, tags).predict([["we", "catch", "fish"]])
    [['PRON', 'VERB', 'VERB']]
    """

    def fit(self, sentences: Sentences, tags: Sentences) -> Self:
        """Count the tags of each word. Both arguments are lists of lists."""
        words = read_sentences(sentences)
        classes, states = encode_tags(tags, words)
        vocabulary = number(words)
        check_size(len(classes), len(vocabulary), "different words")
        shape = len(classes), len(vocabulary) + 1
        counts = pair_counts(states, look_up(words, vocabulary), shape)
        counts[:, -1] = counts[:, counts.sum(axis=0) == 1].sum(axis=1)
        tie_break = np.bincount(states)[:, None] / (len(states) + 1)
        self.classes_, self.vocabulary_ = classes, vocabulary
        order = tag_order(states, len(classes))
        self.choices_ = order[(counts + tie_break)[order].argmax(axis=0)]
        return self

    def predict(self, sentences: Sentences) -> list[list[Any]]:
        """Return a list of tags for each sentence."""
        words = self._read(sentences)
        return self._name_tags(self.choices_[look_up(words, self.vocabulary_)], words)


def read_sentences(sentences: Any, name: str = "sentences") -> list[list[Any]]:
    """Return a list of lists, whose entries are all strings or all integers."""
    if not _is_sequence(sentences):
        raise TypeError(f"{name} must be a list of lists, got {sentences!r:.60}. {NESTING}")
    if isinstance(sentences, np.ndarray) and sentences.shape[1:] == (1,) and len(sentences) > 1:
        warn(
            f"{name} is a column, and was read as {len(sentences)} sentences of one word each. If "
            f"it is one sequence, pass {name}.T; if not, say so by passing {name}.tolist()."
        )
    rows = []
    for i, row in enumerate(sentences):
        if not _is_sequence(row):
            raise TypeError(
                f"{name} must be a list of lists, but entry {i} is {row!r:.60}. {NESTING}"
            )
        rows.append(row.tolist() if isinstance(row, np.ndarray) else list(row))
    kinds = set(map(type, chain.from_iterable(rows)))
    if kinds <= {int} or all(issubclass(kind, str) for kind in kinds):
        return rows
    rows = [[_as_token(token, name, i) for token in row] for i, row in enumerate(rows)]
    if len(examples := {isinstance(t, str): t for t in chain.from_iterable(rows)}) > 1:
        raise TypeError(
            f"{name} mixes text and numbers, such as {examples[True]!r} and {examples[False]!r}; "
            "convert them all to text."
        )
    return rows


def read_tags(tags: Any, words: list[list[Any]]) -> list[Any]:
    """Return the tags in one flat list, if there is one for each word."""
    rows = read_sentences(tags, "tags")
    if len(rows) != len(words):
        raise ValueError(
            f"There are {len(words)} sentences and {len(rows)} lists of tags; give one for each."
        )
    for i, (sentence, row) in enumerate(zip(words, rows, strict=True)):
        if len(sentence) != len(row):
            raise ValueError(
                f"Sentence {i} has {len(sentence)} words and {len(row)} tags; give one tag a word."
            )
    require_words(words)
    return list(chain.from_iterable(rows))


def encode_tags(tags: Any, words: list[list[Any]]) -> tuple[Labels, Ints]:
    """Return the sorted tags, and the index among them of each word's tag."""
    classes, states = encode_classes(read_tags(tags, words), "tags")
    if len(classes) > MAX_STATES:
        raise ValueError(
            f"tags has {len(classes)} different values, and the limit is {MAX_STATES}. Merge rare "
            "tags, or check that the arguments are in the order (sentences, tags)."
        )
    return classes, states


def check_size(k: int, n: int, things: str) -> None:
    """Refuse a table of `k` tags by `n` things that would not fit in memory."""
    remedy = "Merge rare tags, or give fewer sentences at a time."
    check_cells(k, n, f"There are {k:,} tags and {n:,} {things}", remedy, few=0)


def sweep_limit(max_iter: int | None, k: int, lengths: Ints, n_attributes: int = 0) -> int:
    """Return the most iterations for a fit with `k` tags that runs forward-backward in each."""
    n = int(lengths.sum())
    together = (n + n_attributes) * k * (120 + k / 2)
    alone = int(lengths.max()) * min(65 * k**2, 40_000)  # a long sentence shares no numpy calls
    found = f"{n:,} words" + (f" with {n_attributes:,} attributes" if n_attributes else "")
    return iteration_limit(max_iter, together + alone, f"There are {k:,} tags and {found}")


def tag_order(states: Ints, k: int) -> Ints:
    """Return the tags in the order in which they first occur, which renaming does not change."""
    return np.argsort(seniority(states, k))


def require_words(words: list[list[Any]]) -> None:
    """Raise unless some sentence has a word."""
    if not any(words):
        raise ValueError("sentences holds no words; give at least one sentence that is not empty.")


def number(rows: Iterable[Iterable[Any]]) -> dict[Any, int]:
    """Number the different entries of `rows` in sorted order."""
    return {entry: i for i, entry in enumerate(sorted(set(chain.from_iterable(rows))))}


def look_up(words: list[list[Any]], vocabulary: dict[Any, int]) -> Ints:
    """Return the number of every word; all unseen words share the number after the last."""
    numbers = map(vocabulary.get, chain.from_iterable(words), repeat(len(vocabulary)))
    return np.fromiter(numbers, dtype=np.intp)


def lengths_of(words: list[list[Any]]) -> Ints:
    """Return the length of each sentence. No sentences at all count as one empty sentence."""
    return np.array([len(sentence) for sentence in words] or [0], dtype=np.intp)


def by_sentence(flat: Any, words: list[list[Any]]) -> list[Any]:
    """Cut a list or an array with one entry a word into sentences."""
    return [flat[a:b] for a, b in pairwise(np.cumsum([0, *map(len, words)]).tolist())]


def _is_sequence(value: Any) -> bool:
    if isinstance(value, list | tuple):
        return True
    unordered_or_text = isinstance(value, str | bytes | Mapping | Set) or hasattr(value, "columns")
    return np.iterable(value) and not unordered_or_text


def _as_token(token: Any, name: str, sentence: int) -> Any:
    if isinstance(token, str | bool):
        return token
    if isinstance(token, Real | np.bool_) and float(token).is_integer():
        return int(token)  # type: ignore[arg-type]
    raise ValueError(
        f"{name} holds {token!r:.60} in sentence {sentence}, where a string or a whole number "
        "belongs. Fill in missing values, cut measurements into classes, and give words and tags "
        "separately. (pandas.read_csv keeps words such as 'null' with keep_default_na=False.)"
    )


def _check_same_kind(given: Any, known: Any, name: str) -> None:
    if isinstance(given, str) != isinstance(known, str):
        raise TypeError(
            f"{name} holds values such as {given!r}, but the model knows values such as "
            f"{known!r}; give the same type."
        )
