import json
from pathlib import Path

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from markov_nlp import Model
from markov_nlp.cli.interactive import suggested_lines


def test_predict_and_complete(run):
    model = Model.load("tea.markov")
    found = json.loads(run("predict tea.markov -k 2 --json --text", "the pot").out)
    assert found == [each._asdict() for each in model.predict("the pot", k=2)]
    assert run("predict tea.markov --complete --text", "the ke").lines[0].split("\t")[0] == "kettle"
    assert run("predict tea.markov --text", "").lines[0].split("\t")[0] == "the"


def test_piped_lines_are_learned_only_with_save(run):
    before = Path("tea.markov").read_bytes()
    assert run("predict tea.markov -k 1", stdin="\ufeffthe\r\nthe pot\nblue heron\n").lines[:2] == ["kettle", "is"]
    assert Path("tea.markov").read_bytes() == before
    assert run("predict tea.markov -k 1 --save --order 1", stdin="blue heron\n\nblue\n").lines[2] == "heron"
    saved = Model.load("tea.markov")
    assert (saved.frequencies()["blue"], saved.order) == (2, 2)


def test_lines_before_an_error_are_kept(run):
    assert "line 2" in run("predict tea.markov --save", stdin=b"heron\n\xff\n", fails=True).err
    assert "heron" in Model.load("tea.markov").frequencies()


def test_save_needs_a_file(run, error):
    assert "-o FILE" in error("predict tea.txt --save")
    run("predict tea.txt --tokenizer whitespace --save -o mine.markov", stdin="heron\n")
    assert {"heron", "kettle"} <= set(Model.load("mine.markov").frequencies())


def test_score(run):
    expected = Model.load("tea.markov").score("the heron is warm")
    facts = json.loads(run("score tea.markov --json --tokens --file -", stdin="the heron is warm").out)
    assert (facts["perplexity"], facts["tokens"], facts["unknown"]) == (expected.perplexity, 5, 1)
    assert [each["bits"] for each in facts["surprisals"]] == expected.bits
    lines = run("score tea.markov --tokens --text", "the heron is warm").lines
    assert lines[0].split() == ["perplexity", f"{expected.perplexity:.2f}"]
    assert lines[-4].endswith("heron  (unknown)")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_each_line_gets_one_score(run, encoding):
    Path("lines.txt").write_bytes("the pot\r\n\r\nthe\u2028heron\r\n \r\nwarm".encode(encoding))
    model = Model.load("tea.markov")
    expected = [model.score(line).perplexity if line else None for line in ("the pot", "", "the\nheron", "", "warm")]
    rows = [json.loads(line) for line in run("score tea.markov --file lines.txt --lines --json --tokens").lines]
    assert [row["perplexity"] for row in rows] == expected
    assert [len(row["surprisals"]) for row in rows] == [row["tokens"] for row in rows]
    plain = run("score tea.markov --file lines.txt --lines").out.splitlines()
    assert plain == [f"{each:.2f}" if each else "" for each in expected]


def test_fragments(run):
    assert json.loads(run("score tea.markov --fragment --json --text", "pot is").out)["tokens"] == 2
    assert json.loads(run("score tea.markov --fragment --json --lines --file -", stdin="pot is\n").out)["tokens"] == 2


def test_export(run, error):
    run("export tea.markov -o tea.arpa --order 1")
    Model.load("tea.markov", order=1).save_arpa("same.arpa")
    assert Path("tea.arpa").read_bytes() == Path("same.arpa").read_bytes()
    before = Path("tea.txt").read_bytes()
    assert "SOURCE" in error("export tea.txt -o tea.txt")
    assert "SOURCE" in error("export tea.arpa -o tea.arpa")
    assert "left alone" in error("export tea.markov -o tea.txt")
    assert Path("tea.txt").read_bytes() == before


def test_tab_takes_a_suggestion_even_one_that_corrects():
    model = Model.train("Good morning Tokyo. Good night.")
    with create_pipe_input() as keys, create_app_session(keys, DummyOutput()):
        keys.send_text("Good mprn\t tok\t\rGood nig!\x1b[D\t\r\x04")
        assert list(suggested_lines(model, 3, None)) == ["Good morning Tokyo", "Good night!"]
