import json
import sys
from pathlib import Path

import pytest

from markov_nlp.chain.chain import DEFAULT_AROUND, DEFAULT_DRAWN


def table(run, *arguments, **options):
    return json.loads(run(*arguments, "--format", "json", **options).out)


def test_each_kind_of_table(run):
    assert run("table tea.markov --kind frequencies --top 1 --format csv").lines[1].startswith("the,4,")
    assert table(run, "table tea.markov --kind matrix --key-length 1")[0]["probabilities"] == {"the": 0.75, "my": 0.25}
    rows = table(run, "table tea.markov --follow 2 --key kettle")
    assert [row["follow"] for row in rows] == [["is", "on"], ["is", "warm"]]


@pytest.mark.parametrize(("key", "follow"), [("猫が", "鳴く"), ("猫　が", "鳴く"), ("<BEGIN> 猫", "が")])
def test_a_key_is_typed_as_text_or_as_tokens(run, key, follow):
    rows = table(run, "table - --key", key, stdin="猫が鳴く。犬が走る。")
    assert [row["follow"] for row in rows] == [[follow]]


def test_graph_says_what_it_left_out(run):
    assert "Left out" in run("graph tea.markov --order 1 --around shelf --label count -o tea.dot").err
    assert "shelf" in Path("tea.dot").read_text()
    assert "kettle" not in Path("tea.dot").read_text()


def test_the_help_tells_how_much_is_drawn(run):
    shown = " ".join(run("graph --help").out.replace("│", " ").split())
    assert f"{DEFAULT_DRAWN} by default, {DEFAULT_AROUND} with" in shown


@pytest.mark.parametrize(
    ("kind", "rows", "shown"), [("transitions", 151, 100), ("frequencies", 150, 100), ("matrix", 151, 20)]
)
def test_a_terminal_gets_the_commonest_rows_and_is_told_so(run, monkeypatch, kind, rows, shown):
    Path("long.txt").write_text(" ".join(f"w{n}" for n in range(150)))
    command = f"table long.txt --tokenizer whitespace --kind {kind} -q"
    assert len(run(command).lines) == 1 + rows
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    result = run(command)
    assert len(result.lines) == 1 + shown
    assert f"{shown} of {rows} rows" in result.err
    assert len(run(command, "--top", "120").lines) == 121
    assert not run(f"table tea.markov --kind {kind}").err


def test_too_large_a_matrix_names_the_option(error):
    assert "--top 20" in error("table - --tokenizer whitespace --kind matrix", stdin=" ".join(map(str, range(1001))))
