"""One record, from a table or JSON of no known service, as a document. Its fields say if it is private."""

import re
from collections.abc import Mapping
from typing import Any

from markov_nlp.reading.document import Document
from markov_nlp.reading.formats.fields import AUTHOR, ID, THREAD, TIME, choose_field, named
from markov_nlp.reading.formats.html_text import html_text
from markov_nlp.reading.input_file import InputFile

SAMPLE_RECORDS = 1000
WARNED = "posts behind a content warning"

Record = Mapping[str, Any]

_VISIBILITY = ("visibility", "privacy", "audience", "公開範囲", "公開設定")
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
    """The record's text in `field`. Records that name their speakers are turns of one dialogue."""
    return described(file, line, record, "" if is_withheld(file, record) else plain(file, record[field]), field)


def described(file: InputFile, line: int, record: Record, text: str, field: str, thread: str = "") -> Document:
    """A text with what the other fields of its record say of it."""
    fields = tuple(name for name in record if name != field)
    author, id, time, dialogue = (_value(record, fields, names) for names in (AUTHOR, ID, TIME, THREAD))
    return file.document(text, line, author, id, time, dialogue or thread or (author and "all"))


def plain(file: InputFile, text: str) -> str:
    """Mastodon gives posts as HTML, and X escapes &, < and >."""
    if text.startswith("<p>") or "</p>" in text or "</a>" in text:
        return own_words(file, shown(file, text))
    return own_words(file, text if file.reading.markup == "none" else unescaped(text))


def shown(file: InputFile, html: str) -> str:
    return html if file.reading.markup == "none" else html_text(re.sub(_QUOTE_LINK, "", html))


def own_words(file: InputFile, text: str) -> str:
    """A post up to where it begins to repeat someone else's, as in `So true RT @ann: ...`."""
    if "T @" in text and (repost := re.search(_REPOST, text)):
        file.leave_out("reposts")
        return text[: repost.start()].rstrip()
    file.leave_out("records with no text", not text.strip())
    return text


def unescaped(text: str) -> str:
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&") if "&" in text else text


def is_withheld(file: InputFile, record: Record) -> bool:
    """Whether a bot must not repeat the record, in which case it is counted."""
    fields = tuple(record)
    if _is_private(record, fields) and file.withholds("private posts"):
        return True
    is_warned = _value(record, fields, _CONTENT_WARNING) is not None
    file.leave_out(WARNED, is_warned)
    return is_warned


def is_public(activity: Record) -> bool:
    """Whether an ActivityPub post is addressed to everyone. An unlisted one is, in "cc"."""
    return re.search(r"[#:']Public'", str([activity.get("to"), activity.get("cc")])) is not None


def _is_private(record: Record, fields: tuple[str, ...]) -> bool:
    if "to" in record and record.get("type") in ("Create", "Note", "Question", "Article"):  # ActivityPub
        return not is_public(record)
    return re.search(_NOT_PUBLIC, _value(record, fields, _VISIBILITY) or "") is not None


def _value(record: Record, fields: tuple[str, ...], names: tuple[str, ...]) -> str | None:
    value = record[field] if (field := named(fields, names)) else None
    if isinstance(value, dict):  # such as "user": {"name": "ann"}
        return _value(value, tuple(value), (*names, "value"))
    return None if value is None or isinstance(value, bool | list) else str(value).strip() or None
