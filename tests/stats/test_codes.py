from itertools import permutations, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from scipy.stats import entropy

from cutline import stats

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)
counts = st.lists(st.integers(1, 1000), min_size=2, max_size=5)


@seeded
@given(counts)
def test_no_lengths_that_satisfy_krafts_inequality_beat_a_huffman_code(weights):
    p, code = np.array(weights) / sum(weights), stats.huffman_code(weights)
    assert not any(b.startswith(a) for a, b in permutations(code, 2))
    lengths = np.array(list(product(range(1, len(p)), repeat=len(p))))
    possible = lengths[(0.5**lengths).sum(axis=1) <= 1]
    assert stats.mean_length(weights, code) == approx((possible @ p).min())


@seeded
@given(counts, st.integers(1, 3))
def test_a_code_for_blocks_of_n_is_within_one_nth_of_a_bit_of_the_entropy(weights, n):
    blocks = stats.block_distribution(weights, n)
    each = stats.mean_length(blocks, stats.huffman_code(blocks)) / n
    assert entropy(weights, base=2) - 1e-12 <= each < entropy(weights, base=2) + 1 / n


def test_impossible_and_lone_symbols_and_too_many_blocks():
    assert stats.huffman_code([1, 0, 0]) == ["0", "10", "11"]
    assert stats.huffman_code([5]) == [""]
    with pytest.raises(ValueError, match="more than 1,000,000"):
        stats.block_distribution([1, 1], 10**9)
