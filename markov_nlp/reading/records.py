"""The rows of a CSV file and the values of a JSON file, each with its line number."""

import csv
import io
import json
import re
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from markov_nlp.errors import InputError
from markov_nlp.reading.decoding import TextFile
from markov_nlp.reading.fields import is_data, is_text_name

CSV_SUFFIXES = (".csv", ".tsv")
_JSON_LINES_SUFFIXES = (".jsonl", ".ndjson")
_TWITTER_PREFIX = r"window\.YTD\.[\w.]+ *= *"

_JSON_START = r'[\s\[]*+\{\s*"[^"\n]*"\s*:|\s*\[[\s\[]*+"[^"]*"\s*(?:,\s*"|]\s*\Z)'  # objects, or an array of strings
_SAMPLE_ROWS = 50
_NO_DELIMITER = "\x1f"
_MAX_CELL_CHARS = 2**31 - 1
_DECODER = json.JSONDecoder(strict=False)


def is_json(file: TextFile) -> bool:
    """By its suffix, or by its start where the suffix says nothing else."""
    if file.suffix in (".json", *_JSON_LINES_SUFFIXES):
        return True
    return file.suffix not in CSV_SUFFIXES and bool(re.match(f"{_TWITTER_PREFIX}|{_JSON_START}", file.head))


def csv_rows(file: TextFile) -> Iterator[tuple[int, list[str]]]:
    """Each row that is not blank, the header too. Cells are split at commas, semicolons, tabs or bars."""
    csv.field_size_limit(_MAX_CELL_CHARS)
    hint = re.match(r"sep=(.)\n", file.head)  # Excel's
    delimiter = hint[1] if hint else _delimiter(file.head, file.suffix)
    unquoted = delimiter in ("\t", _NO_DELIMITER) and _has_bare_quotes(file.head, delimiter)
    reader = csv.reader(
        file.lines(),
        delimiter=delimiter,
        quoting=csv.QUOTE_NONE if unquoted else csv.QUOTE_MINIMAL,
        skipinitialspace=True,
        strict=True,
    )
    line = 1
    try:
        for row in reader:
            if any(map(str.strip, row)) and not (hint and line == 1):
                yield line, row
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f'{file.name}, line {line}: malformed CSV ({error}); close each quoted cell, and write " inside one as ""'
        ) from None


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


def data_columns(rows: list[list[str]]) -> list[int]:
    """The places of the columns that hold an id, date, number or URL in every row."""
    return [at for at, column in enumerate(zip(*rows, strict=False)) if all(map(is_data, column))]


def json_records(file: TextFile) -> Iterator[tuple[int, Any]]:
    """Each line of JSON Lines. Of other JSON, each item of the outermost array, or else the whole value."""
    line = 1
    by_line = file.suffix in _JSON_LINES_SUFFIXES and not re.match(r"\s*[\[{]\s*\n", file.head)
    try:
        if by_line:
            for line, text in enumerate(file.lines(), 1):
                if text := text.strip().lstrip("\ufeff"):
                    yield line, _DECODER.decode(text)
        else:
            text, counted = file.read(), 0
            for start, value in _json_values(text):
                line += text.count("\n", counted, start)
                counted = start
                yield line, value
    except (ValueError, RecursionError) as error:
        if isinstance(error, json.JSONDecodeError) and not by_line:
            line = error.lineno
        cause = getattr(error, "msg", "too deep or too long a value").removesuffix(" at")
        raise InputError(f"{file.name}, line {line}: malformed JSON ({cause}); mend it or export it again") from None


def _json_values(text: str) -> Iterator[tuple[int, Any]]:
    """Values with their offsets, parsed one by one, since a whole array of them takes far more memory."""

    def skip(pattern: str, at: int) -> int:
        found = re.compile(pattern).match(text, at)
        return found.end() if found else at

    at, in_array = skip(rf"\s*(?:{_TWITTER_PREFIX})?", 0), False
    while in_array or at < len(text):
        if text.startswith("]" if in_array else "[", at):
            at, in_array = skip(r".\s*;?\s*", at), not in_array
            continue
        value, end = _DECODER.raw_decode(text, at)
        yield at, value
        at = skip(r"\s*,?\s*", end)
