"""The one home for facts about scripts: which use spaces, and which letters count as the same."""

import re
import unicodedata
from functools import lru_cache

APOSTROPHES = "'’"
KATAKANA = "\u30a1-\u30fa\u30fc\uff66-\uff9f"
JAPANESE = f"\u3005-\u3007\u3041-\u309f{KATAKANA}\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
"""Kana and kanji, as the inside of a regular expression's character class."""

UNSPACED = "\u2e80"
"""The scripts without spaces, with their punctuation, start at this character."""

_UNSPACED_LETTER = f"[{JAPANESE}\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]"  # also Thai, Lao, Burmese and Khmer


@lru_cache(maxsize=16_384)
def is_spaced_letter(char: str) -> bool:
    """Whether this is part of a word in a script that puts spaces between words."""
    is_letter = char.isalnum() or unicodedata.category(char) == "Mc" or "\u0300" <= char <= "\u036f"
    return is_letter and (char < "\u0e00" or not re.match(_UNSPACED_LETTER, char))


def fold_letters(text: str) -> str:
    """The text without differences of case, width or kind of apostrophe."""
    return unicodedata.normalize("NFKC", text).casefold().replace("’", "'")


def fold(text: str) -> str:
    """The text without regard to case, width or spacing."""
    return " ".join(fold_letters(text).split())
