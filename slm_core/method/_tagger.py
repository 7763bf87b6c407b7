"""What all taggers share, and the baseline that they have to beat."""

from collections.abc import Iterable, Mapping, Set
from itertools import chain, pairwise
from numbers import Real
from typing import Any, Self, TypeAlias

import numpy as np

from slm_core._base import Estimator
from slm_core._validation import Ints, Labels, encode_classes
from slm_core.algorithm._baum_welch import pair_counts
from slm_core.algorithm._trellis import MAX_STATES

Sentences: TypeAlias = Iterable[Iterable[Any]]


class Tagger(Estimator):
    """An estimator of one tag a word. A subclass gives `fit` and `predict`."""

    classes_: Labels
    vocabulary_: dict[Any, int]

    def predict(self, sentences: Sentences) -> list[list[Any]]:
        """Return a list of tags for each sentence."""
        raise NotImplementedError

    def score(self, sentences: Sentences, tags: Sentences) -> float:
        """Return the accuracy: the share of all words whose tag is predicted."""
        self._check_fitted()
        words = read_sentences(sentences)
        truth = read_tags(tags, words)
        _check_same_kind(truth[0], self.classes_.tolist()[0], "tags")
        predicted = chain.from_iterable(self.predict(words))
        return sum(a == b for a, b in zip(truth, predicted, strict=True)) / len(truth)

    def _read(self, sentences: Sentences) -> list[list[Any]]:
        """Validate the sentences to be tagged."""
        self._check_fitted()
        words = read_sentences(sentences)
        if any(words):
            first, known = next(chain.from_iterable(words)), next(iter(self.vocabulary_))
            _check_same_kind(first, known, "sentences")
        return words

    def _name_tags(self, states: Ints, words: list[list[Any]]) -> list[list[Any]]:
        return by_sentence(self.classes_[states].tolist(), words)


class MostFrequentTag(Tagger):
    """Give each word the tag that it had most often in training, whatever its context.

    An unseen word gets the commonest tag of the words that were seen just once, since those
    resemble it most; that is a much stronger baseline than the commonest tag of all. Ties go to
    the tag that is commoner overall.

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
        shape = len(classes), len(vocabulary) + 1
        counts = pair_counts(states, look_up(words, vocabulary), shape)
        counts[:, -1] = counts[:, counts.sum(axis=0) == 1].sum(axis=1)
        tie_break = np.bincount(states)[:, None] / (len(states) + 1)
        self.classes_, self.vocabulary_ = classes, vocabulary
        self.choices_ = (counts + tie_break).argmax(axis=0)
        return self

    def predict(self, sentences: Sentences) -> list[list[Any]]:
        """Return a list of tags for each sentence."""
        words = self._read(sentences)
        return self._name_tags(self.choices_[look_up(words, self.vocabulary_)], words)


def read_sentences(sentences: Any, name: str = "sentences") -> list[list[Any]]:
    """Return a list of lists, whose entries are all strings or all integers."""
    if not _is_sequence(sentences):
        raise TypeError(
            f"{name} must be a list of lists, one for each sentence, got {sentences!r:.60}. "
            "Give a single text as [text.split()]."
        )
    rows = []
    for i, row in enumerate(sentences):
        if not _is_sequence(row):
            raise TypeError(
                f"{name} must be a list of lists, but entry {i} is {row!r:.60}. Split each text, "
                "as in [text.split() for text in texts], or put a single sentence in a list."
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


def require_words(words: list[list[Any]]) -> None:
    """Raise unless some sentence has a word."""
    if not any(words):
        raise ValueError("sentences holds no words; give at least one sentence that is not empty.")


def number(rows: Iterable[Iterable[Any]]) -> dict[Any, int]:
    """Number the different entries of `rows` in sorted order."""
    return {entry: i for i, entry in enumerate(sorted(set(chain.from_iterable(rows))))}


def look_up(words: list[list[Any]], vocabulary: dict[Any, int]) -> Ints:
    """Return the number of every word; all unseen words share the number after the last."""
    unseen = len(vocabulary)
    return np.array([vocabulary.get(w, unseen) for w in chain.from_iterable(words)], dtype=np.intp)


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
        return np.asarray(token).astype(int).item()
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
