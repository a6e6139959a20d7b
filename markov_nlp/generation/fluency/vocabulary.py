"""How wide a vocabulary some splices have, and what each adds to it."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from markov_nlp.index.ngrams import Numbers, places_in_group, spread
from markov_nlp.index.passage import Passage
from markov_nlp.index.splices import Splices
from markov_nlp.index.word_classes import COMMON_WORDS

_SAMPLE = 1_000
"""Breadth is the number of different words in so many sentences."""
_USES_TO_BE_STALE = 3
_WALKS_LONGER = 4
"""In tokens, than training sentences: a short walk is seldom new."""


class Vocabulary:
    """The content words of splices that are in order of merit."""

    def __init__(self, splices: Splices) -> None:
        passage = splices.passage
        words, running, self._of_walks = passage.part(_content, passage)
        cuts = running[splices.cuts.T].reshape(-1, 2)
        places, pieces = spread(cuts[:, 0], cuts[:, 1])
        self._words, self._owners, self._count = words[places], pieces // 3, len(splices)

    @staticmethod
    def sizes(splices: Splices) -> Numbers:
        return splices.summed(splices.passage.part(_content, splices.passage)[1])

    def freshness(self, haste: float) -> NDArray[Any]:
        """(splices,) how many words each has that few before it have. With less `haste`, a word stays fresh longer."""
        uses = places_in_group(self._words)
        return np.bincount(self._owners, np.exp(uses * (-haste / _USES_TO_BE_STALE)), self._count)

    def breadth(self, is_in_pool: NDArray[np.bool_]) -> float:
        """Of draws from a pool, as a share of that of plain walks."""
        counts = np.bincount(self._words[is_in_pool[self._owners]])
        return _expected_words(counts, max(1, int(is_in_pool.sum()))) / self._of_walks


def _content(passage: Passage) -> tuple[Numbers, Numbers, float]:
    """The passage's content words, how many stand before each position, and the breadth of plain walks."""
    is_content = passage.classes.is_content[passage.ids]
    walks = len(passage) / (passage.mean_length + _WALKS_LONGER)
    words = passage.ids[is_content]
    return words, passage.running(is_content), _expected_words(np.bincount(words), walks)


def _expected_words(counts: Numbers, sentences: float) -> float:
    """In a sample drawn from so many sentences, which have these counts of content words."""
    return COMMON_WORDS - np.expm1(counts * (-_SAMPLE / sentences)).sum()
