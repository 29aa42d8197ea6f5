"""Every figure of the gallery, on the screen of a small phone."""

import pytest

from cutline import gallery
from support import NOTES

SCREEN = {"width": 375, "height": 667}
# Posters need no BokehJS, and `test_live_plots…` holds the live plots to them.
MEASURES = """(figure) => {
  const shown = (selector) =>
    [...figure.querySelectorAll(selector)].filter((e) => e.checkVisibility());
  const boxes = (selector) => shown(selector).map((element) => element.getBoundingClientRect());
  const parts = boxes(".panel, .controls");
  const clipped = shown(".still text").filter((text) => {
    const own = text.getBoundingClientRect(), room = text.closest(".panel").getBoundingClientRect();
    return own.left < room.left - 1 || own.right > room.right + 1 || own.top < room.top - 3;
  });
  return {
    name: figure.dataset.cutline,
    top: Math.min(...parts.map((box) => box.top + scrollY)),
    bottom: Math.max(...parts.map((box) => box.bottom + scrollY)),
    right: Math.max(...parts.map((box) => box.right)),
    frames: shown(".still svg[data-frame]")
      .map((frame) => [frame.width, frame.height].map((side) => side.baseVal.value)),
    sizes: shown(".still text, .controls label")
      .map((e) => parseFloat(getComputedStyle(e).fontSize)),
    clipped: clipped.map((text) => text.textContent),
  };
}"""
LIVE = """(figure) => plotsOf(figure).map(({ frame: { bbox }, el }) => {
  const { x, y } = el.getBoundingClientRect();
  return [x + bbox.left, y + bbox.top, bbox.width, bbox.height];
})"""
STILL = """(figure) => [...figure.querySelectorAll(".still svg[data-frame]")]
  .filter((frame) => frame.checkVisibility())
  .map((frame) => {
    const { e, f } = frame.getScreenCTM();
    return [e, f, frame.width.baseVal.value, frame.height.baseVal.value];
  })"""


def check(measured, top):
    name = measured["name"]
    assert measured["bottom"] - top <= SCREEN["height"], name
    assert measured["right"] <= SCREEN["width"], name
    assert min(side for frame in measured["frames"] for side in frame) >= 109.9, name
    assert min(measured["sizes"]) >= 11, name
    assert measured["clipped"] == [], name


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_all_plots_and_controls_fit_one_screen_on_the_site_and_in_an_embed(course, visit, lang):
    page = visit(course / f"{lang}/index.html", [course], **SCREEN).page
    page.add_init_script("IntersectionObserver.prototype.observe = () => {}")
    seen = set()
    for note in NOTES:
        page.goto((course / f"{lang}/{note}.html").as_uri())
        for measured in page.locator("figure[data-cutline]").evaluate_all(
            f"a => a.map({MEASURES})"
        ):
            check(measured, measured["top"])
            seen.add(measured["name"])
    assert seen >= set(gallery.files())
    # An embed differs from the site only round the figure, so one language will do.
    for embed in (course / "embed/en").rglob("*.html") if lang == "en" else ():
        page.goto(embed.as_uri())
        check(page.locator("figure").evaluate(MEASURES), 0)


def test_live_plots_lie_on_their_posters(course, visit):
    for figure in visit(course / "zh/trees.html", [course], **SCREEN).figures():
        for live, still in zip(figure.evaluate(LIVE), figure.evaluate(STILL), strict=True):
            assert live == pytest.approx(still, abs=1.01), figure
