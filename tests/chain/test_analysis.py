from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse

from markov_nlp import BEGIN, END, Chain
from markov_nlp.chain import linear_algebra


def vector(shares, size):
    return np.array([shares.get(state, 0) for state in range(size)])


def normalized(weights):
    return sparse.diags_array(1 / weights.sum(axis=1)) @ weights


def ladder(size, up):
    """One rung up or down, staying put at either end."""
    still = np.zeros(size)
    still[[0, -1]] = 1 - up, up
    return sparse.diags_array([np.full(size - 1, 1 - up), still, np.full(size - 1, up)], offsets=[-1, 0, 1])


def well_mixed(size, seed):
    targets = np.random.default_rng(seed).integers(0, size, (size, 4))
    targets[:, 0] = np.roll(np.arange(size), 1)
    return sparse.csr_array((np.full(4 * size, 0.25), (np.repeat(np.arange(size), 4), targets.ravel())))


ROWS = st.lists(st.sampled_from([0, 0, 1, 3]), min_size=4, max_size=4).filter(any)
MATRICES = st.lists(ROWS, min_size=4, max_size=4).map(lambda rows: normalized(np.array(rows)))


@settings(derandomize=True, deadline=None, max_examples=60)
@given(MATRICES, st.sampled_from([0, 1, 2, 7, 999, 1001, 5003]))
def test_forecast_is_the_matrix_power(matrix, steps):
    forecast = Chain.from_matrix(matrix, range(4)).forecast(0, steps)
    assert vector(forecast, 4) == pytest.approx(np.linalg.matrix_power(matrix, steps)[0], abs=1e-9)
    assert list(forecast.values()) == sorted(forecast.values(), reverse=True)


@settings(derandomize=True, deadline=None, max_examples=100)
@given(MATRICES)
def test_stationary_is_the_only_fixed_point_or_an_error(matrix):
    chain = Chain.from_matrix(matrix, range(4))
    if np.linalg.matrix_rank(matrix - np.eye(4), tol=1e-9) < 3:
        with pytest.raises(ValueError, match="not unique"):
            chain.stationary()
    else:
        shares = vector(chain.stationary(), 4)
        assert shares @ matrix == pytest.approx(shares, abs=1e-12)
        assert shares.sum() == pytest.approx(1)


def test_forecast_at_a_higher_order():
    chain = Chain.from_sequences(["aabaacaab", "cb"], order=2)
    assert chain.forecast(("b", "a"), 2) == pytest.approx({"b": 2 / 3, "c": 1 / 3})
    assert chain.forecast("a", 1) == pytest.approx(chain.probabilities("a"))


def test_stationary_at_a_higher_order_ignores_the_edges_of_sequences():
    assert Chain.from_sequences(["aabaab", "x"], order=2).stationary() == pytest.approx({"a": 2 / 3, "b": 1 / 3})
    with pytest.raises(ValueError, match="as long as order=3"):
        Chain.from_sequences(["ab"], order=3).stationary()


def test_absorbing():
    assert Chain.from_matrix([[0.9, 0.1], [0, 1]], ["lit", "out"]).stationary() == {"out": 1}


def test_closed_classes_are_named():
    chain = Chain.from_sequences([["fork", "left", "left"], ["fork", "up", "down", "up"]])
    with pytest.raises(ValueError, match=r"2 classes .* \{'left'\}, \{'up', 'down'\}"):
        chain.stationary()
    with pytest.raises(ValueError, match=r"5,000 classes .* \{3\}, \.\.\.;"):
        Chain.from_matrix(sparse.eye_array(5000), range(5000)).stationary()


def test_sticky_states():
    chain = Chain.from_matrix([[1 - 1e-13, 1e-13], [3e-13, 1 - 3e-13]], "ab")
    assert chain.stationary() == pytest.approx({"a": 0.75, "b": 0.25})
    assert chain.forecast("b", 10**18) == pytest.approx({"a": 0.75, "b": 0.25})


@pytest.mark.parametrize("size", [300, 5000])
def test_shares_that_span_many_magnitudes(size):
    shares = Chain.from_matrix(ladder(size, 0.75), range(size)).stationary()
    assert [shares[size - 1], shares[size - 2]] == pytest.approx([2 / 3, 2 / 9])


def test_large_chain_that_mixes_slowly():
    """A walk on an undirected graph stays at each state in proportion to its edges' weight."""
    rungs = np.random.default_rng(0).uniform(1, 2, 4999)
    weights = sparse.diags_array([rungs, rungs], offsets=[-1, 1]).tocsr()
    shares = Chain.from_matrix(normalized(weights), range(5000)).stationary()
    assert np.allclose(vector(shares, 5000), weights.sum(axis=1) / weights.sum(), rtol=1e-5, atol=0)


@pytest.mark.parametrize("leak", [1e-3, 1e-8, 1e-15])
def test_large_halves_that_barely_touch(leak):
    bridges = sparse.csr_array(([leak, 3 * leak], ([0, 3000], [3000, 0])), shape=(6000, 6000))
    matrix = normalized(sparse.block_diag([well_mixed(3000, 1), well_mixed(3000, 2)], "csr") + bridges)
    shares = vector(Chain.from_matrix(matrix, range(6000)).stationary(), 6000)
    assert np.abs(shares @ matrix - shares).sum() < 1e-12
    assert shares[0] * matrix[0, 3000] / (shares[3000] * matrix[3000, 0]) == pytest.approx(1)


def test_huge_forecast_of_a_large_chain_that_settles():
    chain = Chain.from_matrix(well_mixed(3000, 1), range(3000))
    assert chain.forecast(0, 10**18) == pytest.approx(chain.stationary())


@pytest.mark.parametrize("period", [7, 1500])
def test_huge_forecast_of_a_periodic_chain(period):
    chain = Chain.from_sequences([[-1, *range(period), 0]])
    assert chain.forecast(-1, 10**15 + 1) == {10**15 % period: 1}
    assert chain.stationary() == pytest.approx(dict.fromkeys(range(period), 1 / period))


def test_forecast_that_would_take_too_long_is_refused(monkeypatch):
    monkeypatch.setattr(linear_algebra, "_MOST_PRODUCTS", 0)
    with pytest.raises(ValueError, match="has not settled"):
        Chain.from_matrix(ladder(2000, 0.5), range(2000)).forecast(0, 10**12)


@pytest.mark.parametrize("order", [1, 2, 4])
def test_the_long_run_of_text_is_its_word_frequencies(text_chain, order):
    sentences = ["the owl saw the moon", "the moon set", "hush"]
    chain = text_chain(*sentences, order=order)
    counts = Counter(" ".join(sentences).split()) + Counter({END: 3})
    expected = pytest.approx({word: count / counts.total() for word, count in counts.items()})
    assert chain.stationary() == expected
    today, tomorrow = (Counter(chain.forecast(BEGIN, 10**9 + step)) for step in range(2))
    assert {word: share / 2 for word, share in (today + tomorrow).items()} == expected
