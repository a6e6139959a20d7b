"""Which line breaks end a paragraph, and which only wrap it."""

import re
from itertools import takewhile

from markov_nlp.errors import check_choice
from markov_nlp.text.patterns import compiled
from markov_nlp.text.punctuation import CLOSERS, OPENERS, TERMINATORS
from markov_nlp.text.scripts import is_unspaced, space_between

LINE_BREAKS = ("auto", "split", "join")

_SAMPLES, _SAMPLE_LINES = 8, 40
_NARROWEST_WRAP = 20  # columns
_LONGEST_SENTENCE = 10  # lines
_SHORT = 0.6  # of the wrap width
_STOP = rf"[.!?:][{re.escape(CLOSERS)}]*+(?!\S)|[。！？．」]"
_NARROW = "[\0-\u2e7f]"  # characters that take one column
_TITLE = r"\b(?:Mrs?|Ms|Dr|St|Prof)\."
_LEADING_WORD = r"\b(?:an?|the|of|and|or|but|with|from|by|as|if|than|his|their|my|was|were|had)"
_COMMA = "(?<![,、，])[,、，]"  # 、、 trails off, as an ellipsis does
_DANGLING = rf"(?:{_COMMA}|[;「『（(を]|{_TITLE}|{_LEADING_WORD})\Z"
_JAPANESE_ENDING = (
    r"[ですたねよなかいるうだわぞんーしてもどが〜ぁぇえ笑wｗ]|\W"  # the last character of a casual message
)
# Japanese prose gives speech lines of its own in the middle of a sentence, and breaks lines inside speech.
_BROKEN_SPEECH = "\n(?:(?<=、\n)(?=「)|(?<=」\n)(?=と(?:[、一-龥]|い[っうい])))|「(?:[^「」\n]++\n){1,3}+[^「」\n]*+」"
_NEVER_FIRST = "、。，．」』）ーっゃゅょッんを"  # in a sentence
_SELDOM_FIRST = "がのにてたるらりれろずすせくけばべ"


def paragraphs(text: str, line_breaks: str = "auto") -> list[str]:
    """The text's paragraphs, stripped and each on one line."""
    check_choice("line_breaks", line_breaks, LINE_BREAKS)
    lines = list(map(str.strip, text.splitlines()))
    if line_breaks == "join":
        return _unwrap(lines, 0)
    if line_breaks == "auto" and len(lines) > 1 and (width := _wrap_width(lines)):
        return _unwrap(lines, width)
    if line_breaks == "auto" and "「" in text:
        lines = compiled(_BROKEN_SPEECH).sub(lambda found: found[0].replace("\n", ""), "\n".join(lines)).split("\n")
    return list(filter(None, lines))


def _unwrap(lines: list[str], width: int) -> list[str]:
    """Join each line to the next, unless it stops well short of `width` columns, as a heading does."""
    short = width * _SHORT
    found: list[str] = []
    parts: list[str] = []
    last = ""
    for line in [*lines, ""]:
        if last:
            if not line or (len(last) < short and _stops_short(last, line, short)):
                found.append("".join(parts))
                parts.clear()
            elif not (last[-1] == "-" and last[-2:-1].isalpha() and line[0].islower()):
                parts.append(space_between(last, line))
        parts.append(line)
        last = line
    return found


def _stops_short(line: str, following: str, short: float) -> bool:
    if line[-1] in "。」』" and following[0] in "「『":
        return True
    if following[0].islower() or following[0] in _NEVER_FIRST:
        return False
    return _columns(line) < short and not _dangles(line)


