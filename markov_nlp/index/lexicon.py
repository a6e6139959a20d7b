"""The vocabulary as one string, a word a line, to search in bulk; and the text of a path."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from markov_nlp.corpus import GAPS, Corpus
from markov_nlp.index.ngrams import stable_order

Fold = Callable[[str], str]


class Lexicon:
    def __init__(self, corpus: Corpus, of_letters: bool) -> None:
        self.corpus = corpus
        self.of_letters = of_letters
        """Whether the tokens are single characters, so that a word may be cut anywhere."""
        self.counts = corpus.word_counts
        self.listing = "\n".join(corpus.words) + "\n"
        self._offsets = np.append(0, np.cumsum(corpus.word_lengths + 1))
        self._codes = _codes(self.listing)
        self.ids = corpus.ids.data
        """A memoryview, which Python indexes several times faster than an array."""
        self._views = corpus.words, self.ids, corpus.gaps.data
        self._folded: dict[Fold, str] = {}
        self._initials: dict[Fold, NDArray[np.uint32]] = {}
        self._alike: dict[Fold, dict[str, list[int]]] = {}

    def folded(self, fold: Fold) -> str:
        if fold not in self._folded:
            self._folded[fold] = fold(self.listing)
        return self._folded[fold]

    def alike(self, fold: Fold) -> dict[str, list[int]]:
        """The words that have each folded form."""
        if fold not in self._alike:
            alike: dict[str, list[int]] = {}
            for word, form in enumerate(self.folded(fold).split("\n")[1:-1], 1):
                alike.setdefault(form, []).append(word)
            self._alike[fold] = alike
        return self._alike[fold]

    def words_at(self, offsets: list[int]) -> Iterable[tuple[int, int]]:
        """For each offset in the listing: the word there, and the offset within it."""
        words = np.searchsorted(self._offsets, offsets, "right") - 1
        return zip(words.tolist(), (offsets - self._offsets[words]).tolist(), strict=True)

    def initials(self, fold: Fold = str) -> NDArray[np.uint32]:
        """(vocabulary,) the code of each word's first character, under a fold that keeps offsets."""
        if fold not in self._initials:
            self._initials[fold] = _codes(self.folded(fold))[self._offsets[:-1]]
        return self._initials[fold]

    @cached_property
    def first_words(self) -> NDArray[np.int32]:
        """(sentences,)"""
        return self.corpus.ids[self.corpus.starts]

    @property
    def finals(self) -> NDArray[np.uint32]:
        """(vocabulary,) the code of each word's last character."""
        return self._codes[self._offsets[1:] - 2]

    @cached_property
    def is_wordless(self) -> NDArray[np.bool_]:
        """(vocabulary,) whether the token has no letter or digit."""
        return ~np.logical_or.reduceat(np.strings.isalnum(self._codes.view("U1")), self._offsets[:-1])

    def count_of(self, marks: str) -> NDArray[np.int32]:
        """(vocabulary,) how many of these characters each word holds."""
        is_mark = np.isin(self._codes, list(map(ord, marks)), kind="table")
        return np.add.reduceat(is_mark, self._offsets[:-1], dtype=np.int32)

    @cached_property
    def ranks(self) -> NDArray[np.int64]:
        """(vocabulary,) 0 for BOUNDARY, 1 for the commonest word, and so on."""
        ranks = np.zeros(len(self.counts), np.int64)
        ranks[stable_order(self.counts.max() - self.counts[1:]) + 1] = np.arange(1, len(ranks))
        return ranks

    def pieces(self, path: Sequence[int]) -> list[str]:
        """The token at each position, with the spacing before it."""
        words, ids, gaps = self._views
        return [GAPS[gaps[position]] + words[ids[position]] for position in path]

    def write(self, path: NDArray[np.integer]) -> list[str]:
        """The joined `pieces` of many sentences, in a path where each ends at a BOUNDARY."""
        ids, gaps = self.corpus.ids.take(path), self.corpus.gaps.take(path)
        pieces = self._pieces.take(ids * 2 + (gaps == 1))
        for at in np.flatnonzero(gaps > 1).tolist():
            pieces[at] = GAPS[gaps[at]] + pieces[at]
        return "".join(pieces.tolist()).split("\n")[:-1]

    @cached_property
    def _pieces(self) -> NDArray[np.object_]:
        """(vocabulary * 2,) each word bare, and after a plain space. A BOUNDARY ends the line."""
        words = np.array(["\n", *self.corpus.words[1:]], object)
        return np.column_stack([words, " " + words]).ravel()


def _codes(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le"), np.uint32)
