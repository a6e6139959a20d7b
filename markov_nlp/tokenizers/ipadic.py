"""What Janome and MeCab share along with their dictionary: repairs to its tokens, and their analysis."""

import re
from collections.abc import Callable, Container, Iterator, Sequence
from typing import NamedTuple

from markov_nlp.text.brackets import BRACKETS
from markov_nlp.tokenizers.alignment import Split, find_tokens
from markov_nlp.tokenizers.garbage_collection import collector_paused
from markov_nlp.tokenizers.long_text import split_in_windows

_MARKS = re.escape(BRACKETS + "。．！？!?")  # each must be a token of its own
_PIECE = re.compile(rf"[{_MARKS}]|\.+|[^\s.{_MARKS}]+")
_NUMBER = re.compile(r"[0-9]+(?:\.[0-9]+|,[0-9]{3}(?![0-9]))+")
# In tokens with spaces between them: a mark that touches another character, or what may be part of a number.
_NEEDS_REPAIR = re.compile(rf"[{_MARKS}.,](?:(?<=[.,])|(?<=\S.)|\S)")
_LONGEST_ENTRY = 50


class Morpheme(NamedTuple):
    text: str
    space: str
    """The white space before it."""
    tag: str
    """IPADIC's four levels, such as `名詞,固有名詞,地域,一般`."""
    lemma: str
    reading: str = ""
    """In katakana; empty where the dictionary has none."""
    inflection: str = ""
    """Type and form, such as `一段,連用形`; empty for a word that does not inflect."""


class Analysed(str):
    """A surface that carries its analysis through the steps that know only strings."""

    features: Sequence[str]
    """Tag, inflection type, inflection form, lemma and reading; `*` where there is none."""


class Engine(NamedTuple):
    """Janome or MeCab, with a user dictionary's words."""

    spaced: Callable[[str], str]
    """The surfaces of a text with spaces between them."""
    analysed: Callable[[str], list[Analysed]]
    window: int
    """How many characters it is shown at a time."""
    user_words: Container[str]

    def split(self, text: str) -> list[str]:
        if len(text) > self.window:
            return split_in_windows(self.split, text, self.window)
        if self._may_hold_spaced_word(text):
            return list(map(str, self._split_analysed(text)))
        return self._repaired(text, self.spaced(text))

    def split_each(self, texts: list[str]) -> Iterator[list[str]]:
        """`split` for many texts. The engine reads them all first, while its tables are in the processor's cache."""
        found = [
            "" if len(text) > self.window or self._may_hold_spaced_word(text) else self.spaced(text) for text in texts
        ]
        for text, spaced in zip(texts, found, strict=True):
            yield self._repaired(text, spaced) if spaced else self.split(text)

    @collector_paused()
    def morphemes(self, text: str) -> list[Morpheme]:
        """The tokens that training finds in `text`, with their analysis."""
        split: Split = lambda text: split_in_windows(self._split_analysed, text, self.window)  # noqa: E731
        found, done = [], 0
        # Neither engine can encode a lone surrogate, so they see a stand-in of the same length.
        for surface, space in find_tokens(text.encode("utf-16", "replace").decode("utf-16"), split):
            start = done + len(space)
            done = start + len(surface)
            # What a repair made, or what never reached the engine, is analysed alone.
            alone = [surface] if isinstance(surface, Analysed) else self.analysed(surface[:_LONGEST_ENTRY])
            found.append(_morpheme(text[start:done], space, alone[0].features if len(alone) == 1 else None))
        return found

    def _may_hold_spaced_word(self, text: str) -> bool:
        return bool(self.user_words) and any(map(str.isspace, text))

    def _repaired(self, text: str, spaced: str) -> list[str]:
        return self._repair(text, spaced.split()) if _NEEDS_REPAIR.search(spaced) else spaced.split()

    def _split_analysed(self, text: str) -> list[str]:
        return self._repair(text, self.analysed(text))

    def _repair(self, text: str, surfaces: Sequence[str]) -> list[str]:
        """Take apart runs of symbols such as `%。` and `!」`, drop white space, and join `3`, `.`, `14`."""
        repaired: list[str] = []
        done = number_end = 0
        for surface in surfaces:
            pieces = [surface] if surface.isalnum() or surface in self.user_words else _PIECE.findall(surface)
            for piece in [surface] if pieces == [surface] else pieces:
                start = text.index(piece, done)
                done = start + len(piece)
                if done <= number_end:
                    repaired[-1] += piece
                    continue
                if number := piece.isdigit() and _NUMBER.match(text, start):
                    number_end = number.end()
                repaired.append(piece)
        return repaired


def with_features(surface: str, *features: str) -> Analysed:
    analysed = Analysed(surface)
    analysed.features = features
    return analysed


def _morpheme(text: str, space: str, features: Sequence[str] | None) -> Morpheme:
    if (features is None or features[4] == "*") and not any(map(str.isalnum, text)):
        return Morpheme(text, space, "記号,一般,*,*", text)  # IPADIC calls unknown punctuation a noun
    if features is None:
        return Morpheme(text, space, "名詞,数,*,*" if text[0].isdigit() else "名詞,一般,*,*", text)
    tag, kind, form, lemma, reading = features
    inflection = "" if kind == "*" else f"{kind},{form}"
    return Morpheme(text, space, tag, text if lemma == "*" else lemma, reading.strip("*"), inflection)
