import random

import numpy as np
import pytest

from markov_nlp import Model, NoSentenceError
from markov_nlp.corpus import Corpus
from markov_nlp.index.overlaps import Overlaps

TRAINS = "One slow train left the grey town at noon. Two red buses left the grey harbour at night."


def corpus_of(sentences):
    return Corpus.from_sentences([(word, " ") for word in sentence] for sentence in sentences)


def is_new(words, sentences, max_overlap):
    run = (max_overlap or min(15, round(0.7 * len(words)))) + 1
    shared = any(words[at : at + run] in known for at in range(len(words) - run + 1) for known in sentences)
    return not shared and words not in sentences


@pytest.mark.parametrize("max_overlap", [None, 1, 3, 6, 20])
@pytest.mark.parametrize(("letters", "count"), [("ab", 900), ("abcd", 200), ("abcdefghij", 40)])
def test_the_index_agrees_with_scanning(letters, count, max_overlap):
    rng = random.Random(count)
    sentences = ["".join(rng.choices(letters, k=rng.randint(1, 30))) for _ in range(count)]
    probes = [
        rng.choice(sentences)[rng.randint(0, 4) :] + rng.choice(sentences)[: rng.randint(1, 9)] for _ in range(150)
    ]
    probes += sentences[:20] + [letters[0] * size for size in range(1, 20)]
    first, whole = corpus_of(sentences[: count // 2]), corpus_of(sentences)
    grown = Overlaps(first)
    for _ in range(20):  # past the first few, which are answered without an index
        grown.shares_run([1] * 9, 5)
    laid_out = np.array([word for probe in probes for word in [*map(whole.index.get, probe), 0]], np.int32)
    starts = np.cumsum([0] + [len(probe) + 1 for probe in probes])
    expected = [is_new(probe, sentences, max_overlap) for probe in probes]
    runs = np.array([(max_overlap or min(15, round(0.7 * len(probe)))) + 1 for probe in probes])
    for index in (Overlaps(whole), grown.extended(whole)):
        assert index.are_new(laid_out, starts, runs).tolist() == expected
        for probe, new in zip(probes, expected, strict=True):
            ids, run = [whole.index[letter] for letter in probe], (max_overlap or min(15, round(0.7 * len(probe)))) + 1
            assert (not index.shares_run(ids, run) and not index.is_copy(ids)) == new
            assert Overlaps(whole).shares_run(ids, run) == index.shares_run(ids, run)


def test_a_copy_is_a_copy_however_it_is_tokenized():
    corpus = corpus_of([["なん", "だ"], ["な", "ん"]])
    index = Overlaps(corpus)
    assert index.is_copy([corpus.index[word] for word in ("な", "ん", "だ")])
    assert not index.is_copy([corpus.index[word] for word in ("ん", "な", "だ")])


def test_new_then_variant_then_copy():
    crossed = {"One slow train left the grey harbour at night.", "Two red buses left the grey town at noon."}
    model = Model.train(TRAINS)
    assert set(model.generate_many(9, seed=0, novelty="require")) == crossed
    assert set(model.generate_many(9, seed=0, max_overlap=2)) == crossed
    assert set(model.with_order(5).generate_many(9, seed=0)) == set(TRAINS.replace(". ", ".|").split("|"))
    with pytest.raises(NoSentenceError, match="max_overlap"):
        model.generate(novelty="require", max_overlap=2)


def test_a_new_sentence_is_found_however_unlikely():
    model = Model.train(["a b c d e f"] * 20_000 + ["u v c x y z"], order=1, tokenizer="whitespace")
    assert {model.generate(seed=seed) for seed in range(3)} <= {"a b c x y z", "u v c d e f"}


def test_repeats_come_only_after_every_new_sentence():
    model = Model.train(["a m x", "b m y", "c m z"], order=1, tokenizer="whitespace")
    assert len(set(model.generate_many(6, seed=0))) == 6
    assert len(set(model.generate_many(500, seed=0))) == 6
