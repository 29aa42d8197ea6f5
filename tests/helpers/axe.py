"""axe-core, which finds those failures of WCAG that a program can."""

from npm import installed

WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]

# Preloading would fetch the style sheets, which file:// forbids.
_RUN = """async ([within, tags]) => {
  const options = { runOnly: tags, resultTypes: ["violations"], preload: false, iframes: false };
  const { violations } = await axe.run(within ?? document, options);
  return violations.flatMap(({ id, nodes }) => nodes.map((node) =>
    `${id}: ${node.html.slice(0, 160)} ${node.failureSummary.replace(/\\s+/g, " ")}`));
}"""


def violations(page, within=None, best_practice=False):
    """Each as `rule: element, and what is wrong`. `within` is a selector."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(installed("axe-core/axe.min.js").read_text("utf-8") + ";0")
    return page.evaluate(_RUN, [within, [*WCAG_22_AA, *["best-practice"] * best_practice]])


def open_folds(page):
    page.evaluate("for (const fold of document.querySelectorAll('details')) fold.open = true")
