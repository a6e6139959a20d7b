"""The texts in a table or a JSON export."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from markov_nlp.errors import InputError
from markov_nlp.reading.decoding import TextFile
from markov_nlp.reading.fields import choose_field, is_data, is_prose, is_text_name
from markov_nlp.reading.records import (
    CSV_SUFFIXES,
    csv_rows,
    data_columns,
    is_json,
    json_records,
)
from markov_nlp.reading.summary import Summary, tally

_SAMPLE_RECORDS = 1000
_SAMPLE_ROWS = 20
_TITLE_ROWS = 4
_UNNAMED = "(items)"

_Record = dict[str, list[str]]
"""The strings of one record, by dotted path. Lists add nothing to a path, so it can hold several."""


def export_texts(file: TextFile, field: str | None, summary: Summary | None) -> Iterator[str] | None:
    """The raw text of each record, or None if the file is plain text."""
    records: Iterator[_Record]
    if is_json(file):
        records = (_flatten(value, summary) for _, value in json_records(file))
    elif file.suffix in CSV_SUFFIXES or (not file.suffix and field is not None):
        records = _table_records(file, field, summary)
    else:
        return None
    return _texts(file.name, filter(None, records), field, summary)


def _texts(name: str, records: Iterator[_Record], field: str | None, summary: Summary | None) -> Iterator[str]:
    first = list(islice(records, _SAMPLE_RECORDS))
    samples: _Record = {}
    for record in first:
        for path, values in record.items():
            samples.setdefault(path, []).extend(filter(str.strip, values))
    if not samples:
        return
    field = _UNNAMED if list(samples) == [_UNNAMED] and field is None else choose_field(name, samples, field)
    if summary is not None and len(samples) > 1:
        summary.fields.add(field)
    for record in chain(first, records):
        texts = list(filter(str.strip, record.get(field, ())))
        tally(summary, "records with no text", not texts)
        yield from texts


def without_html(text: str) -> str:
    """Mastodon exports posts as HTML paragraphs, and Twitter escapes &, < and >."""
    if text.startswith("<p>") or "</p>" in text or "</a>" in text:
        from html import unescape

        text = re.sub(r"<br */?>", "\n", text).replace("</p>", "\n\n")
        return unescape(re.sub("</?[A-Za-z][^<>]*>", "", text)).strip()
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&") if "&" in text else text


def _flatten(value: Any, summary: Summary | None) -> _Record:
    record: _Record = {}
    stack = [("", value)]
    while stack:
        path, value = stack.pop()
        if isinstance(value, list):
            stack += [(path, item) for item in reversed(without_styles(value))]
        elif not isinstance(value, dict):
            record.setdefault(path or _UNNAMED, []).append(value if isinstance(value, str) else "")
        elif is_private(value):
            tally(summary, "private posts")
        elif "full_text" in value and str(value["full_text"]).startswith("RT @"):
            tally(summary, "retweets")
        else:
            stack += [(_joined(path, key), item) for key, item in reversed(value.items())]
    return record


def without_styles(parts: list[Any]) -> list[Any]:
    """Telegram cuts one message at each change of style: ["See ", {"type": "bold", "text": "this"}]."""
    styled = [part for part in parts if not isinstance(part, str)]
    is_mixed = 0 < len(styled) < len(parts)
    if is_mixed and all(isinstance(part, dict) and isinstance(part.get("text"), str) for part in styled):
        return ["".join(part if isinstance(part, str) else part["text"] for part in parts)]
    return parts


def _joined(path: str, key: str) -> str:
    """Keys that are numbers, such as ids or the row labels of pandas, count as places in a list."""
    return path if key.isdigit() else f"{path}.{key}" if path else key


def is_private(post: dict[str, Any]) -> bool:
    """Archives of Mastodon and Misskey hold direct and followers-only posts, which a bot must not repeat."""
    if post.get("type") in ("Create", "Note") and "to" in post and "cc" in post:
        return not re.search(r"[#:']Public'", str([post["to"], post["cc"]]))
    return post.get("visibility") in ("direct", "private", "followers", "specified")


def _table_records(file: TextFile, field: str | None, summary: Summary | None) -> Iterator[_Record]:
    rows = csv_rows(file)
    first = list(islice(rows, _SAMPLE_ROWS))
    if not first:
        return
    names, skip = _header([row for _, row in first], field)
    tally(summary, "rows above a header", max(skip - 1, 0))
    if skip and not any(_is_known_name(name, field) for name in names):
        tally(summary, "rows taken for a header")  # a guess, so the user is told
    for line, row in chain(first[skip:], rows):
        if any(map(str.strip, row[len(names) :])):
            raise InputError(
                f"{file.name}, line {line}: {len(row)} cells for {len(names)} columns; "
                "put text that holds the delimiter in double quotes"
            )
        if "visibility" in names and is_private(dict(zip(names, row, strict=False))):
            tally(summary, "private posts")
        elif not (skip and row == first[skip - 1][1]):  # Joined files repeat the header.
            yield {name: [cell] for name, cell in zip(names, chain(row, [""] * len(names)), strict=False)}


def _header(rows: list[list[str]], field: str | None) -> tuple[list[str], int]:
    """The columns' names, and how many rows come before the data. Columns with no name get numbers."""
    filled = [sum(map(bool, row)) for row in rows]
    full = [at for at, count in enumerate(filled) if count > 1 or max(filled) == 1]
    named = [at for at in full[:_TITLE_ROWS] if any(_is_known_name(cell, field) for cell in rows[at])]
    # A later row is the header only if no table has begun above it.
    named = [at for at in named if max(filled) == 1 or max(filled[:at], default=0) < filled[at]]
    for at in [*named, full[0], 0]:
        if at in named or _looks_like_header(rows[at], rows[at + 1 :]):
            return _distinct(cell.strip() for cell in rows[at]), at + 1
    return [str(number) for number in range(1, max(map(len, rows)) + 1)], 0


def _is_known_name(cell: str, field: str | None) -> bool:
    is_wanted = field is not None and not field.isdigit() and cell.strip().lower() == field.lower()
    return is_wanted or is_text_name(cell)


def _names_data(row: list[str], below: list[list[str]]) -> bool:
    """Whether the row has a word above a column of ids or dates."""
    return any(at < len(row) and row[at].strip() and not is_data(row[at]) for at in data_columns(below))


def _looks_like_header(row: list[str], below: list[list[str]]) -> bool:
    if len(row) == 1:
        return re.fullmatch("[a-z_]+", row[0]) is not None and any(is_prose(other[0]) for other in below)
    if any(is_data(cell) and re.match(r"\d|http", cell) for cell in row):
        return False
    # A name heads its column once, where a speaker comes again. Joined files repeat the whole row.
    recurs = any(
        cell and cell == same for other in below if other != row for cell, same in zip(row, other, strict=False)
    )
    return not recurs and (_names_data(row, below) or not any(map(is_prose, row)))


def _distinct(names: Iterable[str]) -> list[str]:
    found: dict[str, None] = {}
    for number, name in enumerate(names, 1):
        found[f"{name}{number}" if not name or name in found else name] = None
    return list(found)
