import numpy as np
from pytest import approx

from cutline.stats import decision_regions, level_curve

GRID = np.linspace(-2, 2, 81)


def area(x, y):
    return abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2


def test_regions_tile_the_box_and_an_impossible_class_has_none():
    coef = [[1, 0], [-1, 0], [0, 1], [5, 5]]
    regions = decision_regions(coef, [0, 0, 0, -np.inf], (-1, 1), (-1, 1))
    assert [area(*region) for region in regions] == approx([1.5, 1.5, 1, 0])


def test_a_margin_moves_each_side_back_from_the_boundary():
    regions = decision_regions([[0, 0], [2, 0]], [0, 0], (-1, 1), (0, 1), margin=1)
    assert [area(*region) for region in regions] == approx([0.5, 0.5])


def test_the_level_curve_of_a_bowl_is_one_closed_circle():
    x, y = level_curve(GRID, GRID, GRID**2 + GRID[:, None] ** 2, 1)
    assert (x[0], y[0]) == (x[-1], y[-1])
    assert np.hypot(x, y) == approx(1, abs=1e-3)
    assert area(x, y) == approx(np.pi, abs=0.01)


def test_a_hyperbola_has_two_pieces_and_a_level_never_reached_has_none():
    z = GRID * GRID[:, None]
    x, y = level_curve(GRID, GRID, z, 0.5)
    assert np.isnan(x).sum() == 1
    assert (x * y)[~np.isnan(x)] == approx(0.5)
    assert level_curve(GRID, GRID, z, 99)[0].size == 0


def test_the_middle_of_a_saddle_decides_which_corners_are_cut_off():
    x, y = level_curve([-1, 1], [-1, 1], [[1, -1], [-1, 1]], 0.5)
    assert len(set(np.sign(x[:2]))) == len(set(np.sign(y[:2]))) == 1
