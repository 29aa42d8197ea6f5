"""Each kind of output is the same under a plain cell and in a widget's state."""

from ipynb import code, notebook, text
from reader import Reader, move
from support import PNG, until

KINDS = {
    "printed": "print('a <b>', n)",
    "coloured": "print('\\x1b[31mred\\x1b[0m', n)",
    "long": "print(*range(40 + n), sep='\\n')",
    "stderr": "print('careful', n, file=sys.stderr)",
    "value": "display({'n': n})",
    "markdown": "display(Markdown(f'**{n}** $\\\\R$ [](#thm) [b](b.md) ![](p.png) [@knuth]'))",
    "answer": "display(Markdown(':' * 3 + f' answer\\n{n}\\n:::'))",
    "latex": "display(Math(f'\\\\R^{n}'))",
    "html": "display(HTML(f'<div><i>{n} $x$ <!-- c -->'))",
    "table": "display(pd.DataFrame({'a': [n, 2], '$b$': [3, 4]}))",
    "styled": "display(pd.DataFrame({'a': [n, 5]}).style.set_uuid('u').highlight_max())",
    "image": "display(Image('p.png', width=10 * n))",
    "svg": 'display(SVG(f\'<svg xmlns="http://www.w3.org/2000/svg" width="{n}"/>\'))',
    "sound": "display(Audio([0, 1] * n, rate=8000))",
    "json": "display(JSON({'n': n}))",
}
SETUP = """#| include: false
import sys, ipywidgets as w, pandas as pd
from IPython.display import HTML, JSON, SVG, Audio, Image, Markdown, Math
"""


def test_a_widget_shows_each_kind_of_output_as_a_plain_cell_does(project, browser):
    cells = [code(SETUP), text("::: theorem {#thm}\nSo.\n:::")]
    for name, call in KINDS.items():
        cells += [text(f'<hr id="{name}">'), code(f"#| echo: false\nn = 2\n{call}"), text("<hr>")]
        cells += [code(f"#| echo: false\n@w.interact(n=(1, 2))\ndef f(n=1):\n    {call}")]
    files = {
        "site.toml": "pages = '*.ipynb'\nexecute = true\nbibliography = 'r.bib'\n"
        "[macros]\nR = '\\mathbb{R}'",
        "r.bib": "@book{knuth, author={D. Knuth}, title={T}, year=1984}",
        "a.ipynb": notebook(*cells),
        "b.md": "B",
        "p.png": PNG,
    }
    assert project.build(files) == []
    reader = Reader(browser, project.site / "a.html", [project.site])
    until_rule = """(start) => {
      let html = "";
      for (let e = start.nextElementSibling; e.tagName !== "HR"; e = e.nextElementSibling)
        html += e.outerHTML;
      return html;
    }"""
    shown = "(figure) => [...figure.querySelector('.displayed').children].map((e) => e.outerHTML)"
    for name, figure in zip(KINDS, reader.figures(), strict=True):
        plain = reader.page.locator(f"hr#{name}").evaluate(until_rule)
        first = figure.evaluate(shown)
        move(figure, "n", 1)
        until(lambda figure=figure, first=first: figure.evaluate(shown) != first)
        # In a widget, printed sentences wrap, so that the number which changes stays in view.
        assert (
            plain and "".join(figure.evaluate(shown)).replace(' class="sentences"', "") == plain
        ), name
    assert reader.errors == reader.blocked == []
    reader.close()
