"""One form for line ends and accents, and nothing that a terminal would obey."""

import re
import unicodedata

from markov_nlp.text.faces import PICTURES
from markov_nlp.text.patterns import compiled

# Patterns in this package are strings, so that `re` compiles each on first use.
_LINE_END = "[\v\f\x85\u2028\u2029]"
_DIRECTION_MARKS = "\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069"
# Soft hyphen, zero-width spaces, and what chat clients add to a repeated message.
_INVISIBLE = "\xad\u034f\u17b4\u17b5\u180e\u200b\u2060-\u2064\u206a-\u206f\ufeff\ufff9-\ufffc"
_FILLER = "\u115f\u1160\u2800\u3164\uffa0"  # blank, and as wide as a letter
# These have work to do only in an emoji, or inside a word of a script that joins its letters.
_JOINER = "\u200c\u200d\ufe0e\ufe0f\U000e0000-\U000e007f"
_JOINING = "\u0600-\u0dff\u1000-\u109f\u1780-\u17ff"
_AT_WORK = (
    "🏴[\U000e0020-\U000e007e]{1,8}\U000e007f"  # a region's flag
    rf"|[{_JOINING}][\u200c\u200d]"
    rf"|(?:[^\w\s\0-\x7f{_JOINER}]|[ℹ\d#*](?=\ufe0f))[\ufe0e\ufe0f]?(?:\u200d(?=[{PICTURES}↔↕]))?"
)
_CONTROL = f"\0-\x08\v-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff{_DIRECTION_MARKS}{_INVISIBLE}"
UNSEEN = _CONTROL + _FILLER + _JOINER
"""The inside of a character class: all that cleaning may remove."""
_UNSEEN = f"[{UNSEEN}]"
# Colours and cursor moves, titles and hyperlinks, and the reset of the character set.
_TERMINAL_CODE = r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\a\x1b\n]*(?:\a|\x1b\\)|\(B)"
_IRC_COLOUR = r"\x03\d\d?(?:,\d\d?)?|\x04[0-9A-Fa-f]{6}(?:,[0-9A-Fa-f]{6})?"
# NFC would turn a compatibility ideograph, such as the 﨑 or 神 of a name, into another character.
_COMPOSABLE = "[^\uf900-\ufaff\U0002f800-\U0002fa1f]+"


def unify_line_ends(text: str) -> str:
    if "\r" not in text:
        return text
    return text.replace("\r\n", "\n").replace("\r", "\n")


def clean_characters(text: str) -> tuple[str, int]:
    """The text without control characters and with its accents composed, and how many controls there were."""
    codes = controls = 0
    if not (text.isascii() and text.isprintable()) and compiled(_UNSEEN).search(text):
        text, codes = re.subn(f"{_TERMINAL_CODE}|{_IRC_COLOUR}", "", re.sub(_LINE_END, "\n", text))
        length = len(text)
        text = re.sub(f"[{_FILLER}]", " ", re.sub(f"[{_CONTROL}]", "", text))
        if re.search(f"[{_JOINER}]", text):
            text = re.sub(f"({_AT_WORK})|[{_JOINER}]", r"\1", text)
        controls = length - len(text)
    if not unicodedata.is_normalized("NFC", text):
        text = re.sub(_COMPOSABLE, lambda run: unicodedata.normalize("NFC", run[0]), text)
    return text, codes + controls


def printable(name: str) -> str:
    """A file's or field's name, safe to show on one line."""
    return name if name.isprintable() else re.sub(f"[{_CONTROL}\n\t\U000e0000-\U000e007f]", "?", name)
