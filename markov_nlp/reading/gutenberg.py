"""Project Gutenberg's header, licence, tags and italics."""

import re
from collections.abc import Iterator

from markov_nlp.reading.summary import Summary, tally

_HEADER_CHARS = 15_000
_LICENCE_CHARS = 30_000

_MARKER = r"\*\*\* ?(START|END) OF (?:TH(?:E|IS) )?(?:COPYRIGHTED )?PROJECT GUTENBERG(?:[^*]{0,300}\*\*\*|.*)"
_FIRST_MENTION = r"(?im)^.*Project Gutenberg"
_SIGN_OFF = r"(?im)^ *End of (?:the |this )?Project Gutenberg"
_LICENCE_END = r"hear\s+about\s+new\s+eBooks\.|(?=\*\*\* ?START OF TH(?:E|IS) PROJECT)"
# The paragraph under the START marker that names the volunteers.
_CREDITS = (
    r"(?i)\s*(?:(?:This )?e-?(?:text|book) (?:was )?)?(?:produced by|prepared by|transcribed from|scanned by"
    r"|an anonymous volunteer|note: project gutenberg).*(?:\n.+){0,6}"
)

_TAG = (
    r"\[(?:Illustration(?=[]:.])|Transcriber['’]?s? [Nn]ote|Project Gutenberg|Etext #|(?:This file l|L)ast updated)"
    r"(?:[^][]|\[[^][]*+\]){0,3000}+\]"  # up to its closing bracket, past any inner pair
)
_TRANSCRIBERS_NOTE = r"(?m)^[ *]*(?:Original )?Transcriber['’]?s? [Nn]otes?[.:]\n{0,4}.*(?:\n.+){0,15}"
_LONE_UNDERSCORE = "_(?<!__)(?!_)"
# Outside a book, only whole words set off by spaces or punctuation: not snake_case, :blob_cat: or (^_^).
_ITALIC_WORDS = (
    r"""_(?<![^\s"“‘(—]_)"""  # after a space or an opening mark
    r"([A-Za-z]{2}(?:[A-Za-z ,;'’.!?-]|\n(?!\n)){0,200}+|I)"  # words within one paragraph
    r"""(?<!\s)_(?=[.,;:!?"”’)—]*(?:\s|$))"""  # before a space, past any closing marks
)


def apparatus(text: str) -> Iterator[tuple[int, int]]:
    """The span of each header and licence. There are several where books were joined into one file."""
    if "PROJECT GUTENBERG" not in text:
        return
    done = 0
    for marker in re.compile(_MARKER).finditer(text):
        if marker[1] == "START":
            start = _header_start(text, max(done, marker.start() - _HEADER_CHARS), marker.start())
            done = marker.end()
            while credits := re.compile(_CREDITS).match(text, done, marker.end() + _HEADER_CHARS):
                done = credits.end()
        elif marker.start() >= done:
            sign_off = re.compile(_SIGN_OFF).search(text, max(done, marker.start() - 500), marker.start())
            start, done = (sign_off or marker).start(), _licence_end(text, marker.end())
        else:
            continue
        yield start, done


def _header_start(text: str, earliest: int, marker: int) -> int:
    if mention := re.compile(_FIRST_MENTION).search(text, earliest, marker):
        return mention.start()
    return marker if earliest else 0


def _licence_end(text: str, start: int) -> int:
    if end := re.compile(_LICENCE_END).search(text, start, start + _LICENCE_CHARS):
        return end.end()
    return len(text) if len(text) < start + _LICENCE_CHARS else start


def remove_notation(text: str, in_book: bool, summary: Summary | None) -> str:
    """Drop tags and italics marks. Unless `in_book`, only those that cannot be anything else."""
    if "[" in text:
        text, tags = re.subn(_TAG, "", text)
        tally(summary, "illustration tags and notes", tags)
    if in_book and "Transcriber" in text:
        text, notes = re.subn(_TRANSCRIBERS_NOTE, "", text)
        tally(summary, "illustration tags and notes", notes)
    if "_" in text:
        text, marks = re.subn(_LONE_UNDERSCORE, "", text) if in_book else re.subn(_ITALIC_WORDS, r"\1", text)
        tally(summary, "italics marks", marks if in_book else 2 * marks)
    return text
