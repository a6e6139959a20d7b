"""Paths as a tree of files, whether they lie on disk or in an archive."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import IO

from markov_nlp.errors import InputError
from markov_nlp.reading.document import Document
from markov_nlp.reading.input_file import InputFile, explained
from markov_nlp.reading.reading_options import Paths, Reading
from markov_nlp.text.characters import printable

FileDocuments = Iterator[tuple[InputFile, Iterator[Document]]]
"""Files, each with its documents."""


@dataclass(eq=False)
class Folder:
    name: str
    entries: dict[str, InputFile | Folder] = field(default_factory=dict)
    """Sorted by name."""

    def file(self, pattern: str) -> InputFile | None:
        return next(self.files(pattern), None)

    def files(self, pattern: str) -> Iterator[InputFile]:
        """The files at a path, each step of which is a regular expression that matches in any letter case."""
        step, _, rest = pattern.partition("/")
        matches = re.compile(step, re.IGNORECASE).fullmatch
        for name, entry in self.entries.items():
            if isinstance(entry, Folder):
                yield from entry.files(rest) if rest and matches(name) else ()
            elif not rest and matches(name):
                yield entry

    def names(self, pattern: str) -> list[str]:
        """The names that match in any letter case, where a folder's ends in a slash."""
        matches = re.compile(pattern, re.IGNORECASE).fullmatch
        return [name for name, entry in self.entries.items() if matches(name + "/" * isinstance(entry, Folder))]

    def folders(self) -> Iterator[tuple[str, Folder]]:
        return ((name, entry) for name, entry in self.entries.items() if isinstance(entry, Folder))

    def all_files(self) -> Iterator[InputFile]:
        for entry in self.entries.values():
            yield from entry.all_files() if isinstance(entry, Folder) else [entry]


def check_paths(paths: Paths) -> list[str]:
    """The paths as a list. A mistyped last name should not wait for all the others to be learned."""
    names = [os.fspath(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)]
    for path in names:
        if path == "":
            raise InputError("a file name is empty; name a file or a folder")
        if path != "-":
            with explained(printable(path)):
                Path(path).stat()
    return names


@contextmanager
def opened(path: str, reading: Reading) -> Iterator[InputFile | Folder]:
    """What the user named. "-" is standard input."""
    name, source = ("standard input",) * 2 if path == "-" else (printable(path), printable(Path(path).name))
    if path != "-" and Path(path).is_dir():
        yield _folder(str(Path(path)), "", set(), reading)
    elif path != "-" and Path(path).is_file():
        yield InputFile(name, source, partial(_on_disk, path), reading, is_named=True)
    elif path == "-" and not hasattr(sys.stdin, "buffer"):
        raise InputError("there is no standard input to read; name a file")
    else:  # A pipe can be read only once.
        with ExitStack() as stack:
            with explained(name):
                copy = scratch_copy(
                    sys.stdin.buffer if path == "-" else stack.enter_context(Path(path).open("rb")), stack
                )
            yield InputFile(name, source, copy, reading, is_named=True)


def scratch_copy(stream: IO[bytes], stack: ExitStack) -> partial[IO[bytes]]:
    """Opens a copy of the stream, which lasts as long as `stack`. It has no name, so even a crash leaves nothing."""
    from shutil import copyfileobj
    from tempfile import TemporaryFile

    copy = stack.enter_context(TemporaryFile())  # noqa: SIM115
    copyfileobj(stream, copy)
    copy.flush()
    return partial(_reopened, copy.fileno())


def _on_disk(path: str) -> IO[bytes]:
    return open(path, "rb")  # noqa: PTH123 (a Path for each of many small files is slow)


def _reopened(descriptor: int) -> IO[bytes]:
    os.lseek(descriptor, 0, os.SEEK_SET)
    return open(descriptor, "rb", closefd=False)


def is_hidden(name: str) -> bool:
    is_lock = name.startswith("~$")  # of a document that is open in Office
    return (
        (name.startswith(".") and name != "..") or is_lock or name.lower() in ("__macosx", "thumbs.db", "desktop.ini")
    )


def _folder(path: str, inside: str, seen: set[str], reading: Reading) -> Folder:
    seen.add(os.path.realpath(path))
    found, skipped = Folder(printable(path)), reading.summary.skipped
    with explained(found.name), os.scandir(path) as entries:
        for entry in sorted(entries, key=lambda entry: entry.name):
            name, source = printable(entry.path.removeprefix(f".{os.sep}")), inside + printable(entry.name)
            target = Path(entry) if entry.is_symlink() else entry  # A path takes a loop of links for no file.
            if is_hidden(entry.name):
                skipped.append(f"{name}: hidden")
            elif target.is_file():
                found.entries[entry.name] = InputFile(name, source, partial(_on_disk, entry.path), reading)
            elif not target.is_dir():
                skipped.append(f"{name}: not a regular file")
            elif os.path.realpath(entry) in seen:
                skipped.append(f"{name}: a folder that is already read")
            else:
                found.entries[entry.name] = _folder(entry.path, f"{source}/", seen, reading)
    return found
