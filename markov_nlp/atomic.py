"""Locking and replacing a file, so that no failure and no second writer loses anything. Failures are OSErrors."""

import os
import stat
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import get_ident

_IN_USE = (5, 32)  # Windows' ERROR_ACCESS_DENIED and ERROR_SHARING_VIOLATION
_PATIENCE_SECONDS = 10

_held: set[tuple[int, int, Path]] = set()
"""The process, thread and file of each lock that is held."""


@contextmanager
def lock(path: str | os.PathLike[str]) -> Iterator[None]:
    """Keep other threads and processes from replacing `path`. The holder may take it again."""
    from filelock import FileLock

    lock_file = _beside(path, "lock")
    holder = os.getpid(), get_ident(), lock_file
    if holder in _held:
        yield
        return
    lock_file.parent.stat()  # filelock would create a missing folder
    with FileLock(lock_file).acquire(poll_interval=0.01):
        try:
            _held.add(holder)
            yield
        finally:
            _held.discard(holder)
            # Safe only before the release: a waiter that then wins the removed file notices, and starts again.
            with suppress(OSError):
                lock_file.unlink()


def replace_file(path: str | os.PathLike[str], blocks: Iterable[bytes]) -> None:
    """Whatever happens, the file holds all the old bytes or all the new. It keeps its mode, and links to it hold."""
    target = Path(os.path.realpath(path))
    # Always the same name, so that each save clears away what a killed one left.
    temporary = _beside(target, "tmp")
    with lock(target):
        try:
            temporary.unlink(missing_ok=True)
            _write_new(temporary, blocks, target.stat() if target.exists() else None)
            _rename(temporary, target)
        finally:
            temporary.unlink(missing_ok=True)
        _sync_folder(target.parent)


def _rename(source: Path, target: Path) -> Path:
    """Windows will not replace a file that a reader or a virus scanner has open, so wait for them."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while True:
        try:
            return source.replace(target)
        except PermissionError as error:
            if getattr(error, "winerror", None) not in _IN_USE or time.monotonic() > deadline:
                raise
        time.sleep(0.02)


def _write_new(path: Path, blocks: Iterable[bytes], replaced: os.stat_result | None) -> None:
    mode = 0o600 if replaced else 0o666
    with open(path, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
        if replaced:
            for owner in (replaced.st_uid, -1):  # only root may give a file away; others can still keep its group
                with suppress(OSError, AttributeError):
                    os.fchown(file.fileno(), owner, replaced.st_gid)
            with suppress(OSError):  # FAT has no modes
                path.chmod(stat.S_IMODE(replaced.st_mode))
        file.writelines(blocks)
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


def _beside(path: str | os.PathLike[str], suffix: str) -> Path:
    target = Path(os.path.realpath(path))
    # Cut to fit any file system. Long names that begin alike then share one lock, which is harmless.
    return target.parent / f".{target.name[:56]}.markov-{suffix}"
