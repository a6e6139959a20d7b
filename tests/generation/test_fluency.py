"""What must hold of default sentences, whatever the weights that rank them."""

import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from statistics import mean, median

import pytest

from markov_nlp import Model, split_sentences, tokenize
from markov_nlp.text.brackets import is_balanced


def invented(count, seed=0, prefix="w", words=40):
    """Lines of made-up words, some far commoner than others."""
    rng, vocabulary = random.Random(seed), [f"{prefix}{number}" for number in range(words)]
    weights = [1 / rank for rank in range(1, words + 1)]
    return [" ".join(rng.choices(vocabulary, weights, k=rng.randint(7, 14))) for _ in range(count)]


def train(lines, order=2):
    return Model.train("\n".join(lines), order=order, tokenizer="whitespace", line_breaks="split", workers=1)


def runs(words, length):
    return {tuple(words[at : at + length]) for at in range(len(words) - length + 1)}


def steps(line, order):
    return runs([None] * order + line.split() + [None], order + 1)


def is_new(line, lines):
    words = line.split()
    too_long = [f" {' '.join(run)} " for run in runs(words, min(15, round(0.7 * len(words))) + 1)]
    return line not in lines and not any(run in f" {known} " for known in lines for run in too_long)


def is_splice(line, lines, order, start=""):
    """Whether all its steps after the prompt are those of just two lines."""
    wanted = steps(line, order) - steps(start, order)
    shared = {frozenset(wanted & steps(known, order)) for known in lines}
    return any(one | other == wanted for one in shared for other in shared)


def tokens(text, model):
    return [token.text for sentence in tokenize(text, model.settings.lang) for token in sentence]


@pytest.mark.parametrize(("order", "words"), [(1, 60), (2, 30), (3, 10), (4, 6), (5, 3)])
@pytest.mark.parametrize("controls", [{}, {"contains": "w2"}, {"start": "w1"}, {"end": "w2"}], ids=str)
def test_a_sentence_is_a_new_path_of_the_chain_through_two_training_sentences(order, words, controls):
    lines = invented(100 * order, order, words=words)
    model, known = train(lines, order), set().union(*(steps(line, order) for line in lines))
    for line in [*model.generate_many(6, seed=0, **controls), model.generate(seed=1, **controls)]:
        assert steps(line, order) <= known
        assert is_new(line, lines)
        assert is_splice(line, lines, order, controls.get("start", ""))


@pytest.mark.parametrize("controls", [{"fluent": False}, {"novelty": "off"}, {"temperature": 1.01}], ids=str)
def test_the_plain_chain_wanders_through_many_sentences(controls):
    lines = invented(150)
    made = train(lines, 1).generate_many(30, seed=0, min_tokens=8, **controls)
    assert mean(is_splice(line, lines, 1) for line in made) < 0.3


def test_a_large_batch_goes_on_past_the_splices_without_repeating():
    lines = invented(20, words=12)
    made = train(lines, 1).generate_many(3000, seed=0)
    assert len(set(made)) == 3000
    assert all(is_new(line, lines) for line in made[::20])


@pytest.mark.parametrize("order", [1, 2, 5])
@pytest.mark.parametrize("tokenizer", [None, "char", "whitespace"])
@pytest.mark.parametrize("text", ["a", "The cat sat.", "The cat sat. " * 50, "no stop in sight " * 70, "😂😂\n🎉 ok"])
def test_a_corpus_without_a_seam_still_answers(text, tokenizer, order):
    made = Model.train(text, order=order, tokenizer=tokenizer).generate(seed=0)
    assert made and set(made) <= set(text)


def test_splices_that_are_all_copies_leave_the_plain_chain_to_answer():
    model = Model.train("I like ice-cream. I like ice cream.")
    assert model.generate_many(3, exclude="ice cream") == ["I like ice-cream."] * 3


