"""Clean text, a piece at a time, so that a text of any size takes little memory."""

from collections.abc import Iterable, Iterator
from itertools import chain
from os import PathLike
from unicodedata import is_normalized

from markov_nlp.errors import check_choice
from markov_nlp.reading import aozora, gutenberg
from markov_nlp.reading.reading_options import MARKUPS
from markov_nlp.reading.summary import Summary, tally
from markov_nlp.text.characters import UNSEEN, clean_characters, unify_line_ends
from markov_nlp.text.patterns import compiled

PIECE_CHARS = 1_000_000
_LOOKAHEAD_CHARS = 64_000  # More than any header or licence, so that one which straddles a cut is seen whole.
_WINDOW_CHARS = PIECE_CHARS + _LOOKAHEAD_CHARS
_MARKUP_CLUES = r"\n*\[_|｜《［"
_NO_CLUE = f"[^{_MARKUP_CLUES}{UNSEEN}]*+"
_CUTS = ("\n\n", "\n", "。", ". ", " ")
_AOZORA, _GUTENBERG = "Aozora headers and colophons", "Gutenberg headers and licences"

_Span = tuple[int, int, str]
"""The start, end and kind of a header or footer."""


def clean_text(text: str, markup: str = "auto", summary: Summary | None = None) -> str:
    """`text` with "\\n" line ends and composed kana, without control characters and, if "auto", markup."""
    check_choice("markup", markup, MARKUPS)
    text = _without_controls(unify_line_ends(check_text(text)), summary)
    if markup == "none" or not compiled(f"[{_MARKUP_CLUES}]").search(text):
        return text
    return _remove_markup(text, _apparatus(text, True), set(), summary)


def clean_pieces(blocks: Iterable[str], markup: str, summary: Summary | None) -> Iterator[str]:
    """One text, given in blocks with "\\n" line ends, as clean pieces that do not depend on the blocks' sizes."""
    books: set[str] = set()
    pending = ""
    for block in chain(blocks, [None]):
        pending += block or ""
        while len(pending) > (0 if block is None else _WINDOW_CHARS):
            cut = _cut(pending) if len(pending) > _WINDOW_CHARS else len(pending)
            piece = _without_controls(pending[:cut], summary)
            if markup != "none":
                ahead = _without_controls(pending[cut:_WINDOW_CHARS], None)
                spans = [span for span in _apparatus(piece + ahead, not books) if span[0] < len(piece)]
                overhang = max((end for _, end, _ in spans), default=0) - len(piece)
                if overhang > 0:  # A header or footer runs on past the cut.
                    pending = pending[:cut] + ahead[overhang:] + pending[_WINDOW_CHARS:]
                piece = _remove_markup(piece, spans, books, summary)
            pending = pending[cut:]
            yield piece


def is_clean(text: str) -> bool:
    """Whether cleaning would surely change nothing, as in most posts."""
    return len(text) <= _WINDOW_CHARS and bool(compiled(_NO_CLUE).fullmatch(text)) and is_normalized("NFC", text)


def pieces_of(text: str, markup: str, summary: Summary | None) -> Iterable[str]:
    """The clean pieces of one text."""
    if len(check_text(text)) <= _WINDOW_CHARS:
        return [clean_text(text, markup, summary)]
    text = unify_line_ends(text)
    return clean_pieces((text[at : at + PIECE_CHARS] for at in range(0, len(text), PIECE_CHARS)), markup, summary)


def _without_controls(text: str, summary: Summary | None) -> str:
    text, controls = clean_characters(text)
    tally(summary, "control characters", controls)
    return text


def check_text(text: object) -> str:
    if not isinstance(text, str):
        is_file = isinstance(text, PathLike | bytes | bytearray)
        remedy = (
            "to read a file, use from_files or read_text" if is_file else "pass strings only, without missing values"
        )
        raise TypeError(f"a text must be a str, not {type(text).__name__}; {remedy}")
    return text


def _cut(text: str) -> int:
    """Where the first piece ends: after a paragraph if there is one, else a line, a sentence or a word."""
    for ending in _CUTS:
        if (at := text.rfind(ending, PIECE_CHARS // 2, PIECE_CHARS)) >= 0:
            return at + len(ending)
    return PIECE_CHARS


def _apparatus(text: str, is_start: bool) -> list[_Span]:
    spans = [(*span, _GUTENBERG) for span in gutenberg.apparatus(text)]
    if not text.isascii():
        spans += [(*span, _AOZORA) for span in aozora.apparatus(text, is_start)]
    return sorted(spans)


def _remove_markup(text: str, spans: list[_Span], books: set[str], summary: Summary | None) -> str:
    """`books` gathers the kinds of header seen, since they decide how the later pieces are read."""
    if spans:
        kept, done = [], 0
        for start, end, kind in spans:
            kept.append(text[done:start])
            done = max(done, end)
            books.add(kind)
            tally(summary, kind)
        text = "".join([*kept, text[done:]])
    text = gutenberg.remove_notation(text, _GUTENBERG in books, summary)
    return text if text.isascii() else aozora.remove_notation(text, _AOZORA in books, summary)
