"""The same pages in Chromium, Firefox and WebKit, which lay out mathematics each in its own way.

A browser is slow to start and tests may run in several processes, so each engine is one test.
"""

from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest

from drivers import PATIENCE
from reader import HELPERS
from support import Folder, figure_file

COUNT = """
hits = fig.slider("hits", [9, 1000])
plot.line([0, 1], [0, 1])
fig.readouts(hits)(lambda hits: {"hits": hits, "misses": 3})
fig.table([["hits", "misses"], ["misses", "hits"]], rows=["a", "b"], columns=["c", "d"])
"""
UNTIL = f"""
window.until = async (condition) => {{
  const deadline = Date.now() + {1000 * PATIENCE // 2};
  while (!condition()) {{
    if (Date.now() > deadline) throw new Error(`still not ${{condition}}`);
    await new Promise((resolve) => setTimeout(resolve, 20));
  }}
}};
"""


@pytest.fixture(scope="session")
def formulas(tmp_path_factory, scheduler):
    project = Folder(tmp_path_factory.mktemp("formulas"), scheduler)
    text = Path(__file__).with_name("formulas.md").read_text("utf-8")
    assert project.build({"index.md": text, "count.py": figure_file(COUNT)}) == []
    return project.site / "index.html"


@dataclass
class Box:
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self):
        return self.right - self.left

    @property
    def height(self):
        return self.bottom - self.top

    @property
    def middle(self):
        return (self.top + self.bottom) / 2


class Page:
    def __init__(self, tab, file):
        self.tab = tab
        tab.open(file)
        tab.run(f"async () => {{ {HELPERS} {UNTIL} await document.fonts.ready; }}")
        self.em = tab.run(
            "() => parseFloat(getComputedStyle(document.querySelector('p math')).fontSize)"
        )

    def each(self, selector, expression):
        script = f"(selector) => [...document.querySelectorAll(selector)].map((e) => {expression})"
        return self.tab.run(script, selector)

    def boxes(self, selector):
        sides = self.each(selector, "e.getBoundingClientRect().toJSON()")
        return [Box(side["left"], side["top"], side["right"], side["bottom"]) for side in sides]

    def look_at(self, selector):
        self.each(selector, "e.scrollIntoView({block: 'center', behavior: 'instant'})")
        self.tab.run("() => settled()")
        self._darkness = 255 - np.asarray(self.tab.screenshot().convert("L"), dtype=int)

    def ink(self, box, margin=0, darker_than=90):
        """Which pixels in and above and below `box` were dark at the last look."""
        rows = slice(round(box.top - margin), round(box.bottom + margin))
        return self._darkness[rows, round(box.left) : round(box.right)] > darker_than

    def step_slider(self, figure_id, name):
        """By the keyboard. Returns whether the plots changed."""
        figure = f"document.getElementById('{figure_id}')"
        before = self.tab.run(f"""async () => {{
            {figure}.scrollIntoView({{behavior: 'instant'}});
            await until(() => {figure}.hasAttribute('data-ready'));
            {figure}.querySelector('input[name="{name}"]').focus();
            await settled();
            window.before = JSON.stringify(readouts({figure}));
            return pixels({figure});
        }}""")
        self.tab.press_right()
        after = self.tab.run(f"""async () => {{
            await until(() => JSON.stringify(readouts({figure})) !== before);
            await settled();
            return pixels({figure});
        }}""")
        return before != after


def runs(marks):
    """The start and the end of each run of true values."""
    return np.flatnonzero(np.diff(marks, prepend=False, append=False)).reshape(-1, 2)


def extent(ink):
    rows = np.flatnonzero(ink.any(axis=1))
    return rows[0], rows[-1] + 1


