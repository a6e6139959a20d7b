"""Find the text files in paths, folders and archives."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, Any

from markov_nlp.errors import InputError
from markov_nlp.reading.decoding import NotTextError, TextFile, check_encoding, decode
from markov_nlp.reading.summary import Summary
from markov_nlp.text.characters import printable

if TYPE_CHECKING:
    from zipfile import ZipInfo

FilePath = str | os.PathLike[str]

ALWAYS_ALLOWED_BYTES = 50_000_000
MAX_EXPANSION = 200
_BLOCK_BYTES = 1 << 20
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".svg", ".pdf")


@dataclass
class _Source:
    name: str
    open: Callable[[], AbstractContextManager[Any]]
    named: bool = False
    """Whether the user asked for this very file, so that it may not be passed over."""

    @property
    def suffix(self) -> str:
        return PurePath(self.name.lower().removesuffix(".gz")).suffix

    def blocks(self) -> Iterator[bytes]:
        with _explained(self.name), self.open() as stream:
            while block := stream.read(_BLOCK_BYTES):
                yield block


def text_files(
    paths: FilePath | Iterable[FilePath], *, encoding: str | None = None, summary: Summary | None = None
) -> Iterator[TextFile]:
    """Every text file in one path or several, in a stable order. "-" is standard input."""
    encoding = check_encoding(encoding)
    summary = summary or Summary()
    names = [os.fspath(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)]
    for path in names:  # A mistyped last name should not wait for all the others to be learned.
        if path == "":
            raise InputError("a file name is empty; name a file or a folder")
        if path != "-":
            with _explained(printable(path)):
                Path(path).stat()
    return _decoded((source for path in names for source in _named(path, summary)), encoding, summary)


def _decoded(sources: Iterable[_Source], encoding: str | None, summary: Summary) -> Iterator[TextFile]:
    for source in sources:
        try:
            if source.suffix in _PICTURES:
                raise NotTextError(source.name, "a picture or PDF", "give a plain text file")
            yield TextFile(source.name, source.suffix, decode(source.name, source.blocks(), encoding, summary))
        except NotTextError as error:
            if source.named:
                raise
            summary.skipped.append(f"{source.name}: {error.what}")


def _named(path: str, summary: Summary) -> Iterator[_Source]:
    if path == "-":
        if not hasattr(sys.stdin, "buffer"):
            raise InputError("there is no standard input to read; name a file")
        yield _Source("standard input", lambda: nullcontext(sys.stdin.buffer), named=True)
    elif Path(path).is_dir():
        yield from _folder(Path(path), set(), summary)
    else:
        yield from _file(Path(path), summary, named=True)


def _folder(folder: Path, seen: set[Path], summary: Summary) -> Iterator[_Source]:
    seen.add(folder.resolve())
    with _explained(printable(str(folder))):
        paths = sorted(folder.iterdir(), key=lambda path: path.name)
    for path in paths:
        name = printable(str(path))
        with _explained(name):
            is_folder, is_file = path.is_dir(), path.is_file()
        if _is_hidden(path.name):
            summary.skipped.append(f"{name}: hidden")
        elif is_file:
            yield from _file(path, summary, named=False)
        elif not is_folder:
            summary.skipped.append(f"{name}: not a regular file")
        elif path.resolve() in seen:
            summary.skipped.append(f"{name}: a folder that is already read")
        else:
            yield from _folder(path, seen, summary)


def _file(path: Path, summary: Summary, named: bool) -> Iterator[_Source]:
    name, suffix = printable(str(path)), path.suffix.lower()
    if suffix == ".zip":
        yield from _zip(path, name, summary)
    elif suffix == ".gz":
        import gzip

        source = _Source(name, partial(gzip.open, path), named)
        # Only unpacking tells the size, and that is far quicker than learning from it first.
        _check_expansion(name, path, map(len, source.blocks()))
        yield source
    else:
        yield _Source(name, partial(path.open, "rb"), named)


def _zip(path: Path, name: str, summary: Summary) -> Iterator[_Source]:
    from zipfile import ZipFile

    with _explained(name), ZipFile(path) as archive:
        members = {member: _member_name(member) for member in archive.infolist() if not member.is_dir()}
        _check_expansion(name, path, (member.file_size for member in members))
        for member, inner in sorted(members.items(), key=lambda item: item[1].split("/")):
            full_name = f"{name}/{printable(inner)}"
            if any(map(_is_hidden, PurePath(inner).parts)):
                summary.skipped.append(f"{full_name}: hidden")
            elif inner.lower().endswith((".zip", ".gz")):
                summary.skipped.append(f"{full_name}: an archive inside an archive")
            elif member.flag_bits & 1:
                raise InputError(f"{name} needs a password; unpack it first")
            else:
                yield _Source(full_name, partial(archive.open, member))


def _member_name(member: ZipInfo) -> str:
    """Japanese Windows writes names in cp932, which `zipfile` takes for cp437."""
    is_utf8 = member.flag_bits & 0x800
    return member.filename if is_utf8 else member.orig_filename.encode("cp437").decode("cp932", "replace")


def _is_hidden(name: str) -> bool:
    return (name.startswith(".") and name != "..") or name.lower() in ("__macosx", "thumbs.db", "desktop.ini")


def _check_expansion(name: str, path: Path, sizes: Iterable[int]) -> None:
    room = max(ALWAYS_ALLOWED_BYTES, MAX_EXPANSION * path.stat().st_size)
    for size in sizes:
        room -= size
        if room < 0:
            raise InputError(
                f"{name} expands past the limit of {ALWAYS_ALLOWED_BYTES // 10**6} MB and {MAX_EXPANSION} times "
                "its own size; if you trust it, unpack it first"
            )


@contextmanager
def _explained(name: str) -> Iterator[None]:
    """Turn the errors of files and archives into one line that names the file."""
    try:
        yield
    except InputError:
        raise
    except FileNotFoundError:
        raise InputError(f"{name[:200]}: no such file or folder; check the name") from None
    except Exception as error:  # Each decompressor has its own.
        if isinstance(error, OSError) and error.strerror:
            remedy = "check the path and its permissions"
            raise InputError(f"cannot read {name[:200]}: {error.strerror.lower()}; {remedy}") from None
        raise InputError(f"cannot unpack {name}: {printable(str(error))}; fetch it again, or unpack it first") from None
