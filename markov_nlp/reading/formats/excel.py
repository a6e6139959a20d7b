"""Excel's .xlsx: each visible sheet is a table."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from markov_nlp.errors import InputError
from markov_nlp.reading.document import Document
from markov_nlp.reading.formats import tabular
from markov_nlp.reading.input_file import InputFile
from markov_nlp.text.characters import printable

ALWAYS_ALLOWED_CELLS = 10_000_000

_HEADER_ROWS = 4
_FILLED_CELL = rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Za-z]+)(\d+)[^<>]*+(?<!/)>"""


def recognises(file: InputFile) -> bool:
    return "xl/workbook.xml" in file.members


def read(file: InputFile) -> Iterator[Document]:
    """Where some sheets name a column of text, the others are covers, notes and sums."""
    sheets = dict(_sheets(file))
    named = [name for name, sheet in sheets.items() if _names_text(sheet, file.reading.field)]
    failures: dict[str, InputError] = {}
    for name, sheet in sheets.items():
        if named and name not in named:
            file.reading.summary.skipped.append(f"{file.name}, sheet {printable(name)}: no column is named as text")
            continue
        documents = tabular.documents(file, _rows(sheet))
        try:
            first = list(islice(documents, 1))
        except InputError as error:
            failures[name] = error
        else:
            yield from chain(first, documents)
    if failures and len(failures) == len(named or sheets):
        raise next(iter(failures.values()))
    file.reading.summary.skipped += [f"{error} (sheet {printable(name)})" for name, error in failures.items()]


def _names_text(sheet: Any, field: str | None) -> bool:
    return any(tabular.has_known_names(row, field) for _, row in islice(_rows(sheet), _HEADER_ROWS))


def _sheets(file: InputFile) -> Iterator[tuple[str, Any]]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    _check_extent(file)
    with file.open() as stream, CalamineWorkbook.from_filelike(stream) as book:
        for each in book.sheets_metadata:
            if each.visible != SheetVisibleEnum.Visible and file.withholds("hidden sheets"):
                continue
            if each.typ == SheetTypeEnum.WorkSheet:
                sheet = book.get_sheet_by_name(each.name, load_merged_cells=False)
                yield from [(each.name, sheet)] if sheet.start else []


def _check_extent(file: InputFile) -> None:
    """The library holds a sheet as a full grid, so one stray cell in a far corner would take all memory."""
    from zipfile import ZipFile

    with file.open() as stream, ZipFile(stream) as book:
        for name in (name for name in file.members if name.lower().endswith(".xml")):
            sheet, last_row, columns = book.read(name), 0, {b"A"}
            for cell in re.finditer(_FILLED_CELL, sheet):
                columns.add(cell[1])
                last_row = max(last_row, int(cell[2]))
            if last_row * max(map(_column_number, columns)) > max(ALWAYS_ALLOWED_CELLS, len(sheet)):
                raise InputError(
                    f"{file.name} has a sheet that spans over {ALWAYS_ALLOWED_CELLS:,} cells, nearly all empty; "
                    "delete its stray cells, or save it as CSV"
                )


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(letters.upper()[::-1]))


def _rows(sheet: Any) -> Iterator[tabular.Row]:
    for number, row in enumerate(sheet.iter_rows(), 1):
        cells = [str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell) for cell in row]
        if any(map(str.strip, cells)):
            yield number, cells
