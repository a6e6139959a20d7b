"""BEGIN and END, and how they, other items and numbers are written for people."""

import unicodedata
from collections.abc import Sequence
from enum import Enum
from functools import lru_cache
from typing import Any

from markov_nlp.views.escaping import visible


class Marker(Enum):
    """The edges of a sentence, which no text can spell."""

    BEGIN = "BEGIN"
    END = "END"

    def __repr__(self) -> str:
        return self.value

    __str__ = __repr__


BEGIN, END = Marker.BEGIN, Marker.END


def spelling(item: Any) -> str:
    """`<BEGIN>`, `<END>`, or the item's own text, behind a backslash if it could pass for one of those."""
    if isinstance(item, Marker):
        return f"<{item}>"
    text = str(item)
    return "\\" + text if text.lstrip("\\") in ("<BEGIN>", "<END>") else text


def item_label(item: Any) -> str:
    """The spelling, on one line and safe for a terminal or a page."""
    return _shown(spelling(item))


def run_label(run: Sequence[Any]) -> str:
    """Items with a space between them; one that holds a space itself is quoted."""
    labels = [item_label(item) for item in run]
    if len(labels) == 1:
        return labels[0]
    return " ".join([f'"{label}"' if " " in label and label[0] != '"' else label for label in labels])


def number_label(number: float, digits: int) -> str:
    """Rounded to `digits` decimals, but never to a 0 or a 1 that it is not."""
    while 0 < number < 1 - 1e-12 and round(number, digits) == 1:
        digits += 1
    if number > 0 and round(number, digits) == 0:
        return f"{number:.1g}"
    return f"{number:,.{digits}f}".rstrip("0").rstrip(".")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


@lru_cache(1 << 16)
def _shown(text: str) -> str:
    text = visible(text)
    if all(unicodedata.category(char) in ("Zs", "Cf") for char in text):
        return f'"{ascii(text)[1:-1]}"'
    return text
