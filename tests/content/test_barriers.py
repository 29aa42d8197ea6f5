"""`check --accessible`: what only an author can mend."""

from cutline.content.project import open_project
from cutline.outputs.build import check
from ipynb import code, display, image, notebook
from support import PNG, figure_file

NOTE = """---
answers: omit
---
# Title

### Skips a level

![](a.png) ![A tree](a.png) ![](a.png){alt=""} <img src="a.png" alt="">

![image.png](a.png)

Text, and
then <img src="a.png">.

|   |   |
|---|---|
| 1 | 2 |

| a | b |
|---|---|
| 1 | 2 |

<table><tr><td>1</td></tr></table>

<table><tr><th>a</th></tr></table> <table role="presentation"><tr><td>1</td></tr></table>

## Fine

<h4>Skips again</h4>

```figure bare.py
```

```figure bare.py
alt: One dot.
```

::: answer
![](a.png)

###### Deep
:::

::: notes
![](a.png)
:::

<!-- ![](a.png) -->
"""


def test_each_barrier_has_its_line_and_nothing_withheld_is_counted(project, scheduler):
    plot = display({"image/png": image(4, 4)})
    cells = code("a", plot), code("#| fig-alt: Dots\nb", plot), code("#| output: false\nc", plot)
    project.write(
        {
            "a.md": NOTE,
            "site.toml": 'pages = ["*.md", "*.ipynb"]',
            "a.png": PNG,
            "b.ipynb": notebook(*cells),
            "draft.md": "---\ndraft: true\n---\n![](a.png)",
            "bare.py": figure_file("plot.scatter([1], [1])"),
        }
    )
    opened = open_project(project.root)
    listed = check(opened, scheduler, accessible=True)
    assert [(one.place.removeprefix("content/"), one.message[:24]) for one in listed.problems] == [
        ("a.md:6", "a heading of level 3 fol"),
        ("a.md:8", "an image has no descript"),
        ("a.md:10", "an image has no descript"),
        ("a.md:13", "an image has no descript"),
        ("a.md:15", "a table has no header"),
        ("a.md:23", "a table has no header"),
        ("a.md:29", "a heading of level 4 fol"),
        ("a.md:31", "a figure has no descript"),
        ("b.ipynb:cell 1:1", "a cell's picture has no "),
    ]
    assert {one.severity for one in listed.problems} == {"warning"}
    assert not listed.advice

    plain = check(opened, scheduler, strict=True)
    (notice,) = plain.advice
    assert (plain.problems, notice.severity) == ([], "notice")
    assert notice.message.startswith("9 things")
