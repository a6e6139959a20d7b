"""One form for line ends and accents, and nothing that a terminal would obey."""

import re
import unicodedata

# Patterns in this package are strings, so that `re` compiles each on first use.
_LINE_END = "[\v\f\x85\u2028\u2029]"
_DIRECTION_MARKS = "\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069"
_INVISIBLE = "\xad\u200b\u2060-\u2064\ufeff"  # soft hyphen and zero-width spaces, but not the joiner of emoji
_CONTROL = f"[\0-\x08\v-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff{_DIRECTION_MARKS}{_INVISIBLE}]"
# Colours and cursor moves, titles and hyperlinks, and the reset of the character set.
_TERMINAL_CODE = r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\a\x1b\n]*(?:\a|\x1b\\)|\(B)"
# NFC would turn a compatibility ideograph, such as the 﨑 or 神 of a name, into another character.
_COMPOSABLE = "[^\uf900-\ufaff\U0002f800-\U0002fa1f]+"


def unify_line_ends(text: str) -> str:
    if "\r" not in text:
        return text
    return text.replace("\r\n", "\n").replace("\r", "\n")


def clean_characters(text: str) -> tuple[str, int]:
    """The text without control characters and with its accents composed, and how many controls there were."""
    codes = controls = 0
    if not text.isprintable() and re.search(_CONTROL, text):
        text, codes = re.subn(_TERMINAL_CODE, "", re.sub(_LINE_END, "\n", text))
        text, controls = re.subn(_CONTROL, "", text)
    if not unicodedata.is_normalized("NFC", text):
        text = re.sub(_COMPOSABLE, lambda run: unicodedata.normalize("NFC", run[0]), text)
    return text, codes + controls


def printable(name: str) -> str:
    """A file's or field's name, safe to show on one line."""
    return name if name.isprintable() else re.sub(f"{_CONTROL}|[\n\t]", "?", name)
