"""Which files may be read and replaced, and what to say when they may not."""

from __future__ import annotations

import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from markov_nlp import atomic
from markov_nlp.errors import ModelFileError
from markov_nlp.reading import FilePath
from markov_nlp.storage.container import MAGIC, PREAMBLE_BYTES, Preamble


def is_model_file(path: FilePath) -> bool:
    """Whether `path` begins like a saved model or chatbot. A pipe is not read, and counts as neither."""
    try:
        return Path(path).is_file() and _first_bytes(path).startswith(MAGIC)
    except (OSError, ValueError):
        return False


def file_kind(path: FilePath) -> str:
    """What a saved file holds: "model" or "chatbot"."""
    with _reporting("read", path):
        return Preamble.parse(_first_bytes(path), str(path)).kind


def read_file(path: FilePath) -> tuple[Preamble, bytes]:
    """The preamble, and the body that follows it."""
    with _reporting("read", path), Path(path).open("rb") as file:
        preamble = Preamble.parse(file.read(PREAMBLE_BYTES), str(path))
        status = os.fstat(file.fileno())
        if stat.S_ISREG(status.st_mode):
            preamble.check_size(status.st_size - PREAMBLE_BYTES)
        return preamble, file.read(preamble.size + 1)


def check_writable(path: FilePath, kind: str = "model", start: bytes = MAGIC) -> None:
    """Raise what saving a `kind` to `path` would raise, without writing. Files of that kind begin with `start`."""
    with _reporting("write", path):
        target = Path(os.path.realpath(path))
        if target.is_dir() or os.fspath(path).endswith(("/", os.sep)):
            problem = "that names a folder; add a file name"
        elif not target.parent.is_dir():
            problem = f"there is no folder {target.parent}; create it first"
        elif not os.access(target.parent, os.W_OK | os.X_OK):
            problem = "its folder is read-only; choose another"
        elif not Path(path).exists():
            return
        elif not target.is_file() or (target.stat().st_size and not _first_bytes(target).startswith(start)):
            problem = f"it exists and is not a saved {kind}, so it was left alone; choose another name"
        elif (found := _kind_if_readable(target)) not in (kind, None):
            problem = f"it holds a {found}, not a {kind}, so it was left alone; choose another name"
        elif not os.access(target, os.W_OK):
            problem = "it is read-only; make it writable or choose another name"
        else:
            return
    raise ModelFileError(f"cannot write {path}: {problem}")


@contextmanager
def locked(path: FilePath) -> Iterator[None]:
    """Keep other threads and processes from saving to `path`. Hold it around load, change and save."""
    with ExitStack() as stack:
        with _reporting("lock", path):
            stack.enter_context(atomic.lock(path))
        yield


def write_file(path: FilePath, blocks: Iterable[bytes], kind: str, start: bytes = MAGIC) -> None:
    """Replace the file in one step, unless it holds something other than a `kind`, which begins with `start`."""
    check_writable(path, kind, start)
    with locked(path), _reporting("write", path):
        check_writable(path, kind, start)  # the wait may have been long
        atomic.replace_file(path, blocks)


def _first_bytes(path: FilePath) -> bytes:
    with Path(path).open("rb") as file:
        return file.read(PREAMBLE_BYTES)


def _kind_if_readable(path: Path) -> str | None:
    with suppress(ModelFileError):
        return file_kind(path)
    return None


@contextmanager
def _reporting(action: str, path: FilePath) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        remedy = "check the path" if action == "read" else "nothing was changed"
        raise ModelFileError(f"cannot {action} {path}: {error.strerror or error}; {remedy}") from error
