import numpy as np
import pytest

from markov_nlp.index.ngrams import group, ranks, spread, stable_order


@pytest.mark.parametrize("bits", [1, 8, 40, 53, 54, 63])
@pytest.mark.parametrize("size", [0, 1, 2, 1023, 1024])
def test_stable_order_is_the_stable_argsort(bits, size):
    random = np.random.default_rng(bits)
    keys = random.choice(random.integers(0, 2**bits, 100), size)
    assert stable_order(keys).tolist() == np.argsort(keys, kind="stable").tolist()


def test_keys_that_differ_only_in_their_low_or_high_bits():
    keys = np.array([2**62 + 1, 1, 2**62, 0, 2**62 + 1])
    assert stable_order(keys).tolist() == [3, 1, 2, 0, 4]


def test_ranks_number_the_distinct_keys_in_order():
    assert ranks(*group(np.array([70, 5, 70, 9, 5]))).tolist() == [2, 0, 2, 1, 0]


def test_spread_lists_ranges_and_their_owners():
    numbers, owners = spread(np.array([4, 9, 0]), np.array([6, 9, 3]))
    assert numbers.tolist() == [4, 5, 0, 1, 2]
    assert owners.tolist() == [0, 0, 2, 2, 2]
