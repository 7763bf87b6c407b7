"""A small real corpus for tagging. Its credits are in data/CREDITS.md."""

from dataclasses import dataclass
from itertools import compress

import numpy as np

from slm_core._inputs import Seed, as_rng, check_real
from slm_core.datasets._tables import read_rows


@dataclass(frozen=True)
class TaggedCorpus:
    """Sentences with one tag a word.

    Attributes
    ----------
    sentences : list of list of str
        The words of each sentence.
    tags : list of list of str
        The tag of each of those words.
    conversations : list of str
        For each sentence, the conversation that it comes from.
    """

    sentences: list[list[str]]
    tags: list[list[str]]
    conversations: list[str]

    def split(
        self, *, test_fraction: float = 0.2, rng: Seed = None
    ) -> tuple["TaggedCorpus", "TaggedCorpus"]:
        """Return a training and a test corpus that share no conversation.

        Sentences of one conversation share speakers, names and topics, so a split by sentence
        would make a tagger look better than it is on new conversations.

        Parameters
        ----------
        test_fraction
            The share of the conversations to hold out, rounded to a whole number of them.
        rng
            A seed or generator for choosing them.

        Examples
        --------
        >>> train, test = load_hkcancor().split(rng=0)
        >>> set(train.conversations) & set(test.conversations)
        set()
        """
        fraction = check_real(test_fraction, "test_fraction", low=0, high=1, strict=True)
        names = np.unique(self.conversations)
        count = round(fraction * len(names))
        if not 0 < count < len(names):
            raise ValueError(
                f"test_fraction={fraction} holds out {count} of {len(names)} conversations; "
                "choose one that leaves at least one on each side."
            )
        held_out = np.isin(self.conversations, as_rng(rng, "rng").permutation(names)[:count])
        return self._select((~held_out).tolist()), self._select(held_out.tolist())

    def _select(self, keep: list[bool]) -> "TaggedCorpus":
        return TaggedCorpus(
            [list(words) for words in compress(self.sentences, keep)],
            [list(tags) for tags in compress(self.tags, keep)],
            list(compress(self.conversations, keep)),
        )

    def __repr__(self) -> str:
        return (
            f"TaggedCorpus({len(self.sentences)} sentences, {sum(map(len, self.sentences))} "
            f"tokens, {len(set().union(*self.tags))} tags, "
            f"{len(set(self.conversations))} conversations)"
        )


def load_hkcancor() -> TaggedCorpus:
    """Load part of the Hong Kong Cantonese Corpus, for part-of-speech tagging.

    These are the first 80 utterances of each of the corpus's 49 recordings, with its tags merged
    into 14 coarse ones such as `"NOUN"` and `"VERB"`. Short utterances recur, as they do in
    speech, and are kept. Use `split` to hold out whole conversations.

    Examples
    --------
    >>> corpus = load_hkcancor()
    >>> corpus.sentences[1], corpus.tags[1][:3]
    (['你', '老公', '有冇', '平', '機票', '啊', '?'], ['PRON', 'NOUN', 'VERB'])
    """
    conversations, sentences, tags = zip(*read_rows("hkcancor.csv")[1:], strict=True)
    return TaggedCorpus(
        [text.split() for text in sentences], [text.split() for text in tags], list(conversations)
    )
