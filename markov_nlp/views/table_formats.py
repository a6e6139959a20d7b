"""A table, and its text, CSV, JSON, HTML and pandas forms."""

from __future__ import annotations

import html
import io
import math
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from numbers import Integral
from types import ModuleType
from typing import TYPE_CHECKING, Any, TextIO

from markov_nlp.errors import BadValueError, MissingExtraError, Option, check_choice
from markov_nlp.views.escaping import to_json
from markov_nlp.views.labels import BEGIN, item_label, number_label, run_label, spelling

if TYPE_CHECKING:
    from pandas import DataFrame
    from scipy.sparse import sparray

MAX_MATRIX_CELLS = 1_000_000

NOTEBOOK_ROWS, NOTEBOOK_ITEMS = 50, 20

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

    def to_pandas(self) -> DataFrame:
        """The rows, with one item as itself and several as a tuple. A matrix comes as `Matrix.to_pandas` gives it."""
        if not self.matrix_items:
            rows = ([_as_one(cell) for cell in row] for row in self)
            return _pandas().DataFrame(rows, columns=self.columns)
        from scipy.sparse import coo_array

        keys, column_of = [], {item: at for at, item in enumerate(self.matrix_items)}
        entries: list[tuple[int, int, float]] = []
        for at, (key, follows) in enumerate(self):
            keys.append(key)
            entries += [(at, column_of[item], number) for item, number in follows.items()]
        at_row, at_column, numbers = zip(*entries, strict=True) if entries else ((), (), ())
        matrix = coo_array((numbers, (at_row, at_column)), shape=(len(keys), len(column_of)))
        return matrix_frame(keys, self.matrix_items, matrix)

    def _repr_html_(self) -> str:
        """The first rows, and of a matrix the first items, with a word on the rest."""
        shown = replace(self, matrix_items=self.matrix_items[:NOTEBOOK_ITEMS])
        rows = islice(_cells(shown, html.escape, lambda number: number_label(number, 4)), NOTEBOOK_ROWS)
        heading = "".join(f"<th>{cell}</th>" for cell in _heading(shown, html.escape))
        body = "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in rows)
        sizes = (NOTEBOOK_ROWS, len(self), "rows"), (NOTEBOOK_ITEMS, len(self.matrix_items), "items")
        cut = " and ".join(f"{most} of {size:,} {noun}" for most, size, noun in sizes if size > most)
        note = cut and f"<p>The first {cut}; to_pandas() gives them all.</p>"
        # The classes keep a notebook's MathJax from reading $ and \\( as formulas.
        opening = '<table class="tex2jax_ignore mathjax_ignore">'
        return f"{opening}<thead><tr>{heading}</tr></thead><tbody>{body}</tbody></table>{note}"


def matrix_frame(keys: Sequence[Sequence[Any]], items: Sequence[Any], matrix: sparray) -> DataFrame:
    """A sparse frame. Its index is the items at order 1, and above that has a level for each place in a key."""
    pandas, order = _pandas(), max(map(len, keys), default=1)
    padded = [(BEGIN,) * (order - len(key)) + tuple(key) for key in keys]
    if order > 1:
        index = pandas.MultiIndex.from_tuples(padded)
    else:
        index = pandas.Index([item for (item,) in padded], tupleize_cols=False)
    frame = pandas.DataFrame.sparse.from_spmatrix(matrix, index, pandas.Index(items, tupleize_cols=False))
    return frame.fillna(0.0)  # pandas 3.0 makes the zeros NaN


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


def _as_one(cell: Any) -> Any:
    if not isinstance(cell, list):
        return cell
    return cell[0] if len(cell) == 1 else tuple(cell)


def _pandas() -> ModuleType:
    try:
        import pandas
    except ImportError as error:
        raise MissingExtraError("to_pandas() needs pandas; run: pip install pandas") from error
    return pandas


def _json_value(cell: Any) -> Any:
    if isinstance(cell, list):
        return [_json_value(item) for item in cell]
    if isinstance(cell, dict):
        return {spelling(item): number for item, number in cell.items()}
    if cell is None or isinstance(cell, int) or (isinstance(cell, float) and math.isfinite(cell)):
        return cell
    return spelling(cell) if isinstance(cell, str) or not isinstance(cell, Integral) else int(cell)
