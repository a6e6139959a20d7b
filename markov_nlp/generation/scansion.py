"""Counting a path into lines of verse, a token at a time."""

import re
from functools import lru_cache
from typing import NamedTuple

from markov_nlp.corpus import BOUNDARY
from markov_nlp.generation.drafts import Draft
from markov_nlp.generation.forms import Form
from markov_nlp.index.lazy import Indexes
from markov_nlp.index.readings import UNKNOWN
from markov_nlp.text.scripts import KANJI, KATAKANA, is_spaced_letter


class Place(NamedTuple):
    """In a poem, after a token."""

    line: int
    left: int
    """The beats that the line still needs."""
    word: int
    rhyme: str | None = None
    """Where the token went on the word before it: the rhyme of the two together."""


BEFORE_THE_POEM = Place(-1, 0, BOUNDARY)


class Scansion:
    def __init__(self, form: Form, indexes: Indexes) -> None:
        readings, self._lexicon = indexes.readings, indexes.lexicon
        self._counts, self._joined = form.counts, readings.joined
        self._words, self._ids, self._gaps = indexes.corpus.words, self._lexicon.ids, indexes.corpus.gaps.data
        self._beats, self._can_open, self._can_close = (
            column.data for column in (readings.beats, readings.can_open, readings.can_close)
        )

    def step(self, place: Place, position: int) -> Place | None:
        """None where the token overruns its line, has no known reading, or would begin a line that it cannot."""
        line, left, before, _ = place
        word, gap = self._ids[position], self._gaps[position]
        joint = None if gap else self._joined.get((before, word))
        beats, rhyme = joint or (self._beats[word], None)
        if beats == UNKNOWN:
            return None
        # Punctuation stays on a full line unless a space sets it off, as one does an opening quote.
        if not left and (beats or gap or line < 0):
            line += 1
            if line == len(self._counts) or joint or not self._can_break(place, word, gap):
                return None
            left = self._counts[line]
        return Place(line, left - beats, word, rhyme) if beats <= left else None

    def is_whole(self, place: Place) -> bool:
        return place.line == len(self._counts) - 1 and not place.left

    def lines(self, draft: Draft) -> list[str]:
        """Of a draft that scans."""
        lines, place = [""] * len(self._counts), BEFORE_THE_POEM
        for position, piece in zip(draft.path, self._lexicon.pieces(draft.path), strict=True):
            place = self.step(place, position) or place
            lines[place.line] += piece
        return [line.strip() for line in lines]

    def _can_break(self, place: Place, word: int, gap: int) -> bool:
        before = place.word
        if not self._can_open[word]:
            return False
        if before == BOUNDARY:
            return True
        if not (self._can_close[before] or place.rhyme is not None):  # a contraction closes as a whole
            return False
        return gap > 0 or not _is_one_word(self._words[before][-1], self._words[word][0])


@lru_cache(maxsize=16_384)
def _is_one_word(last: str, first: str) -> bool:
    """With no space between. Two kanji or two katakana may be a compound, or a name that the dictionary lacks."""
    return is_spaced_letter(first) or bool(re.fullmatch(f"[{KANJI}]{{2}}|[{KATAKANA}]{{2}}", last + first))
