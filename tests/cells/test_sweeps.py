"""What a sweep costs, and what it must not cost: other states, other sweeps, or a secret."""

import re

import pytest

from cutline.cells.widgets import visits
from cutline.cells.widgets.visitors import Answer, Lost, Request, StaysAtStart
from cutline.jobs.child import tally
from support import Html, cutline, snapshot, write

EXECUTE = {"site.toml": "execute = true"}


def note(*cells):
    return "".join(f"```{{python}}\n{code}\n```\n\n" for code in cells)


@pytest.mark.parametrize("no_fork", ["", "1"])
def test_a_state_that_hangs_or_dies_costs_that_state_alone(tmp_path, no_fork):
    code = """#| timeout: 2
def f(a=0, b=0):
    while (a, b) == (1, 0): pass
    if (a, b) == (2, 2): os._exit(3)
    print(a, b)
w.interact(f, a=(0, 2), b=(0, 2));"""
    write(tmp_path, {"a.md": note("import os, ipywidgets as w", code, "print('later')")})
    call = ["handout", "a.md", "--execute", "-o", "a.html"]
    done = cutline(*call, cwd=tmp_path, CUTLINE_NO_FORK=no_fork)
    assert done.returncode == 0, done.stderr
    assert "2 of its 9 states fail" in done.stderr
    assert "stopped after 2 seconds (with a=1, b=0)" in done.stderr
    assert Html((tmp_path / "a.html").read_text("utf-8")).values("samp", "text")[-1] == "later"


class Pretender:
    """A visitor whose visits each take ten seconds by `now`, or hang."""

    starts_afresh, seconds_to_start = True, 0

    def __init__(self, hangs):
        self.hangs, self.now, self.each = hangs, 0, 10

    def visit(self, request, seconds):
        self.now += self.each
        if self.hangs:
            raise Lost("", seconds)
        return Answer([], {}, "", False, True, False, {})


def move(number):
    return Request([[("w", "value", number)]], 1)


def sweep(visitor, states, take, at_most=0):
    (run := visits.Visits([visitor], "a.md:3", 60)).expect(states, at_most=at_most)
    run.run(states, move, take)
    return run


def test_a_sweep_stops_early_where_many_states_hang():
    with pytest.raises(StaysAtStart) as stop:
        sweep(visitor := Pretender(hangs=True), 100, lambda *_: None)
    assert "stopped early" in stop.value.message.text and visitor.now == 60


def test_a_long_sweep_says_so_after_three_states(monkeypatch):
    visitor, remarks = Pretender(hangs=False), []
    monkeypatch.setattr(visits, "monotonic", lambda: visitor.now)
    monkeypatch.setattr(tally, "remark", "")
    sweep(visitor, 120, lambda *_: remarks.append(tally.remark))
    assert "a.md:3: its 120 states will take about 20 min; with `#| states: 3`" in remarks[3]


def test_a_sample_promises_no_time_for_states_that_may_not_be_kept(monkeypatch):
    visitor = Pretender(hangs=False)
    monkeypatch.setattr(visits, "monotonic", lambda: visitor.now)
    monkeypatch.setattr(tally, "remark", "")
    sweep(visitor, 5, lambda *_: None, at_most=600)
    assert not tally.remark
    run = sweep(visitor, 24, lambda *_: None, at_most=600)
    assert "its states will take 4 to 100 min" in tally.remark
    visitor.each = 1
    run.expect(180), run.run(180, move, lambda *_: None)
    assert "its 180 states will take about 3 min" in tally.remark


def test_an_edit_repeats_only_the_sweeps_that_it_can_change(project, tmp_path_factory):
    calls = tmp_path_factory.mktemp("calls") / "calls"
    widget = f"""import os, ipywidgets as w
@w.interact(n=(1, 3))
def f(n):
    if n == 3:
        with open(os.path.join(*{calls.parts!r}), "a") as file: file.write(".")
        print(open(f"{{n}}.dat").read())"""

    def sweeps_again(files):
        calls.write_text("")
        assert project.build(files) == []
        return bool(calls.read_text())

    assert sweeps_again(EXECUTE | {"a.md": note(widget, "1"), "3.dat": "x"})
    assert not sweeps_again({"a.md": note(widget, "'edited'")})
    assert "edited" in project.text("a.html")
    assert sweeps_again({"3.dat": "y"})


