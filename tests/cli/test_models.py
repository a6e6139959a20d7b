import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from markov_nlp import BEGIN, Chatbot, Model
from markov_nlp.training import Analyzer


def test_train_and_info(run):
    assert "Saved new.markov: 4 sentences, 19 tokens." in run("train tea.txt -o new.markov --tokenizer whitespace").err
    assert Path("new.markov").read_bytes() == Model.from_files("tea.txt", tokenizer="whitespace").to_bytes()
    facts = json.loads(run("info new.markov --json").out)
    assert facts.items() >= {"kind": "model", "order": 2, "sentences": 4, "tokens": 19, "vocabulary": 9}.items()
    assert ["tokenizer", "whitespace"] in [line.split() for line in run("info new.markov").lines]


def test_forget_undoes_learn(run):
    before = Path("tea.markov").read_bytes()
    run("learn tea.markov - --text", "a heron", "--text", "an otter", stdin="a newt")
    assert {"newt", "heron", "otter"} <= set(Model.load("tea.markov").frequencies())
    run("forget tea.markov - --text", "a heron", stdin="an otter\na newt")
    assert Path("tea.markov").read_bytes() == before


def test_piped_text_counts_each_time(run):
    for _ in range(2):
        run("learn tea.markov -", stdin="a newt")
    assert Model.load("tea.markov").frequencies()["newt"] == 2


def test_writers_that_learn_one_export_at_once_add_it_once():
    Path("posts.json").write_text(json.dumps([{"id": 1, "text": "a newt swam by"}]))
    command = [sys.executable, "-m", "markov_nlp", "learn", "tea.markov", "posts.json", "-q", "--text"]
    assert [process.wait() for process in [subprocess.Popen([*command, word]) for word in "xyz"]] == [0] * 3
    assert Model.load("tea.markov").frequencies().items() >= {"newt": 1, "x": 1, "y": 1, "z": 1}.items()


def test_a_failed_change_changes_nothing(run, error):
    assert "never learned" in error("forget tea.markov --text", "the kettle is on", "--text", "no such line")
    assert "no sentence in standard input" in error("learn tea.markov -")
    assert "--text" in error("learn tea.markov")
    assert "tea.txt is not a" in error("learn tea.txt tea.markov")
    run("train tea.txt -o chars.markov --tokenizer char")
    assert "'whitespace' and 'char'" in error("learn tea.markov chars.markov")


def test_an_export_is_learned_once_and_a_member_leaves(run, error):
    posts = [{"id": n, "author": name, "text": f"{name} wrote post {n}"} for n, name in enumerate(["ann", "bo"] * 2)]
    Path("may.json").write_text(json.dumps(posts[:3]))
    Path("june.json").write_text(json.dumps(posts))
    assert "Read 1 file (utf-8): 3 sentences" in run("learn tea.markov may.json").err.replace("ascii", "utf-8")
    summary = run("learn tea.markov june.json").err
    assert ": 1 sentence, 4 tokens" in summary
    assert "documents already known (3)" in summary
    assert ": 0 sentences" in run("learn tea.markov june.json").err
    facts = json.loads(run("info tea.markov --json").out)
    assert (facts["sources"], facts["authors"]) == ({"": 4, "may.json": 3, "june.json": 1}, {"ann": 2, "bo": 2})
    assert "(unnamed) (4), may.json (3), june.json (1)" in run("info tea.markov").out

    assert run("tokenize tea.markov --author BO --skip 3").lines == ["bo wrote post 1"]
    assert "ann" not in run("tokenize tea.markov --skip-author ann --skip-author cy").out
    assert "'ann', 'bo'" in error("generate tea.markov --author cy")
    assert "'ann', 'bo'" in error("forget tea.markov --author cy")

    assert "Forgot 2 sentences." in run("forget tea.markov --author bo").err
    run("learn tea.markov june.json --skip-author bo")
    assert b"bo" not in Path("tea.markov").read_bytes()
    run("forget tea.markov --source may.json --matching 2")
    assert Model.load("tea.markov").sources == {"": 4, "may.json": 1}


@pytest.mark.parametrize("more", ["", "tea.txt --matching pot", "--text pot --source tea.txt"])
def test_forget_takes_either_text_or_a_description(error, more):
    assert "say what to forget" in error(f"forget tea.markov {more}")


def test_the_error_says_why_nothing_was_left(error):
    Path("mine.json").write_text(json.dumps([{"text": "a secret plan", "visibility": "direct"}]))
    assert "give --keep-private" in error("generate mine.json")
    assert "skip pattern (4)" in error("generate tea.txt --skip is")


def test_merge(run, error):
    Model.train("lone heron", tokenizer="whitespace").save("heron.markov")
    run("merge tea.markov heron.markov --weights 1,3 -o both.markov")
    assert Model.load("both.markov").chain.probabilities(BEGIN)["lone"] == pytest.approx(0.75)
    run("merge tea.markov heron.markov -o tea.markov")
    assert len(Model.load("tea.markov").corpus) == 5
    for weights in ("1", "1,x", "1,-1"):
        assert "--weights" in error("merge tea.markov heron.markov -o both.markov --weights", weights)


@pytest.mark.parametrize(
    "command",
    [
        "train tea.txt -o tea.txt",
        "train tea.txt -o shop.txt",
        "train tea.markov tea.txt -o ./tea.markov",
        "train tea.markov -o link.markov",
        "train tea.txt empty.txt -o empty.txt",
        "train tea.txt --chat -o tea.markov",
        "train tea.txt -o nowhere/tea.markov",
        "merge tea.markov tea.txt -o tea.txt",
        "predict tea.markov --text the -o tea.markov",
        "predict tea.txt --text the --save -o tea.markov",
        "chat shop.txt --text hi -o shop.txt",
        "graph notes.html -o notes.html",
        "graph . -o notes.html",
        "graph tea.txt -o tea.markov",
    ],
)
def test_no_source_and_no_other_file_is_overwritten(error, monkeypatch, command):
    Path("empty.txt").touch()
    Path("notes.html").write_text("my notes")
    os.link("tea.markov", "link.markov")
    monkeypatch.delattr(Analyzer, "encode_each")  # the refusal must come before any training
    assert "cannot write" in error(command)


def test_a_saved_chatbot_learns_and_forgets(run, error):
    run("train shop.txt --chat --speaker Host -o host.markov")
    before = Path("host.markov").read_bytes()
    Path("more.txt").write_text("Guest: Any jam?\nHost: Plum jam.\n")
    run("learn host.markov more.txt --text Bye --text Farewell")
    bot = Chatbot.load("host.markov")
    assert (bot.reply("any jam"), bot.reply("bye")) == ("Plum jam.", "Farewell")
    facts = json.loads(run("info host.markov --json").out)
    assert facts.items() >= {"kind": "chatbot", "speaker": "Host", "dialogues": 3}.items()
    run("forget host.markov more.txt --text Bye --text Farewell")
    assert Path("host.markov").read_bytes() == before
    assert "each turn" in error("learn host.markov --text Bye")
    assert "markov-nlp chat" in error("generate host.markov")
