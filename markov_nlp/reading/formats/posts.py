"""One record, from a table or JSON of no known service, as a document. Its fields say if it is private."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from markov_nlp.reading.document import Document
from markov_nlp.reading.formats.fields import AUTHOR, ID, THREAD, TIME, choose_field, named
from markov_nlp.reading.formats.html_text import html_text
from markov_nlp.reading.input_file import InputFile

SAMPLE_RECORDS = 1000
WARNED = "posts behind a content warning"

Record = Mapping[str, Any]

_VISIBILITY = ("visibility", "privacy", "audience", "公開範囲", "公開設定")
_PRIVATE_FLAG = ("private", "is_private", "protected", "非公開")
# The words of Mastodon, Misskey, Pleroma and their forks, and the numbers in Mastodon's database.
_NOT_PUBLIC = (
    r"(?i)direct|privat|follow|specified|limited|mutual|friend|circle|protected|only.?me|secret|hidden|^(?:dm|list|[234])$"
    "|非公開|限定|フォロワー|ダイレクト|自分のみ|友達|鍵"
)
_REPOST = r"(?<![A-Za-z])[RQM]T @\w"
_QUOTE_LINK = r'<(p|span) class="quote-inline">.{0,1000}?</a></\1>'  # "RE:" and a link, for apps that show no quote
_CONTENT_WARNING = ("spoiler_text", "cw", "content_warning")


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
    author, id, time, dialogue = map(_text, map(record.get, _describing(tuple(record), field)))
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


def is_withheld(file: InputFile, record: Record) -> bool:
    """Whether a bot must not repeat the record, in which case it is counted."""
    visibility, flag, warning = _restricting(tuple(record))
    if "to" in record and record.get("type") in ("Create", "Note", "Question", "Article"):
        is_private = not is_public(record)
    elif flag and str(record[flag]).strip().lower() in ("true", "1", "yes"):
        is_private = True
    else:
        is_private = bool(visibility and re.search(_NOT_PUBLIC, _text(record[visibility]) or ""))
    if is_private and file.withholds("private posts"):
        return True
    if warning and _text(record[warning]):
        file.leave_out(WARNED)
        return True
    return False


def is_public(activity: Record) -> bool:
    """Whether an ActivityPub post is addressed to everyone. An unlisted one is, in "cc"."""
    return re.search(r"[#:']Public'", str([activity.get("to"), activity.get("cc")])) is not None


@lru_cache(maxsize=256)
def _describing(fields: tuple[str, ...], text_field: str) -> list[Any]:
    others = tuple(field for field in fields if field != text_field)
    return [named(others, names) for names in (AUTHOR, ID, TIME, THREAD)]


@lru_cache(maxsize=256)
def _restricting(fields: tuple[str, ...]) -> list[str | None]:
    return [named(fields, names) for names in (_VISIBILITY, _PRIVATE_FLAG, _CONTENT_WARNING)]


def _text(value: object) -> str | None:
    if value is None or isinstance(value, str):
        return (value and value.strip()) or None
    if isinstance(value, dict):  # such as "user": {"name": "ann"} or "privacy": {"value": "FRIENDS"}
        return _text(value.get(named(tuple(value), (*AUTHOR, "value", "id"))))
    return str(value) if type(value) in (int, float) else None
