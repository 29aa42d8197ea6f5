"""What a figure's functions may return."""

import json
import math
from datetime import UTC, date, datetime, timedelta, timezone
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from numpy import nan

from cutline import Figure, FigureError, PlainText
from cutline.figures import advice
from cutline.figures.packing import Packer
from cutline.figures.states import StateError
from support import Packed, said

DAY = 86_400_000
GAPPED = np.ma.masked_equal([1.0, -999, 3], -999)


def stored(*states):
    """Column `v` in each state as the page has it, which is also what Bokeh is given."""
    fig = Figure()
    fig.source(fig.slider("k", range(len(states))))(states.__getitem__)
    [source], packer = fig.parts.sources, Packer(fig.parts.pool)
    packed = Packed(packer.finish({"sources": [source.pack(packer)]}))
    columns = [packed.column("v", k) for k in range(len(states))]
    for k, column in enumerate(columns):
        given = source.state(k)["v"]
        flat = [np.ravel(cell) for cell in given] if np.ndim(given[0]) else given
        np.testing.assert_equal(list(flat), list(column))
    return [list(column) for column in columns]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (GAPPED, [1, nan, 3]),
        (np.ma.masked_equal([1, -999], -999), [1, nan]),
        (list(GAPPED), [1, nan, 3]),
        (np.ma.masked, [nan]),
        ([GAPPED, GAPPED[:2]], [[1, nan, 3], [1, nan]]),
        (np.ma.vstack([GAPPED, GAPPED]), [[1, nan, 3]] * 2),
        ([np.ma.vstack([GAPPED, GAPPED])], [[1, nan, 3] * 2]),
        ([[GAPPED, GAPPED]], [[1, nan, 3] * 2]),
        (np.ma.array(["a", "b"], mask=[0, 1]), ["a", None]),
        (np.ma.array(np.array([1, 2], "M8[D]"), mask=[0, 1]), [DAY, nan]),
        ([Fraction(1, 4), Decimal("0.5"), None, 10**400], [0.25, 0.5, nan, nan]),
        (Fraction(1, 2), [0.5]),
        ([[Fraction(1, 2), None], [1]], [[0.5, nan], [1]]),
        ([timedelta(days=1), None], [DAY, nan]),
        ([date(1970, 1, 2), datetime(1970, 1, 3, tzinfo=UTC), None], [DAY, 2 * DAY, nan]),
        ([datetime(1970, 1, 1, 8, tzinfo=timezone(timedelta(hours=8)))], [0]),
    ],
)
def test_a_column_of(cells, expected):
    np.testing.assert_equal(stored({"v": cells}), [expected])


def test_nested_factors_stay_text():
    assert Figure().source()(lambda: {"v": [("a", "x")]}).data["v"] == [["a", "x"]]


@pytest.mark.parametrize(
    ("series", "expected"),
    [
        (pd.array(["a", None], "string"), ["a", None]),
        (["a", nan], ["a", None]),
        (pd.Categorical(["b", None]), ["b", None]),
        (pd.Categorical([7, None]), [7, nan]),
        (pd.cut([1, 3], [0, 2, 4]), ["(0, 2]", "(2, 4]"]),
        (pd.array([1, None], "Int64"), [1, nan]),
        (pd.array([True, None], "boolean"), [1, nan]),
        (pd.array([0.5, None], "Float64"), [0.5, nan]),
        (pd.to_timedelta([1, None], "D"), [DAY, nan]),
        (pd.to_datetime(["1970-01-02", None], utc=True), [DAY, nan]),
        (pd.period_range("1970-01-01", periods=2), [0, DAY]),
        ([[1, 2], [3]], [[1, 2], [3]]),
    ],
)
def test_a_data_frame_with_a_column_of(series, expected):
    np.testing.assert_equal(stored(pd.DataFrame({"v": series}, index=[5, 2])), [expected])


def test_a_state_with_only_missing_values_suits_text_and_numbers():
    blank = {"v": [None, None]}
    assert stored(blank, {"v": ["a"]}, blank) == [[None, None], ["a"], [None, None]]
    np.testing.assert_equal(stored(blank, {"v": [1]}, blank), [[nan, nan], [1], [nan, nan]])


