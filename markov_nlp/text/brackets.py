"""Whether the brackets and quotes of a sentence pair up."""

import re
from collections.abc import Callable
from itertools import pairwise

from markov_nlp.text.patterns import compiled, outside
from markov_nlp.text.spans import bracket_holding_spans

PAIRS = dict(zip("「『（(【[〈《〔［｛{｢〖〝“‘«‹„‚", "」』）)】]〉》〕］｝}｣〗〟”’»›“‘", strict=True))
BRACKETS = "".join(dict.fromkeys([*PAIRS, *PAIRS.values(), '"', "'"]))

ELISION = (
    r"(?i:t(?:is|was|were|will|would|ain|warn)?(?:n?['’]?t)?|em|til+|cause|cos|bout|n|uns?|ee|im|ere?|uz|ud|um"
    r"|[msd]|ll|ow|ad|ave|neath|fore|mongst|tween|spect|stead|deed|nuff|pon|gad|cept|ouse|umble|\d\ds?)\b"
)
"""Words that are written with an apostrophe for their first letters."""

_MARK = rf"[{re.escape(BRACKETS)}](?!(?<=[0-9A-Za-zÀ-ӿ]['’‘])[A-Za-zÀ-ӿ]|(?<=[.)\]]['’])s\b)"  # not don't or Jr.'s
# 1) or a), before the item's text
_LIST_MARKER = r"(?<![^\s:：、。])(\d{1,2}|[a-zA-Hａ-ｚ])\.?[)）](?=\s*+[^\s,.;:!?、。])"
_NO_MARK = f"[^{re.escape(BRACKETS)}]*+"
_PLAIN_PAIRS = f"(?:{_NO_MARK}(?:「{_NO_MARK}」|“{_NO_MARK}”))++{_NO_MARK}"  # most dialogue, settled in one pass
_MAYBE = "?"  # awaited where a single quote may or may not be open: after 'tis, or after 'the dogs'


def is_balanced(text: str) -> bool:
    """Whether every bracket and quote is closed, in order and facing the right way.

    Apostrophes, list markers, smileys, kaomoji and the inside of links do not count.
    """
    return not compiled(_MARK).search(text) or bool(compiled(_PLAIN_PAIRS).fullmatch(text)) or _holds(text, _pairs_up)


def can_be_balanced(text: str) -> bool:
    """Whether this beginning of a sentence closes nothing that it has not opened."""
    return _holds(text, lambda marks: _awaited(marks) is not None)


def next_label(label: str) -> str:
    """The number or letter of the list item after this one."""
    return str(int(label) + 1) if label.isascii() and label.isdigit() else label[:-1] + chr(ord(label[-1]) + 1)


def _holds(text: str, test: Callable[[str], bool]) -> bool:
    """Whether the test holds of the text, or else of the text outside its links and kaomoji."""
    return test(text) or (bool(spans := bracket_holding_spans(text)) and test("*".join(outside(text, spans))))


def _pairs_up(text: str) -> bool:
    return _awaited(text) in ([], [_MAYBE])


def _awaited(text: str) -> list[str] | None:
    """The closing marks that the text still needs, or None if it has a stray one."""
    awaited: list[str] = []
    markers = None
    for match in compiled(_MARK).finditer(text):
        mark, at = match[0], match.start()
        if mark in "'‘’":
            if not _take_single_quote(text, at, awaited):
                return None
            continue
        can_open, can_close = _facing(text, at) if mark == '"' else (mark in PAIRS, True)
        if can_close and _close(mark, awaited):
            continue
        if can_open:
            awaited.append(PAIRS.get(mark, mark))
        elif mark == "»" and _facing(text, at)[0]:  # German points its guillemets inward
            awaited.append("«")
        elif mark not in ")）":
            return None
        else:
            markers = _list_markers(text) if markers is None else markers
            if at not in markers:
                return None
    return awaited


def _close(mark: str, awaited: list[str]) -> bool:
    """Close the innermost open bracket, if `mark` is what it waits for."""
    depth = 2 if awaited and awaited[-1] == _MAYBE else 1
    if len(awaited) < depth or awaited[-depth] != mark:
        return False
    del awaited[-depth:]
    return True


def _facing(text: str, at: int) -> tuple[bool, bool]:
    """Whether the quote at `at` can open a quotation, and whether it can close one."""
    before, after = text[at - 1 : at] or " ", text[at + 1 : at + 2] or " "
    can_open = not (after.isspace() or after in ",;:!?)]”、。" or before in ",.;!?)]”" or _is_spaced(before))
    can_close = not (before.isspace() or before in "([“" or _is_spaced(after))
    return can_open, can_close


def _is_spaced(char: str) -> bool:
    """Whether this is a letter or digit of a script that puts spaces around its quotations."""
    return char < "\u0530" and char.isalnum()


def _take_single_quote(text: str, at: int, awaited: list[str]) -> bool:
    """Let a single quote open, close or be an apostrophe. False if it can be none of these.

    Punctuation sets dialogue off, so a mark next to it is a quote. Between plain words it may be either.
    """
    mark, innermost = text[at], awaited[-1] if awaited else ""
    if mark == innermost == "‘":
        return _close(mark, awaited)
    can_open, can_close = _facing(text, at)
    is_open = innermost in ("’", _MAYBE)
    if mark != "‘" and can_close and (is_open or not can_open):
        ends_word = _is_spaced(text[at - 1])
        if is_open:
            awaited[-1:] = [_MAYBE] if ends_word else []
        return is_open or ends_word
    if mark == "’" or (mark == "'" and not can_open):
        return can_open
    mid_clause = mark == "'" and at > 1 and text[at - 1] == " " and text[at - 2].isalpha()
    if mid_clause or compiled(ELISION).match(text, at + 1):
        if not is_open:
            awaited.append(_MAYBE)
    elif innermost == _MAYBE:
        awaited[-1] = "’"
    else:
        awaited.append("’")
    return True


def _list_markers(text: str) -> set[int]:
    """Where the brackets of `1)` and `a)` are: those that start the text, follow a colon, or count upward."""
    markers = list(compiled(_LIST_MARKER).finditer(text))
    found = {m for m in markers if text[max(m.start() - 2, 0) : m.start()].rstrip()[-1:] in ":："}
    for first, second in pairwise(markers):
        if (first in found or first[1] in "1１aａA") and next_label(first[1]) == second[1]:
            found |= {first, second}
    return {marker.end() - 1 for marker in found}
