"""The one home for facts about scripts: which use spaces, and which letters count as the same."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

# Each of these is the inside of a regular expression's character class.
HIRAGANA = "\u3041-\u309f"
KATAKANA = "\u30a1-\u30fa\u30fc\uff66-\uff9f"
KANJI = "\u3005-\u3007\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
JAPANESE = HIRAGANA + KATAKANA + KANJI
UNSPACED_CHARS = "\u2e80-\u312f\u3190-\u9fff\uf900-\ufaff\ufe30-\ufe4f\uff00-\uff9f\uffe0-\uffe6\U00020000-\U0003ffff"
"""Japanese and Chinese with their punctuation and full-width forms; not Hangul or emoji, which stand between spaces."""
CASED_ALNUM = "0-9A-Za-zÀ-ÖØ-öø-ɏͰ-ԯḀ-ỿ"
"""Digits and the letters of Latin, Greek and Cyrillic."""
COMBINING = "\u0300-\u036f\u3099\u309a\ufe00-\ufe0f\U000e0100-\U000e01ef"
"""Accents, voicing marks and variation selectors, which belong to the character before them."""

APOSTROPHES = "'’‘ʼ＇´`′"
"""All that people type for an apostrophe."""

_SPACED_BY_PHRASE = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"  # Thai, Lao, Burmese and Khmer
SPACED_LETTER = rf"[^\W_{JAPANESE}{_SPACED_BY_PHRASE}]|[\u0300-\u036f]"
"""A regular expression for a letter of a script that puts spaces between words."""
_TO_HIRAGANA = {code: code - 0x60 for code in (*range(ord("ァ"), ord("ヶ") + 1), ord("ヽ"), ord("ヾ"))}


@lru_cache(maxsize=16_384)
def is_unspaced(char: str) -> bool:
    """Whether this character takes no space beside it."""
    return not char.isascii() and bool(re.match(f"[{UNSPACED_CHARS}]", char))


@lru_cache(maxsize=16_384)
def is_spaced_letter(char: str) -> bool:
    """Whether this is part of a word in a script that puts spaces between words."""
    if char.isascii():
        return char.isalnum()
    is_letter = char.isalnum() or unicodedata.category(char) == "Mc" or "\u0300" <= char <= "\u036f"
    return is_letter and not re.match(f"[{JAPANESE}{_SPACED_BY_PHRASE}]", char)


def space_between(left: str, right: str) -> str:
    """What parts two texts that are run together: a space, but nothing beside Japanese or an empty text."""
    return " " if left and right and not (is_unspaced(left[-1]) or is_unspaced(right[0])) else ""


def join_texts(texts: Iterable[str]) -> str:
    parts = [""]
    for text in filter(None, texts):
        parts.append(space_between(parts[-1], text) + text)
    return "".join(parts)


def plain_apostrophes(text: str) -> str:
    """The text with ' for every kind of apostrophe."""
    for apostrophe in APOSTROPHES[1:]:
        text = text.replace(apostrophe, "'")
    return text


def fold_in_place(text: str) -> str:
    """Lower case and plain apostrophes, with every offset kept: İ alone would become two, and Σ has two forms."""
    return plain_apostrophes(text).replace("İ", "i").lower().replace("ς", "σ")


def fold(text: str) -> str:
    """The text without regard to case, width, kind of apostrophe or spacing: for names and headings."""
    return " ".join(_fold_forms(text).split())


def fold_letters(text: str) -> str:
    """The text without regard to case, width, kind of apostrophe or kind of kana: for keywords and ban lists."""
    text = _fold_forms(text)
    return text.translate(_TO_HIRAGANA) if not text.isascii() and re.search("[ァ-ヾ]", text) else text


def _fold_forms(text: str) -> str:
    if text.isascii():
        return text.lower().replace("`", "'")
    return unicodedata.normalize("NFKC", plain_apostrophes(text)).casefold().replace("`", "'")
