"""How the built course reads in Chromium: layout shift, and the time a slider's step takes."""

import argparse
import shutil
import statistics
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

FRAME_MS = 1000 / 60
PROBE = Path(__file__).with_suffix(".js")


def read(page: Page, file: Path) -> None:
    page.goto(file.resolve().as_uri())
    steps = {}
    for figure in page.locator("figure[data-cutline]").all():
        figure.scroll_into_view_if_needed()
        page.wait_for_function("f => 'ready' in f.dataset", arg=figure.element_handle())
        page.wait_for_timeout(1000)  # for the next figure, which has started too
        sliders = figure.locator('input[type="range"]').all()
        medians = [statistics.median(s.evaluate("input => timeSteps(input)")) for s in sliders]
        if medians:
            steps[figure.get_attribute("id")] = max(medians)
    shown = ", ".join(f"{name} {ms:.0f} ms ({ms / FRAME_MS:.1f})" for name, ms in steps.items())
    print(f"| {file.parent.name}/{file.name} | {page.evaluate('layoutShift'):.4f} | {shown} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", type=Path, nargs="?", default=Path("site"))
    parser.add_argument("--width", type=int, default=1280)
    arguments = parser.parse_args()
    print("| Page | Layout shift | Median step of the slowest slider (frames) |\n|---|---|---|")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for file in [
            arguments.site / "index.html",
            *sorted(arguments.site.glob("[ez][nh]/*.html")),
        ]:
            page = browser.new_page(viewport={"width": arguments.width, "height": 900})
            page.add_init_script(path=PROBE)
            read(page, file)
            page.close()


if __name__ == "__main__":
    main()
