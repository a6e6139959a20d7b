"""Where a tokenizer has cut what people write as one word: `ca|n't`, `Nora|’s`, `gon|na`."""

from collections import Counter
from itertools import pairwise

import numpy as np

from markov_nlp.corpus import Corpus
from markov_nlp.text.scripts import APOSTROPHES, is_spaced_letter


def continues_word(token: str) -> bool:
    """Whether a token would be part of a word that it followed with no space."""
    return is_spaced_letter(token[:2].lstrip(APOSTROPHES)[:1] or " ")


def joined_words(corpus: Corpus, start: int = 0) -> Counter[tuple[int, ...]]:
    """The ids of each word of several tokens, from position `start` on, and how often it is used."""
    ids, gaps = corpus.ids[start:], corpus.gaps[start:]
    used = np.flatnonzero(np.bincount(ids, minlength=len(corpus.words)))
    words = [corpus.words[word] for word in used.tolist()]
    ends_in_letter, continues = np.zeros((2, len(corpus.words)), bool)
    ends_in_letter[used] = [is_spaced_letter(word[-1:] or " ") for word in words]
    continues[used] = list(map(continues_word, words))
    joints = np.flatnonzero((gaps[1:] == 0) & ends_in_letter[ids[:-1]] & continues[ids[1:]])
    edges = np.flatnonzero(np.diff(joints, prepend=-2, append=-2) != 1).tolist()
    places, tokens = joints.tolist(), ids.data
    return Counter(tuple(tokens[places[first] : places[stop - 1] + 2]) for first, stop in pairwise(edges))
