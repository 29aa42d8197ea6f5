"""Pictures drawn on several cores are those that one core draws, with the same side effects."""

import os
import sys

import matplotlib.pyplot as plt
import pytest

from cutline.figures.compiled import FigureError
from cutline.figures.pace import time_limit
from cutline.figures.pictures import forks
from cutline.figures.store import Unpacked
from support import Html, Packed

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only there does a build fork")

FIGURE = """
import os, pathlib, random, sqlite3
import matplotlib.pyplot as plt, numpy as np
total, db, TABLES = 0, sqlite3.connect(':memory:'), 'select * from sqlite_master'
class Tally:
    count = 0
    def more(self): Tally.count += 1; return Tally.count
def add(n):
    global total
    total += n
    return total
def draw(fig):
    seen, data, tally = [], np.zeros(3), Tally()
    @fig.picture(fig.slider("n", range(8)))
    def plot(n):
        plt.figure(figsize=(1, 1)).text(0, 0, str(%s))
    return plot
"""


@pytest.fixture
def shown(compiled, monkeypatch):
    monkeypatch.delenv("CUTLINE_NO_FORK", raising=False)
    monkeypatch.setattr(forks, "core_count", lambda: 2)
    monkeypatch.setattr(forks, "_threads", lambda: 1)  # the test runner has its own

    def texts(expression):
        with time_limit(60):
            texts.figure = figure = compiled(FIGURE % expression)
        (picture,) = Packed(figure.states).header["pictures"]
        store = Unpacked(picture["markup"])
        states = [store[n] if n else figure.panels[0].poster for n in picture["order"]]
        return [Html(state).values("text", "text")[0] for state in states]

    yield texts
    plt.close("all")


def test_states_are_shared_out_and_what_they_read_is_recorded(shown, tmp_path):
    (tmp_path / "word5").write_text("five")
    texts = shown("pathlib.Path(f'word{n}').read_text() if n == 5 else os.getpid()")
    assert (texts[0], texts[5]) == (str(os.getpid()), "five")
    assert len(set(texts)) == 4
    assert str(tmp_path / "word5") in shown.figure.inputs


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("add(n * (n > 3))", [0, 0, 0, 0, 4, 9, 15, 22]),
        ("seen.append(n) or len(seen)", range(1, 9)),
        ("int(np.add(data, n == 3, out=data)[0])", [0, 0, 0, 1, 1, 1, 1, 1]),
        ("tally.more()", range(1, 9)),
        ("len(db.executescript(f'create table t{n}(a)').execute(TABLES).fetchall())", range(1, 9)),
        ("np.random.randint(10)", [5, 0, 3, 3, 7, 9, 3, 5]),  # as after `np.random.seed(0)`
    ],
)
def test_a_function_that_changes_things_sees_every_state_in_order(shown, expression, expected):
    assert shown(expression) == list(map(str, expected))


def test_files_are_written_once_and_in_order(shown, tmp_path):
    shown("(f := open('log', 'a'), f.write(str(n)), f.close())[1] if n > 2 else 0")
    assert (tmp_path / "log").read_text() == "34567"


def test_a_failure_names_its_state(shown):
    with pytest.raises(FigureError, match=r"figure.py:16: ZeroDivisionError.*\(with n=5\)"):
        shown("1 / (n - 5)")