def test_separate_calls_are_varied_and_balanced(model):
    made = [model.generate(seed=seed) for seed in range(100)]
    assert len(set(made)) >= 70
    assert all(map(is_balanced, made))
    assert not set(made) & set(model.corpus.texts())


def test_sentences_keep_the_sources_length_dialogue_and_vocabulary(model):
    made, source = [model.generate(seed=seed) for seed in range(200)], list(model.corpus.texts())
    plain = model.generate_many(200, seed=0, fluent=False)
    assert median(map(len, made)) >= 0.6 * median(map(len, source))

    def quoted(lines):
        return mean(any(mark in line for mark in '「“"') for line in lines)

    assert quoted(made) > 0
    assert quoted(made) == pytest.approx(quoted(source), abs=0.2)
    assert len(set(tokens("\n\n".join(made), model))) >= 0.55 * len(set(tokens("\n\n".join(plain), model)))


def test_a_paragraph_keeps_to_a_subject(model):
    common = {word for word, _ in model.frequencies().most_common(200)}

    def linked(**controls):
        paragraphs = [model.generate(sentences=3, seed=seed, **controls) for seed in range(60)]
        split = [[set(tokens(each, model)) for each in split_sentences(text)] for text in paragraphs]
        return mean(any(map(str.isalpha, a & b - common)) for sentences in split for a, b in pairwise(sentences))

    assert linked() > 2 * linked(fluent=False)


@pytest.fixture(scope="module")
def large():
    """Too large to be searched at once. Each of its parts has words of its own."""
    lines = [line for part in "abcde" for line in invented(4400, prefix=part, words=300)]
    return [*lines, "a0 a1 b0 needle b0 b1 b2 b0 b3"]


def test_a_large_corpus_is_drawn_on_from_end_to_end(large):
    model, known = train(large), set().union(*(steps(line, 2) for line in large))
    made = [model.generate(seed=seed) for seed in range(300)]
    assert len(set(made)) >= 270
    assert all(steps(line, 2) <= known for line in made)
    assert not set(made) & set(large)
    assert all(Counter(line[0] for line in made)[part] >= 20 for part in "abcde")
    rare = model.generate(contains="needle", seed=0)
    assert "needle" in rare and rare not in large and steps(rare, 2) <= known
    model.generate()
    assert [model.generate(seed=seed) for seed in range(20)] == made[:20]


@pytest.mark.parametrize("weights", [(1, 1), (1, 4), (9, 1)])
@pytest.mark.parametrize("in_bulk", [False, True])
def test_merged_models_keep_their_shares(weights, in_bulk):
    model = Model.merge([train(invented(300, prefix="a")), train(invented(1500, prefix="b"))], weights)
    made = model.generate_many(400, seed=0) if in_bulk else [model.generate(seed=seed) for seed in range(400)]
    assert mean(line[0] == "a" for line in made) == pytest.approx(weights[0] / sum(weights), abs=0.08)


@pytest.mark.parametrize("controls", [{}, {"contains": "w3"}, {"sentences": 2}], ids=str)
def test_a_changed_model_writes_as_one_trained_afresh(controls):
    first, second = invented(120, 1), invented(120, 2, words=60)

    def sample(model):
        return [model.generate(seed=seed, **controls) for seed in range(10)]

    model, both = train(first), sample(train(first + second))
    before = sample(model)
    assert before != both
    model.learn("\n".join(second))
    assert sample(model) == both
    assert sample(Model.from_bytes(model.to_bytes())) == both
    assert sample(Model.merge([train(first), train(second)])) == both
    model.forget("\n".join(second))
    assert sample(model) == before


def test_threads_get_what_one_thread_does():
    lines, calls = invented(300), [{"seed": seed, "contains": f"w{seed % 3}" * (seed % 2)} for seed in range(40)]
    alone, shared = train(lines), train(lines)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda call: shared.generate(**call), calls)) == [alone.generate(**call) for call in calls]
