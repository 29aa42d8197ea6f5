"""Which buttons a sweep presses."""

from support import cutline, write

NOTE = """
```{python}
import os, ipywidgets as w
name, log = w.Dropdown(options=["a.csv", "b.csv"]), w.Output()
delete = w.Button(description="Delete")
delete.on_click(log.capture()(lambda _: print(os.remove(name.value))))
w.VBox([name, delete, log])
```

```{python}
square = w.interactive(lambda n: print("square", n * n), {"manual": True}, n=(2, 4))
w.VBox([*square.children, delete])
```
"""


def test_only_the_button_of_interact_manual_is_pressed(tmp_path):
    write(tmp_path, {"a.md": NOTE, "a.csv": "1", "b.csv": "2"})
    done = cutline("handout", "a.md", "--execute", "-o", "a.html", cwd=tmp_path)
    assert sorted(path.name for path in tmp_path.glob("*.csv")) == ["a.csv", "b.csv"]
    assert "Dropdown, Button 'Delete' stay at their values" in done.stderr
    assert "square 9" in (tmp_path / "a.html").read_text("utf-8")
