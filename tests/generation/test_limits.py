"""Calls that cannot succeed end in an error that names the control, after a bounded amount of work."""

import pytest

from markov_nlp import Model, NoSentenceError


@pytest.mark.parametrize(
    ("controls", "named"),
    [
        ({"min_tokens": 10_000, "max_tokens": 100_000}, "min_tokens"),
        ({"sentences": 10_000, "max_chars": 100}, "max_chars"),
        ({"sentences": 3, "contains": "kettle", "max_chars": 12}, "max_chars"),
        ({"contains": ["kettle", "lighthouse"], "max_tokens": 2}, "max_tokens"),
        ({"contains": "kettle", "exclude": "KETTLE"}, "exclude"),
        ({"start": "It was) the"}, "start"),
        ({"start": "(" * 5000 + "It was"}, "start"),
        ({"start": "It was " * 1000 + "the"}, "start"),
        ({"novelty": "require", "max_overlap": 1}, "max_overlap"),
        ({"reply_to": "the kettle", "max_chars": 1}, "max_chars"),
    ],
    ids=lambda value: ",".join(value) if isinstance(value, dict) else value,
)
def test_a_hopeless_call_names_its_control(corpora, controls, named):
    with pytest.raises(NoSentenceError, match=named) as caught:
        corpora["en"].generate(seed=0, **controls)
    assert len(str(caught.value)) < 400


@pytest.mark.parametrize(
    ("control", "value"),
    [
        ("start", "It is " * 200_000),
        ("start", "(" * 100_000),
        ("end", "a" * 100_000),
        ("contains", [f"word{number}" for number in range(1000)]),
        ("sentences", 10**6),
        ("max_tokens", 10**9),
    ],
    ids=lambda value: str(value)[:10],
)
def test_a_control_past_its_limit_is_refused(corpora, control, value):
    with pytest.raises(ValueError, match=control):
        corpora["en"].generate(**{control: value})


def test_too_many_sentences_at_once_are_refused(corpora):
    with pytest.raises(ValueError, match="up to"):
        corpora["en"].generate_many(10**6, sentences=100)


@pytest.mark.parametrize("controls", [{}, {"novelty": "off"}], ids=str)
def test_an_endless_chain_is_given_up_on(controls):
    model, refused = Model.train(["a a b a b b"], order=1, tokenizer="whitespace"), []
    with pytest.raises(NoSentenceError, match="where"):
        model.generate(seed=0, where=refused.append, **controls)
    assert 0 < len(refused) < 50_000


def test_a_failure_leaves_later_calls_as_they_were(corpora):
    model = corpora["en"]
    before = model.generate(contains="kettle", seed=0)
    with pytest.raises(NoSentenceError):
        model.generate(contains="kettle", where=lambda text: False)
    assert model.generate(contains="kettle", seed=0) == before


@pytest.mark.parametrize("fluent", [True, False])
def test_a_bracket_that_is_seldom_closed_is_closed_for_every_seed(corpora, fluent):
    model = corpora["en"].with_order(2)
    model.learn("She left (or so they said in the town) before noon.")
    for seed in range(10):
        text = model.generate(start="(It was", seed=seed, fluent=fluent)
        assert text.startswith("(It was") and text.count("(") == text.count(")")
