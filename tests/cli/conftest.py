import io
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from markov_nlp import Model
from markov_nlp.cli import main

TEA = "the kettle is on\nthe kettle is warm\nthe pot is warm today\nmy pot is on the shelf\n"
SHOP = "Guest: Hello!\nHost: Come in.\nGuest: Any cake?\nHost: Only scones.\n"


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def lines(self):
        return self.out.splitlines()


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """The working folder, with tea.txt, its model tea.markov, and shop.txt."""
    monkeypatch.chdir(tmp_path)
    Path("tea.txt").write_text(TEA)
    Path("shop.txt").write_text(SHOP)
    Model.train(TEA, tokenizer="whitespace").save("tea.markov")
    return tmp_path


@pytest.fixture
def run(capsys, monkeypatch):
    """Run a command in this process. A string is split at spaces; further arguments are passed whole."""

    def run(command, *more, stdin="", fails=False):
        data = stdin if isinstance(stdin, bytes) else stdin.encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        result = Result(main([*command.split(), *more]), *capsys.readouterr())
        assert bool(result.status) == fails, result.err
        return result

    return run


@pytest.fixture
def error(run, folder):
    """Run a command that must fail with one line and change no file, and return that line."""

    def files():
        return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}

    def error(*arguments, **options):
        before = files()
        result = run(*arguments, fails=True, **options)
        (line,) = result.err.splitlines()
        assert line.startswith("Error: ")
        assert not result.out
        assert files() == before
        return line

    return error
