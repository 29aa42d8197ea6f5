"""`surprise`, `entropy` and `mutual-information`, in every state, against SciPy and by hand."""

from itertools import product
from math import log2

import numpy as np
import pytest
from scipy.stats import entropy as scipy_entropy

from cutline import Figure
from cutline.gallery import entropy, mutual_information, surprise


class Recorder(Figure):
    """Keeps each source's function, so that a test can ask what any state plots."""

    def __init__(self):
        super().__init__()
        self.plotted = {}

    def source(self, *controls, **options):
        def register(function):
            self.plotted[function.__name__] = function
            return Figure.source(self, *controls, **options)(function)

        return register


def states(module):
    """The readouts of each state, and the figure's source functions by name."""
    module.draw(fig := Recorder())
    positions = product(*(control.values[0] for control in fig.parts.controls.values()))
    readouts = {
        state: {name: group.values[name][k] for name, group in fig.parts.readouts.items()}
        for k, state in enumerate(positions)
    }
    return readouts, fig.plotted


@pytest.fixture(scope="module")
def dice():
    return states(entropy)


@pytest.fixture(scope="module")
def wire():
    return states(mutual_information)


def bits(p):
    return -sum(share * log2(share) for share in np.ravel(p) if share)


def test_probabilities_multiply_while_surprises_add():
    readouts, _ = states(surprise)
    for (a, b), shown in readouts.items():
        expected = {"bits_a": -log2(a), "bits_b": -log2(b), "bits_both": -log2(a) - log2(b)}
        assert shown == pytest.approx(expected | {"p_both": a * b})
        assert shown["bits_both"] < surprise.BITS[1]


def test_the_bars_fill_the_unit_width_and_their_area_is_the_entropy(dice):
    readouts, plotted = dice
    for (n, skew), shown in readouts.items():
        weights = (1 - skew) ** np.arange(n) * (1 + skew) ** np.arange(n)[::-1]
        bars = plotted["bars"](n, skew)
        p, possible = bars["p"], weights > 0
        assert np.allclose(p, weights / weights.sum())
        assert np.allclose(bars["middle"] + p / 2, p.cumsum())
        assert shown["entropy"] == pytest.approx(scipy_entropy(weights, base=2))
        assert shown["entropy"] == pytest.approx(p[possible] @ bars["surprise"][possible])


def test_only_the_uniform_distribution_reaches_the_maximum(dice):
    for (n, skew), shown in dice[0].items():
        assert shown["maximum"] == pytest.approx(log2(n))
        assert (shown["entropy"] > log2(n) - 1e-9) == (skew == 0)


def test_two_outcomes_trace_the_binary_entropy_curve(dice):
    readouts, plotted = dice
    curve = plotted["curve"](2)
    heads = (1 + curve["skew"]) / 2
    assert curve["entropy"] == pytest.approx(scipy_entropy([heads, 1 - heads], base=2))
    assert readouts[2, -0.5]["first"] == pytest.approx(0.25)


def test_eight_possible_outcomes_can_be_surer_than_a_fair_coin(dice):
    assert 0 < dice[0][8, 0.8]["entropy"] < 1


def test_the_readouts_are_those_of_a_binary_symmetric_channel(wire):
    for (noise, prior), shown in wire[0].items():
        zero, one = [1 - noise, noise], [noise, 1 - noise]
        joint = np.array([zero, one]) * [[1 - prior], [prior]]
        received = joint.sum(axis=0)
        given = [bits(column) for column in (joint / received).T]
        assert shown == pytest.approx(
            {f"p{x}{y}": joint[x, y] for x, y in product((0, 1), repeat=2)}
            | {"h_x": bits([prior, 1 - prior]), "h_y": bits(received), "h_xy": bits(joint)}
            | {"h_x_given_0": given[0], "h_x_given_1": given[1], "h_x_given_y": received @ given}
            | {"h_y_given_x": bits(zero), "information": bits(received) - bits(zero)}
        )


def test_each_cell_has_the_area_of_its_probability(wire):
    readouts, plotted = wire
    for state, shown in readouts.items():
        cells = plotted["cells"](*state)
        height = np.subtract(cells["top"], cells["bottom"])
        assert np.allclose(height * cells["split"], [shown["p00"], shown["p10"]])
        assert np.allclose(height * (1 - cells["split"]), [shown["p01"], shown["p11"]])


def test_the_bars_span_the_joint_entropy_and_overlap_unless_independent(wire):
    readouts, plotted = wire
    for (noise, prior), shown in readouts.items():
        bars = plotted["bars"](round(20 * noise), round(20 * prior) - 1)
        both, x, y, _, shared, _ = zip(bars["left"], bars["right"], strict=True)
        assert (x[0], y[1]) == pytest.approx(both)
        assert (y[0], x[1]) == pytest.approx(shared)
        assert x[1] - y[0] == pytest.approx(shown["information"])
        assert (x[1] - y[0] > 1e-9) == (noise != 0.5)


def test_one_observation_can_raise_the_entropy_that_falls_on_average(wire):
    shown = wire[0][0.1, 0.1]
    assert shown["h_x_given_1"] == pytest.approx(1)
    assert shown["h_x_given_y"] < shown["h_x"] < shown["h_x_given_1"]
