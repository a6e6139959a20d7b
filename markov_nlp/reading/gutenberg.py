"""Project Gutenberg's header, licence, tags and italics."""

import re
from collections.abc import Iterator

from markov_nlp.reading.summary import Summary, tally

_HEADER_CHARS = 20_000
_LICENCE_CHARS = 30_000

_MARKER = (
    r"\*(?:\*\* ?(?:START|(?P<end>END)) OF (?:TH(?:E|IS) )?(?:COPYRIGHTED )?PROJECT GUTENBERG(?:[^*]{0,300}\*\*\*|.*)"
    r"|END[* ]THE SMALL PRINT.*| *SMALL PRINT!.*\*END\*.*)"  # the old licence, which comes before the book or after it
)
_FIRST_MENTION = (
    r"(?im)^.*(?:Project Gutenberg|Plain Vanilla Electronic Texts|Copyright laws are changing|SMALL PRINT!)"
)
_SIGN_OFF = (
    r"\n(?! *\*\*\* ?END OF)[ *]*+(?=[EFT])(?i:(?:the )?end (?:of )?(?:the |this )?|ende dieses |fin de )"
    r"(?i:proje[ck]t\s+gutenberg|e-?text\b).*(?:\n(?!\*).+){0,3}"
)
_LICENCE_END = r"hear\s+about\s+new\s+eBooks\.|(?=\*\*\* ?START OF TH(?:E|IS) PROJECT)"
# The paragraph under the START marker that names the volunteers.
_CREDITS = (
    r"(?i)\s*(?:(?:This )?e-?(?:text|book) (?:was )?)?(?:produced by|prepared by|transcribed from|scanned by"
    r"|an anonymous volunteer|note: project gutenberg|[*]*(?:the |this )?project gutenberg(?:['’]s)? e-?text)"
    r".*(?:\n.+){0,6}"
)

_TAG = (
    r"\[(?:Illustration(?=[]:.])|Transcriber['’]?s? [Nn]ote|Project Gutenberg|Etext #|(?:This file l|L)ast updated)"
    r"(?:[^][]|\[[^][]*+\]){0,3000}+\]"  # up to its closing bracket, past any inner pair
)
_TRANSCRIBERS_NOTE = r"(?m)^[ *]*(?:Original )?Transcriber['’]?s? [Nn]otes?[.:]\n{0,8}.*(?:\n.+){0,15}"
_REPEATED_NOTICE = "<<THIS ELECTRONIC VERSION OF[^<>]{0,1000}+>>"  # between the scenes of the old Shakespeare
_LONE_UNDERSCORE = "_(?<!__)(?!_)"
# Outside a book, only whole words set off by spaces or punctuation: not snake_case, :blob_cat: or (^_^).
_ITALIC_WORDS = (
    r"""_(?<![^\s"“‘(—]_)"""  # after a space or an opening mark
    r"([A-Za-z]{2}(?:[A-Za-z ,;'’.!?-]|\n(?!\n)){0,200}+|I)"  # words within one paragraph
    r"""(?<!\s)_(?=[.,;:!?"”’)—]*(?:\s|$))"""  # before a space, past any closing marks
)


def apparatus(text: str) -> Iterator[tuple[int, int]]:
    """The span of each header, sign-off and licence. There are several where books were joined into one file."""
    if not ("Gutenberg" in text or "GUTENBERG" in text):
        return
    text, done = text.replace("\xa0", " "), 0  # as in a copy from a web page
    for marker in sorted([*re.finditer(_MARKER, text), *re.finditer(_SIGN_OFF, text)], key=re.Match.start):
        if marker.start() < done:
            continue
        if marker[0].startswith("\n"):
            start, done = marker.start() + 1, marker.end()
        elif marker["end"]:
            start, done = marker.start(), _licence_end(text, marker.end())
        else:
            start = _header_start(text, max(done, marker.start() - _HEADER_CHARS), marker.start())
            done = marker.end()
            while credits := re.compile(_CREDITS).match(text, done, marker.end() + _HEADER_CHARS):
                done = credits.end()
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
    if in_book:
        text = re.sub(_REPEATED_NOTICE, "", text)
    if "_" in text:
        text, marks = re.subn(_LONE_UNDERSCORE, "", text) if in_book else re.subn(_ITALIC_WORDS, r"\1", text)
        tally(summary, "italics marks", marks if in_book else 2 * marks)
    return text
