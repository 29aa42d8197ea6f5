import re
from xml.etree import ElementTree

from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from cutline.content.page_text import contents
from parsed import MYST, PLAIN, QUARTO, VAULT, filled, read

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=250)

COMMONMARK = [
    "*", "**", "***", "_", "__", "`", "``", "[", "]", "![", "](u)", "](<v>)", "][r]", "[r]", "(",
    ")", "a", "b", ".", "!", "&", "&amp;", "&#35;", r"\*", "\\", "<i>", "</i>", "<",
    "<http://a.b>", "<!-- c -->", '](u "t")', " ", " ", "\n", "  \n", "\n\n", "\n> ", "\n- ",
    "\n1. ", "\n    ", "\n---\n", "\n```\n",
]  # fmt: skip
NOTES = [
    *COMMONMARK, "$", "$", "$$", r"\(", r"\)", r"\[", r"\]", r"\$", r"\\", "{", "}", "5", "中",
    "。", "|", "~~", "[^1]", "[](#a)", r"\eqref{a}", r"\label{a}", "{#a}", ":", r"\tag", "\n$$\n",
    "\n::: proof\n", "\n:::\n", "\n> [!NOTE]\n", "\n|-|-|\n", "\n# ", "\n[^1]: ",
    r"\begin{align}", r"\end{align}", "\n```figure f\n", "\ncaption: ", "\nid: ", "---\n",
    "\n::: theorem ", "\n::: answer\n", "\n::: notes\n", "\n::: tour\n", "\n: ", "\n(a) ",
    "\n(b) ", '<b class="answer">', "</b>", "{.answer}", "[@a]", "@a", "\n. . .\n", "](#a?b=1)",
    "\n<details>", "<summary>", "</details>", '<a id="a" href="b">', "\t", "\n===\n",
    "\n::: quiz\n", "\n::: quiz {answer=1}\n", "\n- [x] ", "\n- [ ] ", "\n  > ", "\n::: feedback\n",
]  # fmt: skip
FOREIGN = [
    "\n::: {#thm-a}\n", "\n::: {.callout-tip}\n", "\n::: panel-tabset\n", "\n## Solution\n", "^[",
    "@thm-a", "{{< x >}}", "\n```{r}\n", "\na. ", "\nb. ", "\n+--+\n", "\n-- --\n", "<!--", "-->",
    "\n```{note}\n", "\n:::{figure} a\n", "\n```{list-table}\n", "\n:class: answer\n",
    "\n```{solution-start}\n```\n", "\n```{solution-end}\n```\n", "\n(a)=\n", "{ref}`a`", "\n% ",
    "\n\\begin{solution}", r"\end{solution}", "\n!!! tip\n    ", "%%", "[[a", "]]", "==", "<pre>",
    "</pre>", "<summary>Answer",
]  # fmt: skip
COMMANDS = [
    "x", "1", "+", "^", "_", "&", r"\\", r"\\[2pt]", "[", "]", "*", "%", "#1", "$", "'", r"\a",
    r"\frac", r"\sqrt", r"\text", r"\textbf", r"\mathop", r"\limits", r"\tag", r"\label",
    r"\eqref", r"\notag", r"\color{red}", r"\color{azure}", r"\textcolor{#f00}", r"\small",
    r"\large", r"\smash", r"\mathclap", r"\substack", r"\over", r"\displaystyle", r"\def\a",
    r"\def\a#1", r"\let\a", r"\newcommand\a[1]", r"\operatorname", r"\mathbf", r"\not",
    r"\middle|", r"\hline", r"\underbrace", r"\overline", r"\colorbox{red}", r"\textcircled",
    r"\rule{1em}{1em}", r"\phantom",
]  # fmt: skip
GROUPS = [
    "{@}",
    "{@}",
    r"\left(@\right)",
    *(rf"\begin{{{e}}}@\end{{{e}}}" for e in ["align", "equation", "smallmatrix", "cases"]),
]
ANSWER_MODES = st.sampled_from(["keep", "last", "omit"])
tex = st.recursive(
    st.sampled_from(COMMANDS),
    lambda inner: st.builds(
        lambda group, parts: group.replace("@", " ".join(parts)),
        st.sampled_from(["@", *GROUPS]),
        st.lists(inner, max_size=5),
    ),
    max_leaves=10,
)


def texts(pieces):
    return st.lists(st.sampled_from(pieces), max_size=20).map("".join)


def check_result_or_problem(text, answers="keep", tools=PLAIN):
    note = read(text, answers=answers, tools=tools, smart_punctuation=True)
    assert not [problem for problem in note.problems if problem.line == 0]
    assert all(problem.line <= text.count("\n") + 1 for problem in note.problems)
    shown = [filled(note), note.title_html, note.description]
    shown += [part for section in note.sections for part in section]
    shown += [entry.html for entry, _ in contents(note.page)]
    assert not re.search("[\0-\3]", "".join(shown))
    return note


@seeded
@given(texts(NOTES), ANSWER_MODES)
def test_any_note_gives_a_result_or_a_problem(text, answers):
    check_result_or_problem(text, answers)


@seeded
@given(texts(NOTES + 3 * FOREIGN), st.sampled_from([PLAIN, QUARTO, MYST, VAULT]), ANSWER_MODES)
def test_any_note_of_another_tool_gives_a_result_or_a_problem(text, tools, answers):
    check_result_or_problem(text, answers, tools)


@seeded
@given(tex)
def test_any_tex_gives_well_formed_markup_or_a_problem(formula):
    note = check_result_or_problem(f"```math\n{formula}\n```")
    ElementTree.fromstring(f"<body>{filled(note)}</body>")


@seeded
@given(texts(COMMONMARK))
def test_plain_commonmark_reads_as_markdown_it_reads_it(text):
    def essence(html):
        html = re.sub(r' (?:tabindex|class|alt)="[^"]*"|\s| /(?=>)', "", html.replace(" />", ">"))
        return html.replace("&quot;", '"')

    text = f"z{text}\n\n[r]: w"
    note = read(f"---\ntitle: T\n---\n{text}")
    # `\(` is ours, and markdown-it misses a link like `[r](` that CommonMark has.
    if not note.headings and not re.search(r"\\[\[(]|\[r\][(\[]", text):
        assert essence(filled(note)) == essence(MarkdownIt().render(text).replace("<!-- c -->", ""))
