import math
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cutline.figures.formatting import distinguish, positions, show


def texts(values):
    return distinguish(values, list(pairwise(range(len(values)))), "undefined")


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ([0.0, 0.8126, 12.34, -1234.5678], ["0.00", "0.813", "12.3", "−1,235"]),
        ([0, 7, 1_000_000], ["0", "7", "1,000,000"]),
        ([math.inf, 3e-9, 2e-9, 1e-9], ["∞", "3.00e-09", "2.00e-09", "1.00e-09"]),
        ([0.5, 0.123451, 0.123462], ["0.50000", "0.12345", "0.12346"]),
        ([0, 1 / 12, 2 / 12, 0.5, 1], ["0.000", "0.083", "0.167", "0.500", "1.000"]),
        ([2e-17, 0.25, 0.5], ["0.000", "0.250", "0.500"]),
        ([math.factorial(200), 6], ["7.89e+374", "6"]),
        ([1234.6, 1235.4], ["1,234.6", "1,235.4"]),
        ([math.nan, 0.1 + 0.2, 0.3], ["undefined", "0.300", "0.300"]),
    ],
)
def test_readouts_keep_their_decimals_unless_they_span_powers_of_ten(values, expected):
    assert texts(values) == expected


@settings(derandomize=True, database=None, deadline=None)
@given(st.floats(1e-12, 1e12), st.lists(st.floats(1e-12, 1e-2), min_size=1, max_size=20))
def test_neighbouring_positions_of_a_slider_never_read_alike(start, steps):
    shown = positions(list(start * np.cumprod(1 + np.r_[0, steps])), "")
    assert all(a != b for a, b in pairwise(float(text.replace(",", "")) for text in shown))


def test_a_flat_top_does_not_lengthen_a_whole_curve():
    shown = texts(list(np.cos(np.linspace(-1, 1, 2001))))
    assert {len(text) for text in shown} == {len("0.5403")}


@pytest.mark.parametrize(
    ("value", "format", "expected"),
    [
        (0.256, ".1%", "25.6%"),
        (-1.5, "{:.2f} bits", "−1.50 bits"),
        (-1e-9, ".2f", "0.00"),
        (-1e-9, "+.2f", "+0.00"),
        (3.0, ",d", "3"),
        (math.nan, ".2f", "undefined"),
        (2, lambda n: f"{n} cats", "2 cats"),
    ],
)
def test_a_format_is_a_spec_a_template_or_a_function(value, format, expected):
    assert show(value, format, "undefined") == expected


def test_an_even_grid_has_equal_decimals():
    assert positions(np.linspace(-0.1, 0.3, 5), "") == ["−0.1", "0.0", "0.1", "0.2", "0.3"]
