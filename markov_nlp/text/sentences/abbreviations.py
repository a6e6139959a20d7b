"""The user's own abbreviations and names, whose marks end no sentence."""

import re
from collections.abc import Iterable
from functools import lru_cache

from markov_nlp.errors import BadTypeError, BadValueError, Option, shortened
from markov_nlp.text.punctuation import TERMINATORS
from markov_nlp.text.scripts import CASED_ALNUM, is_spaced_letter
from markov_nlp.text.sentences.word_lists import STARTERS

_MASK = str.maketrans(dict.fromkeys(TERMINATORS, "·"))


def check_abbreviations(given: str | Iterable[str]) -> tuple[str, ...]:
    """The abbreviations in order, each with its mark: `Rm` means `Rm.`"""
    found = set()
    for written in given if isinstance(given, Iterable) and not isinstance(given, str) else [given]:
        if not isinstance(written, str):
            raise BadTypeError(Option("abbreviations"), f" must be strings such as 'Rm.', not {shortened(written)}")
        if not any(map(str.isalnum, written)):
            raise BadValueError(Option("abbreviations"), f" must be words such as 'Rm.', not {shortened(written)}")
        word = " ".join(written.split())
        found.add(word + "." if word.translate(_MASK) == word else word)
    return tuple(sorted(found))


def mask_abbreviations(text: str, abbreviations: tuple[str, ...]) -> str:
    """The text at the same length, with the terminators in these abbreviations hidden."""
    return _pattern(abbreviations).sub(_masked, text)


def _masked(found: re.Match[str]) -> str:
    """The last mark stays before a word such as `The`, where it is a full stop as well."""
    masked = found[0].translate(_MASK)
    return masked[:-1] + found[0][-1] if found["next"] in STARTERS else masked


@lru_cache(maxsize=16)
def _pattern(abbreviations: tuple[str, ...]) -> re.Pattern[str]:
    forms = {form for word in abbreviations for form in (word, word[0].upper() + word[1:], word.upper())}
    choices = [
        re.escape(form[0]) + f"(?<![{CASED_ALNUM}].)" * is_spaced_letter(form[0]) + re.escape(form[1:])
        for form in sorted(forms, key=len, reverse=True)
    ]
    return re.compile(rf"(?:{'|'.join(choices)})(?=\s*+(?P<next>\w{{0,12}}\.?))")
