"""One file, on disk or in an archive, as a format sees it."""

from __future__ import annotations

import codecs
import io
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from functools import cached_property, partial
from posixpath import splitext
from typing import IO

from markov_nlp.errors import InputError, MarkovError, Option
from markov_nlp.reading.decoding import detect
from markov_nlp.reading.document import Document
from markov_nlp.reading.reading_options import Reading
from markov_nlp.reading.refusals import NotTextError
from markov_nlp.reading.summary import tally
from markov_nlp.text.characters import printable

Spend = Callable[[Iterable[int]], None]

_START_BYTES = 1 << 16
_BLOCK_SIZE = 1 << 20


@dataclass(eq=False)
class InputFile:
    """It can be read any number of times. Text is decoded strictly, and has "\\n" line ends."""

    name: str
    """For messages: the path as the user would write it."""
    source: str
    """For documents: the name, or the path inside the folder or archive that was given."""
    opener: Callable[[], AbstractContextManager[IO[bytes]]]
    reading: Reading
    spend: Spend | None = None
    """Set for a file inside an archive: takes unpacked sizes from what that archive is allowed."""
    members: list[str] = field(default_factory=list)
    """The names inside a document that is a zip, such as an EPUB. Its size is already checked."""
    is_named: bool = False
    """Whether the user asked for this very file, so that it may not be passed over."""

    @cached_property
    def suffix(self) -> str:
        """In lower case, and without that of compression."""
        stem, suffix = splitext(self.source.lower())
        return splitext(stem)[1] if suffix in (".gz", ".bz2", ".xz") else suffix

    @cached_property
    def start(self) -> bytes:
        """The first 64 kB."""
        with self.open() as stream:
            return stream.read(_START_BYTES)

    @cached_property
    def head(self) -> str:
        """The text of `start`, to tell the format by. It may stop in mid-line, and is empty for binary data."""
        if self.members or self.encoding is None:
            return ""
        text = self.start.decode(self.encoding, "replace")
        return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")

    @cached_property
    def encoding(self) -> str | None:
        """None for binary data. Naming an encoding does not make text of it."""
        if given := self.reading.encoding:
            return None if b"\0\0" in self.start and not given.startswith(("utf-16", "utf-32")) else given
        return detect(self.byte_blocks())

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        with explained(self.name), self.opener() as stream:
            yield stream

    def data(self) -> bytes:
        return b"".join(self.byte_blocks())

    def byte_blocks(self) -> Iterator[bytes]:
        if len(self.start) < _START_BYTES:
            yield self.start
            return
        with self.open() as stream:
            yield from iter(partial(stream.read, _BLOCK_SIZE), b"")

    def text(self) -> str:
        return "".join(self.blocks())

    def blocks(self) -> Iterator[str]:
        """The text, about a million characters at a time."""
        remedy = "name its encoding, as in ", Option("encoding", "cp932"), ", or save it as UTF-8"
        if self.encoding is None:
            raise NotTextError(self.name, "binary data", "if it is text, ", *remedy)
        decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(self.encoding)(), translate=True)
        line, block = 1, b""
        try:
            for number, block in enumerate(self.byte_blocks()):
                text = decoder.decode(block)
                line += text.count("\n")
                yield text if number else text.removeprefix("\ufeff")
            yield decoder.decode(block := b"", True)
        except UnicodeError as error:
            line += block.count(b"\n", 0, getattr(error, "start", 0))
            raise InputError(f"{self.name}, line {line}: not valid {self.encoding}; ", *remedy) from None

    def lines(self) -> Iterator[str]:
        """Each line, with its line end."""
        return _lines(self.blocks())

    def leave_out(self, what: str, count: int = 1) -> None:
        """Count something in the summary. `what` is a plural noun."""
        tally(self.reading.summary, what, count)

    def withholds(self, what: str = "private messages", count: int = 1) -> bool:
        """Whether something private must be left out, in which case it is counted."""
        self.leave_out(what, 0 if self.reading.keep_private else count)
        return not self.reading.keep_private

    def document(
        self,
        text: str,
        line: int | None = None,
        author: str | None = None,
        id: str | None = None,
        time: str | None = None,
        thread: str | None = None,
        service: str | None = None,
    ) -> Document:
        """A record, post or message has a `line`. Running text, such as a chapter, has none."""
        return Document(text, self.source, line, author, id, time, thread, service)


def _lines(blocks: Iterable[str]) -> Iterator[str]:
    unfinished: list[str] = []
    for block in blocks:
        *lines, rest = block.split("\n")
        if lines:
            lines[0] = "".join([*unfinished, lines[0]])
            unfinished.clear()
            yield from (line + "\n" for line in lines)
        unfinished.append(rest)
    if last := "".join(unfinished):
        yield last


@contextmanager
def explained(name: str) -> Iterator[None]:
    """Turn the errors of files and archives into one line that names the file."""
    try:
        yield
    except MarkovError:
        raise
    except FileNotFoundError:
        raise InputError(f"{name[:200]}: no such file or folder; check the name") from None
    except Exception as error:  # Each decompressor has its own.
        if isinstance(error, OSError) and error.strerror:
            remedy = "check the path and its permissions"
            raise InputError(f"cannot read {name[:200]}: {error.strerror.lower()}; {remedy}") from None
        raise InputError(f"cannot unpack {name}: {printable(str(error))}; fetch it again, or unpack it first") from None