def check_a_box_is_drawn_once(page):
    ink = page.ink(page.boxes("#box math")[0], margin=2)
    assert len(runs(ink[:, ink.shape[1] // 2])) == 2


def check_brackets_are_level_and_tight(page):
    grown, plain, big, _ = page.boxes("#fences math")
    assert grown.width - plain.width == pytest.approx(page.em / 6, abs=1)  # TeX's thin space
    assert big.width - plain.width < 0.15 * page.em
    line = page.boxes("#fences")[0]
    brackets = [Box(box.left, line.top, box.right, line.bottom) for box in page.boxes("#fences mo")]
    grown, plain, big, bar = (extent(page.ink(box, 2)) for box in brackets[::2])
    assert grown == pytest.approx(plain, abs=1)
    assert np.mean(big) == pytest.approx(np.mean(plain), abs=1.5)
    assert np.ptp(big) == pytest.approx(1.2 * page.em, abs=2.5)
    assert np.ptp(bar) > 1.5 * page.em


def check_a_hat_sits_on_its_letter(page):
    hat, letter = runs(page.ink(page.boxes("#hat mover")[0], 4, darker_than=120).any(axis=1))
    assert letter[0] - hat[1] < 0.2 * page.em


def check_letters_differ(page):
    script, calligraphic, *pairs = (page.ink(box, 2) for box in page.boxes("#letters math"))
    assert script.shape[1] > calligraphic.shape[1] + 3  # the roundhand F is the wider
    for bold, light in zip(pairs[::2], pairs[1::2], strict=True):
        assert bold.sum() > 1.1 * light.sum()


def check_spaces_and_faces(page):
    colon, (f, a, x, _, plain_x) = page.boxes("#spaces math")[0], page.boxes("#spaces mi")
    assert a.left - f.right > (8 / 18 + 0.2) * page.em  # amsmath's 2 and 6 mu, and the colon
    assert colon.width < 2.5 * page.em
    assert "Cutline Math" not in page.each("#spaces span", "getComputedStyle(e).fontFamily")[0]
    assert x.width < 0.85 * plain_x.width  # an inline fraction is set small


def check_numbers_are_level_with_their_rows(page):
    page.look_at("#rows")
    numbers, signs = page.boxes("#rows .tag"), page.boxes("#rows .rhs > mo:first-child")
    assert len(numbers) == 3
    for number, sign in zip(numbers, signs, strict=True):
        middles = [box.top + np.mean(extent(page.ink(box, 3))) for box in (number, sign)]
        assert middles[0] == pytest.approx(middles[1], abs=0.15 * page.em)


def check_a_phone_wraps_and_shows_what_scrolls(page):
    page.look_at("#phone")
    column, pieces = page.boxes("#phone")[0], page.boxes("#phone p math")
    assert max(piece.right for piece in pieces) <= column.right
    assert 2 <= sum(after.left < before.left for before, after in pairwise(pieces)) <= 3
    assert page.each("#phone .math", "e.scrollWidth > e.clientWidth") == [False, True]
    fits, scrolls = page.boxes("#phone .math")
    formula = page.boxes("#phone .math math")[0]
    assert formula.left - fits.left == pytest.approx(fits.right - formula.right, abs=page.em)

    def shadows(box):
        middle = page.ink(Box(box.left, box.middle - 2, box.right, box.middle), darker_than=35)
        return bool(middle[:, :4].any()), bool(middle[:, -4:].any())

    assert (shadows(fits), shadows(scrolls)) == ((False, False), (False, True))
    page.each("#phone .math", "e.scrollLeft = 10000")
    page.look_at("#phone")
    assert shadows(scrolls) == (True, False)


def check_readouts_stand_on_the_line(page):
    page.look_at("#level")
    ink = page.ink(page.boxes("#level")[0], darker_than=120)
    feet = [extent(ink[:, start:end])[1] for start, end in runs(ink.any(axis=0))]
    assert feet == pytest.approx([feet[0]] * 4, abs=1)


def check_readouts_are_set_as_numbers(page):
    page.look_at("#live")
    live_fraction, live_power, fraction, power = page.boxes("#live math")
    assert live_fraction.height == pytest.approx(fraction.height, abs=0.7 * page.em)
    above, below, exponent = page.boxes("#live output")
    assert above.bottom <= below.top
    digits = [extent(page.ink(box, darker_than=120)) for box in (above, exponent)]
    assert np.ptp(digits[1]) < np.ptp(digits[0])
    assert exponent.middle < page.boxes("#live msup > mi")[0].middle
    assert live_power.width >= power.width
    page.step_slider("count", "hits")
    assert page.each("#live output", "e.textContent.replace(',', '')") == ["1000"] * 3
    below, plus = page.boxes("#live output")[1], page.boxes("#live mo")[0]
    assert below.right <= plus.left + 1
    assert page.each("#live output", "e.scrollWidth <= e.clientWidth + 1") == [True] * 3


def check_a_matrix_has_its_outer_border(page):
    page.look_at(".matrix")
    cell = page.boxes(".matrix td")[-1]
    right = Box(cell.right - 2, cell.top + 3, cell.right + 2, cell.bottom - 3)
    bottom = Box(cell.left + 3, cell.bottom - 2, cell.right - 3, cell.bottom + 2)
    assert page.ink(right, darker_than=12).any(axis=1).all()
    assert page.ink(bottom, darker_than=12).any(axis=0).all()


def test_formulas_and_figures_work_in_every_engine(tab, formulas, course):
    page = Page(tab, formulas)
    page.look_at("#hat")
    check_a_box_is_drawn_once(page)
    check_brackets_are_level_and_tight(page)
    check_a_hat_sits_on_its_letter(page)
    check_letters_differ(page)
    check_spaces_and_faces(page)
    check_numbers_are_level_with_their_rows(page)
    check_a_phone_wraps_and_shows_what_scrolls(page)
    check_readouts_stand_on_the_line(page)
    check_readouts_are_set_as_numbers(page)
    check_a_matrix_has_its_outer_border(page)

    for file in ("en/roc.html", "handouts/en/roc.html"):
        page = Page(tab, course / file)
        assert page.step_slider("roc", "cutoff")
        assert page.each("html", "e.scrollWidth <= e.clientWidth") == [True]
        assert not any(page.each(".math", "e.scrollWidth > e.clientWidth"))
        assert tab.run("() => [...document.fonts].map((font) => font.status)") == ["loaded"]
