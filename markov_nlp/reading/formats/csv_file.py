"""CSV and TSV: cells split at commas, semicolons, tabs or bars."""

import csv
import io
import re
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from threading import Lock

from markov_nlp.errors import InputError
from markov_nlp.reading.document import Document
from markov_nlp.reading.formats import tabular
from markov_nlp.reading.formats.fields import data_columns, is_text_name
from markov_nlp.reading.input_file import InputFile

SUFFIXES = (".csv", ".tsv")

_SAMPLE_ROWS = 50
_BATCH_ROWS = 500
_NO_DELIMITER = "\x1f"
_MAX_CELL_CHARS = 2**31 - 1
_LIMIT_LOCK = Lock()
_HEADER = r'"?[\w.#-][\w .#-]{0,30}"?'
_PAIR = r"[^\t]*[^\t:：\d.)]\.?\t[^\t]+"  # A tab after a speaker's colon or a verse's number makes no table.


def recognises(file: InputFile) -> bool:
    if file.suffix in SUFFIXES or (not file.suffix and file.reading.field is not None):
        return True
    # Spreadsheets save TSV as .txt.
    lines = [line.strip() for line in file.head.split("\n", 20)[:20] if line.strip()]
    if not lines:
        return False
    return _is_header(lines) or (file.reading.wants_turns and all(re.fullmatch(_PAIR, line) for line in lines))


def read(file: InputFile) -> Iterator[Document]:
    return tabular.documents(file, rows(file))


def rows(file: InputFile) -> Iterator[tuple[int, list[str]]]:
    """Each row that is not blank, the header too, with its line number."""
    hint = re.match(r"sep=(.)\n", file.head)  # Excel's
    delimiter = hint[1] if hint else _delimiter(file.head, file.suffix)
    if delimiter == _NO_DELIMITER and file.reading.wants_turns:
        delimiter = ","  # Lines such as `hi, hello` pass for one column of prose, but a dialogue needs two.
    unquoted = delimiter in ("\t", _NO_DELIMITER) and _has_bare_quotes(file.head, delimiter)
    reader = csv.reader(
        file.lines(),
        delimiter=delimiter,
        quoting=csv.QUOTE_NONE if unquoted else csv.QUOTE_MINIMAL,
        skipinitialspace=True,
        strict=True,
    )
    line, done = 1, 0
    while line > done:
        batch, done = [], line
        try:
            with _long_cells():
                for row in islice(reader, _BATCH_ROWS):
                    if any(map(str.strip, row)) and not (hint and line == 1):
                        batch.append((line, row))
                    line = reader.line_num + 1
        except csv.Error as error:
            remedy = 'close each quoted cell, and write " inside one as ""'
            raise InputError(f"{file.name}, line {line}: malformed CSV ({error}); {remedy}") from None
        yield from batch


def named_rows(file: InputFile) -> Iterator[tuple[int, dict[str, str]]]:
    """The rows under a header that a program wrote."""
    found = rows(file)
    _, names = next(found)
    return ((line, tabular.record_of(file, line, row, names)) for line, row in found if row != names)


@contextmanager
def _long_cells() -> Iterator[None]:
    """The limit on a cell belongs to the whole process, so it is put back before the caller runs again."""
    with _LIMIT_LOCK:
        limit = csv.field_size_limit(_MAX_CELL_CHARS)
        try:
            yield
        finally:
            csv.field_size_limit(limit)


def _is_header(lines: list[str]) -> bool:
    """Whether the first line names columns, the text's among them, and the next has as many."""
    found = re.fullmatch(rf"{_HEADER}(?:([,;\t]){_HEADER})+", lines[0])
    if not found or not any(is_text_name(name.strip('"')) for name in lines[0].split(found[1])):
        return False
    return all(line.count(found[1]) >= lines[0].count(found[1]) or '"' in line for line in lines[1:2])


def _has_bare_quotes(head: str, delimiter: str) -> bool:
    """Tab-separated files and plain lists are often written with no quoting, as in `"Go," she said.`"""
    try:
        deque(csv.reader(io.StringIO(head), delimiter=delimiter, skipinitialspace=True, strict=True), maxlen=0)
    except csv.Error as error:
        return "expected after" in str(error)
    return False


def _delimiter(head: str, suffix: str) -> str:
    scores = {delimiter: _fit(head, delimiter) for delimiter in ("\t,;|" if suffix == ".tsv" else ",;\t|")}
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] > 0.5 else _NO_DELIMITER


def _fit(head: str, delimiter: str) -> float:
    """The share of rows to which a delimiter gives the same width, plus 1 if it splits a header."""
    rows: list[list[str]] = []
    with suppress(csv.Error):
        rows += islice(filter(any, csv.reader(io.StringIO(head), delimiter=delimiter)), _SAMPLE_ROWS)
    table = [row for row in rows if len(row) > 1]
    if not table or (len(rows[0]) == 1 and is_text_name(rows[0][0]) and len(rows[1:]) > len(table)):
        return 0
    share = Counter(map(len, table)).most_common(1)[0][1] / len(rows)
    is_names = all(re.fullmatch(r"[\w.#-]*", cell) for cell in table[0])
    if (is_names and table[0] is rows[0]) or any(any(map(is_text_name, row)) for row in table[:3]):
        return share + 1
    # A space after every comma shows prose, unless a column holds ids or dates.
    is_spaced = delimiter != "\t" and all(cell.startswith(" ") for row in table for cell in row[1:])
    return 0 if is_spaced and not data_columns(table[1:]) else share
