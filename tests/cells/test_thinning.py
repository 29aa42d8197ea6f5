"""Which of a widget's positions are kept."""

import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cutline.cells.widgets.controls import control_for
from cutline.cells.widgets.front_end import Widget
from cutline.cells.widgets.thinning import shares, thinned

quick = settings(derandomize=True, database=None, deadline=None, max_examples=60)


@quick
@given(st.lists(st.integers(2, 10**9), min_size=1, max_size=6), st.integers(1, 2000), st.data())
def test_a_grid_fits_its_budget_and_keeps_starts_and_ends(sizes, budget, data):
    counts = shares(sizes, budget)
    assert math.prod(counts) <= budget
    for size, most in zip(sizes, counts, strict=True):
        start = data.draw(st.integers(0, size - 1))
        kept = thinned(size, start, most)
        assert start in kept and len(kept) <= most and kept == sorted(set(kept))
        assert {0, size - 1} <= set(kept) or 3 ** len(sizes) > budget
        assert len(kept) == size or math.prod(sizes) > budget


def test_short_lists_stay_whole_and_steps_are_even():
    assert shares([101, 2, 4], 300) == [37, 2, 4]
    assert thinned(101, 50, 12) == list(range(0, 101, 10))


@pytest.mark.parametrize(
    ("kind", "state", "values"),
    [
        ("IntSlider", {"min": 1, "max": 8, "step": 3, "value": 4}, [1, 4, 7, 8]),
        ("IntSlider", {"min": 0, "max": 4, "step": 2, "value": 1}, [0, 1, 2, 4]),
        ("FloatSlider", {"min": 0.1, "max": 0.4, "step": 0.1, "value": 0.3}, [0.1, 0.2, 0.3, 0.4]),
        ("FloatSlider", {"min": 0.0, "max": 1.0, "step": 0.5, "value": 1.0}, [0, 0.5, 1]),
        (
            "FloatLogSlider",
            {"min": -1, "max": 1, "step": 1, "base": 10, "value": 3},
            [0.1, 1, 3, 10],
        ),
        ("Dropdown", {"_options_labels": ["a", "b"], "index": None}, [None, 0, 1]),
    ],
)
def test_a_widgets_positions_include_its_start_and_ends(kind, state, values):
    control = control_for(Widget("w", {"_model_name": f"{kind}Model", **state}))
    assert [control.value(position) for position in range(control.size)] == values
    assert control.value(control.start) == state[control.attribute]
