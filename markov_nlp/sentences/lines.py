"""Which line breaks end a paragraph, and which only wrap it."""

import re
from collections.abc import Iterator

from markov_nlp.errors import check_choice
from markov_nlp.sentences.words import CLOSERS, OPENERS, TERMINATORS

LINE_BREAKS = ("auto", "split", "join")

_SAMPLES, _SAMPLE_LINES = 8, 40
_NARROWEST_WRAP = 20  # columns
_LONGEST_SENTENCE = 8  # lines
_UNFINISHED = r"(?:[,、，「『（(]|\b(?:an?|the|of|and|or|but|to|in|with|from|by|as|his|their|was)|[をがはにの])\Z"
_FINISHED_JAPANESE = r"(?:[ですまたねよなかいるうだわぞんー〜笑wｗ]|[^\w、，])\Z"


def paragraphs(text: str, lang: str | None = None, line_breaks: str = "auto") -> list[str]:
    """The text's paragraphs, stripped and each on one line. The layout and the script decide, whatever `lang` is."""
    check_choice("line_breaks", line_breaks, LINE_BREAKS)
    lines = list(map(str.strip, text.splitlines()))
    if line_breaks == "join":
        return _unwrap(lines, 0)
    if line_breaks == "auto" and len(lines) > 1 and (width := _wrap_width(lines)):
        return _unwrap(lines, width)
    return list(filter(None, lines))


def _unwrap(lines: list[str], width: int) -> list[str]:
    """Join each line to the next, unless it stops well short of `width` columns, as a heading does."""
    short = width * 0.6
    found: list[str] = []
    parts: list[str] = []
    last = ""
    for line in [*lines, ""]:
        if last:
            if not line or (len(last) < short and _stops_short(last, line, width)):
                found.append("".join(parts))
                parts.clear()
            elif (last[-1] < "\u2e80" and line[0] < "\u2e80") or not _unspaced(last[-1], line[0]):
                parts.append(" ")
        parts.append(line)
        last = line
    return found


def _stops_short(line: str, following: str, width: int) -> bool:
    if line[-1] in "」』" and following[0] in "「『":
        return True
    return _columns(line) < width * 0.6 and not following[0].islower() and not re.search(_UNFINISHED, line[-8:])


def _unspaced(*chars: str) -> bool:
    """Whether any of the characters is Japanese or Chinese."""
    return any(
        "\u2e80" <= c < "\ua000"
        or "\uf900" <= c < "\ufb00"
        or "\uff00" <= c < "\ufff0"
        or "\U00020000" <= c < "\U00040000"
        for c in chars
    )


def _columns(line: str) -> int:
    """Roughly how wide the line is: characters of three bytes or more take two columns."""
    return len(line) if line.isascii() else len(line) + sum(char >= "\u2e80" for char in line)


def _is_finished(line: str) -> bool:
    return line[-1] in "」』" or line.rstrip(CLOSERS + "_*")[-1:] in TERMINATORS


def _wrap_width(lines: list[str]) -> int:
    """The width at which the text was wrapped, or 0 if most of its unpunctuated line ends do not look like wraps."""
    breaks = list(_open_breaks(lines))
    if not breaks:
        return 0
    widths = [_columns(lines[at]) for at, _ in breaks]
    width = sorted(widths)[len(widths) * 3 // 4]
    length = sorted(len(lines[at]) for at, _ in breaks)[len(breaks) * 3 // 4]
    if width < _NARROWEST_WRAP:
        return 0
    wraps = 0
    for (at, capitalized), columns in zip(breaks, widths, strict=True):
        line, following = lines[at : at + 2]
        next_word = len(following[:20].split()[0]) if following[0] < "\u2e80" else 2
        if width * 0.8 <= columns + next_word and columns <= width * 1.3 and _stop_follows(lines, at):
            flush = abs(columns - width) <= 2 or abs(len(line) - length) <= 1
            wraps += _runs_on(line, following, capitalized, flush)
    return width if 2 * wraps >= len(breaks) else 0


def _open_breaks(lines: list[str]) -> Iterator[tuple[int, bool]]:
    """From an even sample: each unfinished line with another below it, and whether its passage began with a capital."""
    for first in range(0, len(lines), max(len(lines) // _SAMPLES, _SAMPLE_LINES)):
        opening = None
        for at in range(first, min(first + _SAMPLE_LINES, len(lines) - 1)):
            line = lines[at]
            opening = opening or line
            if line and lines[at + 1] and not _is_finished(line):
                yield at, not opening.lstrip(OPENERS)[:1].islower()
            else:
                opening = None


def _stop_follows(lines: list[str], at: int) -> bool:
    """Whether the sentence that is open at the end of this line gets a terminator before a blank line."""
    for line in lines[at + 1 : at + 1 + _LONGEST_SENTENCE]:
        if not line:
            break
        if re.search(rf"[.!?:][{re.escape(CLOSERS)}]*+(?!\S)|[。！？．」]", line):
            return True
    return False


def _runs_on(line: str, following: str, capitalized: bool, flush: bool) -> bool:
    """Whether the wording suggests that one sentence spans the two lines."""
    if re.search(_UNFINISHED, line[-8:]):
        return True
    if _unspaced(line[-1], following[0]):
        return following[0] in "、。」ーっゃゅょんを" or (flush and not re.search(_FINISHED_JAPANESE, line[-1]))
    return capitalized and following[0].islower()
