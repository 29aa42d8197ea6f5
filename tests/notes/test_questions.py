"""At the end of a note, an answer is named after the question that a reader took it to answer."""

import pytest

from parsed import filled, read
from support import Html

EX, SOL, ANS = "::: exercise\nAsk.\n:::", "::: solution\nSo.\n:::", "::: answer\nSo.\n:::"
BLANK, PARTS = "[x]{.answer}", "(a) One.\n(b) Two."
TO_2 = "Solution to Exercise 2"


def inside(kind, *blocks):
    return "\n\n".join([f"::: {kind}", *blocks, ":::"])


def names(*blocks, **options):
    note = read("\n\n".join(["# Week", *blocks]), answers="last", **options)
    assert note.problems == ()
    page = Html(filled(note).partition('class="answers"')[2])
    return page.values("a", "text", ".block-head")


def test_what_stands_between_an_exercise_and_its_solution_changes_nothing():
    for between in (
        "Hint: count.",
        inside("tip", "1. Count.\n2. Divide."),
        inside("tip", "1. Count."),
        "| a |\n|---|\n| 1 |",
        inside("table Counts", "| a |\n|---|\n| 1 |"),
        inside("remark", "Mind the sign."),
        inside("lemma", "It helps."),
        ". . .",
        "---",
        "$$x$$",
        "1. Count.\n2. Divide.",
        "### Hint",
        "### Solution",
        inside("notes", EX.replace("exercise", "example")),
    ):
        assert names(EX, EX, between, SOL) == [TO_2], between


def test_every_spelling_of_an_answer_is_named():
    for answer in (
        BLANK,
        '<div class="answer">x</div>',
        "<details><summary>Answer</summary>x</details>",
        r"$\class{answer}{x}$",
        "```python {.answer}\nx\n```",
        "![](a.png){.answer}",
    ):
        assert names(EX, EX, answer) == ["Answer to Exercise 2"], answer
        assert names(EX, inside("exercise", answer)) == ["Answer to Exercise 2"], answer


def to_parts(word, marks):
    return [f"{word} to Exercise 1 ({mark})" for mark in marks]


CASES = {
    "ones": (
        [inside("exercise", f"1. {BLANK}\n1. {BLANK}\n1. {BLANK}")],
        to_parts("Answer", "123"),
    ),
    "plain list": ([f"1. No.\n1. {BLANK}\n1. No.\n1. {BLANK}"], ["Answer 2", "Answer 4"]),
    "list from 7": ([f"7. No.\n8. Q\n\n   (a) No.\n   (b) {BLANK}"], ["Answer 8 (b)"]),
    "raw list": ([f'<ol type="A" start="2">\n<li>No.<li>\n\n{BLANK}\n\n</ol>'], ["Answer (C)"]),
    "bullets": ([f"1. No.\n   - a\n   - b\n2. Q\n   - {BLANK}"], ["Answer 2"]),
    "unindented list": (
        ["1. Q", "2. Q", SOL, "3. Q", "$$x$$", SOL],
        ["Solution 1–2", "Solution 3"],
    ),
    "after each part": (
        [inside("exercise", "(a) One.", SOL, "(b) Two.", SOL)],
        to_parts("Solution", "ab"),
    ),
    "parts outside": ([EX, "(a) One.", SOL, "(b) Two.", SOL], to_parts("Solution", "ab")),
    "after all parts": ([inside("exercise", PARTS), SOL, SOL], to_parts("Solution", "ab")),
    "one for all parts": ([EX, inside("exercise", PARTS), SOL], [TO_2]),
    "two blanks": (
        [inside("exercise", f"{BLANK} and {BLANK}")],
        ["Answer 1 to Exercise 1", "Answer 2 to Exercise 1"],
    ),
    "two blanks in an item": ([f"3. {BLANK}, {BLANK}"], ["Answer 3 #1", "Answer 3 #2"]),
    "short and long": ([EX, EX, ANS, SOL], ["Answer to Exercise 2", TO_2]),
    "a key": (
        [EX, "## More", EX, "## Solutions", SOL, "Next:", SOL],
        ["Solution to Exercise 1", TO_2],
    ),
    "an example": ([EX, inside("example", "Try."), SOL], ["Solution to Example 1"]),
    "a theorem": (
        [EX, SOL, inside("theorem", "So."), SOL],
        ["Solution to Exercise 1", "Solution to Theorem 1"],
    ),
    "a list after a lemma": ([inside("lemma", "So."), f"1. {BLANK}"], ["Answer 1"]),
    "a question after a lemma": ([inside("lemma", "So."), f"Why? {BLANK}"], ["Answer 1"]),
    "a new section": ([EX, "## Next", "Why?", ANS], ["Answer 1"]),
    "a new question": ([EX, EX, SOL, f"Why? {BLANK}"], [TO_2, "Answer 1"]),
    "headings": (["## Exercise 1", "## Exercise 2: coins", "### Data", "Ask.", SOL], [TO_2]),
    "bold lead-ins": (["**Exercise 1.** Ask.", "**Exercise 2.** Ask.", SOL], [TO_2]),
    "lists that start anew": (
        ["## Sums", f"1. {BLANK}", "## Roots", f"1. {BLANK}"],
        ["Answer to Sums (1)", "Answer to Roots (1)"],
    ),
    "no number is taken twice": ([f"Why? {BLANK}", f"1. {BLANK}"], ["Answer 2", "Answer 1"]),
}


@pytest.mark.parametrize("case", CASES)
def test_an_answer_has_the_number_that_the_reader_sees(case):
    blocks, expected = CASES[case]
    assert names(*blocks) == expected


def test_a_chinese_heading_names_its_question():
    assert names("## 第 1 题", "## 第 2 题", "求和。", ANS, lang="zh") == ["第 2 题 的答案"]
