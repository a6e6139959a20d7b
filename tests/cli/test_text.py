import json
from dataclasses import fields
from pathlib import Path
from types import SimpleNamespace

import pytest

from markov_nlp import Model
from markov_nlp.cli.options import Training
from markov_nlp.cli.steering import Steering
from markov_nlp.generation import ControlOptions
from markov_nlp.model import TrainingOptions


def test_every_python_option_has_a_flag():
    assert {field.name for field in fields(Steering)} | {"seed", "avoid", "where"} == set(
        ControlOptions.__annotations__
    )
    assert set(TrainingOptions.__annotations__) - {field.name for field in fields(Training)} == {"progress", "summary"}


@pytest.mark.parametrize(
    ("flags", "controls"),
    [
        ("--seed 7", {"seed": 7}),
        ("--seed seven --novelty off", {"seed": "seven", "novelty": "off"}),
        ("--seed -1 --start my --end warm", {"seed": -1, "start": "my", "end": "warm"}),
        ("--seed 1 --contains pot --contains on", {"seed": 1, "contains": ["pot", "on"]}),
        ("--seed 1 --exclude pot --exclude on", {"seed": 1, "exclude": ["pot", "on"]}),
        ("--seed 1 --min-tokens 5 --max-chars 22", {"seed": 1, "min_tokens": 5, "max_chars": 22}),
        ("--seed 1 --sentences 2 --temperature 0.5", {"seed": 1, "sentences": 2, "temperature": 0.5}),
    ],
)
def test_generate_gives_what_python_gives(run, flags, controls):
    expected = Model.load("tea.markov").generate_many(4, **controls)
    assert run(f"generate tea.markov -n 4 {flags}") == (0, "\n".join(expected) + "\n", "")
    assert run(f"generate tea.txt --tokenizer whitespace -n 4 {flags}").lines == expected


def test_order_applies_to_a_saved_model(run):
    expected = Model.load("tea.markov", order=1).generate_many(9, seed=1)
    assert expected != Model.load("tea.markov").generate_many(9, seed=1)
    assert run("generate tea.markov --order 1 -n 9 --seed 1").lines == expected


def test_mixed_sources_are_read_in_turn_with_the_saved_options(run):
    Path("first.txt").write_text("well, first")
    lines = run("tokenize first.txt tea.markov - --text", "and, last", stdin="then, piped").lines
    assert lines == ["well, first", *Path("tea.txt").read_text().splitlines(), "then, piped", "and, last"]


def test_options_must_agree_with_a_saved_model(run, error):
    run("generate tea.markov --lang EN-us --tokenizer whitespace --markup auto")
    assert "with --tokenizer whitespace" in error("generate tea.markov --tokenizer char")
    assert "with --lang en" in error("generate tea.markov --lang ja")
    assert "with --line-breaks auto" in error("learn tea.markov tea.txt --line-breaks join")
    assert "without --keep-links" in error("generate tea.markov --keep-links")


def test_a_user_dictionary_is_compared_by_its_entries(run, error):
    Path("words.csv").write_text("猫草原,名詞,ネコソウゲン\n", encoding="utf-8")
    run("train - -o cats.markov --user-dictionary words.csv", stdin="猫草原を歩く。")
    Path("words.csv").rename("moved.csv")
    assert run("tokenize cats.markov --user-dictionary moved.csv").lines == ["猫草原 を 歩く 。"]
    Path("moved.csv").write_text("犬草原,名詞,イヌソウゲン\n", encoding="utf-8")
    assert "another --user-dictionary" in error("tokenize cats.markov --user-dictionary moved.csv")


def test_the_summary_accounts_for_everything(run):
    Path("in").mkdir()
    Path("in/a.txt").write_text("今日は朝から雨が降っています。", encoding="cp932")
    Path("in/b.txt").write_text("晴れた。 https://example.com/", encoding="utf-8")
    for number in range(12):
        Path(f"in/{number:02}.png").write_bytes(b"\x89PNG")
    lines = run("generate in --tokenizer char").err.splitlines()
    assert lines[0] == "Read 2 files (1 cp932, 1 utf-8): 2 sentences, 19 tokens (ja, char)."
    assert lines[1] == "Left out: links and mentions (1)."
    assert "00.png" in lines[2]
    assert lines[-1].startswith("Skipped 2 more")
    assert run("generate in --tokenizer char -q").err == ""


def test_encoding_and_field_reach_the_reader(run):
    Path("posts.csv").write_text("a,b\nun café,deux thés\n", encoding="cp850")
    assert run("generate posts.csv --encoding cp850 --field b --tokenizer whitespace").lines == ["deux thés"]


def test_tokenize(run):
    command = "tokenize - --tokenizer whitespace"
    assert run(command, "--separator", "|", stdin="ask @ann now").lines == ["ask|@ann|now"]
    assert json.loads(run(command, "--json", "--drop-links", stdin="ask @ann now").out) == ["ask", "now"]


def test_windows_gets_wildcards_in_sources_and_nowhere_else(run, monkeypatch):
    Path("te[a].txt").write_text("exact name")
    monkeypatch.setattr("markov_nlp.cli.options.sys", SimpleNamespace(platform="win32"))
    lines = run("tokenize te[a].txt s*.txt --tokenizer whitespace --text *").lines
    assert (lines[0], lines[-2].endswith("Only scones."), lines[-1]) == ("exact name", True, "*")


def test_a_cp932_pipe_on_japanese_windows(run, monkeypatch):
    Model.train("猫 が 鳴く", tokenizer="whitespace").save("cat.markov")
    monkeypatch.setattr("locale.getencoding", lambda: "cp932")
    assert run("predict cat.markov -k 1", stdin="猫 \r\n".encode("cp932") + "猫 が \r\n".encode()).lines == [
        "が",
        "鳴く",
    ]


def test_trace_names_each_part_on_standard_error(run):
    Path("walks.txt").write_text("we walk to the old mill")
    Path("rides.txt").write_text("they ride to the old bridge")
    result = run("generate walks.txt rides.txt --tokenizer whitespace --start we --mix --trace -q")
    assert result.lines == ["we walk to the old bridge"]
    assert result.err.splitlines() == [
        "  we walk to the old  ←  walks.txt: we walk to the old mill",
        "  bridge  ←  rides.txt: they ride to the old bridge",
    ]


def test_verse_shares_the_history_and_the_ban_list(run, error):
    Path("poems.txt").write_text("the cat sleeps\nthe dog runs\nthe owl waits\n")
    Path("banned.txt").write_text("OWL\n")
    command = "verse poems.txt --tokenizer whitespace --form 2,1 --exclude-file banned.txt --history posted.txt"
    assert sorted(run(f"{command} -n 2").out.strip().split("\n\n")) == ["the cat\nsleeps", "the dog\nruns"]
    assert sorted(Path("posted.txt").read_text().splitlines()) == [r"the cat\nsleeps", r"the dog\nruns"]
    assert "--history" in error(command)
    assert "--rhyme 'AB' has 2 letters" in error("verse missing.txt --rhyme AB")
