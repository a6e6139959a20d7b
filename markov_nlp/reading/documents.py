"""From paths to clean documents."""

from collections.abc import Iterable, Iterator
from pathlib import PurePath

from markov_nlp.errors import check_choice
from markov_nlp.reading.cleaning import MARKUPS, clean_document, clean_pieces
from markov_nlp.reading.decoding import TextFile
from markov_nlp.reading.document import Document
from markov_nlp.reading.exports import export_texts, without_html
from markov_nlp.reading.files import FilePath, text_files
from markov_nlp.reading.summary import Summary


def read_text(path: FilePath, *, encoding: str | None = None, markup: str = "auto", field: str | None = None) -> str:
    """The text of a file, folder or archive, decoded and cleaned, with a blank line between documents."""
    _check_options(markup, field)
    files = text_files(path, encoding=encoding)
    return "\n\n".join("".join(pieces) for file in files for pieces in _documents(file, field, markup, None))


def read_documents(
    paths: FilePath | Iterable[FilePath],
    *,
    encoding: str | None = None,
    field: str | None = None,
    markup: str = "auto",
    summary: Summary | None = None,
) -> Iterator[Document]:
    """Each file, or each record of an export, cleaned. A huge one comes in pieces; blank ones are dropped."""
    _check_options(markup, field)
    files = text_files(paths, encoding=encoding, summary=summary)
    documents = ((file, pieces) for file in files for pieces in _documents(file, field, markup, summary))
    return (
        Document(piece, PurePath(file.name).name) for file, pieces in documents for piece in pieces if piece.strip()
    )


def _check_options(markup: str, field: str | None) -> None:
    check_choice("markup", markup, MARKUPS)
    if not isinstance(field, str | None):
        raise TypeError(f"field must be a name such as 'text', or a column's number such as '2', not {field!r}")


def _documents(file: TextFile, field: str | None, markup: str, summary: Summary | None) -> Iterator[Iterable[str]]:
    """The pieces of each document in a file."""
    texts = export_texts(file, field, summary)
    if texts is None:
        yield clean_pieces(file.blocks, markup, summary)
    else:
        for text in texts:
            yield clean_document(text if markup == "none" else without_html(text), markup, summary)
