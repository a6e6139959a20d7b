"""EPUB 2 and 3: the pages that the spine lists, in its order."""

from __future__ import annotations

import codecs
import posixpath
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import unquote

from markov_nlp.reading.document import Document
from markov_nlp.reading.folders import FileDocuments, Folder
from markov_nlp.reading.formats.web_page import page_text
from markov_nlp.reading.input_file import InputFile, explained
from markov_nlp.reading.refusals import NotTextError

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_Read = Callable[[str], bytes]
"""Gives a file of the book by its path."""

_CONTAINER, _ENCRYPTION = "META-INF/container.xml", "META-INF/encryption.xml"
_NOT_THE_WORK = ("cover", "toc", "index", "copyright-page", "colophon", "loi", "lot")  # types in EPUB 2's guide


def recognises(file: InputFile) -> bool:
    return _CONTAINER in file.members


def read(file: InputFile) -> Iterator[Document]:
    from zipfile import ZipFile

    with file.open() as stream, ZipFile(stream) as book:
        text = _text(file, book.read, _ENCRYPTION in file.members)
    yield file.document(text)


def owned(folder: Folder) -> list[str]:
    """Apple Books keeps each book unpacked."""
    return list(folder.entries) if folder.file(_CONTAINER) else []


def read_folder(folder: Folder) -> FileDocuments:
    def read_file(path: str) -> bytes:
        if file := folder.file(re.escape(path)):
            return file.data()
        raise KeyError(f"there is no {path}")

    container = next(folder.files(_CONTAINER))
    book = replace(
        container, name=folder.name, source=container.source[: -len(_CONTAINER) - 1] or Path(folder.name).name
    )
    with explained(folder.name):
        text = _text(book, read_file, bool(folder.file(_ENCRYPTION)))
    yield book, iter([book.document(text)])


def _text(file: InputFile, book: _Read, has_encryption: bool) -> str:
    pages = _pages(file, book)
    locked = _elements(book, _ENCRYPTION, "CipherReference") if has_encryption else []  # often only the fonts
    if any(_resolved("", each.get("URI", "")) in pages for each in locked):
        raise NotTextError(file.name, "an EPUB locked by DRM", "give a copy that has none")
    return "\n\n".join(filter(None, (page_text(file, _decoded(book(page))) for page in pages)))


def _pages(file: InputFile, book: _Read) -> dict[str, None]:
    """The paths of the pages to read, each once."""
    package = _elements(book, _CONTAINER, "rootfile")[0].attrib["full-path"]
    items = {item.get("id"): item for item in _elements(book, package, "item")}
    guide = [
        each.get("href", "") for each in _elements(book, package, "reference") if each.get("type") in _NOT_THE_WORK
    ]
    # With a fragment, the guide points into a page that may hold chapters too.
    unwanted = {_resolved(package, href) for href in guide if "#" not in href}
    pages: dict[str, None] = {}
    for entry in _elements(book, package, "itemref"):
        item = items[entry.get("idref")]
        path = _resolved(package, item.attrib["href"])
        is_aside = entry.get("linear") == "no" or "nav" in item.get("properties", "").split() or path in unwanted
        if is_aside or item.get("media-type", "").startswith("image/"):
            file.leave_out("covers, contents and other pages beside the text")
        else:
            pages[path] = None
    return pages


def _elements(book: _Read, path: str, name: str) -> list[Element]:
    from xml.etree.ElementTree import fromstring

    return fromstring(book(path)).findall(f".//{{*}}{name}")


def _resolved(base: str, href: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(base), unquote(href))).lstrip("/")


def _decoded(page: bytes) -> str:
    """The standard allows these two encodings only."""
    return page.decode("utf-16" if page.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig")
