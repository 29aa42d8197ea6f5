"""A course page by keyboard and on a phone: what has the focus can be seen, and so can a key."""

import pytest
from playwright.sync_api import expect

#: Null once the focus has left the page. A box that is larger than the screen shows a part.
FOCUS = """async () => {
  await new Promise(requestAnimationFrame);
  const element = document.activeElement;
  if (element === document.body) return null;
  const points = [...element.getClientRects()].flatMap(({ left, right, top, bottom, height }) => {
    const x = (Math.max(left, 0) + Math.min(right, innerWidth)) / 2;
    const ys = height < 100 ? [top + 4, bottom - 4]
      : [(Math.max(top, 0) + Math.min(bottom, innerHeight)) / 2];
    return right > left ? ys.map((y) => document.elementFromPoint(x, y)) : [];
  });
  const own = element.closest(".thumbs") ?? element;
  const isSeen = element.checkVisibility({ opacityProperty: true })
    && points.length > 0 && points.every((found) => own.contains(found));
  return { isSeen, html: element.outerHTML.slice(0, 90), inTour: !!element.closest(".steps") };
}"""
KEY_IS_SEEN = """async (step) => {
  step.scrollIntoView({ block: "center" });
  await settled();
  return [...step.closest(".tour").querySelectorAll(".key span")].map((name) => {
    const { left, top, height } = name.getBoundingClientRect();
    return name.contains(document.elementFromPoint(left + 3, top + height / 2));
  });
}"""


def stops(page, key):
    found = []
    while True:
        page.keyboard.press(key)
        if stop := page.evaluate(FOCUS):
            found.append(stop)
        elif found:
            return found


@pytest.mark.parametrize(("width", "height"), [(1280, 720), (320, 640)])
def test_the_focus_is_always_in_view_and_never_covered(course, visit, width, height):
    reader = visit(course / "en/lda.html", [course], width=width, height=height)
    for key in ("Tab", "Shift+Tab"):
        found = stops(reader.page, key)
        assert len(found) > 50 and any(stop["inTour"] for stop in found)
        assert [stop["html"] for stop in found if not stop["isSeen"]] == [], key


def test_on_a_phone_a_tour_keeps_its_key_and_back_returns_to_a_citation(course, visit):
    page = visit(course / "en/roc.html", [course], width=375, height=667).page
    seen = page.locator(".steps > *").nth(3).evaluate(KEY_IS_SEEN)
    assert seen and all(seen)

    citation = page.locator(".citation a").first
    citation.focus()
    page.keyboard.press("Tab")
    following = page.evaluate(FOCUS)
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Enter")
    expect(page.locator(".works :target")).to_be_in_viewport()
    page.go_back()
    expect(citation).to_be_focused()
    page.keyboard.press("Tab")
    assert page.evaluate(FOCUS) == following
