"""Zip, tar, gzip, bzip2 and xz, told by their first bytes and opened within limits."""

from __future__ import annotations

import io
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from importlib import import_module
from typing import IO, TYPE_CHECKING, Any

from markov_nlp.errors import InputError
from markov_nlp.reading.folders import Folder, is_hidden, scratch_copy
from markov_nlp.reading.input_file import InputFile, Spend, explained
from markov_nlp.reading.refusals import NotTextError
from markov_nlp.text.characters import printable
from markov_nlp.text.patterns import compiled

if TYPE_CHECKING:
    from zipfile import ZipInfo

ALWAYS_ALLOWED_BYTES = 50_000_000
MAX_EXPANSION = 200
MAX_DEPTH = 100

_COMPRESSIONS = {"gzip": rb"\x1f\x8b", "bz2": rb"BZh[1-9](?:1AY&SY|\x17rE8P)", "lzma": rb"\xfd7zXZ\0"}
_ZIPS = (b"PK\3\4", b"PK\5\6")
_DOCUMENT_PARTS = {"[Content_Types].xml", "META-INF/container.xml", "Index/Document.iwa"}

_Members = dict[str, Callable[[], Any]]
"""How to open each file, by its path."""


@contextmanager
def unpacked(file: InputFile) -> Iterator[InputFile | Folder]:
    """An archive as a folder, a compressed file as the file inside, and any other file as it is."""
    with ExitStack() as stack:
        with explained(file.name):
            found = _unpack(file, stack)
        yield found


def _unpack(file: InputFile, stack: ExitStack) -> InputFile | Folder:
    if file.start.startswith(_ZIPS):
        return _zip(file, stack)
    module = next((module for module, start in _COMPRESSIONS.items() if compiled(start).match(file.start)), None)
    if module is None and not _is_tar(file):
        return file
    _refuse_nested(file)
    spend = _allowance(file)
    if module is None:
        return _tar(file, stack, spend)
    inner = replace(file, opener=partial(_decompressed, module, file), spend=spend)
    # Only unpacking tells the size, and that is far quicker than learning from it first.
    spend(map(len, inner.byte_blocks()))
    if not _is_tar(inner):
        return _unpack(inner, stack)
    with inner.open() as stream:  # Each step back in a compressed stream would unpack it again from its start.
        return _tar(replace(file, opener=scratch_copy(stream, stack)), stack, _allowance(file))


def _allowance(file: InputFile) -> Spend:
    """One limit for all that is unpacked from a file, the documents inside it included."""
    with file.open() as stream:
        room = max(ALWAYS_ALLOWED_BYTES, MAX_EXPANSION * stream.seek(0, io.SEEK_END))

    def spend(sizes: Iterable[int]) -> None:
        nonlocal room
        for size in sizes:
            if (room := room - size) < 0:
                raise InputError(
                    f"{file.name} expands past the limit of {ALWAYS_ALLOWED_BYTES // 10**6} MB and {MAX_EXPANSION} "
                    "times its own size; if you trust it, unpack it first"
                )

    return spend


@contextmanager
def _decompressed(module: str, file: InputFile) -> Iterator[IO[bytes]]:
    with file.open() as packed, import_module(module).open(packed) as stream:
        yield stream


def _is_tar(file: InputFile) -> bool:
    return file.start[257:263] in (b"ustar\0", b"ustar ") and b"\0" in file.start[:257]


def _tar(file: InputFile, stack: ExitStack, spend: Spend) -> Folder:
    from tarfile import TarFile

    archive = stack.enter_context(TarFile(fileobj=stack.enter_context(file.opener())))
    members = [member for member in archive if not member.isdir()]
    spend(member.size for member in members)  # A sparse file is larger than what is stored.
    file.reading.summary.skipped += [
        f"{file.name}/{printable(member.name)}: not a regular file" for member in members if not member.isfile()
    ]
    return _tree(file, {each.name: partial(archive.extractfile, each) for each in members if each.isfile()}, spend)


def _zip(file: InputFile, stack: ExitStack) -> InputFile | Folder:
    from zipfile import ZipFile

    spend = file.spend or _allowance(file)
    archive = stack.enter_context(ZipFile(stack.enter_context(file.opener())))
    members = [member for member in archive.infolist() if not member.is_dir()]
    if not (is_document := not _DOCUMENT_PARTS.isdisjoint(archive.namelist())):
        _refuse_nested(file)
    spend(member.file_size for member in members)
    if any(member.flag_bits & 1 for member in members):
        raise InputError(f"{file.name} needs a password; unpack it first")
    if is_document:
        stack.close()
        return replace(file, members=archive.namelist())
    return _tree(file, {_member_name(member): partial(archive.open, member) for member in members}, spend)


def _member_name(member: ZipInfo) -> str:
    """Japanese Windows writes names in cp932, and macOS in UTF-8. Unless told, `zipfile` takes both for cp437."""
    if member.flag_bits & 0x800:
        return member.filename
    written = member.orig_filename.encode("cp437")
    try:
        return written.decode()
    except UnicodeError:
        return written.decode("cp932", "replace")


def _refuse_nested(file: InputFile) -> None:
    if file.spend:
        raise NotTextError(file.name, "an archive inside an archive", "unpack it first")


def _tree(archive: InputFile, members: _Members, spend: Spend) -> Folder:
    root = Folder(archive.name)
    inside = "" if archive.is_named else f"{archive.source}/"
    steps = {path: [step for step in re.split(r"[/\\]", path) if step not in ("", ".", "..")] for path in members}
    for path in sorted(members, key=steps.__getitem__):
        source = printable("/".join(steps[path]))
        name = f"{archive.name}/{source}"
        if not 0 < len(steps[path]) <= MAX_DEPTH:
            raise InputError(f"{archive.name} holds a path with no name, or over {MAX_DEPTH} folders deep")
        if any(map(is_hidden, steps[path])):
            archive.reading.summary.skipped.append(f"{name}: hidden")
            continue
        folder = root
        for step in steps[path][:-1]:
            entry = folder.entries.setdefault(step, Folder(f"{folder.name}/{printable(step)}"))
            if not isinstance(entry, Folder):
                raise InputError(f"{entry.name} is both a file and a folder; unpack the archive first")
            folder = entry
        folder.entries[steps[path][-1]] = InputFile(name, inside + source, members[path], archive.reading, spend)
    return root
