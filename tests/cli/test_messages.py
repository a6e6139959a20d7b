import re
import shlex
from pathlib import Path

import pytest
import typer

import markov_nlp
from markov_nlp.cli.app import COMMANDS

MISTAKES = {
    "generat": "generate",
    "generate": "markov-nlp generate --help",
    "generate tea.markov --max-char 3": "--max-chars",
    "generate tea.markov --order two": "--order",
    "generate tea.markov --order 0": "--order must be 1 or more",
    "generate tea.markov -n -1": "-n must be",
    "generate tea.markov --novelty never": "require",
    "generate tea.markov --temperature nan": "--temperature must be",
    "generate tea.markov --min-chars 9 --max-chars 3": "--min-chars 9 is above --max-chars 3",
    "generate tea.markov --contains pot --contains on --max-chars 8": "--contains 'on' --contains 'pot'",
    "generate tea.markov --contains max_chars=5": "--contains 'max_chars=5'",
    "generate start=1.txt": "Error: start=1.txt: no such file",
    "generate max_chars": "Error: max_chars: no such file",
    "generate tea.txt --tokenizer nope": "'janome'",
    "generate tea.txt --encoding nope": "unknown encoding",
    "generate tea.txt --workers 0": "--workers must be",
    "generate -": "no sentence in standard input",
    "generate tea.markov --skip .": "leaves nothing of tea.markov",
    "generate tea.markov --skip (": "--skip '(' is not a regular expression",
    "forget tea.markov --matching pot --skip on": "need a SOURCE",
    "train tea.txt": "--output",
    "train tea.txt -o -": "file name",
    "train shop.txt --speaker Host -o x": "--chat",
    "info missing.markov": "missing.markov",
    "predict -": "--text",
    "predict tea.markov -k 0": "-k",
    "score tea.markov": "--text or --file",
    "score tea.markov --text=": "nothing to score",
    "chat shop.txt --speaker Cook": "'Host'",
    "table tea.markov --kind matrix --follow 2": "--follow does not apply",
    "table tea.markov --key heron": "'heron'",
    "graph tea.markov -o tea.dot --around Kettle": "did you mean 'kettle'?",
    "table tea.markov --kind freq": "'--kind': 'freq' is not one of",
    "chat shop.txt hello": "--text",
    "predict tea.markov hello": "--text",
    "learn tea.txt tea.markov": "name the model first",
    "graph tea.markov -o tea.jpg": ".svg",
    "graph tea.markov -o tea.dot --top 9999": "--top must be",
}


@pytest.mark.parametrize("command", MISTAKES)
def test_a_mistake_is_one_line(error, command):
    assert MISTAKES[command] in error(command)


def test_the_summary_does_not_precede_an_error(error):
    assert "'heron'" in error("generate tea.txt --tokenizer whitespace --contains heron")


def test_a_saved_file_in_the_wrong_place_gets_command_line_advice(run, error):
    assert "as a SOURCE" in error("generate -", stdin=Path("tea.markov").read_bytes())
    run("train shop.txt --chat -o shop.markov")
    assert "Chatbot.load" not in error("generate shop.markov")
    assert "--encoding" in error("generate - --encoding utf-8", stdin=b"caf\xe9 au lait")


def test_a_damaged_model_is_not_taken_for_text(error):
    Path("tea.markov").write_bytes(b"?" + Path("tea.markov").read_bytes()[1:])
    assert "altered" in error("generate tea.markov")


@pytest.mark.filterwarnings("default")
def test_a_warning_is_one_line(run):
    (line,) = run("generate - -q --tokenizer whitespace", stdin="きょうはあめがふっています。").err.splitlines()
    assert line.startswith("Warning: the text is Japanese")


def test_names_and_text_stay_text(run, error):
    name = "[bold]\x1b[2J\n.markov"
    shown = r"[bold]\x1b[2J\n.markov"
    assert shown in error("info", name)
    assert shown in run("train tea.markov -o", name).err
    assert "\x1b" not in error("generate tea.markov", "--" + name)
    assert run("generate tea.markov --start", "\x1bcome\nnow the").lines[0].startswith("come now the ")


def test_version_and_bare_help(run):
    assert run("--version").lines == [f"markov-nlp {markov_nlp.__version__}"]
    assert all(name in run("").out for name in COMMANDS)


@pytest.mark.parametrize("name", COMMANDS)
def test_the_examples_in_the_help_are_valid(run, monkeypatch, name):
    shown = re.sub(r"\x1b\[[0-9;]*m", "", run(f"{name} --help").out)
    assert not re.search(r"<(list|str|bool|int|float)|[{}]", shown)
    assert re.search("(SOURCE|MODEL): ", shown)
    examples = re.findall(f"markov-nlp ({name} .*)", shown.partition("Examples:")[2])
    assert examples
    monkeypatch.setattr(typer.core.TyperCommand, "invoke", lambda *_: 0)
    for example in examples:
        run("", *shlex.split(example))
