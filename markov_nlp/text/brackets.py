"""Whether the brackets, quotes and markup of a sentence pair up."""

import re
from itertools import pairwise

from markov_nlp.text.markup import BB_TAG_REST, HTML_TAG_REST, STYLE_MARKS, STYLES
from markov_nlp.text.patterns import SpanKind, compiled, find_spans, outside
from markov_nlp.text.scripts import is_spaced_letter, is_unspaced
from markov_nlp.text.spans import OPAQUE_KINDS

PAIRS = dict(zip("「『（(【[〈《〔［｛{｢〖〝“‘«‹„‚", "」』）)】]〉》〕］｝}｣〗〟”’»›“‘", strict=True))
BRACKETS = "".join(dict.fromkeys([*PAIRS, *PAIRS.values(), '"', "＂", "'"]))
PAIRED_MARKS = BRACKETS + STYLE_MARKS + "<>"
"""Every character that can take part in a pair. Text without any is balanced."""

ELISION = (
    r"(?i:t(?:is|was|were|will|would|ain|warn)?(?:n?['’]?t)?|em|til+|cause|cos|bout|n|uns?|ee|im|ere?|uz|ud|um"
    r"|[msd]|ll|ow|ad|ave|neath|fore|mongst|tween|spect|stead|deed|nuff|pon|gad|cept|ouse|umble|\d\ds?)\b"
)
"""Words that are written with an apostrophe for their first letters."""

# Words whose last letters an apostrophe can stand for, or that it makes possessive.
_CLIPPED = (
    r"(?i)(?:(?<!\b[aiu])(?<!\b[hw]a)(?<!\bhi)(?<!\bthi)(?<!\bye)(?<!\bit)(?<!our)s|\w[^\Wa]in|nce|[xz]"
    r"|\b(?:[odtly]|an|th|wi|ol|e[nm]|[fmpy]o|sho|doan|jes+|ha|de|ca|wa|kep|mus|jus|las))\Z"
)

_MARK = (
    rf"[{re.escape(PAIRED_MARKS.replace('>', ''))}]"
    r"(?!(?<=[0-9A-Za-zÀ-ӿ]['’‘])[A-Za-zÀ-ӿ]|(?<=[.)\]]['’])s\b)"  # not don't or Jr.'s
    r"(?!(?<=\w`)(?:[stmd]|ll|re|ve)\b)"  # nor don`t
    rf"(?:(?<=<){HTML_TAG_REST}|(?<=\[){BB_TAG_REST}|(?<=([{STYLE_MARKS}]))\1*+|(?<!<))"
)
_LONERS = (
    SpanKind("\"”'’", r"""["”'’](?<=\d.)(?:\d\d?(?:["”]|'')?|')?(?![0-9A-Za-z])""", r"(?<!\d)\d{1,3}"),  # 27", 5'10"
    SpanKind("(（", r"[(（](?<=\S.)(?:(?<![!-ӿ].)|(?![!-ӿ]))\w{1,7}+\Z"),  # a muttered aside: （白目
    SpanKind("(", r"\((?:ry|lol|jk)\Z"),
    SpanKind(")", r"\)(?<=[а-яё].)\)++"),  # a Russian smile
    SpanKind("*", r"\*(?:(?<=\d.)|(?<=\A.)[\w'’]++\Z)(?!\*)"),  # a 5* hotel, and a correction: *their
    SpanKind("~", r"~~(?=[!?！？。]*+\Z)"),  # a drawn-out last word
)
"""Marks that need no partner."""
_MASKED = (*OPAQUE_KINDS, *_LONERS)
_MASK_CLUE = r"[/(（)）=@＠#|*~_0-9]|:[][{}]"
# 1) or a), before the item's text
_LIST_MARKER = r"(?<![^\s:：、。])(\d{1,2}|[a-zA-Hａ-ｚ])\.?[)）](?=\s*+[^\s,.;:!?、。])"
_NO_MARK = rf"[^{re.escape(PAIRED_MARKS)}]*+"
_NO_MARK += rf"(?:(?<=[A-Za-z])['’](?=[A-Za-z]){_NO_MARK})*+"
_STRAIGHT_OPENER, _STRAIGHT_CLOSER = r'(?<!\S)"(?=[A-Za-z])', r'(?<=[a-z][,.;!?])"(?!\S)'
# Most text, settled in one pass: plain dialogue, and perhaps then a quote that is plainly left alone.
_PLAIN = (
    f"{_NO_MARK}(?:(?:「{_NO_MARK}」|“{_NO_MARK}”|{_STRAIGHT_OPENER}{_NO_MARK}{_STRAIGHT_CLOSER}){_NO_MARK})*+"
    f"(?P<alone>(?:[「“」]|(?<=[a-z][,.;!?])”|{_STRAIGHT_OPENER}|{_STRAIGHT_CLOSER}){_NO_MARK})?"
)
_SAME_CLOSER = {"）": ")", '"': "”", "＂": "”"}  # people close with the other width or style
_CODE = r"(?:\b\w|[\d)\]]) \S+ (?:\w\b|[\d(!$])"  # a || b
_OPERAND = r"(?i)(?:\b(?:\w|fu|sh|bi|cr|da)|\d)\Z"  # 2**8, x*y, and a word with letters starred out
_UNSETTLED = STYLE_MARKS + "\"＂'"  # which way these face depends on what comes next
_MAYBE = "?"  # awaited where a single quote may or may not be open: after 'tis, or after 'the dogs'


