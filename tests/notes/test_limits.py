import json
import subprocess
import sys

import pytest

import extremes
from parsed import filled, html, read


def lines_run(text):
    """How many lines of Python it takes to parse, resolve and fill a note."""
    count = 0

    def trace(frame, event, argument):
        nonlocal count
        count += 1
        return trace

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        note = read(text, smart_punctuation=True)
        filled(note)
    finally:
        sys.settrace(before)
    assert not [problem for problem in note.problems if problem.line == 0]
    return count


@pytest.mark.parametrize("name", extremes.GROWING)
def test_work_grows_no_faster_than_the_note(name):
    make = extremes.GROWING[name]
    lines_run(make(50))  # imports and caches are not the note's work
    small, middle, large = (lines_run(make(n)) for n in (50, 100, 200))
    # The second step is twice the first if the work is linear, and four times if it is quadratic.
    assert large - middle <= 2.2 * (middle - small) + 100


def test_notes_past_a_limit_are_refused_within_a_cap_on_memory():
    run = subprocess.run([sys.executable, extremes.__file__], capture_output=True)
    assert run.returncode == 0, run.stderr
    for name, messages in json.loads(run.stdout).items():
        cause = extremes.EXTREMES[name][1]
        assert (messages and cause in messages[0]) if cause else not messages, (name, messages[:1])


def test_nesting_is_allowed_up_to_the_limit_and_its_text_is_kept_past_it():
    assert html(">" * 40 + " deep").count("<blockquote>") == 40
    assert "<math" in html("$" + "{" * 50 + "x" + "}" * 50 + "$")
    note = read("a\n\n" + ">" * 41 + " deep\n\nafter")
    assert [problem.line for problem in note.problems] == [3]
    assert "deep</div>" in filled(note)
    assert "<p>after</p>" in filled(note)


def test_problems_past_a_thousand_are_counted():
    problems = read("$\\x$\n" * 1_500).problems
    assert len(problems) == 1_001
    assert (problems[-1].line, problems[-1].severity) == (1_001, "error")
    assert problems[-1].message.startswith("500 more")
