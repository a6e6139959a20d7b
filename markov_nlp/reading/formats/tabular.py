"""The documents in the rows of a table."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from markov_nlp.errors import InputError
from markov_nlp.reading.document import Document
from markov_nlp.reading.formats import posts, visibility
from markov_nlp.reading.formats.fields import (
    AUTHOR,
    SPOKEN,
    data_columns,
    guess_fields,
    is_data,
    is_prose,
    is_text_name,
    machinery,
    named,
    pair,
)
from markov_nlp.reading.input_file import InputFile

Row = tuple[int, list[str]]
"""A row's number and its cells."""

_SAMPLE_ROWS = 20
_TITLE_ROWS = 4


def documents(file: InputFile, rows: Iterable[Row]) -> Iterator[Document]:
    """Each row is a post or a turn, or else a question and its answer. `rows` has the header, and no blank row."""
    rows = iter(rows)
    top = list(islice(rows, _SAMPLE_ROWS))
    if not top:
        return
    names, skip = _header([row for _, row in top], file.reading.field)
    is_known = skip > 0 and has_known_names(top[skip - 1][1], file.reading.field)
    if file.reading.wants_turns and not is_known and file.reading.field is None:
        yield from _bare_pairs(file, [*top, *rows])
        return
    file.leave_out("rows above a header", max(skip - 1, 0))
    file.leave_out("rows taken for a header", skip > 0 and not is_known)  # a guess, so the user is told
    header = top[skip - 1][1] if skip else None
    # Joined files repeat the header.
    records = ((line, record_of(file, line, row, names)) for line, row in chain(top[skip:], rows) if row != header)
    first = list(islice(records, posts.SAMPLE_RECORDS))
    if not first:
        return
    samples = {name: [record[name] for _, record in first if record[name].strip()] for name in names}
    columns = _text_columns(file, samples)
    if len(columns) == 2:
        for line, record in chain(first, records):
            yield from _exchange(file, line, record, columns)
    else:
        unspoken = machinery(samples.get(named(tuple(names), AUTHOR) or "", ()))
        for line, record in chain(first, records):
            if (document := posts.post(file, line, record, columns[0])).author not in unspoken:
                yield document


def _text_columns(file: InputFile, samples: dict[str, list[str]]) -> list[str]:
    reading, names = file.reading, tuple(samples)
    if reading.field is None:
        if (both := pair(names)) and (reading.wants_turns or set(both) == set(guess_fields(samples))):
            return both
        if reading.wants_turns and (both := pair(names, AUTHOR, SPOKEN)):
            return both[1:]
    return [posts.text_field(file, samples)]


def record_of(file: InputFile, line: int, row: list[str], names: list[str]) -> dict[str, str]:
    if len(row) != len(names):
        if any(map(str.strip, row[len(names) :])):
            remedy = "put text that holds the delimiter in double quotes"
            raise InputError(f"{file.name}, line {line}: {len(row)} cells for {len(names)} columns; {remedy}")
        row = [*row, *[""] * len(names)]
    return dict(zip(names, row, strict=False))


def _bare_pairs(file: InputFile, rows: list[Row]) -> Iterator[Document]:
    """With no header, a dialogue is in the first two columns that are used."""
    used = min(next(at for at, cell in enumerate(row) if cell.strip()) for _, row in rows)
    records = [(line, record_of(file, line, row[used:], ["1", "2"])) for line, row in rows]
    if records[1:] and all(is_data(record["1"]) for _, record in records[1:]):
        raise InputError(
            f"{file.name}: the first column holds ids or dates, not what was said; "
            "give two columns of turns, under a header such as `question,answer` or `speaker,text`"
        )
    for line, record in records:
        yield from _exchange(file, line, record, ["1", "2"])


def _exchange(file: InputFile, line: int, record: dict[str, str], columns: list[str]) -> Iterator[Document]:
    """A row as a dialogue of two turns, whose speakers are named by their columns."""
    if visibility.is_withheld(file, record):
        return
    if file.reading.wants_turns and not all(record[column].strip() for column in columns):
        remedy = "give every row two cells, under a header such as `question,answer`"
        raise InputError(f"{file.name}, line {line}: a turn is missing; {remedy}")
    for column in columns:
        yield file.document(record[column], line, None if column.isdigit() else column, thread=f"line {line}")


def _header(rows: list[list[str]], field: str | None) -> tuple[list[str], int]:
    """The columns' names, and how many rows come before the data. Columns with no name get numbers."""
    filled = [sum(map(bool, row)) for row in rows]
    full = [at for at, count in enumerate(filled) if count > 1 or max(filled) == 1]
    named = [at for at in full[:_TITLE_ROWS] if has_known_names(rows[at], field)]
    # A later row is the header only if no table has begun above it.
    named = [at for at in named if max(filled) == 1 or max(filled[:at], default=0) < filled[at]]
    for at in [*named, full[0], 0]:
        if at in named or _looks_like_header(rows[at], rows[at + 1 :]):
            return _distinct(cell.strip() for cell in rows[at]), at + 1
    return [str(number) for number in range(1, max(map(len, rows)) + 1)], 0


def has_known_names(row: list[str], field: str | None) -> bool:
    is_wanted = field is not None and not field.isdigit() and field.lower() in (cell.strip().lower() for cell in row)
    return is_wanted or any(map(is_text_name, row)) or bool(pair(tuple(row)) or pair(tuple(row), AUTHOR, SPOKEN))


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
