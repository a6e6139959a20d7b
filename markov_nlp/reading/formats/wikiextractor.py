"""Wikipedia articles as WikiExtractor writes them: between <doc> lines, or as JSON Lines."""

import re
from collections.abc import Iterator
from html import unescape
from itertools import groupby

from markov_nlp.reading.document import Document
from markov_nlp.reading.formats import json_values
from markov_nlp.reading.formats.html_text import html_text
from markov_nlp.reading.input_file import InputFile

_OPENING = r'\s*<doc id="([^"]*)".*? title="(.*)">'
_JSON_START = r'\{"id": "\d+", (?:"revid": "\d*", )?"url": "[^"]*\?curid='
_LEFTOVERS = r"^Section::::.*|^BULLET::::- *|__[A-Z]+__| ?[(（][ ,;、]*[)）]"  # brackets emptied of a template


def recognises(file: InputFile) -> bool:
    return bool(re.match(f"{_OPENING}|{_JSON_START}", file.head))


def read(file: InputFile) -> Iterator[Document]:
    for line, number, title, text in _json_articles(file) if file.head.startswith("{") else _articles(file):
        paragraphs = [_plain(paragraph) for paragraph in text.split("\n") if paragraph.strip()]
        if paragraphs[:1] == [_plain(title)]:
            del paragraphs[0]
        yield file.document("\n\n".join(filter(None, paragraphs)), line, id=number)


def _articles(file: InputFile) -> Iterator[tuple[int, str, str, str]]:
    """Each article's line, id, title and text. The last may have been cut off."""
    articles = groupby(enumerate(file.lines(), 1), lambda numbered: numbered[1].strip() == "</doc>")
    for is_end, numbered in articles:
        if lines := [] if is_end else [(line, text) for line, text in numbered if text.strip()]:
            opening = re.match(_OPENING, lines[0][1])
            number, title = opening.groups() if opening else ("", "")
            yield lines[0][0], number, title, "".join(text for _, text in lines[bool(opening) :])


def _json_articles(file: InputFile) -> Iterator[tuple[int, str, str, str]]:
    return ((line, each["id"], each["title"], each["text"]) for line, each in json_values.records(file))


def _plain(paragraph: str) -> str:
    """Links and stray tags come escaped."""
    text = unescape(paragraph)
    return re.sub(_LEFTOVERS, "", html_text(text) if "</" in text or "/>" in text else text).strip()
