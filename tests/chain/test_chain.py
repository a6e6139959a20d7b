import pickle
import random
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse

from markov_nlp import BEGIN, END, Chain, EmptyCorpusError

SEQUENCES = st.lists(st.text("abc", min_size=1, max_size=8), min_size=1, max_size=5)
TIDES = [[0.25, 0.75], [0.5, 0.5]]


@settings(derandomize=True, deadline=None, max_examples=80)
@given(SEQUENCES, st.integers(1, 3), st.integers(1, 4), st.integers(1, 4), st.booleans())
def test_counts_match_a_plain_count(text_chain, sequences, order, key_length, follow, marked):
    chain = text_chain(*map(list, sequences), order=order) if marked else Chain.from_sequences(sequences, order)
    expected = {}
    for sequence in sequences:
        items = [*[BEGIN] * key_length, *sequence, END] if marked else list(sequence)
        for at in range(key_length, len(items) + (not marked)):
            tally = expected.setdefault(tuple(items[at - key_length : at]), Counter())
            if len(run := tuple(items[at : at + follow])) == follow or marked:
                tally[run if follow > 1 else run[0]] += 1
    for key, tally in expected.items():
        assert list(chain.counts(key, follow).items()) == tally.most_common()


def test_weighted_counts(text_chain):
    chain = text_chain("tea time", "tea cup", "tea time", total_weight=1.5)
    assert chain.counts("tea") == {"time": 1.0, "cup": 0.5}
    assert chain.probabilities("tea") == pytest.approx({"time": 2 / 3, "cup": 1 / 3})


def test_any_hashable_item():
    c4, e4 = (60, 1), (64, 0.5)
    tune = Chain.from_sequences([[c4, e4, None, 0, c4]])
    assert tune.counts(c4) == {e4: 1}
    assert tune.counts((c4, e4)) == {None: 1}
    assert tune.walk(c4, 4) == [c4, e4, None, 0, c4]
    assert Chain.from_sequences([[c4, e4, c4, c4]], order=2).walk((c4, e4), 2) == [c4, e4, c4, c4]


def test_sequences_are_read_once_and_never_joined():
    chain = Chain.from_sequences(iter(sequence) for sequence in ["ab", "", "cd"])
    assert chain.counts("b") == {}
    assert chain.matrix().rows == [("a",), ("c",)]
    with pytest.raises(ValueError, match="never saw"):
        chain.counts(BEGIN)


@pytest.mark.parametrize(
    ("sequences", "error"), [([], EmptyCorpusError), ([[]], EmptyCorpusError), ("abc", TypeError), ([1, 2], TypeError)]
)
def test_bad_sequences(sequences, error):
    with pytest.raises(error, match="list of sequences"):
        Chain.from_sequences(sequences)


@pytest.mark.parametrize(
    ("state", "message"),
    [
        ("coffee", "'coffee' is not among its items"),
        (("tea", "hot"), "never in that order"),
        ("hot tea", r"one by one, as in \('hot', 'tea'\)"),
        ((), "at least one item"),
        (END, "END is no state"),
    ],
)
def test_unknown_state_is_named(text_chain, state, message):
    with pytest.raises(ValueError, match=message):
        text_chain("hot tea", order=2).counts(state)


def test_dead_end_is_named():
    chain = Chain.from_sequences([["seed", "tree", "log"]])
    assert chain.walk("seed", 2) == ["seed", "tree", "log"]
    assert chain.forecast("seed", 2) == {"log": 1}
    assert chain.walk("log", 0) == ["log"]
    with pytest.raises(ValueError, match="no run of 2 items ever followed the state 'tree'"):
        chain.probabilities("tree", follow=2)
    for call in (
        lambda: chain.probabilities("log"),
        lambda: chain.walk("seed", 3),
        lambda: chain.walk("log", 1),
        lambda: chain.forecast("seed", 3),
        chain.stationary,
    ):
        with pytest.raises(ValueError, match="'log' is a dead end"):
            call()


@pytest.mark.parametrize("form", [list, np.array, sparse.csr_array, sparse.coo_matrix, np.float32])
def test_matrix_round_trip(form):
    rows, columns, probabilities = Chain.from_matrix(form(TIDES), ["ebb", "flood"]).matrix()
    assert (rows, columns) == ([("ebb",), ("flood",)], ["ebb", "flood"])
    assert probabilities.toarray().tolist() == TIDES


def test_stored_zeros_are_no_transitions_and_the_input_is_left_alone():
    given = sparse.coo_array(([0.5, 0.5, 0.0, 1.0], ([0, 0, 0, 1], [1, 1, 0, 0])))
    assert Chain.from_matrix(given, "ab").counts("a") == {"b": 1}
    assert given.nnz == 4


