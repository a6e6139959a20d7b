"""Learning again adds only what is new."""

import json
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from markov_nlp import Document, InputError, Model
from markov_nlp.reading import Summary


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def train(texts):
    return Model.train(texts, tokenizer="whitespace")


def write(name, entries):
    path = Path(name)
    path.parent.mkdir(exist_ok=True)
    lines = [entry if isinstance(entry, str) else json.dumps(entry) for entry in entries]
    path.write_text("".join(line + "\n" for line in lines))
    return path


def from_files(*paths):
    return Model.from_files(paths, tokenizer="whitespace", line_breaks="split")


def said(model):
    return Counter(model.corpus.texts())


def posts(numbers):
    return [f"post {number} is here" for number in numbers]


def test_a_service_id_identifies_a_post_even_when_it_is_edited_or_listed_twice():
    post = Document("old words", "may", id="1", service="x")
    model = train([post, post, Document("old words", "may", id="2", service="x")])
    assert model.learn([Document("new words", "june", id="1", service="x")]) == 0
    assert model.learn([Document("other words", "june", id="1", service="y")]) == 1
    assert said(model) == {"old words": 2, "other words": 1}


def test_the_parts_of_one_post_are_all_learned_once():
    parts = [Document(text, id="1", service="x") for text in ("a warning", "the post")]
    model = train(parts)
    assert (len(model.corpus), model.learn(parts)) == (2, 0)


def test_a_bare_id_identifies_a_post_only_with_the_rest_of_its_record():
    model = train(Document("hello", "a", author="A", id="1"))
    assert model.learn(Document("hello", "b", author="A", id=1)) == 0
    assert model.learn([Document("other", id="1", author="A"), Document("hello", id="1", author="B")]) == 2
    assert model.learn(Document("hello", "a", author="A", id="2")) == 1


def test_a_timed_log_that_grew_keeps_repeats_within_one_minute():
    log = [{"author": "A", "time": "2024-05-01 09:15", "text": text} for text in ("ok", "ok", "see you", "ok")]
    may, june = write("may/chat.jsonl", log[:2]), write("june/chat.jsonl", log)
    model, summary = from_files(may), Summary()
    assert model.learn_files(june, summary=summary) == 2
    assert summary.left_out["documents already known"] == 2
    assert said(model) == {"ok": 3, "see you": 1}
    assert model.to_bytes() == from_files(may, june).to_bytes()


@pytest.mark.parametrize("texts", ["tea time", {"live": "tea time"}, [Document("tea time", "live", author="A")]])
def test_text_that_nothing_identifies_counts_each_time(texts):
    model = train(texts)
    assert (model.learn(texts), said(model)) == (1, {"tea time": 2})


@pytest.mark.parametrize("size", [6, 200], ids=["short", "long"])
@pytest.mark.parametrize("name", ["posts.txt", "renamed.txt"])
@pytest.mark.parametrize(
    "later",
    [
        lambda old: old,
        lambda old: [*old, "new one", old[0], "new two"],
        lambda old: ["new one", "new two", *old],
        lambda old: [*old[-3:], *posts(range(900, 920))],
        lambda old: [*old[:4], "a mended line", *old[5:]],
    ],
    ids=["copied", "appended", "prepended", "rolled on", "edited"],
)
def test_a_later_version_of_a_plain_file_adds_its_new_lines(size, name, later):
    old = posts(range(size))
    first, second = write("may/posts.txt", old), write(f"june/{name}", later(old))
    model = Model.from_bytes(from_files(first).to_bytes())
    model.learn_files(second)
    assert said(model) == Counter(old) | Counter(later(old))
    assert said(from_files(first, second)) == said(model)
    assert model.learn_files([first, second]) == 0


def test_unrelated_files_of_one_name_both_count_even_where_they_agree():
    monday, tuesday = ["good morning", *posts([12, 3]), "good night"], ["good morning", *posts([21, 4]), "good night"]
    model = from_files(write("today.txt", monday))
    assert model.learn_files(write("today.txt", tuesday)) == 4


def test_a_tiny_file_that_grew():
    model = from_files(write("log.txt", ["ok"]))
    assert model.learn_files(write("log.txt", ["ok", "ok", "then", "more"])) == 3


def test_the_same_words_by_someone_else_are_new():
    model = from_files(write("a.jsonl", [{"author": "A", "text": text} for text in posts(range(4))]))
    assert model.learn_files(write("b.jsonl", [{"author": "B", "text": text} for text in posts(range(4))])) == 4


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("form", ["txt", "jsonl"])
def test_a_log_learned_as_it_grows_equals_the_whole_log(seed, form):
    rng, log, model = random.Random(seed), [], None
    for _ in range(6):
        log += [rng.choice(["ok", "lol", *posts([rng.randrange(99)])]) for _ in range(rng.randint(1, 40))]
        path = write(f"log.{form}", log if form == "txt" else [{"author": text[0], "text": text} for text in log])
        model = model or from_files(path)
        model.learn_files(path)
    assert model.corpus.texts() == log


def test_a_known_book_is_not_tokenized_again():
    seen = []
    model = Model.from_files(write("book.txt", posts(range(99))), tokenizer=lambda text: seen.append(text) or [text])
    seen.clear()
    assert (model.learn_files(write("copy.txt", posts(range(99)))), seen) == (0, [])


def test_forgetting_the_older_version_lets_the_newer_be_learned_whole():
    model = from_files(write("may.txt", posts(range(99))), write("june.txt", posts(range(120))))
    assert model.forget(source="may.txt") == 99
    model.learn_files("june.txt")
    assert said(model) == Counter(posts(range(120)))


def test_a_failed_learn_marks_nothing_as_known():
    model, post = train("tea"), Document("a post", id="1")

    def broken():
        yield post
        raise InputError("the disk went away")

    with pytest.raises(InputError):
        model.learn(broken())
    assert model.learn(post) == 1


def test_threads_that_learn_one_post_add_it_once():
    model = train("tea")
    with ThreadPoolExecutor(6) as pool:
        assert sum(pool.map(model.learn, [Document("a post", id="1")] * 30)) == 1


def test_a_merge_holds_each_document_once_unless_it_has_weights():
    may, june = (train([Document(text, id=text) for text in posts(numbers)]) for numbers in ([1, 2], [2, 3]))
    assert said(Model.merge([may, june])) == Counter(posts([1, 2, 3]))
    assert len(Model.merge([may, june], weights=[1, 1]).corpus) == 4
