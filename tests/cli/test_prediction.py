import json
from pathlib import Path

from markov_nlp import Model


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
