import itertools
import sys

import pytest

from cutline.commands import terminal


@pytest.fixture
def slow_build(monkeypatch, capsys):
    """What a build of three steps prints when each look at the clock finds it seconds later."""

    def run(seconds, is_terminal):
        clock = itertools.count(step=seconds)
        monkeypatch.setattr(terminal, "monotonic", lambda: next(clock))
        monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
        monkeypatch.setenv("TERM", "xterm")
        with terminal.progress() as progress:
            for done in (1, 2, 2, 3):
                progress("notes", done, 3)
        return capsys.readouterr().err

    return run


def test_a_long_build_prints_plain_lines_in_a_log_and_a_bar_on_a_terminal(slow_build):
    assert slow_build(5, is_terminal=False) == "notes: 1 of 3\nnotes: 2 of 3\n"
    assert "100%" in slow_build(5, is_terminal=True)


@pytest.mark.parametrize("is_terminal", [False, True])
def test_a_quick_build_prints_no_progress(slow_build, is_terminal):
    assert slow_build(0.01, is_terminal) == ""
