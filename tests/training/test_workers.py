"""However the work is shared out, the corpus is the same."""

import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from markov_nlp.training import Analyzer, Settings, choose_analyzer

CORPORA = Path(__file__).parents[2] / "corpora"
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and fork")


def documents(lang):
    texts = [path.read_text("utf-8")[:4000] for path in sorted((CORPORA / lang).glob("*.txt"))]
    return [*texts, texts[0].replace("\n", " ")]  # the last is one paragraph, longer than a batch


def encoded(lang, tokenizer, workers):
    analyzer, texts = choose_analyzer(documents(lang), lang=lang, tokenizer=tokenizer)
    corpus = analyzer.encode(texts, workers=workers)
    return corpus.words, corpus.ids.tolist(), corpus.gaps.tolist()


def job_seconds(monkeypatch, seconds):
    monkeypatch.setattr("markov_nlp.training.batches.JOB_SECONDS", seconds)


def dies_once(marker):
    """A tokenizer that kills the first other process to meet it."""
    parent = os.getpid()

    def split(text):
        if os.getpid() != parent and not marker.exists():
            marker.touch()
            os._exit(1)
        return text.split()

    return split


def run_python(*arguments):
    result = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, timeout=60)
    assert result.stderr == ""
    return result.stdout


@pytest.mark.parametrize(("lang", "tokenizer"), [("ja", "janome"), ("ja", "mecab"), ("ja", "char"), ("en", "spacy")])
def test_workers_and_batch_sizes_change_nothing(monkeypatch, lang, tokenizer):
    expected = encoded(lang, tokenizer, 1)
    job_seconds(monkeypatch, 0.0001)
    assert encoded(lang, tokenizer, 2) == expected
    with ThreadPoolExecutor(3) as threads:
        assert encoded(lang, tokenizer, threads) == expected


def test_workers_are_spawned_as_on_windows(monkeypatch):
    expected = encoded("ja", "janome", 1)
    job_seconds(monkeypatch, 0.01)
    monkeypatch.setattr("markov_nlp.training.pool.sys", SimpleNamespace(platform="win32"))
    monkeypatch.delattr(signal, "pthread_sigmask", raising=False)
    monkeypatch.delattr(os, "fork", raising=False)
    children = set()
    analyzer, texts = choose_analyzer(documents("ja"))
    corpus = analyzer.encode(texts, workers=2, progress=lambda *_: children.update(multiprocessing.active_children()))
    assert (corpus.words, corpus.ids.tolist(), corpus.gaps.tolist()) == expected
    assert len(children) == 2


@pytest.mark.parametrize(("tokenizer", "workers", "expected"), [("spacy", None, 1), ("spacy", 2, 2), ("char", None, 2)])
def test_by_default_spacy_keeps_one_of_two_cores_for_this_process(monkeypatch, tokenizer, workers, expected):
    job_seconds(monkeypatch, 0.0001)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {0, 1}, raising=False)
    monkeypatch.setattr("loky.cpu_count", lambda: 2)
    children = set()
    analyzer, texts = choose_analyzer(documents("en"), tokenizer=tokenizer)
    analyzer.encode(texts, workers=workers, progress=lambda *_: children.update(multiprocessing.active_children()))
    assert len(children) == expected


def test_a_dead_worker_costs_nothing(monkeypatch, tmp_path):
    job_seconds(monkeypatch, 0.002)
    assert encoded("en", dies_once(tmp_path / "died"), 2) == encoded("en", str.split, 1)
    assert (tmp_path / "died").exists()


def test_training_goes_on_where_no_process_can_start(monkeypatch):
    def no_semaphores(*_, **__):
        raise OSError("Function not implemented")

    job_seconds(monkeypatch, 0.0001)
    monkeypatch.setattr("loky.ProcessPoolExecutor", no_semaphores)
    assert encoded("en", "whitespace", 2) == encoded("en", "whitespace", 1)


