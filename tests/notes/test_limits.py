import json
import subprocess
import sys

from notes import extremes
from notes.support import filled, html, read


def test_extreme_notes_are_read_or_refused_within_a_cap_on_memory_and_time():
    # At these sizes anything quadratic takes many minutes.
    run = subprocess.run([sys.executable, extremes.__file__], capture_output=True, timeout=120)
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
