"""Sources and authors: listing, selecting and forgetting by them."""

import pickle
import random
import re

import pytest

from markov_nlp import Document, EmptyCorpusError, InputError, Model


def train(texts):
    return Model.train(texts, tokenizer="whitespace", line_breaks="split")


def documents(seed):
    rng = random.Random(seed)
    return [
        Document(
            "\n".join(f"w{rng.randrange(30)} w{rng.randrange(30)}" for _ in range(rng.randint(1, 3))),
            rng.choice(["log", "posts", ""]),
            author=rng.choice(["Ann", "Bo", None]),
            id=rng.choice([None, None, str(number)]),
        )
        for number in range(60)
    ]


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("which", [{"author": "Bo"}, {"source": "log"}, {"source": "posts", "author": "Ann"}])
def test_selecting_and_forgetting_equal_training_on_that_part(seed, which):
    everything = documents(seed)
    part = [each for each in everything if all(getattr(each, name) == value for name, value in which.items())]
    model = Model.from_bytes(train(everything[:30]).to_bytes())
    model.learn(everything[30:])
    assert pickle.loads(pickle.dumps(model)).to_bytes() == train(everything).to_bytes()
    assert model.select(**which).to_bytes() == train(part).to_bytes()
    assert model.forget(**which) == len(train(part).corpus)
    assert model.to_bytes() == train([each for each in everything if all(each is not it for it in part)]).to_bytes()


def test_each_sentence_keeps_its_origin():
    model = train({"poems": "one\ntwo", "posts": [Document("three", author="Ann", id="17"), "", "four"]})
    assert (model.sources, model.authors) == ({"poems": 2, "posts": 2}, {"Ann": 1})
    assert list(model.sentences())[1:3] == [Document("two", "poems"), Document("three", "posts", None, "Ann", "17")]
    assert Model.merge([model, train({"poems": "five"})], [1, 1]).sources == {"poems": 3, "posts": 2}


def test_a_pattern_takes_only_the_sentences_that_match():
    post = Document("hello all\nmy code is 4711", id="1")
    model = train(post)
    assert model.forget(matching=re.compile("CODE", re.IGNORECASE)) == 1
    assert model.forget(matching="nothing") == 0
    assert model.learn(post) == 0
    assert b"4711" not in model.to_bytes()


@pytest.mark.parametrize(
    ("author", "source"),
    [("Ann Lee", "Chat with Ann Lee.txt"), ("Ann Lee", "inbox/annlee_12/message_1.json"), ("凪", "凪とのトーク.txt")],
)
def test_a_forgotten_name_leaves_the_names_of_sources_too(author, source):
    model = train([Document("hello", source, author=author, id=f"{author}/1"), Document("bye", source, author="Bo")])
    model.forget(author=author)
    assert not re.search("lee|凪".encode(), model.to_bytes().lower())
    assert Model.from_bytes(model.to_bytes()).authors == {"Bo": 1}


def test_a_name_is_matched_loosely_only_where_no_one_has_it_exactly():
    model = train([Document("one", author="ann"), Document("two", author="Ann"), Document("three", author="Bo")])
    assert model.select(author="Ann").corpus.texts() == ["two"]
    assert model.select(author=["@ＢＯ", "ann"]).corpus.texts() == ["one", "three"]


@pytest.mark.parametrize("source", ["/home/ann/posts.txt", r"C:\Users\ann\posts.txt", r"\\server\ann\posts.txt"])
def test_no_absolute_path_is_kept(source):
    assert train({source: "hello"}).sources == {"posts.txt": 1}


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda model: model.select(source="pots"), InputError, "'posts', 'log'"),
        (lambda model: model.select(source="log", author="Ann"), EmptyCorpusError, "source='log' and author='Ann'"),
        (lambda model: model.select(author=7), TypeError, "author"),
        (lambda model: model.forget(author="Anne"), InputError, "'Ann'"),
        (lambda model: model.forget(), TypeError, "source, author or matching"),
        (lambda model: model.forget("hello", author="Ann"), TypeError, "either"),
        (lambda model: model.forget(matching="("), ValueError, "regular expression"),
        (lambda model: model.forget(matching=""), EmptyCorpusError, "all the model knows"),
        (lambda model: model.learn("more", skipp="x"), TypeError, "did you mean 'skip'"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(call, error, cause):
    model = train([Document("hello", "posts", author="Ann"), Document("bye", "log")])
    before = model.to_bytes()
    with pytest.raises(error, match=cause):
        call(model)
    assert model.to_bytes() == before
