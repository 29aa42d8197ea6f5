import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cutline.figures.controls import Slider
from cutline.figures.packing import Packer
from cutline.figures.pool import Pool
from cutline.figures.sources import Source
from cutline.figures.states import States
from support import Packed

NOISE = np.random.default_rng(0).normal(size=5000)


def pack(count, function, bits=32):
    """The states of `function(k)` for k below `count`."""
    slider = Slider("k", "k", (tuple(range(count)),), (("",) * count,), 0)
    pool = Pool()
    source = Source(lambda k: {"v": function(k)}, States([slider]), pool, bits)
    packer = Packer(pool)
    return packer.finish({"sources": [source.pack(packer)]})


ends = st.none() | st.integers(-40, 40)


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(
    st.lists(st.floats(), min_size=36, max_size=36),
    st.lists(st.tuples(st.integers(0, 4), ends, ends, st.sampled_from([1, 2, -1, -3])), min_size=1),
)
def test_any_slice_of_any_numbers_comes_back(numbers, cuts):
    flat = np.array(numbers)
    grid = flat.reshape(6, 6)
    parents = [flat, grid[2], grid[:, 3], np.asfortranarray(grid)[1], flat.copy()]
    arrays = [parents[which][start:stop:step] for which, start, stop, step in cuts]
    packed = Packed(pack(len(arrays), arrays.__getitem__))
    for state, array in enumerate(arrays):
        drawn = np.where(np.isfinite(array), array, np.nan)
        np.testing.assert_allclose(packed.column("v", state), drawn, rtol=1e-5)


@pytest.mark.parametrize(
    "function",
    [lambda k: NOISE[: 25 * k], lambda k: NOISE.copy(), lambda k: (NOISE * 2)[25 * k :]],
    ids=["prefixes", "equal copies", "slices of equal copies"],
)
def test_a_curve_traced_by_a_slider_costs_no_more_than_the_curve(function):
    assert len(pack(200, function)) < 1.03 * len(pack(1, lambda k: NOISE))


def test_only_the_used_part_of_a_long_array_is_stored():
    assert len(pack(2, lambda k: NOISE[4990 * k :][:10])) < 600


def test_an_array_changed_in_place_between_states_keeps_each_state():
    buffer = np.zeros(8)

    def fill(k):
        buffer[:] = k
        return buffer[2:5]

    packed = Packed(pack(3, fill))
    assert [list(packed.column("v", k)) for k in range(3)] == [[0] * 3, [1] * 3, [2] * 3]


@pytest.mark.parametrize("bits", [8, 16])
def test_quantised_data_is_within_half_a_step_and_keeps_its_gaps(bits):
    values = np.r_[NOISE, np.nan]
    text = pack(1, lambda k: values, bits)
    step = np.ptp(NOISE) / (2**bits - 2)
    np.testing.assert_allclose(Packed(text).column("v", 0), values, atol=0.501 * step)
    assert len(text) < len(pack(1, lambda k: values)) * bits / 27


@pytest.mark.parametrize("values", [[2**24 + 1, 3], [1e9 + 0.25, 1e9 + 0.5], [1e-60, 1e60]])
def test_numbers_that_float32_would_spoil_are_kept_whole(values):
    assert list(Packed(pack(1, lambda k: values)).column("v", 0)) == values


def test_dates_become_milliseconds():
    days = np.array(["1970-01-02", "NaT"], dtype="datetime64[D]")
    np.testing.assert_equal(Packed(pack(1, lambda k: days)).column("v", 0), [86_400_000, np.nan])


def test_text_survives_quantising_and_an_empty_state():
    states = [[], [f"标签 {i}" for i in range(300)], ["a", None]]
    packed = Packed(pack(3, states.__getitem__, bits=8))
    assert [packed.column("v", k) for k in range(3)] == states


def test_ragged_rows_keep_their_lengths():
    rows = Packed(pack(1, lambda k: [[1, 2, 3], [], np.array([4.5])])).column("v", 0)
    assert [list(row) for row in rows] == [[1, 2, 3], [], [4.5]]
