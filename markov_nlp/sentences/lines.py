"""Which line breaks end a paragraph, and which only wrap it."""

import re
from itertools import takewhile

from markov_nlp.errors import check_choice
from markov_nlp.sentences.japanese import UNSPACED, is_unspaced
from markov_nlp.sentences.words import CLOSERS, OPENERS, TERMINATORS
from markov_nlp.social import compiled

LINE_BREAKS = ("auto", "split", "join")

_SAMPLES, _SAMPLE_LINES = 8, 40
_NARROWEST_WRAP = 20  # columns
_LONGEST_SENTENCE = 10  # lines
_SHORT = 0.6  # of the wrap width
_STOP = rf"[.!?:][{re.escape(CLOSERS)}]*+(?!\S)|[。！？．」]"
_DANGLING = r"(?:[,、，「『（(]|\b(?:an?|the|of|and|or|but|with|from|by|as|his|their|my|was|were|had)|[をがはに])\Z"
_JAPANESE_ENDING = r"(?:[ですたねよなかいるうだわぞんのー〜笑wｗ]|[^\w、，])\Z"
_NEVER_FIRST = "、。，．」』）ーっゃゅょッんを"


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
    short = width * _SHORT
    found: list[str] = []
    parts: list[str] = []
    last = ""
    for line in [*lines, ""]:
        if last:
            if not line or (len(last) < short and _stops_short(last, line, short)):
                found.append("".join(parts))
                parts.clear()
            elif (last[-1] < UNSPACED and line[0] < UNSPACED) or not (is_unspaced(last[-1]) or is_unspaced(line[0])):
                parts.append("" if last[-1] == "-" and last[-2:-1].isalpha() and line[0].islower() else " ")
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
    """The width at which the text was wrapped, or 0 if most of its unpunctuated line ends do not look like wraps."""
    breaks, capitalizes = _survey(lines)
    if not breaks:
        return 0
    widths = [_columns(lines[at]) for at in breaks]
    width = _upper_quartile(widths)
    length = _upper_quartile([len(lines[at]) for at in breaks])
    wraps = 0
    for at, columns in zip(breaks, widths, strict=True):
        line, following = lines[at : at + 2]
        next_word = 2 if is_unspaced(following[0]) else len(following[:80].split()[0])
        reach = columns + 1 + next_word
        if max(width * 0.85, _NARROWEST_WRAP) <= reach and columns <= width * 1.3 and _stop_follows(lines, at):
            if is_unspaced(line[-1]) or is_unspaced(following[0]):
                flush = abs(columns - width) <= 1 or len(line) == length
                wraps += _runs_on_in_japanese(line, following, flush)
            else:
                # Without capitals to go by, it takes a line that is quite full and sentences that end mid-line.
                prose = capitalizes or (reach > width and ". " in line + following)
                wraps += _dangles(line) or (prose and following[0].islower())
    return width if 2 * wraps >= len(breaks) else 0


def _survey(lines: list[str]) -> tuple[list[int], bool]:
    """From an even sample: the unfinished lines with another below, and whether sentences start with capitals."""
    breaks, lower_case = [], []
    for first in range(0, len(lines), max(len(lines) // _SAMPLES, _SAMPLE_LINES)):
        for at in range(first, min(first + _SAMPLE_LINES, len(lines))):
            if not lines[at]:
                continue
            if at == 0 or _is_finished(lines[at - 1]):
                lower_case.append(lines[at].lstrip(OPENERS)[:1].islower())
            if at + 1 < len(lines) and lines[at + 1] and not _is_finished(lines[at]):
                breaks.append(at)
    return breaks, 4 * sum(lower_case) <= len(lower_case)


def _stop_follows(lines: list[str], at: int) -> bool:
    """Whether the sentence that is open at the end of this line gets a terminator before a blank line."""
    below = takewhile(bool, lines[at + 1 : at + 1 + _LONGEST_SENTENCE])
    return any(map(compiled(_STOP).search, below))


def _runs_on_in_japanese(line: str, following: str, flush: bool) -> bool:
    if _dangles(line) or following[0] in _NEVER_FIRST:
        return True
    if not flush:
        return False
    # A wrap falls anywhere, so it can look like the end of a post. But a post with 。 inside ends with one too.
    return not compiled(_JAPANESE_ENDING).match(line[-1]) or (following.endswith("。") and "。" in line)


def _is_finished(line: str) -> bool:
    return line[-1:] in "」』" or line.rstrip(CLOSERS + "_*")[-1:] in TERMINATORS


def _dangles(line: str) -> bool:
    """Whether the line stops where no sentence can."""
    return bool(compiled(_DANGLING).search(line[-8:]))


def _columns(line: str) -> int:
    return len(line) if line.isascii() else len(line) + sum(char >= UNSPACED for char in line)


def _upper_quartile(values: list[int]) -> int:
    return sorted(values)[len(values) * 3 // 4]
