"""One record, from a table or JSON of no known service, as a document."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from markov_nlp.reading.document import Document
from markov_nlp.reading.formats.fields import AUTHOR, ID, THREAD, TIME, as_text, choose_field, named
from markov_nlp.reading.formats.html_text import html_text
from markov_nlp.reading.formats.visibility import is_withheld
from markov_nlp.reading.input_file import InputFile

SAMPLE_RECORDS = 1000

Record = Mapping[str, Any]

_REPOST = r"(?<![A-Za-z])[RQM]T @\w"
_QUOTE_LINK = r'<(p|span) class="quote-inline">.{0,1000}?</a></\1>'  # "RE:" and a link, for apps that show no quote


def text_field(file: InputFile, samples: Mapping[str, list[str]]) -> str:
    field = choose_field(file.name, samples, file.reading.field)
    if len(samples) > 1:
        file.reading.summary.fields.add(field)
    return field


def post(file: InputFile, line: int, record: Record, field: str) -> Document:
    """A record whose text is in `field`. One that is withheld comes with no text."""
    return described(file, line, record, "" if is_withheld(file, record) else plain(file, record[field]), field)


def described(file: InputFile, line: int, record: Record, text: str, field: str, thread: str = "") -> Document:
    """A text with what the other fields of its record say of it. Records that name a speaker are turns."""
    author, id, time, dialogue = [name and as_text(record[name]) for name in _describing(tuple(record), field)]
    return Document(text, file.source, line, author, id, time, dialogue or thread or (author and "all"))


def plain(file: InputFile, text: str) -> str:
    """Mastodon gives posts as HTML, and X escapes &, < and >."""
    if "<" in text and (text.startswith("<p>") or "</p>" in text or "</a>" in text):
        return own_words(file, shown(file, text))
    return own_words(file, text if file.reading.markup == "none" else unescaped(text))


def shown(file: InputFile, html: str) -> str:
    return html if file.reading.markup == "none" else html_text(re.sub(_QUOTE_LINK, "", html))


def own_words(file: InputFile, text: str) -> str:
    """A post up to where it begins to repeat someone else's, as in `So true RT @ann: ...`."""
    if "T @" in text and (repost := re.search(_REPOST, text)):
        file.leave_out("reposts")
        return text[: repost.start()].rstrip()
    if not text or text.isspace():
        file.leave_out("records with no text")
    return text


def unescaped(text: str) -> str:
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&") if "&" in text else text


@lru_cache(maxsize=256)
def _describing(fields: tuple[str, ...], text_field: str) -> list[Any]:
    others = tuple(field for field in fields if field != text_field)
    return [named(others, names) for names in (AUTHOR, ID, TIME, THREAD)]
