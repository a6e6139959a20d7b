"""Samples against full enumeration, on chains small enough to list every sentence."""

import random
from collections import Counter, defaultdict

import pytest

from markov_nlp import Model, NoSentenceError

LINES = ["a b c d", "a b c d", "a c b", "b a d", "b b d a", "c a", "d c a b", "d d"]


def train(lines, order):
    return Model.train("\n".join(lines), order=order, tokenizer="whitespace", line_breaks="split")


def enumerate_sentences(lines, order, longest, temperature=1):
    """The probability of every sentence up to a length, from a plain dictionary of counts."""
    counts = defaultdict(Counter)
    for line in lines:
        words = [None] * order + line.split() + [None]
        for at in range(order, len(words)):
            counts[tuple(words[at - order : at])][words[at]] += 1
    found, growing = {}, [((None,) * order, 1.0)]
    for words, odds in growing:
        weights = {word: count ** (1 / temperature) for word, count in counts[words[-order:]].items()}
        for word, weight in weights.items():
            if word is None:
                found[" ".join(words[order:])] = odds * weight / sum(weights.values())
            elif len(words) - order < longest:
                growing.append(((*words, word), odds * weight / sum(weights.values())))
    return found


def meets(text, start="", end="", contains=(), exclude=(), min_tokens=0, max_tokens=99, min_chars=0, max_chars=999):
    return (
        text.startswith(start)
        and text.endswith(end)
        and all(phrase in text for phrase in contains)
        and not any(phrase in text for phrase in exclude)
        and min_tokens <= len(text.split()) <= max_tokens
        and min_chars <= len(text) <= max_chars
    )


def distance(samples, odds):
    """Total variation distance."""
    seen, total = Counter(samples), sum(odds.values())
    assert set(seen) <= set(odds)
    return sum(abs(seen[text] / len(samples) - odds[text] / total) for text in odds) / 2


@pytest.mark.parametrize("order", [1, 2])
@pytest.mark.parametrize(
    "controls",
    [
        {},
        {"start": "a"},
        {"start": "b a"},
        {"end": "d"},
        {"end": "a b"},
        {"contains": ["b"]},
        {"contains": ["a b c"]},
        {"contains": ["c", "d"]},
        {"start": "d", "contains": ["b"]},
        {"exclude": ["c"]},
        {"exclude": ["a b"], "min_tokens": 3},
        {"min_chars": 5, "max_chars": 5},
    ],
    ids=str,
)
def test_samples_have_the_chains_odds_given_the_controls(order, controls):
    odds = {text: p for text, p in enumerate_sentences(LINES, order, 4).items() if meets(text, **controls)}
    samples = train(LINES, order).generate_many(4000, seed=1, novelty="off", max_tokens=4, **controls)
    assert distance(samples, odds) < 0.06


@pytest.mark.parametrize("temperature", [0.4, 1, 3])
def test_one_at_a_time_and_in_bulk_have_the_tempered_odds(temperature):
    model, odds = train(LINES, 1), enumerate_sentences(LINES, 1, 3, temperature)
    controls = {"novelty": "off", "max_tokens": 3, "temperature": temperature}
    assert distance(model.generate_many(4000, seed=1, **controls), odds) < 0.05
    assert distance([model.generate(seed=seed, **controls) for seed in range(4000)], odds) < 0.05


def test_controls_too_rare_for_free_walks_keep_the_odds():
    rare = ["go p x", "go p y", "go p y", "go q x", "x z", "y z", "y w z"]
    lines = ["go home"] * 20_000 + ["run p home"] * 2_000 + ["run x home"] * 2_000 + ["run y home"] * 2_000 + rare
    controls = {"start": "go", "contains": ["z"]}
    odds = {text: p for text, p in enumerate_sentences(lines, 1, 9).items() if meets(text, **controls)}
    lines += ["z"] * 20_000  # so that walks out from z seldom lead back to go
    assert distance(train(lines, 1).generate_many(1500, seed=1, novelty="off", **controls), odds) < 0.05


@pytest.mark.parametrize("seed", range(150))
def test_every_possible_sentence_is_found_and_no_other(seed):
    rng = random.Random(seed)
    lines = [" ".join(rng.choices("abcdef", k=rng.randint(1, 6))) for _ in range(rng.randint(2, 7))]
    order, some = rng.randint(1, 3), rng.choice(lines).split()
    options = {
        "start": some[0],
        "end": rng.choice(lines)[-1],
        "contains": [rng.choice("abcdef") for _ in range(rng.randint(1, 2))],
        "exclude": [rng.choice(["e", "f", "a b", "c d"])],
        "min_tokens": rng.randint(1, 4),
        "max_chars": rng.randint(3, 9),
    }
    controls = {name: options[name] for name in rng.sample(sorted(options), rng.randint(1, 4))} | {"max_tokens": 4}
    possible = {text for text in enumerate_sentences(lines, order, 4) if meets(text, **controls)}
    try:
        made = train(lines, order).generate_many(len(possible) + 1, seed=seed, max_overlap=99, **controls)
    except NoSentenceError:
        assert not possible
    else:
        assert all(meets(text, **controls) for text in made)
        # With nothing at a sentence's start to go on, a prompt goes on from the middle of one.
        if possible:
            assert set(made) == (possible - set(lines) or possible)


@pytest.mark.parametrize("controls", [{}, {"fluent": False}, {"novelty": "off"}, {"contains": "w1"}], ids=str)
def test_one_sentence_and_a_batch_have_the_same_odds(controls):
    """With brackets and novelty in play. A batch never repeats, so it is kept small beside what the chain has."""
    rng, words = random.Random(0), [f"w{number}" for number in range(30)]

    def some():
        return " ".join(rng.choices(words, k=rng.randint(2, 5)))

    model = train(
        [f"{some()} ( {some()} ) {some()}" if number % 2 else f"{some()} {some()}" for number in range(600)], 1
    )
    singles = [model.generate(seed=seed, **controls) for seed in range(1000)]
    batches = [text for seed in range(20) for text in model.generate_many(50, seed=seed, **controls)]
    for measure in (lambda text: "(" in text, lambda text: len(text.split()) > 9, lambda text: "w7" in text):
        assert sum(map(measure, batches)) == pytest.approx(sum(map(measure, singles)), abs=75)
