"""The vocabulary as one string, a word a line, to search and to copy from in bulk."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from markov_nlp.corpus import BOUNDARY, GAPS, Corpus
from markov_nlp.index.ngrams import ranges
from markov_nlp.text.brackets import PAIRS

_SAMPLED_TOKENS = 100_000
_GAP_CODES = np.array([ord(gap or "\n") for gap in GAPS], np.uint32)


class Lexicon:
    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self.listing = "\n".join(corpus.words) + "\n"
        self._offsets = np.append(0, np.cumsum(corpus.word_lengths + 1))
        self._codes = np.frombuffer(self.listing.encode("utf-32-le"), np.uint32)

    def words_at(self, offsets: list[int]) -> Iterable[tuple[int, int]]:
        """For each offset in the listing: the word there, and the offset within it."""
        words = np.searchsorted(self._offsets, offsets, "right") - 1
        return zip(words.tolist(), (offsets - self._offsets[words]).tolist(), strict=True)

    @cached_property
    def is_opener(self) -> NDArray[np.bool_]:
        """(vocabulary,) whether the word begins with an opening bracket or quote."""
        firsts, seconds = self._codes[self._offsets[:-1]], self._codes.take(self._offsets[:-1] + 1, mode="clip")
        is_lone_quote = (firsts == ord("'")) & (seconds == ord("\n"))  # not 's or 'll
        return np.isin(firsts, [ord(mark) for mark in [*PAIRS, '"']], kind="table") | is_lone_quote

    @cached_property
    def is_rare_opener(self) -> NDArray[np.bool_]:
        """(vocabulary,) whether the word begins with a kind of mark that is far rarer than the commonest."""
        _, kinds = np.unique(self._codes[self._offsets[:-1]] * self.is_opener, return_inverse=True)
        sample = self.corpus.ids[:: len(self.corpus.ids) // _SAMPLED_TOKENS + 1]
        counts = np.bincount(kinds[sample[self.is_opener[sample]]], minlength=kinds.max() + 1)
        return self.is_opener & (4 * counts[kinds] < counts.max())

    @cached_property
    def openers(self) -> frozenset[int]:
        return frozenset(np.flatnonzero(self.is_opener).tolist())

    @cached_property
    def has_pieces_of_links(self) -> bool:
        return any(piece in self.listing for piece in ("@", "＠", "/", "ww\n", "WW\n", "\nw\n", "\nW\n"))

    def write(self, path: NDArray[np.int32]) -> list[str]:
        """The text of each sentence in a path of corpus positions, where each sentence ends at a BOUNDARY."""
        ids, gaps = self.corpus.ids[path], self.corpus.gaps[path]
        # The line break before a word is copied too where a gap, or the end of a sentence, needs a character.
        has_gap = (gaps > 0) | (ids == BOUNDARY)
        starts, stops = self._offsets[ids] - has_gap, self._offsets[ids + 1] - 1
        codes = self._codes.take(ranges(starts, stops))
        codes[codes == ord("\n")] = _GAP_CODES[gaps[has_gap]]
        return codes.tobytes().decode("utf-32-le").split("\n")[:-1]
