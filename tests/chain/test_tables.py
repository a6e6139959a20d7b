from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from markov_nlp import BEGIN, END, Chain
from markov_nlp.chain import frequency_table, matrix_table, transition_table

SEQUENCES = st.lists(st.text("abc", min_size=1, max_size=8), min_size=1, max_size=5)


@pytest.fixture
def chain(text_chain):
    return text_chain("snow falls", "rain stops", "rain falls", "rain falls", order=2)


def test_frequencies():
    frequencies = Counter("abbbbccc")
    assert list(frequency_table(frequencies)) == [("b", 4, 0.5), ("c", 3, 0.375), ("a", 1, 0.125)]
    assert list(frequency_table(frequencies, top=1)) == [("b", 4, 0.5)]


def test_keys_come_in_order_of_first_use(chain):
    assert list(transition_table(chain, key_length=1)) == [
        ([BEGIN], ["rain"], 3, 0.75),
        ([BEGIN], ["snow"], 1, 0.25),
        (["snow"], ["falls"], 1, 1),
        (["falls"], [END], 3, 1),
        (["rain"], ["falls"], 2, 2 / 3),
        (["rain"], ["stops"], 1, 1 / 3),
        (["stops"], [END], 1, 1),
    ]


def test_top_keeps_the_highest_counts_and_their_true_probabilities(chain):
    assert list(transition_table(chain, top=2)) == [
        ([BEGIN], ["rain"], 3, 0.75),
        ([BEGIN, "rain"], ["falls"], 2, 2 / 3),
    ]


def test_one_key(chain):
    assert list(transition_table(chain, key="rain", follow=3, top=1)) == [(["rain"], ["falls", END], 2, 2 / 3)]
    with pytest.raises(ValueError, match="'hail'"):
        transition_table(chain, key="hail")
    with pytest.raises(ValueError, match="has length 1"):
        transition_table(chain, key="rain", key_length=2)


@settings(derandomize=True, deadline=None, max_examples=80)
@given(SEQUENCES, st.integers(1, 3), st.integers(1, 3), st.integers(1, 3), st.booleans())
def test_any_lengths_match_a_plain_count(text_chain, sequences, order, key_length, follow, marked):
    chain = text_chain(*map(list, sequences), order=order) if marked else Chain.from_sequences(sequences, order)
    expected = Counter()
    for sequence in sequences:
        items = (BEGIN, *sequence, END) if marked else tuple(sequence)
        for at in range(1, len(items)) if marked else range(key_length, len(items) - follow + 1):
            expected[items[max(0, at - key_length) : at], items[at : at + follow]] += 1
    table = transition_table(chain, key_length=key_length, follow=follow)
    assert len(table) == len(expected)
    assert {(tuple(key), tuple(run)): count for key, run, count, _ in table} == expected
    for key, row in matrix_table(chain, key_length=key_length):
        assert row == chain.probabilities(key)


def test_matrix(chain):
    assert str(matrix_table(chain, key_length=1)).splitlines() == [
        "key      snow   falls  rain   stops  <END>",
        "<BEGIN>  0.25       0  0.75       0      0",
        "snow        0       1     0       0      0",
        "falls       0       0     0       0      1",
        "rain        0  0.6667     0  0.3333      0",
        "stops       0       0     0       0      1",
    ]


def test_top_of_the_matrix(chain):
    table = matrix_table(chain, key_length=1, top=2)
    assert list(table) == [([BEGIN], {"rain": 0.75}), (["falls"], {END: 1})]
    assert table.matrix_items == ["rain", END]


def test_a_table_of_many_batches():
    table = transition_table(Chain.from_sequences([range(25_000)]))
    assert [key for (key,), *_ in table] == list(range(24_999))


@pytest.mark.parametrize("option", ["top", "follow", "key_length"])
@pytest.mark.parametrize("value", [0, "2"])
def test_bad_numbers(chain, option, value):
    with pytest.raises((ValueError, TypeError), match=option):
        transition_table(chain, **{option: value})