@pytest.mark.parametrize(
    ("matrix", "message"),
    [
        ([[1, 0], [0.5, 0.6]], "'flood' sums to 1.1"),
        ([[1, 0], [0, 0]], "'flood' sums to 0"),
        ([[1.5, -0.5], [0, 1]], "'ebb' holds -0.5"),
        ([[1, 0], [np.nan, 1]], "'flood' holds nan"),
        ([[1, 0], [None, 1]], "'flood' holds nan"),
        ([[1, 0], [np.inf, 1]], "'flood' sums to inf"),
        ([[1, 0], ["half", 0.5]], "'flood' holds something"),
        ([[1, 0], [1]], "'flood' has length 1"),
        ([[1, 0, 0], [1, 0, 0]], "'ebb' has length 3"),
        ([[1, 0]], "1 by 2"),
        (sparse.eye_array(3), "3 by 3"),
        (sparse.csr_array([[1, 0], [2, -1]]), "'flood' holds -1"),
    ],
)
def test_bad_matrix_names_the_row(matrix, message):
    with pytest.raises(ValueError, match=message):
        Chain.from_matrix(matrix, ["ebb", "flood"])


def test_bad_states():
    with pytest.raises(ValueError, match="'ebb' is named twice"):
        Chain.from_matrix(TIDES, ["ebb", "ebb"])
    with pytest.raises(ValueError, match="states is empty"):
        Chain.from_matrix([], [])


def test_a_matrix_holds_no_longer_runs():
    with pytest.raises(ValueError, match="forecast"):
        Chain.from_matrix(TIDES, "ab").counts("a", follow=2)


@pytest.mark.parametrize("order", [1, 2, 3])
def test_matrix_of_text_agrees_with_probabilities(text_chain, order):
    chain = text_chain("a b a c", "b a", "a b b", order=order)
    rows, columns, probabilities = chain.matrix()
    assert rows[0] == (BEGIN,) * order
    assert columns == ["a", "b", "c", END]
    for state, row in zip(rows, probabilities.toarray(), strict=True):
        assert {item: p for item, p in zip(columns, row, strict=True) if p} == chain.probabilities(state)


def test_walk_follows_the_probabilities():
    chain = Chain.from_matrix([[0.1, 0.6, 0.3], [1, 0, 0], [0.5, 0, 0.5]], "abc")
    seen = Chain.from_sequences([chain.walk("a", 30_000, seed=3)])
    for state in "abc":
        assert seen.probabilities(state) == pytest.approx(chain.probabilities(state), abs=0.015)


def test_walk_is_seeded_apart_from_global_state():
    chain = Chain.from_matrix(TIDES, "ab")
    before = random.getstate(), np.random.get_state()[1].tolist()
    assert chain.walk("a", 60, seed=1) == chain.walk("a", 60, seed=np.int64(1)) != chain.walk("a", 60, seed=2)
    assert chain.walk("a", 200) != chain.walk("a", 200)
    assert (random.getstate(), np.random.get_state()[1].tolist()) == before


def test_a_new_sentence_follows_end(text_chain):
    chain = text_chain("rain falls", order=2)
    assert chain.walk(BEGIN, 5) == [BEGIN, "rain", "falls", END, "rain", "falls"]
    assert chain.walk(END, 1) == [END, "rain"]
    assert chain.forecast("falls", 1) == {END: 1}


def test_start_of_any_length():
    chain = Chain.from_sequences(["abcabc"], order=2)
    assert chain.walk("b", 3) == list("bcab")
    assert chain.walk(tuple("cab"), 2) == list("cabca")


@pytest.mark.parametrize(
    "call",
    [
        lambda chain: chain.walk("a", -1),
        lambda chain: chain.walk("a", 10**12),
        lambda chain: chain.walk("a", 1, seed=0.5),
        lambda chain: chain.forecast("a", 1.5),
        lambda chain: chain.forecast("a", 10**19),
        lambda chain: chain.counts("a", follow=0),
        lambda chain: chain.counts("a", follow=10**9),
    ],
)
def test_bad_numbers(call):
    with pytest.raises((ValueError, TypeError), match="must be"):
        call(Chain.from_sequences(["aa"]))


def test_pickles_after_use(text_chain):
    chain = text_chain("a b", "a c")
    walked = chain.walk(BEGIN, 20, seed=1)
    assert pickle.loads(pickle.dumps(chain)).walk(BEGIN, 20, seed=1) == walked


def test_counting_and_walking_load_no_heavy_library():
    code = (
        "import sys; from markov_nlp import Chain; chain = Chain.from_sequences(['aba']);"
        "chain.counts('a'); chain.walk('a', 3); print(*{'scipy', 'pygraphviz', 'rich', 'spacy'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "\n"