def is_balanced(text: str) -> bool:
    """Whether every bracket, quote, tag and style mark is closed, in order and facing the right way.

    Apostrophes, inch signs, list markers, faces and the inside of links do not count.
    """
    if plain := compiled(_PLAIN).fullmatch(text):
        return plain.lastgroup is None
    return _is_balanced(text)


def _is_balanced(text: str) -> bool:
    if _pairs_up(text):
        return True
    masked = _masked(text)
    return masked != text and _pairs_up(masked)


def can_be_balanced(text: str) -> bool:
    """Whether this beginning of a sentence closes nothing that it has not opened."""
    text = text.rstrip(_UNSETTLED)
    return _awaited(text) is not None or _awaited(_masked(text)) is not None


def awaited_marks(text: str) -> list[str]:
    """The closing marks that this beginning surely needs, innermost last; none if it cannot be balanced.

    Each stands for its other forms too: ) for ）, ” for ", and ’ for '.
    """
    return [] if is_balanced(text) else [mark for mark in _awaited(_masked(text)) or [] if mark != _MAYBE]


def next_label(label: str) -> str:
    """The number or letter of the list item after this one."""
    return str(int(label) + 1) if label.isascii() and label.isdigit() else label[:-1] + chr(ord(label[-1]) + 1)


def _masked(text: str) -> str:
    """The text with a plain sign in place of each link, face and mark that needs no partner."""
    return "§".join(outside(text, find_spans(text, _MASKED))) if compiled(_MASK_CLUE).search(text) else text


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
        if mark[0] in STYLE_MARKS:
            if mark in STYLES and not _take_style(text, at, mark, awaited):
                return None
            continue
        closer, can_open, can_close = _role(text, at, mark)
        if can_close and _close(_SAME_CLOSER.get(mark, mark.lower()), awaited):
            continue
        if can_open:
            awaited.append(_SAME_CLOSER.get(closer, closer))
        elif mark == "»" and _facing(text, at)[0]:  # German points its guillemets inward
            awaited.append("«")
        elif mark not in (")", "）"):
            return None
        else:
            markers = _list_markers(text) if markers is None else markers
            if at not in markers:
                return None
    return awaited


def _role(text: str, at: int, mark: str) -> tuple[str, bool, bool]:
    """What would close this bracket, double quote or tag; whether it can open a pair; and whether it can close one."""
    if len(mark) > 1:
        name = re.split("[ =]", mark[1:-1])[0].lower()
        return f"{mark[0]}/{name}{mark[-1]}", mark[1] != "/", mark[1] == "/"
    if mark in '"＂' or (mark == "”" and is_unspaced(text[at + 1 : at + 2])):  # a Japanese keyboard gives ”猫”
        can_open, can_close = _facing(text, at)
        return mark, can_open, can_close or mark == "”"
    return PAIRS.get(mark, ""), mark in PAIRS, True


def _take_style(text: str, at: int, mark: str, awaited: list[str]) -> bool:
    """Let a mark such as ** open, close or be an operator. False if it closes what is not open."""
    end = at + len(mark)
    before, after = text[at - 1 : at] or " ", text[end : end + 1] or " "
    if (
        before.isspace() and after.isspace()
    ):  # 2 * 3 and a || b stand alone, as does a bullet, but || this || is a spoiler
        if not _close(mark, awaited) and (at > 0 or mark != "*") and not compiled(_CODE).match(text, max(at - 2, 0)):
            awaited.append(mark)
        return True
    if not before.isspace() and not (mark == "_" and is_spaced_letter(after)) and _close(mark, awaited):
        return True
    if is_spaced_letter(before) and (is_spaced_letter(after) or len(mark) == 3):
        if mark == "_" or compiled(_OPERAND).search(text, max(at - 3, 0), at):
            return True
    elif after.isspace() or is_spaced_letter(before):
        return False
    awaited.append(mark)
    return True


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
    """Whether this is a letter that no quote touches from outside. A Korean particle does."""
    return char < "\u0530" and is_spaced_letter(char)


def _take_single_quote(text: str, at: int, awaited: list[str]) -> bool:
    """Let a single quote open, close or be an apostrophe. False if it can be none of these.

    It may be either where a word can have an apostrophe: 'tis, the dogs', goin'.
    """
    mark, innermost = text[at], awaited[-1] if awaited else ""
    if mark == innermost == "‘":
        return _close(mark, awaited)
    can_open, can_close = _facing(text, at)
    is_open = innermost in ("’", _MAYBE) or (innermost == "`" and mark == "'")  # old books have `this'
    if mark != "‘" and can_close and (is_open or not can_open):
        is_clipped = bool(compiled(_CLIPPED).search(text, max(at - 6, 0), at))
        if is_open and not (is_clipped and innermost == "`" and "`" in text[at:]):
            awaited[-1:] = [_MAYBE] if is_clipped else []
        return is_open or is_clipped
    is_apostrophe = mark == "’" and not is_unspaced(text[at + 1 : at + 2])  # a Japanese keyboard gives ’猫’
    if is_apostrophe or (mark != "‘" and not can_open):
        return can_open
    if compiled(ELISION).match(text, at + 1):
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
