"""What it means for a text to hold a word or phrase."""

import re
from collections.abc import Container, Iterator
from typing import NamedTuple

from markov_nlp.corpus import GAPS, gap_code
from markov_nlp.index.lexicon import Fold
from markov_nlp.reading import clean_text
from markov_nlp.text.scripts import APOSTROPHES, is_spaced_letter, plain_apostrophes


def is_closing(text: str) -> bool:
    """Whether this may follow a sentence's last word."""
    return not any(map(str.isalnum, text))


def is_word_edge(text: str, at: int, cuts: Container[int] = (), *, strict: bool = False) -> bool:
    """Whether a word can begin or end at this offset. `cuts` are the offsets between tokens.

    Strictly, 京都 is not in 東京都 and `can` is not in `cannot`. Loosely, both are.
    """
    if not 0 < at < len(text):
        return True
    before, after = text[at - 1], text[at]
    if is_spaced_letter(before) and is_spaced_letter(after):
        return not strict and at in cuts
    if not strict or at in cuts:
        return True
    # An apostrophe inside a token, as in o'clock, parts nothing.
    if before in APOSTROPHES:
        before = text[at - 2 : at - 1]
    elif after in APOSTROPHES:
        after = text[at + 1 : at + 2]
    return not (before.isalnum() and after.isalnum())


def as_learned(text: str) -> str:
    """The text as a corpus would hold it: clean, on one line, with each run of white space as one character."""
    return re.sub(r"\s+", lambda run: GAPS[gap_code(run[0])], clean_text(text, "none").strip())


def find_all(text: str, part: str) -> Iterator[int]:
    at = text.find(part)
    while at >= 0:
        yield at
        at = text.find(part, at + 1)


class Phrase(NamedTuple):
    """A phrase that a sentence must hold."""

    text: str
    strict: bool
    last: bool = False
    """Whether only closing punctuation may follow."""
    fold: Fold = plain_apostrophes
    """What is done to both sides before they are compared. It keeps offsets."""

    def count_in(self, text: str, cuts: Container[int] = ()) -> int:
        found = 0
        for start in find_all(self.fold(text), self.fold(self.text)):
            stop = start + len(self.text)
            if self.is_edge(text, start, cuts) and self.is_edge(text, stop, cuts):
                found += not self.last or is_closing(text[stop:])
        return found

    def is_edge(self, text: str, at: int, cuts: Container[int] = ()) -> bool:
        return is_word_edge(text, at, cuts, strict=self.strict)
