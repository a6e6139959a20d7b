"""Keeping users' text from acting on a terminal or breaking a page."""

import re
from typing import Any

# Controls, line breaks, direction overrides, surrogates, and the two code points that XML forbids.
_UNSAFE = "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"


def visible(text: str) -> str:
    """The text on one line, with control characters spelled out."""
    return text if text.isprintable() else re.sub(_UNSAFE, lambda found: ascii(found[0])[1:-1], text)


def to_json(value: Any) -> str:
    """One line of JSON in which other scripts stay readable."""
    import json

    text = json.dumps(value, ensure_ascii=False)
    return text if text.isprintable() else re.sub(_UNSAFE, lambda found: f"\\u{ord(found[0]):04x}", text)
