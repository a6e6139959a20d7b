import math
import random
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from markov_nlp.corpus import Corpus
from markov_nlp.errors import InputError
from markov_nlp.prediction import Predictor
from markov_nlp.prediction.discounts import USUAL

BEGIN, END = object(), ""


def corpus_of(sentences, weight=1):
    corpus = Corpus.from_sentences([(word, " ") for word in sentence] for sentence in sentences)
    return corpus if weight == 1 else corpus.weighted(weight * len(corpus))


def babble(count, seed, vocabulary=300):
    """Sentences with skewed word frequencies, in which each word sways the next."""
    rng = random.Random(seed)
    sentences = []
    for _ in range(count):
        word, sentence = 0, []
        for _ in range(rng.randint(1, 14)):
            word = (int(vocabulary ** rng.random()) + word * (rng.random() < 0.4)) % vocabulary
            sentence.append(f"w{word}")
        sentences.append(sentence)
    return sentences


class Reference:
    """Interpolated modified Kneser-Ney as the textbook has it."""

    def __init__(self, sentences, order, discounts):
        self.order, self.discounts = order, discounts
        self.followers = defaultdict(Counter)
        seen_before = defaultdict(set)
        for sentence in sentences:
            marked = (BEGIN, *sentence, END)
            for at in range(1, len(marked)):
                gram = marked[max(0, at - order) : at + 1]
                self.followers[gram[:-1]][gram[-1]] += 1
                for cut in range(1, len(gram)):
                    seen_before[gram[cut:]].add(gram[cut - 1])
        for gram, earlier in seen_before.items():
            self.followers[gram[:-1]][gram[-1]] = len(earlier)

    def probability(self, context, word):
        context = (BEGIN, *context)[-self.order :]
        probability = 1 / (len(self.followers[()]) + 1)
        for length in range(len(context) + 1):
            if counts := self.followers.get(context[len(context) - length :]):
                taken = self.discounts[length]
                reserved = sum(taken[min(count, 3)] for count in counts.values())
                probability = (counts[word] - taken[min(counts[word], 3)] + reserved * probability) / counts.total()
        return probability

    def bits(self, sentences):
        return [-math.log2(self.probability(s[:at], word)) for s in sentences for at, word in enumerate([*s, END])]


