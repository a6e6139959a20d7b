"""A rule that no driver has heard of is obeyed by all of them."""

import random
from types import SimpleNamespace

import pytest

from markov_nlp import Model, NoSentenceError
from markov_nlp.generation import constraints
from markov_nlp.generation.constraints.protocol import Budget, Constraint, PathConstraint

WORDS = list("abcdefghijkl")


class Ascending(PathConstraint):
    """Each word comes later in the alphabet than the one before. Only steps say so."""

    start = ""

    def __init__(self, context):
        self.corpus = context.indexes.corpus

    def step(self, state, position):
        word = self.corpus.words[self.corpus.ids[position]]
        return word if word > state else None


class TwoOfA(Constraint):
    """A verdict, and a budget as a hint."""

    def __init__(self, context):
        corpus = context.indexes.corpus
        self.budget = Budget(lambda positions: corpus.ids[positions] == corpus.index["a"], 2, 2)

    def allows(self, draft):
        return draft.text.count("a") == 2


class FourWordsOrEight(Constraint):
    """A verdict alone."""

    def __init__(self, context):
        pass

    def allows(self, draft):
        return len(draft.ids) in (4, 8)


MEETS = {
    Ascending: lambda words: words == sorted(set(words)),
    TwoOfA: lambda words: words.count("a") == 2,
    FourWordsOrEight: lambda words: len(words) in (4, 8),
}


@pytest.fixture
def add_rule(monkeypatch):
    def add(rule):
        module = SimpleNamespace(constraints=lambda context: [rule(context)])
        monkeypatch.setattr(constraints, "_RULES", (*constraints._RULES, module))

    return add


def shuffled_lines():
    rng = random.Random(0)
    return Model.train([" ".join(rng.choices(WORDS, k=8)) for _ in range(200)], order=1, tokenizer="whitespace")


@pytest.mark.parametrize("rule", MEETS)
@pytest.mark.parametrize(
    ("count", "controls"),
    [
        pytest.param(5, {}, id="splices"),
        pytest.param(50, {}, id="splices in bulk"),
        pytest.param(5, {"fluent": False}, id="walks"),
        pytest.param(50, {"fluent": False}, id="walks in bulk"),
        pytest.param(5, {"fluent": False, "contains": "f"}, id="walks around a goal"),
        pytest.param(5, {"temperature": 0, "min_tokens": 4}, id="search"),
    ],
)
def test_every_driver_obeys_a_new_rule(add_rule, rule, count, controls):
    def is_met():
        return [MEETS[rule](text.split()) for text in shuffled_lines().generate_many(count, seed=0, **controls)]

    assert not all(is_met())
    add_rule(rule)
    assert all(is_met())


def test_steps_lead_the_search_to_what_walks_never_find(add_rule):
    add_rule(Ascending)
    words = shuffled_lines().generate(seed=0, min_tokens=11).split()
    assert len(words) >= 11 and MEETS[Ascending](words)


def test_copies_obey_it_too(add_rule):
    add_rule(Ascending)
    model = Model.train(["a b c", "f e d"], tokenizer="whitespace")
    assert set(model.generate_many(5, seed=0)) == {"a b c"}
    with pytest.raises(NoSentenceError):
        model.generate(contains="e")
