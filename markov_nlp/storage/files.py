"""Reading and replacing files on disk, so that no failure and no second writer loses anything."""

from __future__ import annotations

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import get_ident

from markov_nlp.errors import ModelFileError
from markov_nlp.reading.files import FilePath
from markov_nlp.storage.container import MAGIC, PREAMBLE_BYTES, Preamble

_held: set[tuple[int, int, Path]] = set()
"""The process, thread and file of each lock that is held."""


def is_model_file(path: FilePath) -> bool:
    """Whether `path` begins like a saved model or chatbot. A pipe is not read, and counts as neither."""
    try:
        return Path(path).is_file() and _first_bytes(Path(path)).startswith(MAGIC)
    except (OSError, ValueError):
        return False


def file_kind(path: FilePath) -> str:
    """What a saved file holds: "model" or "chatbot"."""
    with _reporting("read", path):
        return Preamble.parse(_first_bytes(Path(path)), str(path)).kind


def read_sections(path: FilePath, kind: str) -> list[memoryview]:
    name = str(path)
    with _reporting("read", path), Path(path).open("rb") as file:
        preamble = Preamble.parse(file.read(PREAMBLE_BYTES), name)
        preamble.check_kind(kind, name)
        status = os.fstat(file.fileno())
        if stat.S_ISREG(status.st_mode):
            preamble.check_size(status.st_size - PREAMBLE_BYTES, name)
        return preamble.sections(file.read(preamble.size + 1), name)


def check_writable(path: FilePath, kind: str = "model") -> None:
    """Raise what saving a `kind` to `path` would raise, without writing."""
    with _reporting("write", path):
        target = _resolve(path)
        if target.is_dir() or os.fspath(path).endswith(("/", os.sep)):
            problem = "that names a folder; add a file name"
        elif not target.parent.is_dir():
            problem = f"there is no folder {target.parent}; create it first"
        elif not os.access(target.parent, os.W_OK | os.X_OK):
            problem = "its folder is read-only; choose another"
        elif not Path(path).exists():
            return
        elif not target.is_file() or (target.stat().st_size and not _first_bytes(target).startswith(MAGIC)):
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
    from filelock import FileLock

    lock_file = _beside(_resolve(path), "lock")
    holder = os.getpid(), get_ident(), lock_file
    if holder in _held:
        yield
        return
    if not lock_file.parent.is_dir():  # filelock would create it
        check_writable(path)
    lock = FileLock(lock_file)
    with _reporting("lock", path):
        lock.acquire(poll_interval=0.01)
    try:
        _held.add(holder)
        yield
    finally:
        _held.discard(holder)
        # Safe only before the release: a waiter that then wins the removed file notices, and starts again.
        with suppress(OSError):
            lock_file.unlink()
        lock.release()


def write_file(path: FilePath, kind: str, data: bytes) -> None:
    """Replace the file in one step: whatever happens, it holds all the old bytes or all the new."""
    check_writable(path, kind)
    target = _resolve(path)
    # Always the same name, so that each save clears away what a killed one left.
    temporary = _beside(target, "tmp")
    with locked(target), _reporting("write", path):
        check_writable(path, kind)  # the wait may have been long
        try:
            temporary.unlink(missing_ok=True)
            _write_new(temporary, data, target.stat() if target.exists() else None)
            temporary.replace(target)
        finally:
            temporary.unlink(missing_ok=True)
        _sync_folder(target.parent)


def _write_new(path: Path, data: bytes, replaced: os.stat_result | None) -> None:
    mode = 0o600 if replaced else 0o666
    with open(path, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
        if replaced:
            for owner in (replaced.st_uid, -1):  # only root may give a file away; others can still keep its group
                with suppress(OSError, AttributeError):
                    os.fchown(file.fileno(), owner, replaced.st_gid)
            with suppress(OSError):  # FAT has no modes
                path.chmod(stat.S_IMODE(replaced.st_mode))
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def _sync_folder(folder: Path) -> None:
    """Make the rename survive a power cut, on the systems that can."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _first_bytes(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(PREAMBLE_BYTES)


def _kind_if_readable(path: Path) -> str | None:
    with suppress(ModelFileError):
        return file_kind(path)
    return None


def _resolve(path: FilePath) -> Path:
    return Path(os.path.realpath(path))


def _beside(target: Path, suffix: str) -> Path:
    # Cut to fit any file system. Long names that begin alike then share one lock, which is harmless.
    return target.parent / f".{target.name[:56]}.markov-{suffix}"


@contextmanager
def _reporting(action: str, path: FilePath) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        remedy = "check the path" if action == "read" else "nothing was changed"
        raise ModelFileError(f"cannot {action} {path}: {error.strerror or error}; {remedy}") from error
