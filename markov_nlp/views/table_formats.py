"""A table, and its text, CSV and JSON forms."""

from __future__ import annotations

import io
import math
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from numbers import Integral
from typing import Any, TextIO

from markov_nlp.errors import BadValueError, Option, check_choice
from markov_nlp.views.escaping import to_json
from markov_nlp.views.labels import item_label, number_label, run_label, spelling

MAX_MATRIX_CELLS = 1_000_000

_ALIGNED_TOGETHER = 10_000
"""Rows that are measured before any of them is printed. Columns only ever widen after that."""

_WIDEST_COLUMN = 60
"""A longer cell pushes its own row out of line, and no other."""


@dataclass(frozen=True)
class Table:
    """Rows that are made as they are read. Iterate over it, print it, or pass it to `write_table`."""

    columns: tuple[str, ...]
    rows: Callable[[], Iterator[tuple[Any, ...]]]
    """The first `item_columns` cells hold an item or a list of items, and the rest numbers."""
    length: int
    item_columns: int = 1
    matrix_items: Sequence[Any] = ()
    """In a matrix the last cell is {item: number}, which text and CSV spread over one column for each of these."""

    def __iter__(self) -> Iterator[tuple[Any, ...]]:
        return self.rows()

    def __len__(self) -> int:
        return self.length

    def __repr__(self) -> str:
        return f"<Table of {self.length:,} rows: {', '.join(self.columns)}>"

    def __str__(self) -> str:
        text = io.StringIO()
        write_table(self, text)
        return text.getvalue().removesuffix("\n")


def write_table(table: Table, stream: TextIO, format: str = "text") -> None:
    """Write a table to a text stream as aligned "text", "csv" or "json", without holding it all in memory."""
    writers = {"text": _write_text, "csv": _write_csv, "json": _write_json}
    check_choice("format", format, writers)
    if format != "json" and len(table) * len(table.matrix_items) > MAX_MATRIX_CELLS:
        raise BadValueError(
            f"the matrix is {len(table):,} by {len(table.matrix_items):,}, over the limit of {MAX_MATRIX_CELLS:,} "
            "cells; ask for fewer states with ",
            Option("top", 20),
            ", or for the JSON format, which leaves the zeros out",
        )
    writers[format](table, stream)


def _write_text(table: Table, stream: TextIO) -> None:
    from rich.cells import cell_len

    heading = _heading(table, str)
    lines = chain([heading], _cells(table, str, lambda number: number_label(number, 4)))
    widths = [0] * len(heading)
    while batch := list(islice(lines, _ALIGNED_TOGETHER)):
        columns = []
        for at, cells in enumerate(zip(*batch, strict=True)):
            sizes = {cell: cell_len(cell) for cell in set(cells)}
            widths[at] = max(widths[at], min(max(sizes.values()), _WIDEST_COLUMN))
            pad = str.ljust if at < table.item_columns else str.rjust
            padded = {cell: pad(cell, widths[at] - size + len(cell)) for cell, size in sizes.items()}
            columns.append([padded[cell] for cell in cells])
        stream.write("".join(["  ".join(line) + "\n" for line in zip(*columns, strict=True)]))


def _write_csv(table: Table, stream: TextIO) -> None:
    import csv

    writer = csv.writer(stream, lineterminator="\n")
    writer.writerow(_heading(table, _as_text))
    writer.writerows(_cells(table, _as_text, str))


def _write_json(table: Table, stream: TextIO) -> None:
    stream.write("[")
    for number, row in enumerate(table):
        record = to_json(dict(zip(table.columns, map(_json_value, row), strict=True)))
        stream.write((",\n  " if number else "\n  ") + record)
    stream.write("\n]\n")


def _heading(table: Table, text: Callable[[str], str]) -> list[str]:
    if not table.matrix_items:
        return list(table.columns)
    return [*table.columns[:-1], *(text(item_label(item)) for item in table.matrix_items)]


def _cells(table: Table, text: Callable[[str], str], number: Callable[[float], str]) -> Iterator[list[str]]:
    for row in table:
        items, numbers = row[: table.item_columns], row[table.item_columns :]
        if table.matrix_items:
            numbers = tuple(row[-1].get(item, 0) for item in table.matrix_items)
        labels = [text(run_label(cell) if isinstance(cell, list) else item_label(cell)) for cell in items]
        yield [*labels, *map(number, numbers)]


def _as_text(cell: str) -> str:
    """Put an apostrophe before what a spreadsheet would run as a formula."""
    first = unicodedata.normalize("NFKC", cell.lstrip()[:1])
    is_formula = first in ("=", "+", "-", "@", "−") and not re.fullmatch(r"-[0-9]+(\.[0-9]+)?", cell)
    return "'" + cell if is_formula else cell


def _json_value(cell: Any) -> Any:
    if isinstance(cell, list):
        return [_json_value(item) for item in cell]
    if isinstance(cell, dict):
        return {spelling(item): number for item, number in cell.items()}
    if cell is None or isinstance(cell, int) or (isinstance(cell, float) and math.isfinite(cell)):
        return cell
    return spelling(cell) if isinstance(cell, str) or not isinstance(cell, Integral) else int(cell)
