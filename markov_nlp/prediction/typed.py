"""Text as it is typed: where its sentence starts, and where its unfinished word may."""

from __future__ import annotations

from collections.abc import Container, Iterator
from typing import TYPE_CHECKING, NamedTuple

from markov_nlp.reading.cleaning import check_text
from markov_nlp.text.scripts import APOSTROPHES, fold, is_spaced_letter, space_between
from markov_nlp.text.sentences import ends_sentence

if TYPE_CHECKING:
    from markov_nlp.tokenizers import Token
    from markov_nlp.training import Analyzer

_RECENT_CHARS = 2000
_LONGEST_CUT = 24
"""How far from the end of a run without spaces an unfinished word may be taken to start, besides at its last token."""
_MOST_PER_CHAR = 3
"""Characters that cleaning may compose into one."""


class Cut(NamedTuple):
    """One way to read typed text: whole tokens, then the start of another."""

    context: list[str]
    prefix: str
    splits_word: bool = False
    """Whether it falls inside a word of a spaced script, as between `do` and `n't`."""


class Typed(NamedTuple):
    text: str
    tokens: list[Token]
    """The last sentence."""
    finished: bool

    @classmethod
    def read(cls, analyzer: Analyzer, text: str) -> Typed:
        tokens = analyzer.last_sentence(check_text(text)[-_RECENT_CHARS:])
        sentence = "".join([token.space + token.text for token in tokens])
        settings = analyzer.settings
        return cls(text, tokens, not tokens or is_finished(text, sentence, settings.lang, settings.abbreviations))

    @property
    def context(self) -> list[str]:
        return [] if self.finished else [token.text for token in self.tokens]

    @property
    def in_word(self) -> bool:
        """Whether the text stops right at its last token, which may then be half of one."""
        # Cleaning may have dropped the end of the text, such as a link, so the tokens are asked.
        return bool(self.tokens) and not self.text[-1].isspace() and self.before(self.tokens[-1].text) is not None

    def before(self, ending: str) -> str | None:
        """The text without the characters that were read as `ending`; None if it does not end with those."""
        wanted = fold(ending)
        for length in range(len(ending), _MOST_PER_CHAR * len(ending) + 1):
            if fold(self.text[-length:]) == wanted:
                return self.text[:-length]
        return None

    def cuts(self, known: Container[str]) -> Iterator[Cut]:
        """From the last to the first. A tokenizer cuts half a Japanese word as it likes, so its cuts are not enough."""
        surfaces, tail = [token.text for token in self.tokens], ""
        for at in reversed(range(len(surfaces))):
            text, space = self.tokens[at]
            for inside in range(max(1, len(text) + len(tail) - _LONGEST_CUT), len(text)):
                head, prefix = text[:inside], text[inside:] + tail
                if head in known and not space_between(head, prefix):
                    yield Cut([*surfaces[:at], head], prefix)
            tail = text + tail
            follows_letter = at > 0 and not space and is_spaced_letter(surfaces[at - 1][-1])
            yield Cut(surfaces[:at], tail, follows_letter and (is_spaced_letter(tail[0]) or tail[0] in APOSTROPHES))
            if space or len(tail) >= _LONGEST_CUT:
                return


def is_finished(text: str, last_sentence: str, lang: str, abbreviations: tuple[str, ...] = ()) -> bool:
    """Whether the word after `text` starts a sentence: it follows a line break, or a sentence that has ended."""
    trailing = text[len(text.rstrip()) :]
    is_new_line = len(f"{trailing}word".splitlines()) > 1
    return is_new_line or ends_sentence(" ".join(last_sentence.splitlines()), lang, abbreviations)
