"""Which training sentences a text is made of: a cover by the longest matches, from left to right.

The text is matched against the vocabulary and never tokenized, so it is found however the corpus happened to cut it.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from markov_nlp.errors import BadTypeError, BadValueError
from markov_nlp.index.lazy import Indexes
from markov_nlp.text.scripts import is_spaced_letter, plain_apostrophes

LONGEST_TRACED = 10_000
UNKNOWN = -1
"""In place of the id of a word that the corpus does not have."""

_LONGEST_WORD = 100
_CONTEXT = 8


class Run(NamedTuple):
    """A stretch of a text, and where it was learned. Both of those are None for a stretch that never was."""

    text: str
    source: str | None
    sentence: str | None


class Match(NamedTuple):
    stop: int
    """The offset in the text at which it ends. It begins where the one before ends."""
    ids: list[int]
    sentence: int | None


def trace(text: str, indexes: Indexes) -> list[Run]:
    if not isinstance(text, str):
        raise BadTypeError(f"text must be a str, not {type(text).__name__}")
    if len(text) > LONGEST_TRACED:
        raise BadValueError(f"a text to trace may have {LONGEST_TRACED:,} characters, not {len(text):,}")
    corpus, runs, start = indexes.corpus, [], 0
    for stop, _, sentence in cover(text, indexes):
        if sentence is not None:
            source = corpus.source_names[corpus.sentence_sources[sentence]]
            runs.append(Run(text[start:stop], source, corpus.text(sentence)))
        else:
            before = runs.pop().text if runs and runs[-1].sentence is None else ""
            runs.append(Run(before + text[start:stop], None, None))
        start = stop
    if runs:
        runs[-1] = runs[-1]._replace(text=runs[-1].text + text[start:])
    return runs


def cover(text: str, indexes: Indexes) -> Iterator[Match]:
    """The longest match at each point, or else one unknown word."""
    matcher = _Matcher(plain_apostrophes(text.rstrip()), indexes)
    at = 0
    ids: list[int] = []
    sentences: list[int] = []
    while at < len(matcher.text):
        at, found, after = matcher.longest(at)
        sentence = None if after is None else _likeliest(after - len(found), ids, sentences, indexes)
        yield Match(at, found, sentence)
        ids += found
        sentences += [] if sentence is None else [sentence]


def _likeliest(firsts: NDArray[np.integer], before: list[int], used: list[int], indexes: Indexes) -> int:
    """Of the places where a match begins: the sentence that agrees best with the words before it, or was just used."""
    corpus = indexes.corpus
    for back, word in enumerate([*before[: -_CONTEXT - 1 : -1], 0], 1):
        if not len(agreeing := firsts[corpus.ids.take(firsts - back, mode="wrap") == word]):
            break
        firsts = agreeing
    sentences = corpus.ends.searchsorted(firsts)
    return next((sentence for sentence in used[:-4:-1] if sentence in sentences), int(sentences.min()))


class _Matcher:
    def __init__(self, text: str, indexes: Indexes) -> None:
        self.text, self._chain, self._lexicon = text, indexes.occurrences, indexes.lexicon
        self._alike, self._gaps = self._lexicon.alike(plain_apostrophes), indexes.corpus.gaps

    def longest(self, at: int) -> tuple[int, list[int], NDArray[np.int32] | None]:
        """Where the longest match from `at` ends, its ids, and the positions that follow it in the corpus."""
        chain = self._chain
        best: tuple[int, list[int], NDArray[np.int32] | None] = (at, [UNKNOWN], None)
        growing = [(stop, [word], chain.positions_after_word(word)) for stop, word in self._words(at)]
        while growing:
            stop, ids, after = match = growing.pop()
            if stop > best[0] and self._is_edge(stop):
                best = match
            if self._is_inside_word(stop) or self._is_between_words(stop):  # "maybe" is not "may be"
                after = after[(self._gaps[after] == 0) == self._is_inside_word(stop)]
            following = chain.ids[after]
            for end, word in self._words(stop):
                if len(agreeing := after[following == word]):
                    growing.append((end, [*ids, word], agreeing + 1))
        if best[2] is None:
            ends = range(self._skip_space(at) + 1, len(self.text) + 1)
            return next(filter(self._is_edge, ends)), [UNKNOWN], None
        return best

    def _words(self, at: int) -> Iterator[tuple[int, int]]:
        """Each known word that comes next, and where it ends."""
        at = self._skip_space(at)
        ahead = self.text[at : at + _LONGEST_WORD]
        for length in range(1, len(ahead) + 1):
            for word in self._alike.get(ahead[:length], ()):
                yield at + length, word

    def _skip_space(self, at: int) -> int:
        while self.text[at : at + 1].isspace():
            at += 1
        return at

    def _is_edge(self, at: int) -> bool:
        return self._lexicon.of_letters or not self._is_inside_word(at)

    def _is_inside_word(self, at: int) -> bool:
        return at < len(self.text) and is_spaced_letter(self.text[at - 1]) and is_spaced_letter(self.text[at])

    def _is_between_words(self, at: int) -> bool:
        return self.text[at : at + 1].isspace() and is_spaced_letter(self.text[at - 1])
