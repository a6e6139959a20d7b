import csv
import io
import json

import numpy as np
import pytest

from markov_nlp import BEGIN, END
from markov_nlp.views import Table, write_table

TABLE_FORMATS = ("text", "csv", "json")


def table_of(*rows, columns=("word", "count"), **options):
    return Table(columns, lambda: iter(rows), len(rows), **options)


def written(table, format):
    stream = io.StringIO()
    write_table(table, stream, format)
    return stream.getvalue()


def csv_rows(table):
    return list(csv.reader(io.StringIO(written(table, "csv"))))


def test_wide_and_combining_characters_line_up():
    table = table_of(("雨上がり", 1200), ("ｱﾒ", 3), ("cafe\u0301", 0.5), ("☔", 2 / 3))
    assert written(table, "text").splitlines() == [
        "word       count",
        "雨上がり   1,200",
        "ｱﾒ             3",
        "cafe\u0301         0.5",
        "☔        0.6667",
    ]


def test_rounding_never_claims_certainty():
    assert str(table_of(("a", 0.00002), ("b", 0.99998), ("c", 10.0))).split()[3::2] == ["2e-05", "0.99998", "10"]


def test_one_long_cell_does_not_widen_every_row():
    assert len(str(table_of(("x" * 5000, 1), ("y", 1))).splitlines()[2]) < 80


@pytest.mark.parametrize(
    "cell", ["=A1", "+1", "-A1", "-1+2", "-", "@SUM", "＝A1", "＋1", "－1", "＠x", " =A1", "\u3000=A1"]
)
def test_formulas_stay_text(cell):
    matrix = table_of(([cell], {cell: 1}), columns=("key", "probabilities"), matrix_items=[cell])
    assert csv_rows(matrix) == [["key", "'" + cell], ["'" + cell, "1"]]


@pytest.mark.parametrize("cell", ["-3", "-0.25", -3, "a=b", 'say "hi", then', "猫"])
def test_other_cells_are_unchanged(cell):
    assert csv_rows(table_of((cell, 2)))[1] == [str(cell), "2"]


def test_leading_tabs_and_line_breaks_are_spelled_out():
    assert csv_rows(table_of(("\t=A1", 1), ("\r=A1", 1)))[1:] == [[r"\t=A1", "1"], [r"\r=A1", "1"]]


@pytest.mark.parametrize("format", TABLE_FORMATS)
def test_controls_never_reach_a_terminal(format):
    text = written(table_of(("\x1b[2J\x9b\u202e\ud800\x00", 1)), format)
    assert text.replace("\n", "").isprintable()


@pytest.mark.parametrize("format", TABLE_FORMATS)
def test_markers_differ_from_every_word(format):
    items = [BEGIN, END, "BEGIN", "END", "<BEGIN>", "<END>", "\\<END>"]
    assert len({written(table_of((item, 1)), format) for item in items}) == len(items)


def test_spaces_within_items_show():
    rows = csv_rows(table_of((["iced tea", "cake"], 1), (["iced tea"], 1), ([" ", ""], 1)))
    assert [row[0] for row in rows[1:]] == ['"iced tea" cake', "iced tea", '" " ""']


def test_json_keeps_items_exact():
    table = table_of((["=1", "猫\n\x9b", END], 2), ([np.int64(60), None, (1, 2), float("nan")], 0.5))
    assert json.loads(written(table, "json")) == [
        {"word": ["=1", "猫\n\x9b", "<END>"], "count": 2},
        {"word": [60, None, "(1, 2)", "nan"], "count": 0.5},
    ]
    assert json.loads(written(table_of(), "json")) == []


def test_a_large_matrix_is_refused_only_when_dense():
    rows = [([state], {state: 1.0}) for state in range(1001)]
    table = table_of(*rows, columns=("key", "probabilities"), matrix_items=range(1001))
    for format in ("text", "csv"):
        with pytest.raises(ValueError, match="1,001 by 1,001"):
            written(table, format)
    assert json.loads(written(table, "json"))[7] == {"key": [7], "probabilities": {"7": 1}}


@pytest.mark.parametrize("format", TABLE_FORMATS)
def test_output_begins_before_the_last_row_is_made(format):
    stream = io.StringIO()

    def rows():
        yield from [("a", 1)] * 12_000
        assert stream.tell() > 10_000
        yield "last", 1

    write_table(Table(("word", "count"), rows, 12_001), stream, format)
    assert "last" in stream.getvalue()


def test_unknown_format():
    with pytest.raises(ValueError, match="'xlsx'"):
        written(table_of(), "xlsx")
