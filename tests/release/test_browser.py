"""What a reader does: share links, controls and search, on pages opened from disk."""

import math
import re

import pytest


@pytest.fixture
def tab(browser):
    context = browser.new_context(color_scheme="light")
    context.set_default_timeout(60_000)
    yield context.new_page()
    context.close()


def ready_figure(tab, figure_id):
    figure = tab.locator(f'figure[data-cutline][id="{figure_id}"]')
    figure.scroll_into_view_if_needed()
    tab.wait_for_selector(f'figure[id="{figure_id}"][data-ready]')
    return figure


def expect_value(scope, name, value):
    """Wait for the first readout of this name to have this `data-value`."""
    output = scope.locator(f'output[name="{name}"]').first
    output.page.wait_for_function(
        "([output, value]) => Math.abs(output.dataset.value - value) < 1e-9",
        arg=[output.element_handle(), value],
        timeout=10_000,
    )


def test_a_share_link_restores_the_controls_and_they_move(tab, held_site):
    query = "waiting.rate=18&calls:all_1.model=1&calls:all_1.cutoff=3"
    tab.goto(f"{(held_site / 'en/figures.html').as_uri()}?{query}#waiting")

    waiting = ready_figure(tab, "waiting")
    rate = waiting.locator('input[name="rate"]')
    assert rate.input_value() == "18"
    expect_value(waiting, "mean", 1 / 2)
    rate.fill("3")
    expect_value(waiting, "mean", 2)
    expect_value(tab.locator("p", has_text="The mean is"), "median", 2 * math.log(2))

    waiting.get_by_role("button", name="Embed").click()
    fields = waiting.locator("input, textarea").evaluate_all("all => all.map(one => one.value)")
    assert any(text.endswith("figures.html?waiting.rate=3#waiting") for text in fields)
    assert any("https://example.org/notes/embed/en/figures/waiting.html" in t for t in fields)

    calls = ready_figure(tab, "calls:all_1")
    expect_value(calls, "product", 25)
    calls.locator('input[name="sign"][value="1"]').check()
    expect_value(calls, "product", -25)
    calls.locator('input[name="cutoff"]').fill("4")
    calls.locator('input[name="model"][value="0"]').check()
    expect_value(calls, "third", 1)
    assert calls.locator('input[name="cutoff"]').input_value() == "2"


def test_a_share_link_works_on_an_embed(tab, held_site):
    tab.goto(f"{(held_site / 'embed/en/gallery/roc.html').as_uri()}?roc.cutoff=12")
    roc = ready_figure(tab, "roc")
    expect_value(roc, "tp", 8)
    expect_value(roc, "fp", 4)


def test_custom_colours_and_search(tab, held_site):
    tab.goto((held_site / "index.html").as_uri())
    link = tab.locator('[data-block="content"] p a')
    assert link.evaluate("link => getComputedStyle(link).color") == "rgb(21, 22, 123)"
    colours = tab.evaluate(
        """() => [document.documentElement, document.body]
            .map(element => getComputedStyle(element))
            .flatMap(style => [style.color, style.backgroundColor])"""
    )
    assert {"rgb(11, 12, 13)", "rgb(250, 251, 252)"} <= set(colours)

    tab.keyboard.press("/")
    tab.keyboard.type("the footnote")
    tab.get_by_role("option").first.wait_for()
    tab.keyboard.press("ArrowDown")
    tab.keyboard.press("Enter")
    tab.wait_for_url(re.compile(r"/en/markdown\.html"))