def _wrap_width(lines: list[str]) -> int:
    """The width at which the text was wrapped, or 0 if most of its line breaks do not look like wraps."""
    sample = _sample(lines)  # this and the collections below hold line numbers
    breaks = [at for at in sample if at + 1 < len(lines) and lines[at + 1]]
    unfinished = [at for at in breaks if not _is_finished(lines[at])]
    # Japanese starts speech on a new line, even in the middle of a sentence.
    candidates = [at for at in unfinished if lines[at + 1][0] not in "「『" and _stop_follows(lines, at)]
    if not candidates:
        return 0
    columns = {at: _columns(lines[at]) for at in sample}
    width = sorted(columns[at] for at in unfinished)[len(unfinished) * 3 // 4]
    # A line is full if the next word would have taken it to about the width.
    reach = {at: columns[at] + _next_word_columns(lines[at + 1]) for at in breaks}
    full = {at for at in breaks if reach[at] >= max(width * 0.85, _NARROWEST_WRAP)}
    wraps = [at for at in candidates if at in full or (lines[at][-1] in ",、" and reach[at] >= _NARROWEST_WRAP)]

    # A program leaves no room for the next word on any line. Short of that, the wording has to show each wrap.
    widest = sorted(columns.values())[len(columns) * 19 // 20]
    full_stops = _uses_full_stops([lines[at] for at in sample])
    if not (full_stops and sum(reach[at] > widest for at in wraps) >= max(3, 0.85 * len(unfinished))):
        capitals = _uses_capitals(lines, sample, full_stops)
        wraps = [at for at in wraps if _runs_on(lines[at], lines[at + 1], capitals, full_stops)]

    overlong = sum(count > width * 1.25 for count in columns.values())
    return width if 2 * len(wraps) >= len(full.union(unfinished)) + 2 * overlong else 0


def _sample(lines: list[str]) -> list[int]:
    """The numbers of the lines with text, in a few runs spread over the document."""
    firsts = range(0, len(lines), max(len(lines) // _SAMPLES, _SAMPLE_LINES))
    return [at for first in firsts for at in range(first, min(first + _SAMPLE_LINES, len(lines))) if lines[at]]


def _uses_full_stops(lines: list[str]) -> bool:
    """Whether the writer closes with a full stop, and does not only put one between sentences, as in a chat."""
    if lines[-1][-1] in "、」" and any("。" in line for line in lines):  # prose that ends in speech, or leads into it
        return True
    return any(line.rstrip(CLOSERS).endswith((".", "。", "．")) for line in lines)


def _uses_capitals(lines: list[str], sample: list[int], full_stops: bool) -> bool:
    """Whether sentences start with a capital. A bare `I` shows nothing, since even casual writers give it one."""
    starts = [lines[at] for at in sample if at == 0 or _is_finished(lines[at - 1])]
    initials = [start.lstrip(OPENERS)[:1] for start in starts if not start.startswith(("I ", "I'", "I’"))]
    return 4 * sum(map(str.islower, initials)) <= len(initials) if initials else full_stops


def _next_word_columns(line: str) -> int:
    """The room that the line's first word would have needed on the line above."""
    return 4 if is_unspaced(line[0]) else 1 + len(line[:80].split()[0])


def _stop_follows(lines: list[str], at: int) -> bool:
    """Whether the sentence that is open at the end of this line stops, or leads into speech, before a blank line."""
    below = list(takewhile(bool, lines[at + 1 : at + 1 + _LONGEST_SENTENCE]))
    return any(map(compiled(_STOP).search, below)) or below[-1].endswith((",", "、", "--", "—"))


def _runs_on(line: str, following: str, capitals: bool, full_stops: bool) -> bool:
    """Whether one sentence seems to span the two lines, given whether the writer uses capitals and full stops."""
    if following[0] in _NEVER_FIRST or _dangles(line) or line.rfind("「") > line.rfind("」"):
        return True
    if is_unspaced(line[-1]) or is_unspaced(following[0]):
        return full_stops and (following[0] in _SELDOM_FIRST or not compiled(_JAPANESE_ENDING).match(line[-1]))
    return capitals and following[0].islower()


def _is_finished(line: str) -> bool:
    return line[-1:] in "」』" or (line.rstrip(CLOSERS + "_*")[-1:] in TERMINATORS and not _dangles(line))


def _dangles(line: str) -> bool:
    """Whether the line stops where no sentence can."""
    return bool(compiled(_DANGLING).search(line[-8:]))


def _columns(line: str) -> int:
    return len(line) if line.isascii() else 2 * len(line) - len(compiled(_NARROW).findall(line))
