"""The rows of a CSV file and the values of a JSON file, each with its line number."""

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from markov_nlp.errors import InputError
from markov_nlp.reading.decoding import TextFile

CSV_SUFFIXES = (".csv", ".tsv")
JSON_LINES_SUFFIXES = (".jsonl", ".ndjson")
TWITTER_PREFIX = r"window\.YTD\.[\w.]+ *= *"

_SAMPLE_ROWS = 50
_NO_DELIMITER = "\x1f"
_MAX_CELL_CHARS = 2**31 - 1
_DECODER = json.JSONDecoder(strict=False)


def csv_rows(file: TextFile) -> Iterator[tuple[int, list[str]]]:
    """Each row that is not blank, the header too. Cells are split at commas, semicolons, tabs or bars."""
    csv.field_size_limit(_MAX_CELL_CHARS)
    hint = re.match(r"sep=(.)\n", file.head)  # Excel's
    delimiter = hint[1] if hint else _delimiter(file.head, file.suffix)
    # Tab-separated files and plain lists are often written with no quoting at all.
    unquoted = delimiter in ("\t", _NO_DELIMITER) and re.search(r'(?m)(?:^|\t)"[^"\t\n]*"[^"\t\n]', file.head)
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


def _delimiter(head: str, suffix: str) -> str:
    """The delimiter that gives the most rows one width. The commas of prose do not count."""
    best, best_score = _NO_DELIMITER, (0.5, 0, 0)
    for delimiter in "\t,;|" if suffix == ".tsv" else ",;\t|":
        rows: list[list[str]] = []
        with suppress(csv.Error):
            rows += islice(filter(any, csv.reader(io.StringIO(head), delimiter=delimiter)), _SAMPLE_ROWS)
        table = [row for row in rows if len(row) > 1]
        if not table:
            continue
        width, count = Counter(map(len, table)).most_common(1)[0]
        is_named = all(re.fullmatch(r"\s*[\w.#-]*\s*", cell) for cell in table[0]) and len(table[0]) >= width
        if is_named and (rows[0] is table[0] or len(table) > len(rows) / 2):
            count = len(table) if rows[0] is not table[0] else len(rows)
        elif delimiter != "\t" and ((len(rows[0]) == 1 and count < len(rows) - 3) or _is_prose(table)):
            continue
        if (score := (count / len(rows), is_named, width)) > best_score:
            best, best_score = delimiter, score
    return best


def _is_prose(rows: list[list[str]]) -> bool:
    return all(cell.startswith(" ") for row in rows for cell in row[1:])


def json_records(file: TextFile) -> Iterator[tuple[int, Any]]:
    """Each line of JSON Lines. Of other JSON, each item of the outermost array, or else the whole value."""
    line = 1
    try:
        if file.suffix in JSON_LINES_SUFFIXES:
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
        if isinstance(error, json.JSONDecodeError) and file.suffix not in JSON_LINES_SUFFIXES:
            line = error.lineno
        cause = getattr(error, "msg", "too deep or too long a value").removesuffix(" at")
        raise InputError(f"{file.name}, line {line}: malformed JSON ({cause}); mend it or export it again") from None


def _json_values(text: str) -> Iterator[tuple[int, Any]]:
    """Values with their offsets, parsed one by one, since a whole array of them takes far more memory."""

    def skip(pattern: str, at: int) -> int:
        found = re.compile(pattern).match(text, at)
        return found.end() if found else at

    at, in_array = skip(rf"\s*(?:{TWITTER_PREFIX})?", 0), False
    while in_array or at < len(text):
        if text.startswith("]" if in_array else "[", at):
            at, in_array = skip(r".\s*;?\s*", at), not in_array
            continue
        value, end = _DECODER.raw_decode(text, at)
        yield at, value
        at = skip(r"\s*,?\s*", end)
