"""Texts that are already in memory, as clean documents."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from io import TextIOBase

from markov_nlp.errors import BadTypeError, check_choice
from markov_nlp.reading.cleaning import PIECE_CHARS, check_text, clean_pieces, is_clean, pieces_of
from markov_nlp.reading.document import Document
from markov_nlp.reading.filtering import Filter
from markov_nlp.reading.reading_options import MARKUPS, Names, Patterns
from markov_nlp.reading.summary import Summary
from markov_nlp.text.characters import unify_line_ends

_Unnamed = str | Document | Iterable[str | Document]
Texts = _Unnamed | Mapping[str, _Unnamed]
"""One text, an open file, several texts, or any of those under the names of their sources."""


def clean_documents(
    texts: Texts,
    *,
    markup: str = "auto",
    author: Names = None,
    skip_author: Names = None,
    skip: Patterns = None,
    summary: Summary | None = None,
) -> Iterator[Document]:
    """Each text cleaned, a huge one in pieces. Blank ones are dropped."""
    check_choice("markup", markup, MARKUPS)
    if isinstance(texts, bytes | bytearray) or not isinstance(texts, Iterable | Document):
        check_text(texts)
    documents = _named(texts, markup, summary) if isinstance(texts, Mapping) else _cleaned(texts, markup, summary)
    return _selected(documents, Filter(author, skip_author, skip, summary))


def _selected(documents: Iterator[Document], wanted: Filter) -> Iterator[Document]:
    for document in documents:
        if wanted.is_active:
            is_running = (document.line, document.author, document.id) == (None, None, None)
            document = wanted.judged(document, is_running)
        if document.text.strip():
            yield document
    wanted.check_authors()


def _named(sources: Mapping[str, _Unnamed], markup: str, summary: Summary | None) -> Iterator[Document]:
    for source, texts in sources.items():
        if not isinstance(source, str):
            raise BadTypeError(f"the name of a source must be a str, not {source!r:.60}")
        yield from (replace(document, source=source) for document in _cleaned(texts, markup, summary))


def _cleaned(texts: _Unnamed, markup: str, summary: Summary | None) -> Iterator[Document]:
    if isinstance(texts, TextIOBase):  # an open file is one document, not a document a line
        blocks = map("".join, iter(partial(texts.readlines, PIECE_CHARS), []))
        yield from map(Document, clean_pieces(map(unify_line_ends, blocks), markup, summary))
        return
    for text in [texts] if isinstance(texts, str | bytes | bytearray) or not isinstance(texts, Iterable) else texts:
        if type(text) is str and is_clean(text):
            yield Document(text)
        elif isinstance(text, Document):
            yield from (replace(text, text=piece) for piece in pieces_of(text.text, markup, summary))
        else:
            yield from map(Document, pieces_of(text, markup, summary))
