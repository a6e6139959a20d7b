"""From paths to clean documents: the one reader of the model and the chatbot."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import chain
from typing import Unpack

from markov_nlp.errors import InputError, MarkovError, check_keywords
from markov_nlp.reading.archives import unpacked
from markov_nlp.reading.cleaning import clean_pieces, is_clean, pieces_of
from markov_nlp.reading.document import Document
from markov_nlp.reading.filtering import Filter
from markov_nlp.reading.folders import Folder, check_paths, opened
from markov_nlp.reading.input_file import InputFile
from markov_nlp.reading.reading_options import FilePath, Paths, Reading, ReadingOptions
from markov_nlp.reading.refusals import NotTextError, refuse_by_signature
from markov_nlp.reading.summary import Summary, tally
from markov_nlp.text.characters import printable

Piece = tuple[Document, bool]
"""A document, and whether it continues the one before, as the pieces of a huge text do."""


def read_documents(paths: Paths, *, markup: str = "auto", **options: Unpack[ReadingOptions]) -> Iterator[Document]:
    """Each file, post or message, cleaned. A huge one comes in pieces; blank ones are dropped."""
    return (document for document, _ in Reader(paths, markup, options) if document.text.strip())


def read_text(path: Paths, *, markup: str = "auto", **options: Unpack[ReadingOptions]) -> str:
    """The text of a file, folder or archive, decoded and cleaned, with a blank line between documents."""
    parts: list[str] = []
    for document, continues in Reader(path, markup, options):
        if continues or document.text.strip():
            parts += ["\n\n", document.text] if parts and not continues else [document.text]
    return "".join(parts)


def decoded_lines(path: FilePath, encoding: str | None = None) -> Iterator[str]:
    """Each line of one file as it stands, with its "\\n". It is unpacked and decoded, but not cleaned."""
    with opened(check_paths(path)[0], Reading(encoding=encoding)) as entry, ExitStack() as stack:
        file = entry if isinstance(entry, Folder) else stack.enter_context(unpacked(entry))
        if isinstance(file, Folder):
            raise InputError(f"{file.name} is a folder or archive; name one file")
        refuse_by_signature(file.name, file.start)
        yield from file.lines()


class Reader:
    """A turn that is withheld comes as a blank document, so that no dialogue runs on across it."""

    def __init__(self, paths: Paths, markup: str, options: ReadingOptions, wants_turns: bool = False) -> None:
        check_keywords(options, ReadingOptions.__annotations__)
        self._summary = summary = options.get("summary") or Summary()
        keep_private = options.get("keep_private", False)
        self._reading = Reading(
            summary, options.get("encoding"), options.get("field"), markup, keep_private, wants_turns
        )
        self._filter = Filter(options.get("author"), options.get("skip_author"), options.get("skip"), summary)
        self._paths = check_paths(paths)

    def __iter__(self) -> Iterator[Piece]:
        return chain.from_iterable(pieces for _, pieces in self.by_path())

    def by_path(self) -> Iterator[tuple[str, Iterator[Piece]]]:
        for path in self._paths:
            with opened(path, self._reading) as entry:
                yield entry.name, self._entry(entry)
        self._filter.check_authors()

    def _entry(self, entry: InputFile | Folder) -> Iterator[Piece]:
        return self._folder(entry) if isinstance(entry, Folder) else self._file(entry)

    def _folder(self, folder: Folder) -> Iterator[Piece]:
        from markov_nlp.reading.recognition import downloads

        for service in downloads():
            if names := set(service.owned(folder)):
                download = Folder(folder.name, {name: folder.entries.pop(name) for name in sorted(names)})
                unread = set(download.all_files())
                with _as_expected(folder.name):
                    for file, documents in service.read_folder(download):
                        unread.discard(file)
                        yield from self._pieces(file, documents)
                tally(self._summary, "files of account data and media", len(unread))
        for name in list(folder.entries):
            yield from self._entry(folder.entries.pop(name))  # A file holds on to its first bytes.

    def _file(self, packed: InputFile) -> Iterator[Piece]:
        from markov_nlp.reading.recognition import format_of

        try:
            with unpacked(packed) as file:
                if isinstance(file, Folder):
                    yield from self._folder(file)
                else:
                    found = format_of(file)
                    yield from self._pieces(file, found.read(file) if found else None)
        except NotTextError as error:
            if packed.is_named:
                raise
            self._summary.skipped.append(f"{packed.name}: {error.what}")

    def _pieces(self, file: InputFile, documents: Iterator[Document] | None) -> Iterator[Piece]:
        """A format's documents, or else the file as plain text: cleaned, filtered, and with `line` always rising."""
        markup, summary, free = self._reading.markup, self._summary, 1
        with _as_expected(file.name):
            for raw in documents or [file.document("")]:
                if raw.line and raw.line >= free and is_clean(raw.text):  # the usual post, and quicker
                    free = raw.line + 1
                    yield self._filter.judged(raw, is_running=False) if self._filter.is_active else raw, False
                    continue
                texts = (
                    pieces_of(raw.text, markup, summary) if documents else clean_pieces(file.blocks(), markup, summary)
                )
                for at, text in enumerate(texts):
                    line = max(raw.line or 0, free)  # `replace` is far slower
                    document = Document(text, raw.source, line, raw.author, raw.id, raw.time, raw.thread, raw.service)
                    if self._filter.is_active:
                        document = self._filter.judged(document, is_running=raw.line is None)
                    yield document, at > 0
                    free = max(raw.line, free) + 1 if raw.line else free + (text.count("\n") or 1)
        self._summary.files += 1
        kind = file.encoding if file.encoding and not file.members else file.suffix[1:] or "binary"
        self._summary.encodings[kind.removesuffix("-sig")] += 1


@contextmanager
def _as_expected(name: str) -> Iterator[None]:
    """A format takes its file's layout for granted. A file that was cut or edited is named here."""
    try:
        yield
    except MarkovError:
        raise
    except (LookupError, TypeError, AttributeError, ValueError, OverflowError, RecursionError) as error:
        cause = printable(f"{type(error).__name__}: {error}")[:100]
        raise InputError(f"{name} is not laid out as its format requires ({cause}); export it again") from error
