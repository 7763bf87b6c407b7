from collections import Counter

import pytest

from slm_core.datasets import load_hkcancor


def rows(corpus):
    parts = map(tuple, corpus.sentences), map(tuple, corpus.tags), corpus.conversations
    return Counter(zip(*parts, strict=True))


def test_every_word_has_one_of_fourteen_tags():
    corpus = load_hkcancor()
    assert all(len(words) == len(tags) > 0 for words, tags, _ in rows(corpus))
    assert len(set().union(*corpus.tags)) == 14
    assert list(Counter(corpus.conversations).values()) == [80] * 49


@pytest.mark.parametrize("seed", range(3))
def test_split_shares_no_conversation_and_loses_nothing(seed):
    corpus = load_hkcancor()
    train, test = corpus.split(rng=seed)
    assert set(train.conversations).isdisjoint(test.conversations)
    assert len(set(test.conversations)) == 10
    assert rows(train) + rows(test) == rows(corpus)
    assert corpus.split(rng=seed) == (train, test) != corpus.split(rng=seed + 1)


@pytest.mark.parametrize("fraction", [0, 0.001, 0.999, 20])
def test_split_refuses_an_empty_side(fraction):
    with pytest.raises(ValueError, match="test_fraction"):
        load_hkcancor().split(test_fraction=fraction)
