"""Code in a sentence, under `--execute`."""

from support import snapshot

QUARTO = """\
```{python}
import numpy as np
from IPython.display import Markdown, display
n, it = 3, iter("ab")
display(Markdown("`{python} never_run`"))
```

A `{python} n` `{python} "*a* <b> $x$"` `{python} np.float64(0.5)` `{python} Markdown("*m*")`
`{python} next(it)``{python} next(it)` `{python} next(iter("c"))` $y = `{python} n * 2`$

{{< include _more.qmd >}}

B `{python} n` ``{python} n``

```{python}
### BEGIN SOLUTION
n = "SEC" + "RET"
### END SOLUTION
```

## C `{python} n`

D `{python} n` $`{python} n`$
""".replace("it)``{", "it)` `{")
MYST = "```{code-cell} python\nn = 7\n```\n\nA {eval}`n + 1`\n"
PLAIN = "```{python}\nn = 7\n```\n\nA `{python} n + 2`\n"


def test_values_are_those_of_their_place_and_follow_a_solution_out(project):
    files = {"q.qmd": QUARTO, "_more.qmd": "```{python}\nn += 1\n```\n\nI `{python} n`\n"}
    files |= {"m.md": MYST, "p.md": PLAIN, "about.md": "Write `{python} n`."}
    (notice,) = project.build({**files, "site.toml": "execute = true\npages = ['*.qmd']"})
    assert "code in a sentence is not run" in notice

    def paragraphs(name):
        return [" ".join(p.split()) for p in project.page(name).values("p", "text", "article")]

    assert paragraphs("q.html")[:4] == [
        "never_run",
        "A 3 *a* <b> $x$ 0.5 m a b c y=6",
        "I 4",
        "B 4 {python} n",
    ]
    assert paragraphs("q.html")[4].startswith("D …")
    assert not any(b"SECRET" in data for data in snapshot(project.site).values())
    assert [paragraphs(f"{name}.html") for name in ("m", "p", "about")] == [
        ["A 8"],
        ["A 9"],
        ["Write {python} n."],
    ]
    project.build({"site.toml": "execute = true\npages = ['*.qmd']\nanswers = 'keep'"})
    assert paragraphs("q.html")[4] == "D SECRET SECRET"


def test_an_error_has_the_line_of_its_sentence(project):
    files = {"site.toml": "execute = true", "a.md": PLAIN + "and `{python} nosuch`\n"}
    (error,) = project.build(files)
    assert error.startswith("a.md:6: error") and "nosuch" in error
