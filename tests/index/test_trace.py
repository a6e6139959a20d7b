import random

import pytest

from markov_nlp import Model

SOURCES = {"trains": "One slow train left the grey town at noon.", "buses": "Two red buses left the grey harbour late."}


def longest_matches(words, lines):
    """The greedy cover, by searching every line."""
    while words:
        sizes = range(len(words), 0, -1)
        size = next(size for size in sizes if any(f" {' '.join(words[:size])} " in f" {line} " for line in lines))
        yield " ".join(words[:size])
        words = words[size:]


def test_each_run_has_its_source_and_sentence():
    assert Model.train(SOURCES).trace("One slow train left the grey harbour late.") == [
        ("One slow train left the grey", "trains", SOURCES["trains"]),
        (" harbour late.", "buses", SOURCES["buses"]),
    ]


@pytest.mark.parametrize("seed", range(30))
def test_a_trace_is_the_cover_by_longest_matches(seed):
    rng, words = random.Random(seed), ["a", "ab", "b", "ba", "c"]
    lines = [" ".join(rng.choices(words, k=rng.randint(1, 9))) for _ in range(12)] + words
    sources = {str(number): line for number, line in enumerate(lines)}
    model = Model.train(sources, order=rng.randint(1, 4), tokenizer="whitespace")
    text = rng.choices(words, k=25)
    runs = model.trace(" ".join(text))
    assert [run.text.strip() for run in runs] == list(longest_matches(text, lines))
    assert all(run.text.strip() in run.sentence == sources[run.source] for run in runs)


@pytest.mark.parametrize("tokenizer", [None, "char"])
@pytest.mark.parametrize("text", ["I can't find the cat's bowl.", "猫が庭を走った。"])
def test_a_copy_is_one_run(text, tokenizer):
    model = Model.train({"other": text[:5] + text[-1], "own": text}, tokenizer=tokenizer)
    assert model.trace(text) == [(text, "own", text)]


def test_either_apostrophe_matches():
    assert Model.train({"own": "I can't go."}).trace("I can’t go.") == [("I can’t go.", "own", "I can't go.")]


def test_unknown_words_make_one_run_without_a_source():
    runs = Model.train(SOURCES).trace("Two red trainers hopped at noon.")
    assert [run[:2] for run in runs] == [("Two red", "buses"), (" trainers hopped", None), (" at noon.", "trains")]
    assert runs[1].sentence is None


@pytest.mark.parametrize("text", ["", "  Two red\n\ttrain  ", "?", "猫 the 😀grey", "noon.One"])
def test_the_runs_join_up_to_the_text(text):
    assert "".join(run.text for run in Model.train(SOURCES).trace(text)) == text


def test_a_trace_follows_learning_and_forgetting():
    model, text = Model.train(SOURCES), "Three boats sank"
    assert model.trace(text) == [(text, None, None)]
    model.learn({"boats": "Three boats sank."})
    assert model.trace(text) == Model.from_bytes(model.to_bytes()).trace(text) == [(text, "boats", "Three boats sank.")]
    model.forget(source="boats")
    assert model.trace(text) == [(text, None, None)]


@pytest.mark.parametrize(
    ("text", "error"), [(None, TypeError), (["a"], TypeError), ("a" * 10**6, ValueError)], ids=type
)
def test_what_cannot_be_traced_is_refused(text, error):
    with pytest.raises(error, match="text"):
        Model.train(SOURCES).trace(text)