def test_a_tokenizer_that_cannot_be_sent_runs_here():
    lock = threading.Lock()
    with pytest.warns(UserWarning, match="cannot be pickled"):
        assert encoded("en", lambda text: lock and text.split(), 2) == encoded("en", str.split, 1)


def test_a_dask_cluster_gives_the_same_corpus_though_a_worker_dies(monkeypatch, tmp_path):
    from distributed import Client, LocalCluster

    expected = encoded("ja", "mecab", 1), encoded("en", str.split, 1)
    job_seconds(monkeypatch, 0.001)
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(**options, local_directory=tmp_path) as cluster, Client(cluster) as client:
        assert encoded("ja", "mecab", client) == expected[0]
        assert encoded("en", dies_once(tmp_path / "died"), client) == expected[1]
    assert (tmp_path / "died").exists()


@pytest.mark.parametrize("workers", [1, 2])
def test_reading_stays_a_bounded_way_ahead(monkeypatch, workers):
    job_seconds(monkeypatch, 0.0001)
    ahead = []
    posts = (f"post number {number}" for number in range(20_000))
    analyzer = Analyzer(Settings("en", "whitespace"))
    corpus = analyzer.encode(posts, workers=workers, progress=lambda done, seen: ahead.append(seen - done))
    assert len(corpus) == 20_000 and max(ahead) < 40_000


def test_an_error_in_the_stream_stops_the_workers(monkeypatch):
    def posts():
        yield from ["one more post"] * 2000
        workers.extend(multiprocessing.active_children())
        raise OSError("the feed broke")

    workers = []
    job_seconds(monkeypatch, 0.0001)
    with pytest.raises(OSError, match="the feed broke"):
        Analyzer(Settings("en", "whitespace")).encode(posts(), workers=2)
    assert workers and not any(psutil.pid_exists(worker.pid) for worker in workers)


@pytest.mark.parametrize(("workers", "error"), [(0, ValueError), (1.5, TypeError), ("all", TypeError)])
def test_bad_workers(workers, error):
    with pytest.raises(error, match="workers"):
        encoded("en", "whitespace", workers)


@posix_only
def test_a_script_without_a_main_guard_a_thread_and_a_daemon(tmp_path):
    (script := tmp_path / "script.py").write_text(
        "import multiprocessing, threading\n"
        "from markov_nlp.training import Analyzer, Settings\n"
        "def train():\n"
        "    print(len(Analyzer(Settings('en', 'char')).encode(['word ' * 200] * 600, workers=2)), flush=True)\n"
        "daemon = multiprocessing.get_context('fork').Process(target=train, daemon=True)\n"
        "for runner in (daemon, threading.Thread(target=train)):\n"
        "    runner.start(); runner.join()\n"
    )
    assert run_python("-W", "ignore::DeprecationWarning", script) == "600\n600\n"


@posix_only
@pytest.mark.parametrize("how", ["interrupt", "kill"])
@pytest.mark.parametrize("tokenizer", ["Settings('en', 'char')", "Settings('en', 'callable:split'), str.split"])
def test_no_worker_outlives_its_parent(how, tokenizer):
    """The first kind is forked on Linux, and the second spawned."""
    code = (
        "import itertools, signal; from markov_nlp.training import Analyzer, Settings\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        f"try: Analyzer({tokenizer}).encode(itertools.repeat('word ' * 200), workers=2, progress=print)\n"
        "except KeyboardInterrupt: pass"
    )
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-uc", code], **pipes, start_new_session=True) as parent:
        parent.stdout.readline()
        children = psutil.Process(parent.pid).children()
        if how == "interrupt":
            os.killpg(parent.pid, signal.SIGINT)  # as a terminal does
        else:
            parent.kill()
        _, errors = parent.communicate(timeout=30)  # it returns once no process holds the pipes
    assert children and (how == "kill" or errors == b"")
