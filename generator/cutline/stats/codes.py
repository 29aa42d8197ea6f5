"""Binary codes for the symbols of a distribution."""

import heapq

import numpy as np
from numpy.typing import ArrayLike

from cutline.stats._checks import Floats, checked, distribution, result
from cutline.stats._samples import vector

MAX_BLOCKS = 1_000_000


@checked
def huffman_code(p: ArrayLike) -> list[str]:
    """Each symbol's codeword in a prefix code of the least mean length.

    A symbol of probability 0 still gets a codeword, and a lone symbol gets the empty one. The
    codewords are canonical: shorter ones come first, and equally long ones in the symbols' order.

    >>> huffman_code([0.25, 0.5, 0.125, 0.125])
    ['10', '0', '110', '111']
    """
    lengths = _huffman_lengths(distribution(vector(p, "p"), "p").tolist())
    words = [""] * len(lengths)
    number = previous = 0
    for length, symbol in sorted((length, symbol) for symbol, length in enumerate(lengths)):
        number <<= length - previous
        words[symbol] = format(number, f"0{length}b") if length else ""
        number, previous = number + 1, length
    return words


def _huffman_lengths(p: list[float]) -> list[int]:
    """In a tie the older node merges first, which keeps the longest codeword short."""
    heap = [(weight, node) for node, weight in enumerate(p)]
    heapq.heapify(heap)
    parents = [0] * (2 * len(p) - 1)
    for merged in range(len(p), len(parents)):
        (first, a), (second, b) = heapq.heappop(heap), heapq.heappop(heap)
        parents[a] = parents[b] = merged
        heapq.heappush(heap, (first + second, merged))
    depths = [0] * len(parents)
    for node in reversed(range(len(parents) - 1)):
        depths[node] = depths[parents[node]] + 1
    return depths[: len(p)]


@checked
def mean_length(p: ArrayLike, code: list[str]) -> Floats:
    """The bits that a symbol drawn from `p` takes on average, in a code made for any distribution.

    >>> print(mean_length([[4, 2, 1, 1], [1, 1, 1, 1]], ["0", "10", "110", "111"]))
    [1.75 2.25]
    """
    shares = distribution(p, "p")
    if shares.shape[-1] != len(code):
        raise ValueError(f"p has {shares.shape[-1]} symbols, but the code has {len(code)} words")
    return result(shares @ np.array([len(word) for word in code]))


@checked
def block_distribution(p: ArrayLike, length: int) -> Floats:
    """The distribution of `length` independent symbols, with the last symbol varying fastest.

    >>> print(block_distribution([0.9, 0.1], 2).round(2))
    [0.81 0.09 0.09 0.01]
    """
    shares = distribution(p, "p")
    if length < 1:
        raise ValueError(f"length must be at least 1, but is {length}")
    if length * np.log(max(shares.shape[-1], 2)) > np.log(MAX_BLOCKS):
        raise ValueError(f"blocks of {length} symbols make more than {MAX_BLOCKS:,} outcomes")
    blocks = shares
    for _ in range(length - 1):
        blocks = (blocks[..., :, None] * shares[..., None, :]).reshape(*shares.shape[:-1], -1)
    return result(blocks)