def assert_matches_reference(sentences, order, queries):
    predictor = Predictor(corpus_of(sentences), order)
    reference = Reference(sentences, order, predictor.discounts.tolist())
    assert predictor.score(queries).bits == pytest.approx(reference.bits(queries))
    for query in queries:
        for context in (query[: len(query) // 2], query):
            expected = {word: reference.probability(context, word) for word in predictor.corpus.words[1:]}
            everything = predictor.top(context, 10**6)
            assert dict(everything) == pytest.approx(expected)
            assert [p for _, p in everything] == pytest.approx(sorted(expected.values(), reverse=True))
            assert all(predictor.top(context, k) == everything[:k] for k in (1, 3))
            unknown, end = (predictor.score([[*context, "?!"]]).bits[-2], reference.bits([context])[-1])
            assert sum(p for _, p in everything) + 2**-end + 2**-unknown == pytest.approx(1)


short_sentences = st.lists(st.lists(st.sampled_from("abcde"), min_size=1, max_size=7), min_size=1, max_size=12)


@settings(derandomize=True, max_examples=80, deadline=None)
@given(short_sentences, st.integers(1, 9), short_sentences)
def test_small_texts_match_the_reference(sentences, order, queries):
    assert_matches_reference(sentences, order, queries[:3])


@pytest.mark.parametrize("order", [1, 2, 4, 12])
def test_fitted_models_match_the_reference(order):
    sentences = babble(500, seed=1, vocabulary=120)
    assert_matches_reference(sentences, order, sentences[:3] + babble(3, seed=2))


def test_a_worked_example():
    # Unigrams count the tokens seen before them: a 1, b 1, c 1, end 2. With the unknown word there are 5 outcomes.
    unigram = (1 - 0.7) / 5 + (3 * 0.7 + 1.1) / 5 / 5
    predictor = Predictor(corpus_of([["a", "b"], ["a", "c"]]), 1)
    assert predictor.top([], 1) == [("a", pytest.approx((2 - 1.1) / 2 + 1.1 / 2 * unigram))]
    assert [token for token, _ in predictor.top(["a"], 3)] == ["b", "c", "a"]


def test_a_high_order_with_a_large_vocabulary_tells_long_contexts_apart():
    filler = [[f"x{n}-{i}" for i in range(10)] for n in range(7000)]
    shared = [f"x6999-{i % 10}" for i in range(11)]
    predictor = Predictor(corpus_of([*filler, ["red", *shared, "rose"], ["blue", *shared, "sky"]]), 12)
    assert [predictor.top([first, *shared], 1)[0].token for first in ("red", "blue")] == ["rose", "sky"]


def test_a_long_text_scores_as_its_sentences_do():
    predictor, text = Predictor(corpus_of(babble(300, seed=1)), 4), babble(3000, seed=2)
    assert predictor.score(text).bits == pytest.approx([bits for s in text for bits in predictor.score([s]).bits])


@pytest.mark.parametrize("order", [1, 2, 5, 20])
def test_learning_equals_training_at_once(order):
    sentences, queries, rng = babble(1500, seed=3, vocabulary=2000), babble(30, seed=4), random.Random(order)
    predictor, learned = Predictor(corpus_of(sentences[:2]), order), 2
    while learned < len(sentences):
        more = sentences[learned : learned + rng.choice([0, 1, 1, 3, 120])]
        learned += len(more)
        predictor = predictor.extended(Corpus.concatenate([predictor.corpus, corpus_of(more)]))
        fresh = Predictor(corpus_of(sentences[:learned]), order)
        assert predictor.score(queries + more) == fresh.score(queries + more)
        for context in ([], sentences[learned - 1][:2]):
            assert predictor.top(context, 50) == fresh.top(context, 50)
            some = np.arange(1, len(fresh.corpus.words), 3)
            assert predictor.top_among(context, some, 500) == fresh.top_among(context, some, 500)


@pytest.mark.parametrize("weight", [0.003, 70])
def test_equal_weights_change_nothing(weight):
    sentences, queries = babble(600, seed=1), babble(20, seed=2)
    weighted, plain = Predictor(corpus_of(sentences, weight), 3), Predictor(corpus_of(sentences), 3)
    assert weighted.score(queries).bits == pytest.approx(plain.score(queries).bits)


@pytest.mark.parametrize("order", [1, 3])
def test_text_that_weighs_next_to_nothing_changes_next_to_nothing(order):
    heavy, light = babble(50, seed=1, vocabulary=8), babble(2000, seed=2, vocabulary=8)
    mixed = Predictor(Corpus.concatenate([corpus_of(heavy), corpus_of(light, 1e-9)]), order)
    alone = Reference(heavy, order, mixed.discounts.tolist())
    assert mixed.score(heavy).bits == pytest.approx(alone.bits(heavy), abs=1e-4)


@pytest.mark.parametrize("weights", [(5, 0.2, 1), (1, 1, 3), (1e-6, 1e6, 1)])
def test_weighted_text_sums_to_one_and_can_be_learned_in_parts(weights):
    parts, queries = [corpus_of(babble(200, seed), weight) for seed, weight in enumerate(weights)], babble(9, seed=9)
    learned, fresh = Predictor(parts[0], 2), Predictor(Corpus.concatenate(parts), 2)
    for part in parts[1:]:
        learned = learned.extended(Corpus.concatenate([learned.corpus, part]))
    assert learned.score(queries).bits == pytest.approx(fresh.score(queries).bits, rel=1e-4)
    for context in queries:
        unknown, end = fresh.score([[*context, "?!"]]).bits[-2], fresh.score([context]).bits[-1]
        assert sum(p for _, p in fresh.top(context, 10**6)) + 2**-end + 2**-unknown == pytest.approx(1)


def test_a_predictor_is_unchanged_while_others_extend_it():
    predictor, queries = Predictor(corpus_of(babble(400, seed=1)), 2), babble(50, seed=2)
    before = predictor.score(queries)

    def learn_and_score(seed):
        predictor.extended(Corpus.concatenate([predictor.corpus, corpus_of(babble(5, seed))]))
        return predictor.score(queries)

    with ThreadPoolExecutor(4) as pool:
        assert all(score == before for score in pool.map(learn_and_score, range(20)))


def test_changing_a_result_does_not_change_the_next():
    predictor = Predictor(corpus_of([["a", "b"]]), 1)
    predictor.top(["a"], 2).clear()
    assert len(predictor.top(["a"], 2)) == 2


@pytest.mark.parametrize("order", [1, 2, 4])
def test_fitted_discounts_predict_new_text_better_than_the_usual_ones(order):
    predictor, held_out = Predictor(corpus_of(babble(3000, seed=1, vocabulary=3000)), order), babble(800, 2, 3000)
    fitted = predictor.score(held_out)
    assert (np.diff(np.arange(4) - predictor.discounts) > 0).all()
    predictor.discounts[:] = USUAL
    assert fitted.known_perplexity < predictor.score(held_out).known_perplexity


@pytest.mark.parametrize("others", [0, 200])
def test_repeated_text_keeps_the_usual_discounts(others):
    predictor = Predictor(corpus_of(babble(100, seed=1) * 40 + babble(others, seed=2)), 2)
    assert (predictor.discounts == USUAL).all()


def test_one_line_repeated_leaves_room_for_others():
    predictor = Predictor(corpus_of([["tick", "tock"]] * 5000), 2)
    assert 0.99 < predictor.top(["tick"], 1)[0].probability < 1
    assert math.isfinite(predictor.score([["tock", "boom", "tick"]]).perplexity)


def test_an_unknown_word_is_less_likely_than_any_known_one():
    predictor = Predictor(corpus_of(babble(500, seed=1, vocabulary=5000)), 2)
    assert 2 ** -predictor.score([["w1", "?!"]]).bits[1] < predictor.top(["w1"], 10**6)[-1].probability


def test_the_parts_of_a_score_agree():
    score = Predictor(corpus_of([["owls", "hoot"]]), 2).score([["owls", "bark"], [], ["hoot"]])
    assert [(each.token, each.known, each.is_end) for each in score.surprisals] == [
        ("owls", True, False),
        ("bark", False, False),
        ("", True, True),
        ("hoot", True, False),
        ("", True, True),
    ]
    assert (score.tokens, score.unknown) == (5, 1)
    assert score.log_probability == pytest.approx(-math.log(2) * sum(score.bits))
    assert score.perplexity == pytest.approx(math.exp(-score.log_probability / 5))
    assert score.known_perplexity == pytest.approx(2 ** ((sum(score.bits) - score.bits[1]) / 4))


def test_bad_arguments_are_named():
    predictor = Predictor(corpus_of([["a"]]), 1)
    with pytest.raises(ValueError, match="k must be 1 or more"):
        predictor.top([], 0)
    with pytest.raises(TypeError, match="list of tokens"):
        predictor.top("a", 1)
    with pytest.raises(TypeError, match="list of tokens"):
        predictor.score(["a"])
    with pytest.raises(InputError, match="nothing to score"):
        predictor.score([[]])
