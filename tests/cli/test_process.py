"""What only a real process or a real terminal shows."""

import os
import select
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest

from markov_nlp import Chatbot, Model

pty = pytest.importorskip("pty")

COMMAND = [sys.executable, "-m", "markov_nlp"]
PATIENCE = 60


class Terminal:
    def __init__(self, descriptor, process):
        self.descriptor, self.process, self.shown = descriptor, process, b""

    def type(self, keys):
        os.write(self.descriptor, keys.encode())

    def expect(self, text):
        """Wait for the text, and drop all that was shown up to it."""
        self._read_until(lambda: text.encode() in self.shown)
        self.shown = self.shown.partition(text.encode())[2]

    def status(self):
        self._read_until(lambda: self.process.poll() is not None and not self._has_output())
        return self.process.returncode

    def _read_until(self, is_done):
        deadline = time.monotonic() + PATIENCE
        while not is_done():
            assert time.monotonic() < deadline, self.shown
            if self._has_output():
                self.shown += os.read(self.descriptor, 65536)

    def _has_output(self):
        return bool(select.select([self.descriptor], [], [], 0.05)[0])


@contextmanager
def terminal(command):
    ours, theirs = pty.openpty()
    environment = os.environ | {"TERM": "xterm", "LC_ALL": "C", "PROMPT_TOOLKIT_NO_CPR": "1"}
    streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
    with subprocess.Popen(COMMAND + command.split(), env=environment, start_new_session=True, **streams) as process:
        try:
            yield Terminal(ours, process)
        finally:
            process.kill()
            os.close(ours)
            os.close(theirs)


def imported(command):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", *COMMAND[1:], *command.split()], capture_output=True, text=True, check=True
    )
    return {line.rpartition("|")[2].strip().partition(".")[0] for line in done.stderr.splitlines()}


def test_start_up_imports_only_what_it_needs():
    heavy = {"spacy", "janome", "fugashi", "scipy", "rich", "prompt_toolkit", "chardet", "loky", "filelock"}
    assert imported("generate tea.markov") & (heavy | {"numpy"}) == {"numpy"}
    assert imported("--help") & (heavy | {"numpy"}) == {"rich"}


@pytest.mark.parametrize("pipes", ["ascii", "cp932"])
def test_arguments_and_output_are_utf8_in_any_locale(pipes):
    Model.train("猫が鳴く。犬が走る。", tokenizer="char").save("猫.markov")
    environment = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONIOENCODING": pipes}
    done = subprocess.run([*COMMAND, "generate", "猫.markov", "--start", "犬"], env=environment, capture_output=True)
    assert (done.stdout.decode(), done.stderr) == ("犬が走る。\n", b"")


@pytest.mark.parametrize("command", ["generate tea.markov -n 20000 --novelty off", "table tea.markov"])
def test_a_closed_pipe_ends_quietly(command):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(COMMAND + command.split(), stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_one_line():
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*COMMAND, "generate", "tea.markov"], stdout=full, stderr=subprocess.PIPE, text=True)
    (line,) = done.stderr.splitlines()
    assert done.returncode == 1
    assert "no space" in line


def test_a_long_job_shows_a_hint_and_progress_and_ctrl_c_leaves_nothing():
    text = "".join(f"猫が{number}匹、庭で鳴いている。\n" for number in range(200_000))
    Path("long.txt").write_text(text, encoding="utf-8")
    with terminal("train long.txt -o long.markov --workers 2") as screen:
        screen.expect("--tokenizer mecab")
        screen.expect("Tokenizing")
        workers = psutil.Process(screen.process.pid).children(recursive=True)
        os.killpg(screen.process.pid, signal.SIGINT)
        assert screen.status() == 130
    assert b"Traceback" not in screen.shown
    assert workers
    deadline = time.monotonic() + PATIENCE
    while any(map(is_alive, workers)):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    assert not Path("long.markov").exists()


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize(("ending", "status"), [("\x04", 0), ("\x03", 130), (signal.SIGHUP, 129)])
def test_the_prompt_suggests_learns_and_saves_however_it_ends(ending, status):
    with terminal("predict tea.markov --save") as screen:
        screen.expect("> ")
        screen.type("the ke")
        screen.expect("ttle")
        screen.type("\t sings 子守歌\r")
        screen.expect("\x1b[?2004l")  # the prompt has handed the line over
        screen.expect("> ")
        screen.type("子")
        screen.expect("守歌")
        other = Model.load("tea.markov")
        other.learn("meanwhile")
        other.save("tea.markov")
        if isinstance(ending, str):
            screen.type("\x7f" + ending)
        else:
            screen.process.send_signal(ending)
        assert screen.status() == status
    assert b"Traceback" not in screen.shown
    corpus = Model.load("tea.markov").corpus
    assert [corpus.text(4), corpus.text(5)] == ["meanwhile", "the kettle sings 子守歌"]


def test_a_conversation_ends_cleanly_and_stores_nothing():
    Chatbot.train([["こんにちは", "<b>[red]ようこそ"]], tokenizer="char").save("bot.markov")
    before = Path("bot.markov").read_bytes()
    with terminal("chat bot.markov") as screen:
        screen.expect("you>")
        screen.type("こんにちは\r")
        screen.expect("<b>[red]ようこそ")
        screen.expect("you>")
        screen.type("\x04")
        assert screen.status() == 0
    assert Path("bot.markov").read_bytes() == before
