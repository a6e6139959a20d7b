import os
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from pathlib import Path

import pytest

from markov_nlp import ModelFileError
from markov_nlp.corpus import Corpus
from markov_nlp.storage import StoredModel, check_writable, file_kind, is_model_file, locked, read_model, write_model
from markov_nlp.training import Settings

posix = pytest.mark.skipif(os.name != "posix", reason="needs signals, modes, links and pipes")

PRELUDE = """
import os, signal, sys
import filelock
from markov_nlp.corpus import Corpus
from markov_nlp.storage import locked, read_model, write_model
path = sys.argv[1]
def learn(*words):
    old = read_model(path)
    added = Corpus.from_sentences([[(word, " ") for word in words]])
    write_model(path, old._replace(corpus=Corpus.concatenate([old.corpus, added])))
many = [f"secret{n}" for n in range(20_000)]
"""
SIZE_LIMIT = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000)); "


def stored(*words):
    return StoredModel(Corpus.from_sentences([[(word, " ") for word in words]]), Settings("en", "whitespace"), 2)


def start(code, *arguments):
    command = [sys.executable, "-B", "-c", PRELUDE + code, *map(str, arguments)]
    return subprocess.Popen(command, stderr=subprocess.PIPE, text=True)


@pytest.fixture
def path(tmp_path):
    write_model(tmp_path / "m.markov", stored("old"))
    return tmp_path / "m.markov"


def test_a_save_leaves_one_file(path):
    write_model(str(path), stored("new"))
    assert read_model(path).corpus.words == ["", "new"]
    assert list(path.parent.iterdir()) == [path]
    assert is_model_file(path)
    assert file_kind(path) == "model"


@posix
@pytest.mark.parametrize(
    "death",
    [
        # The kernel ends the process inside the write, at byte 9000.
        SIZE_LIMIT + "resource.setrlimit(resource.RLIMIT_CORE, (0, 0)); signal.signal(signal.SIGXFSZ, signal.SIG_DFL)",
        "os.fsync = lambda _: os.kill(os.getpid(), signal.SIGKILL)",
    ],
    ids=["half written", "before the rename"],
)
def test_a_kill_leaves_the_old_model_and_the_next_save_clears_up(path, death):
    before = path.read_bytes()
    process = start(f"{death}\nlearn(*many)", path)
    process.communicate()
    assert -process.returncode in (signal.SIGKILL, signal.SIGXFSZ)
    assert path.read_bytes() == before
    assert any(b"secret" in file.read_bytes() for file in path.parent.iterdir())
    write_model(path, stored("new"))
    assert list(path.parent.iterdir()) == [path]


@posix
def test_a_write_that_fails_leaves_the_old_model(path):
    before = path.read_bytes()
    _, errors = start(SIZE_LIMIT + "learn(*many)", path).communicate()
    assert "ModelFileError: cannot write" in errors
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


def test_a_full_disk_leaves_the_old_model(path):
    disk = path.with_name("disk")
    disk.mkdir()
    # The tiny disk exists only in the child's own mount namespace, and goes with it.
    on_disk = ["unshare", "-rm", "sh", "-c", 'mount -t tmpfs -o size=64k tmpfs "$0" && exec "$@"', disk]
    if not shutil.which("unshare") or subprocess.run([*on_disk, "true"], capture_output=True).returncode:
        pytest.skip("needs Linux user namespaces")
    code = """
write_model(path, read_model(sys.argv[2]))
try:
    learn(*many)
finally:
    print(os.listdir(os.path.dirname(path)), read_model(path).corpus.words)
"""
    command = [*on_disk, sys.executable, "-B", "-c", PRELUDE + code, disk / "m", path]
    done = subprocess.run(command, capture_output=True, text=True)
    assert "No space left on device; nothing was changed" in done.stderr
    assert done.stdout == "['m'] ['', 'old']\n"


def test_processes_that_hold_the_lock_lose_nothing(path):
    code = "for n in range(15):\n    with locked(path): learn(sys.argv[2] + str(n))"
    processes = [start(code, path, name) for name in "abc"]
    assert [process.communicate()[1] for process in processes] == [""] * 3
    assert len(read_model(path).corpus) == 1 + 3 * 15
    assert list(path.parent.iterdir()) == [path]


def test_threads_that_hold_the_lock_lose_nothing(path):
    def learn(number):
        with locked(path), locked(str(path)):
            write_model(path, stored(*read_model(path).corpus.words[1:], str(number)))

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(learn, range(30)))
    assert read_model(path).corpus.token_count == 31


def test_an_error_under_the_lock_passes_through_and_releases_it(path):
    with pytest.raises(FileNotFoundError), locked(path):
        raise FileNotFoundError
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize(
    ("name", "message"),
    [("story.txt", "not a saved model"), (".", "folder"), ("new/", "folder"), ("no/m.markov", "no folder")],
)
def test_only_a_model_is_replaced(tmp_path, name, message):
    (tmp_path / "story.txt").write_text("Years of work.")
    for attempt in (check_writable, lambda path: write_model(path, stored("new"))):
        with pytest.raises(ModelFileError, match=message):
            attempt(f"{tmp_path}/{name}")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["Years of work."]


def test_a_chatbot_does_not_replace_a_model(path):
    with pytest.raises(ModelFileError, match="holds a model, not a chatbot"):
        check_writable(path, "chatbot")


@pytest.mark.parametrize("kept", [0, 10, 40])
def test_an_empty_or_damaged_file_is_replaced(path, kept):
    path.write_bytes(path.read_bytes()[:kept])
    write_model(path, stored("new"))
    assert read_model(path).corpus.words == ["", "new"]


@pytest.mark.parametrize(("code", "is_saved"), [(32, True), (5, True), (19, False)])
def test_a_save_waits_while_windows_says_that_the_file_is_in_use(path, monkeypatch, code, is_saved):
    refusals, replace = [PermissionError(13, "Access is denied") for _ in range(3)], Path.replace

    def replace_when_closed(source, target):
        if refusals:
            refusals[-1].winerror = code
            raise refusals.pop()
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", replace_when_closed)
    with nullcontext() if is_saved else pytest.raises(ModelFileError, match="denied; nothing was changed"):
        write_model(path, stored("new"))
    assert read_model(path).corpus.words == ["", "new" if is_saved else "old"]
    assert list(path.parent.iterdir()) == [path]


def test_the_longest_file_name(tmp_path):
    write_model(tmp_path / ("名" * 85), stored("new"))
    assert is_model_file(tmp_path / ("名" * 85))


@posix
@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_the_mode_is_kept_and_links_are_followed(path, mode):
    link = path.with_name("link")
    link.symlink_to(path)
    path.chmod(mode)
    write_model(link, stored("new"))
    assert link.is_symlink()
    assert path.stat().st_mode & 0o777 == mode
    assert read_model(path).corpus.words == ["", "new"]


@posix
def test_a_pipe_is_neither_read_nor_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")  # opening it would block for ever
    assert not is_model_file(tmp_path / "pipe")
    with pytest.raises(ModelFileError, match="not a saved model"):
        write_model(tmp_path / "pipe", stored("new"))


@pytest.mark.parametrize("name", ["missing", ".", "x" * 300])
def test_what_cannot_be_read_is_no_model(tmp_path, name):
    assert not is_model_file(tmp_path / name)
    with pytest.raises(ModelFileError, match="cannot read"):
        read_model(tmp_path / name)
