import os
import subprocess
import sys
from pathlib import Path

import pytest

from markov_nlp import Model
from markov_nlp.cli.line_files import banned_phrases, unposted

COMMAND = [sys.executable, "-m", "markov_nlp", "generate", "words.markov", "--history", "posted.txt"]
WORDS = ["ant", "bee", "cow", "doe", "elk", "fox", "猫", "犬"]


@pytest.fixture(autouse=True)
def words(folder):
    Model.train(WORDS, tokenizer="whitespace").save("words.markov")


def posted():
    return Path("posted.txt").read_text(encoding="utf-8-sig").splitlines()


def test_a_history_is_read_and_added_to_until_nothing_new_is_left(run, error):
    command = "generate words.markov --history posted.txt --seed 1"
    lines = run(f"{command} -n 5").lines + run(command).lines
    assert posted() == lines
    assert "posted.txt" in error(f"{command} -n 3")
    assert sorted(lines + run(f"{command} -n 2").lines) == sorted(WORDS)
    assert "--history" in error(command)


@pytest.mark.parametrize("form", ["{}", "\ufeff{}\n", " {} \n\n"])
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_a_history_as_people_start_one(run, form, ending):
    before = form.format("\n".join(WORDS[1:])).replace("\n", ending).encode()
    Path("posted.txt").write_bytes(before)
    assert run("generate words.markov --history posted.txt").lines == ["ant"]
    assert Path("posted.txt").read_bytes().startswith(before)
    assert posted()[-1] == "ant"


def test_a_text_of_several_lines_is_one_entry():
    texts, seen = ["old pond\nfrog", "C:\\new"], []
    unposted("posted.txt", lambda _: texts)
    unposted("posted.txt", lambda avoid: seen.extend(avoid) or [])
    assert len(posted()) == 2
    assert set(texts) <= set(seen)
    assert "frog" not in seen


@pytest.mark.parametrize("name", ["words.markov", "tea.markov", "wide.txt", ".", "-", "nowhere/posted.txt"])
def test_what_cannot_be_a_history_is_left_alone(error, name):
    Path("wide.txt").write_text("ant\n", encoding="utf-16")
    assert name in error(f"generate words.markov --history {name}")


def test_processes_that_share_a_history_never_print_the_same_line():
    processes = [subprocess.Popen([*COMMAND, "-n", "2"], stdout=subprocess.PIPE, encoding="utf-8") for _ in range(4)]
    printed = [line for process in processes for line in process.communicate()[0].splitlines()]
    assert sorted(printed) == sorted(posted()) == sorted(WORDS)


def test_a_kill_leaves_the_history_whole_and_prints_nothing(run):
    Path("posted.txt").write_text("ant\n")
    code = "import os, runpy; os.fsync = lambda _: os._exit(9); runpy.run_module('markov_nlp', run_name='__main__')"
    done = subprocess.run([sys.executable, "-c", code, *COMMAND[3:]], capture_output=True)
    assert (done.returncode, done.stdout, posted()) == (9, b"", ["ant"])
    assert ["ant", *run(" ".join(COMMAND[3:])).lines] == posted()
    assert not [name for name in os.listdir() if name.startswith(".")]  # noqa: PTH208


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932", "euc-jp"])
def test_a_ban_list_as_people_keep_one(run, encoding):
    Path("ng.txt").write_bytes("ばか\r\n\r\n 悪い 言葉　\r\n#tag\r\nまぬけ".encode(encoding))
    assert banned_phrases(["ng.txt"])[:4] == ["ばか", "悪い 言葉", "#tag", "まぬけ"]
    Path("ng.txt").write_bytes("ant\r\nbee\r\n猫\r\n".encode(encoding))
    assert set(run("generate words.markov --exclude-file ng.txt -n 20").lines) == set(WORDS) - {"ant", "bee", "猫"}


def test_ban_lists_add_to_exclude(run, error):
    Path("a.txt").write_text("ANT\nbee\ncow\n")
    Path("b.txt").write_text("ｄｏｅ\n猫\n犬\n", encoding="utf-8")
    Path("empty.txt").touch()
    command = "generate words.markov --exclude-file a.txt --exclude-file b.txt --exclude-file empty.txt --exclude elk"
    assert set(run(f"{command} -n 9").lines) == {"fox"}
    assert "missing.txt" in error("generate words.markov --exclude-file missing.txt")
