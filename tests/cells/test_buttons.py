"""Which buttons a sweep presses."""

from support import cutline, snapshot, write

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


CHANGES = [
    "os.remove('a.csv')",
    "open('a.csv', 'w')",
    "pathlib.Path('new.txt').write_text('x')",
    "os.replace('a.csv', 'b.csv')",
    "shutil.rmtree('data')",
    "log.write('x')",
    "database.execute('create table t (x)')",
    "sqlite3.connect('d.db').execute('create table u (x)')",
]


def test_no_state_changes_a_file(tmp_path):
    setup = (
        "import os, pathlib, shutil, sqlite3, tempfile, ipywidgets as w\n"
        "log, database = open('log.txt', 'a'), sqlite3.connect('d.db')"
    )
    cells = [f"w.interact(lambda on: print(on and {change}), on=False);" for change in CHANGES]
    cells.append("w.interact_manual(lambda n: os.remove('a.csv'), n=(0, 2));")
    cells.append("w.interact(lambda n: tempfile.TemporaryFile().write(b'x' * n), n=(0, 2));")
    note = "".join(f"```{{python}}\n{cell}\n```\n\n" for cell in (setup, *cells))
    files = {"a.md": note, "a.csv": "1", "data/b.csv": "2", "log.txt": "", "d.db": ""}
    before = snapshot(write(tmp_path / "course", files))
    done = cutline("handout", "a.md", "--execute", "-o", "../a.html", cwd=tmp_path / "course")
    assert snapshot(tmp_path / "course") == before
    assert done.stderr.count("moving them would change") == len(CHANGES) + 1, done.stderr
