"""Whether the brackets and quotes of a sentence pair up."""

import re
from functools import cache
from itertools import pairwise

from markov_nlp.social import special_spans

PAIRS = dict(zip("「『（(【[〈《〔［｛{｢〖〝“‘«‹„‚", "」』）)】]〉》〕］｝}｣〗〟”’»›“‘", strict=True))
BRACKETS = "".join(dict.fromkeys([*PAIRS, *PAIRS.values(), '"', "'"]))

ELISION = (
    r"(?i:t(?:is|was|were|will|would|ain|warn)(?:n?['’]?t)?|em|til+|cause|cos|bout|round|n|un|uns|ee|im|er|ere|uz|ud"
    r"|m|s|d|ll|a|at|ow|ad|ave|neath|fore|mongst|tween|spect|stead|deed|nuff|most|way|pon|prentice|\d\ds?)\b"
)
"""Words that are written with an apostrophe for their first letters."""

_CLIPPED = r"(?:[sxzSXZ]|\d|[a-z]in|\b(?i:[a-z]|an|th|wi|ol|mo|po|yo|fo|sho|de|ha|tho|thro|jus|las|em)|[a-z][ao]n)\Z"
_LIST_MARKER = r"(?<![^\s:：、。])(\d{1,2}|[a-zA-Hａ-ｚ])\.?[)）](?=\s*+[^\s,.;:!?、。])"
_BEFORE_NO_OPENING = ",.;!?)]”"
_AFTER_NO_OPENING = ",;:!?)]”、。"
_MAYBE_QUOTE = "?"  # awaited after 'tis or 'cause, which may or may not open a quotation
_MAYBE_CLOSED = "!"  # awaited once dogs' or goin' may have closed a quotation


def is_balanced(text: str) -> bool:
    """Whether every bracket and quote is closed, in order and facing the right way.

    Apostrophes, list markers, smileys, kaomoji and the inside of links do not count.
    """
    if not _marks().search(text) or _pairs_up(text):
        return True
    spans = special_spans(text)
    if not spans:
        return False
    edges = [0, *(edge for span in spans for edge in span), len(text)]
    return _pairs_up("*".join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)))


@cache
def _marks() -> re.Pattern[str]:
    """Every bracket and quote but the apostrophe inside a word."""
    return re.compile(rf"[{re.escape(BRACKETS)}](?!(?<=[0-9A-Za-zÀ-ӿ]['’‘])[A-Za-zÀ-ӿ])")


def _pairs_up(text: str) -> bool:
    awaited: list[str] = []
    markers = None
    for match in _marks().finditer(text):
        mark, at = match[0], match.start()
        if mark in "'‘’":
            if not _take_single_quote(text, at, awaited):
                return False
            continue
        can_open, can_close = _facing(text, at) if mark == '"' else (mark in PAIRS, True)
        if can_close and _close(mark, awaited):
            continue
        if can_open:
            awaited.append(PAIRS.get(mark, mark))
        elif mark == "»" and _facing(text, at) == (True, False):  # German points its guillemets inward
            awaited.append("«")
        else:
            markers = _list_markers(text) if markers is None else markers
            if at not in markers:
                return False
    return not "".join(awaited).strip(_MAYBE_QUOTE + _MAYBE_CLOSED)


def _close(mark: str, awaited: list[str]) -> bool:
    """Close the innermost open bracket, if `mark` is what it waits for."""
    if awaited and awaited[-1] in (_MAYBE_QUOTE, _MAYBE_CLOSED) and mark not in PAIRS:
        awaited.pop()
    if awaited and awaited[-1] == mark:
        awaited.pop()
        return True
    return False


def _facing(text: str, at: int) -> tuple[bool, bool]:
    """Whether the quote at `at` can open a quotation, and whether it can close one."""
    before, after = text[at - 1 : at] or " ", text[at + 1 : at + 2] or " "
    can_open = not (after.isspace() or after in _AFTER_NO_OPENING or before in _BEFORE_NO_OPENING or _spaced(before))
    can_close = not (before.isspace() or before in "([“" or _spaced(after))
    return can_open, can_close


def _spaced(char: str) -> bool:
    """Whether this is a letter or digit of a script that puts spaces around its quotations."""
    return char < "\u0530" and char.isalnum()


def _take_single_quote(text: str, at: int, awaited: list[str]) -> bool:
    """Let a single quote open, close or be an apostrophe. False if it can be none of these."""
    mark, innermost = text[at], awaited[-1] if awaited else ""
    can_open, can_close = _facing(text, at)
    is_open = innermost in ("’", _MAYBE_QUOTE, _MAYBE_CLOSED)
    if mark == innermost == "‘":
        awaited.pop()
    elif mark != "‘" and can_close and (is_open or not can_open or mark == "’"):
        clipped = _clipped().search(text, max(at - 4, 0), at)
        if is_open:
            awaited[-1:] = [_MAYBE_CLOSED] if clipped else []
        return is_open or bool(clipped)
    elif mark == "’":
        return can_open
    elif can_open or mark == "‘":
        if not _elision().match(text, at + 1):
            awaited[-1:] = [*awaited[-1:], "’"] if innermost != _MAYBE_CLOSED else ["’"]
        elif not is_open:
            awaited.append(_MAYBE_QUOTE)
    else:
        return False
    return True


@cache
def _clipped() -> re.Pattern[str]:
    return re.compile(_CLIPPED)


@cache
def _elision() -> re.Pattern[str]:
    return re.compile(ELISION)


def _list_markers(text: str) -> set[int]:
    """Where the brackets of `1)` and `a)` are: those that start the text, follow a colon, or count upward."""
    markers = list(re.finditer(_LIST_MARKER, text))
    found = {
        m for m in markers if m.start() == 0 or text[max(m.start() - 2, 0) : m.start()].rstrip().endswith((":", "："))
    }
    for first, second in pairwise(markers):
        if (first in found or first[1] in "1１aａA") and next_label(first[1]) == second[1]:
            found |= {first, second}
    return {marker.end() - 1 for marker in found}


def next_label(label: str) -> str:
    """The number or letter of the list item after this one."""
    return str(int(label) + 1) if label.isascii() and label.isdigit() else label[:-1] + chr(ord(label[-1]) + 1)
