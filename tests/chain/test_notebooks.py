import subprocess
import sys
from xml.etree import ElementTree

import pytest

from markov_nlp import BEGIN, END, Chain
from markov_nlp.chain import frequency_table, matrix_table, transition_table


def shown(table):
    page = ElementTree.fromstring(f"<div>{table._repr_html_()}</div>")
    return [[cell.text for cell in row] for row in page.iter("tr")], page.findtext("p")


def test_tables_show_with_their_text_as_text(text_chain):
    chain = text_chain("<b> &amp;", "<b>")
    assert shown(transition_table(chain, key="<b>")) == (
        [["key", "follow", "count", "probability"], ["<b>", "&amp;", "1", "0.5"], ["<b>", "<END>", "1", "0.5"]],
        None,
    )
    rows = [["key", "<b>", "&amp;", "<END>"], ["<BEGIN>", "1", "0", "0"], ["<b>", "0", "0.5", "0.5"]]
    assert shown(chain.matrix()) == shown(matrix_table(chain)) == ([*rows, ["&amp;", "0", "0", "1"]], None)


@pytest.mark.parametrize("build", [Chain.matrix, matrix_table])
def test_a_large_matrix_shows_a_corner_and_says_so(build):
    rows, note = shown(build(Chain.from_sequences([range(2001)])))
    assert (len(rows), len(rows[0]), rows[1][:3]) == (51, 21, ["0", "0", "1"])
    assert note.startswith("The first 50 of 2,000 rows and 20 of 2,001 items")


def test_rows_as_a_frame(text_chain):
    assert frequency_table({"a": 3, "b": 1}).to_pandas().values.tolist() == [["a", 3, 0.75], ["b", 1, 0.25]]
    frame = transition_table(text_chain("a b", order=2)).to_pandas()
    assert list(frame.columns) == ["key", "follow", "count", "probability"]
    assert frame.values.tolist() == [[BEGIN, "a", 1, 1], [(BEGIN, "a"), "b", 1, 1], [("a", "b"), END, 1, 1]]


@pytest.mark.parametrize("build", [Chain.matrix, matrix_table])
@pytest.mark.parametrize("order", [1, 2])
def test_a_matrix_as_a_sparse_frame(text_chain, build, order):
    chain = text_chain("a b c", "a b a", "c", order=order)
    frame, matrix = build(chain).to_pandas(), chain.matrix()
    assert frame.sparse.density < 0.5 and frame.shape == matrix.probabilities.shape
    for state, row in zip(matrix.rows, matrix.probabilities.toarray(), strict=True):
        assert [frame.loc[state if order > 1 else state[0], item] for item in matrix.columns] == list(row)


@pytest.mark.parametrize("build", [Chain.matrix, matrix_table])
def test_items_that_are_tuples_and_a_chain_with_no_step(build):
    frame = build(Chain.from_sequences([[("do", 1), ("mi", 2)]])).to_pandas()
    assert (list(frame.index), list(frame.columns)) == ([("do", 1)], [("do", 1), ("mi", 2)])
    assert build(Chain.from_sequences(["a"])).to_pandas().shape == (0, 1)


def test_pandas_is_optional():
    code = "import sys; sys.modules['pandas'] = None; from markov_nlp import Chain\n"
    code += "matrix = Chain.from_sequences(['ab']).matrix(); print(matrix._repr_html_()); matrix.to_pandas()"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "<table" in done.stdout and "pip install pandas" in done.stderr
