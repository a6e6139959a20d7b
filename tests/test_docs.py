"""Every example in the READMEs and docs runs, and prints what the page shows."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])


def blocks(page, kind):
    return re.findall(rf"^```{kind}\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)


def pages_with(kind):
    return pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, kind)], ids=lambda page: page.name)


def stripped(text):
    return [line.rstrip() for line in text.splitlines()]


@pytest.fixture(autouse=True)
def checkout(tmp_path, monkeypatch):
    for folder in ("corpora", "docs"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)


@pages_with("python")
def test_python_examples(page, capsys):
    """A comment that starts its line shows output."""
    namespace = {}
    for block in blocks(page, "python"):
        exec(block, namespace)
        assert stripped(capsys.readouterr().out) == [line[2:] for line in stripped(block) if line.startswith("#")]


@pages_with("console")
def test_console_examples(page):
    for block in blocks(page, "console"):
        for command, shown in re.findall(r"^\$ markov-nlp (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
            words = [sys.executable, "-m", "markov_nlp", *shlex.split(command)]
            done = subprocess.run(words, capture_output=True, encoding="utf-8", check=True)
            # A terminal mixes the two streams.
            if shown:
                assert stripped(shown) in (stripped(done.stderr + done.stdout), stripped(done.stdout + done.stderr))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", re.sub(r"`[^`]*`", "", page.read_text(encoding="utf-8")))
    assert [target for target in targets if not (page.parent / target).exists()] == []