@pytest.mark.parametrize("cells", [[1j], [object()], {1, 2}, pd.Series([b"a"])])
def test_a_refusal_names_the_column(cells):
    with pytest.raises(StateError) as caught:
        stored({"v": cells})
    assert isinstance(caught.value.__cause__, FigureError)
    assert caught.value.__cause__.message.startswith("in column 'v', a ")


def test_the_samples_are_the_states_at_each_columns_ends():
    fig, noise = Figure(), np.random.default_rng(1).normal(size=(300, 400))
    noise[7, :3] = [nan, np.inf, -np.inf]
    fig.source(fig.slider("k", range(300)))(lambda k: {"v": noise[k], "k": k % 299 + 1})
    finite = np.where(np.isfinite(noise), noise, nan)
    ends = [np.nanargmin(x) // 400 for x in (finite, -finite, np.where(finite > 0, finite, nan))]
    found = {int(sample["k"][0]) - 1 for sample in fig.parts.sources[0].samples}
    assert found == {*ends, 0, 298}


@pytest.mark.parametrize(
    ("value", "format", "text"),
    [
        (GAPPED[1], None, "nichts"),
        (GAPPED[1:2], ".2f", "nichts"),
        (pd.NA, None, "nichts"),
        (Fraction(1, 3), None, "0.333"),
        (Decimal("2.5"), None, "2.50"),
        (timedelta(minutes=90), None, "1:30:00"),
        (np.timedelta64(90 * 60 * 10**9, "ns"), None, "1:30:00"),
        (date(2020, 2, 3), "{:%d.%m.}", "03.02."),
        (math.factorial(200), None, "7.89e+374"),
        (-math.factorial(200), ".1e", "−7.9e+374"),
        (math.factorial(200), "d", str(math.factorial(200))),
        (Fraction(10**5000, 3), None, "3.33e+4999"),
        (math.factorial(25), ",d", "15,511,210,043,330,985,984,000,000"),
        (PlainText("$a$"), "best: {}", "best: $a$"),
    ],
    ids=lambda each: type(each).__name__,
)
def test_a_readout_of(value, format, text):
    fig = Figure(undefined="nichts")
    fig.readouts(formats={"v": format} if format else {})(lambda: {"v": value})
    readouts = fig.parts.readouts["v"]
    assert readouts.texts["v"] == [text]
    json.dumps([readouts.first_value("v"), readouts.pack(Packer(fig.parts.pool))])


def test_a_misspelt_key_is_a_warning_but_functions_may_share_their_labels(compiled):
    figure = compiled("""
        labels = {"mean": "Mean", "sd": "SD", "varaince": "Variance"}
        fig.readouts(labels=labels, formats={"maen": ".1f"})(lambda: {"mean": 1})
        fig.readouts(labels=labels)(lambda: {"sd": 1, "variance": 1})
    """)
    assert {message.text: message.hint for message in figure.messages} == {
        "labels= has 'varaince', but no readout is named so": "did you mean 'variance'?",
        "formats= has 'maen', but no readout is named so": "did you mean 'mean'?",
    }


@pytest.mark.parametrize(
    ("body", "source"),
    [
        (
            "fig.bind(plot.xaxis, 'name', k)(lambda k: np.random.bytes(20_000).hex())",
            "values bound to name",
        ),
        (
            "fig.readouts(k)(lambda k: {'essay': np.random.bytes(20_000).hex()})",
            "texts of readout 'essay'",
        ),
        ("plot.image([np.random.rand(190, 190)], 0, 0, 1, 1)", "plots' fixed data"),
    ],
)
def test_a_heavy_page_is_a_warning_that_names_the_cause(compiled, monkeypatch, body, source):
    monkeypatch.setattr(advice, "HEAVY", 200_000)
    [warning] = said(compiled(f"k = fig.slider('k', range(10))\n{body}"), "warning")
    assert "0.3 MB" in warning or "0.4 MB" in warning
    assert warning.endswith(source)