def test_plots_too_crowded_for_a_phone_are_laid_out_for_one_only_in_the_sample(
    project, tmp_path_factory
):
    widths = tmp_path_factory.mktemp("widths") / "widths"
    code = f"""import os, ipywidgets as w, matplotlib.pyplot as plt
def drawn(event, n):
    with open(os.path.join(*{widths.parts!r}), "a") as file:
        print(n, event.canvas.figure.get_figwidth(), file=file)
@w.interact(n=(0, 29))
def f(n):
    figure = plt.figure(figsize=(12, 1))
    figure.canvas.mpl_connect("draw_event", lambda event: drawn(event, n))
    for k in range(8): figure.text(k / 8, 0.5, f"$x$ number {{n}}")"""
    assert project.build(EXECUTE | {"a.md": note(code)}) == []
    rows = [line.split() for line in widths.read_text().splitlines()]
    narrow = {int(n) for n, width in rows if float(width) < 6}
    assert len({n for n, _ in rows}) == 30
    assert 10 in narrow and narrow.isdisjoint({1, 2, 27, 28})
    assert 'class="narrow"' not in project.text("a.html")


def test_the_budget_and_what_lifts_it(project):
    cells = [
        "import ipywidgets as w",
        "w.interact(lambda n: n, n=(0, 1196));",
        "#| states: all\nw.interact(lambda n: n, n=(0, 300));",
        "#| states: 2\nw.interact(lambda a, b: print(a, b), a=True, b=True);",
        "#| states: all\nw.interact(lambda a, b: a, a=(1, 1000), b=(1, 1000));",
    ]
    said = "\n".join(project.build(EXECUTE | {"a.md": note(*cells)}))
    assert re.findall(r"it keeps (\S+) of its (\S+)", said) == [("241", "1,197"), ("2", "4")]
    assert "Checkbox 'b' stays at its value" in said
    assert "error: it has 1,000,000 states, and the limit is 200,000" in said


def test_what_an_omitted_answer_does_to_a_widget_is_omitted_too(project):
    cells = [
        "import ipywidgets as w\nout, n = w.Output(), w.IntSlider(0, 0, 1)\n"
        "display(n, w.interactive_output(lambda n: print('public', n), {'n': n}), out)",
        "#| tags: [solution]\nout.append_stdout('SEC' + 'RET')",
    ]
    for answers in ("keep", "omit"):
        project.build({"a.md": note(*cells), "site.toml": f"execute = true\nanswers = '{answers}'"})
        assert (b"SECRET" in b"".join(snapshot(project.site).values())) == (answers == "keep")
        assert "public 0" in project.text("a.html")


def test_two_notes_may_not_show_different_pictures_under_one_name(project):
    def saves(text):
        return note(f"open('plot.svg', 'w').write('<svg>{text}</svg>');") + "![It](plot.svg)"

    problems = project.build(EXECUTE | {"a.md": saves("a"), "b.md": saves("b")})
    assert problems[0].startswith("a.md:1: error: it shows plot.svg, but the cells of b.md write")
    assert project.build({"b.md": saves("a")}) == []


def test_a_box_that_saves_a_file_stays_alone_at_its_value(project):
    code = """import ipywidgets as w
@w.interact(n=(0, 2), save=False)
def f(n, save):
    print(n)
    if save: open("n.txt", "w").write(str(n))"""
    (said,) = project.build(EXECUTE | {"a.md": note(code)})
    assert "Checkbox 'save' stays at its value" in said
    assert project.page("a.html").values("input", "name").count("n") == 1
    assert not (project.root / "n.txt").exists()
