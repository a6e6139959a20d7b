from collections import Counter, defaultdict
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from markov_nlp.index.occurrences import MAX_ORDER, START, Occurrences, check_order

SEQUENCES = st.lists(st.lists(st.integers(1, 4), min_size=1, max_size=7), min_size=1, max_size=6)


def flat(sequences):
    return np.array([item for sequence in sequences for item in [*sequence, 0]], np.int32)


def reference(sequences, length):
    """The positions after each context, which is latest first and stops at the boundary."""
    positions, at = defaultdict(list), 0
    for sequence in sequences:
        for done in range(len(sequence) + 1):
            positions[tuple([0, *sequence[:done]][::-1][:length])].append(at)
            at += 1
    return positions


def phrases(largest_id, seed):
    """Sentences spliced from a few phrases, so that long contexts repeat and differ only far back."""
    random = Random(seed)
    stock = [[random.randint(1, largest_id) for _ in range(random.randint(1, 9))] for _ in range(12)] + [[largest_id]]
    return [[item for phrase in random.choices(stock, k=random.randint(1, 4)) for item in phrase] for _ in range(150)]


def assert_matches_reference(sequences, order):
    ids = flat(sequences)
    weights = np.arange(len(ids)) % 3 + 0.5
    index, expected = Occurrences(ids, order, weights), reference(sequences, order)
    contexts = [index.context(state) for state in range(index.state_count)]
    assert contexts == sorted(expected)
    assert contexts[START] == (0,)
    steps = Counter()
    for state, context in enumerate(contexts):
        assert index.positions[index.first_row[state] : index.first_row[state + 1]].tolist() == expected[context]
        assert set(index.state_at[expected[context]]) == {state}
        for at in expected[context]:
            steps[context, ids[at], (ids[at], *context)[:order] if ids[at] else (0,)] += weights[at]
    found = [((contexts[a], item, contexts[b]), weight) for a, item, b, weight in zip(*index.transitions, strict=True)]
    assert found == sorted(steps.items())


@pytest.mark.parametrize("order", range(1, 13))
@pytest.mark.parametrize("largest_id", [3, 70_000, 2**31 - 1])
def test_every_order_with_small_and_large_vocabularies(order, largest_id):
    assert_matches_reference(phrases(largest_id, order), order)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(SEQUENCES, st.integers(1, 9))
def test_any_small_corpus(sequences, order):
    assert_matches_reference(sequences, order)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(SEQUENCES, st.integers(1, 4), st.integers(1, 8))
def test_contexts_shorter_and_longer_than_the_order(sequences, order, length):
    index = Occurrences(flat(sequences), order)
    for context, positions in reference(sequences, length).items():
        assert sorted(index.positions_after(context)) == positions
    assert not len(index.positions_after([5] * length))


def assert_extends(old, new, order):
    ids = flat(old + new)
    weights = np.linspace(1, 2, len(ids))
    extended, fresh = Occurrences(flat(old), order).extended(ids, weights), Occurrences(ids, order, weights)
    for name in ("positions", "first_row", "state_at", "transitions"):
        assert np.array_equal(getattr(extended, name), getattr(fresh, name)), name


@settings(derandomize=True, deadline=None, max_examples=100)
@given(SEQUENCES, SEQUENCES, st.integers(1, 5))
def test_extended_equals_building_afresh(old, new, order):
    assert_extends(old, new, order)


@pytest.mark.parametrize("order", [1, 2, 5, 12])
@pytest.mark.parametrize("added", [1, 20, 100])
def test_extended_by_little_or_much_with_new_words(order, added):
    sentences = phrases(70_000, order)
    assert_extends(sentences[:50], [[70_001, *sentences[0]], *sentences[50 : 50 + added]], order)


def test_rows_and_first_states():
    index = Occurrences(flat([[1, 2, 1], [2, 2]]), 2)
    assert index.first_state.tolist() == [0, 1, 3, 6]
    rows, owners = index.rows_of(np.array([1, START]))
    assert index.positions[rows].tolist() == [1, 0, 4]
    assert owners.tolist() == [0, 1, 1]


@pytest.mark.parametrize("order", [0, -1, MAX_ORDER + 1, 1.5, True, "2"])
def test_bad_order(order):
    with pytest.raises((ValueError, TypeError), match="order"):
        check_order(order)
