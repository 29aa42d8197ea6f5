import re

import pytest

from cutline.notes.reader import check_macros
from cutline.tex.label import label_math
from parsed import TEX_CASES, filled, html, only_problem, read, sketch

PITFALLS = [
    r"\text{总体中正例比例}",
    r"\text{\quad(Recall)}",
    r"\boldsymbol x",
    r"\begin{align*}a&=b\\\end{align*}",
    r"\begin{eqnarray}a&=&b\\c&=&d\end{eqnarray}",
    r"\begin{multline}a\\b\end{multline}",
    r"\begin{array}{@{}r*{2}{c}p{1cm}}a&b&c&d\end{array}",
    r"\textcircled{1}\textcircled{42}\color{#f00}x\color[rgb]{1,0,0}y\color{lightblue}z",
    r"\text{a_b & \color{red}c \textbf{if $x$}}",
    r"\underbrace{a}\limits_b\hspace*{1em}\bbox[yellow,5px]{x}\big<x\big>",
    r"\mathop{\arg\max}\limits_\mathbf{w}\mathop{\sum}\limits_i^n",
    r"\boxed{a\\b}\left(a\\b\right)\left(\small a\middle|b\right)",
]


@pytest.mark.parametrize("tex", TEX_CASES + PITFALLS)
def test_renders_what_people_write(tex):
    for text in (f"$$\n{tex}\n$$", f"Inline \\( {tex} \\) too"):
        body = html(text)
        assert "<math" in body
        assert not re.search(r"[\0-\x08]|\\[a-z]", body)


@pytest.mark.parametrize(
    ("tex", "shown"),
    [
        (r"\begin{aligned}a&=b\\[4pt]c&=d\end{aligned}", "a=bc=d"),
        (r"\begin{aligned}[t]a\\ [0,1]\end{aligned}", "a[0,1]"),
        (r"\begin{alignedat}{2}a&=b\end{alignedat}", "a=b"),
        (r"\begin{pmatrix*}[r]1&2\end{pmatrix*}", "(12)"),
        (r"\left<x\right>", "⟨x⟩"),
        (r"\textcircled{1}\textcircled{a}", "①ⓐ"),
        (r"\text{5\% of}", "5% of"),
        (r"\newcommand{\R}{Q}\R", "Q"),
        (r"\def\f#1#2{#2#1}\f a{bc}", "bca"),
        (r"\newcommand\f[2][d]{#1#2}\f{x}\f[y]z", "dxyz"),
        (r"\let\old\alpha\def\alpha{(\old)}\alpha", "(α)"),
        (r"\def\a{\beta}\a x", "βx"),
        (r"\def\c#1{\color{#123456}#1}\c x", "x"),
        (r"∵∠A\text{∴}∴x^⊤√y", "∵∠A∴∴x⊤√y"),
        ("a % b\n+c", "a+c"),
        ("a\xa0+\u200bb", "a+b"),
    ],
)
def test_shows_exactly_the_mathematics(tex, shown):
    assert sketch(f"$$\n{tex}\n$$") == f"⟦{shown}⟧"


def markup(tex):
    return label_math(tex).markup


@pytest.mark.parametrize(
    ("tex", "text"),
    [
        (r"\frac{TP}{TP+FP}", "TP/(TP+FP)"),
        (r"\frac12 = \frac1{2a} - \frac12 x", "1/2=1/(2a)−(1/2)x"),
        (r"\frac{\frac ab}{\frac cd} + 1/\frac12", "(a/b)/(c/d)+1/(1/2)"),
        (r"\frac{(a+b)}{|c|}", "(a+b)/|c|"),
        (r"\sqrt{x+1} + \sqrt2 y + \sqrt[3]{x}", "√(x+1)+√2 y+x^(1/3)"),
        (r"\binom{n+1}{k}", "((n+1) choose k)"),
        (r"\sum_{i=1}^n x_i^2 y", "∑_(i=1)^n x_i^2 y"),
        (r"\log_2 8 < f'(\hat\theta)", "log_2 8<f′(θ)"),
        (r"\{0\}\phantom{x}\begin{pmatrix}1&2\\3&4\end{pmatrix}", "{0}(1 2; 3 4)"),
        (r"\text{1--2, 3---4, ``a'', \texttt{--b}}", "1–2, 3—4, “a”, --b"),
        (r"\newcommand{iid}{q}\iid", "q"),
        (r"\def\a{x}\edef\b{\a}\def\a{y}\b\a", "xy"),
        (r"\newenvironment{twice}[1]{#1#1(}{)}\begin{twice}ab\end{twice}", "aa(b)"),
        (r"\DeclarePairedDelimiter\floor\lfloor\rfloor\floor*{x}\floor[\big]{y}", "⌊x⌋⌊y⌋"),
        (r"\cfrac[l]{1}{2} + {a \above 2pt b} + {n \atopwithdelims[] k}", "1/2+a/b+[n choose k]"),
        (r'\char"3B1\unicode{x3B2}\char60\verb|{%<|', "αβ<{%<"),
        (r"\cases{1 & if $x$\cr 0 & else}", "{1  if x; 0  else"),
        (r"\begin{CD}A @>f>> B \\ @VgVV @| \\ C @= D\end{CD}", "A →^f B; g↓ ‖; C = D"),
    ],
)
def test_a_formula_reads_as_a_line_of_text(tex, text):
    assert label_math(tex).text.split() == text.split()


@pytest.mark.parametrize(
    ("tex", "bold"),
    [
        (r"\boldsymbol{0}", "𝟎"),
        (r"\bm{1.5}", "𝟏.𝟓"),
        (r"\boldsymbol{\mathcal X}", "𝓧\ufe00"),
        (r"\boldsymbol\mathfrak R", "𝕽"),
        (r"\boldsymbol{\mathrm x\mathsf y\mathit h}", "𝐱𝘆𝒉"),
        (r"\pmb{\hat\theta_2}", "𝜽_𝟐"),
        (r"\mbox{\boldmath $x_1$}", "𝒙_𝟏"),
        (r"\boldsymbol\epsilon\bm{\Gamma x}", "𝝐𝚪𝒙"),
    ],
)
def test_bold_symbols_are_unicodes_bold_ones(tex, bold):
    assert label_math(tex).text == bold


def test_a_symbol_with_no_bold_form_is_thickened_and_keeps_its_spacing():
    assert markup(r"\boldsymbol\ell") == '<math><mi class="bold">ℓ</mi></math>'
    assert '<mi>a</mi><mo class="bold">+</mo><mi>b</mi>' in markup(r"a\boldsymbol{+}b")


def test_a_switch_in_text_holds_to_the_end_of_its_group():
    assert re.findall("<mtext>(.*?)</mtext>", markup(r"\text{a{\bf b\it c}d}")) == [
        *("a", "<b>b</b>", "<i>c</i>", "d")
    ]


def test_brackets_grow_only_round_what_is_tall():
    assert markup(r"\left(x_i^2\right)").count('stretchy="false"') == 2
    for tall in (r"\frac12", r"\sum x", r"e^{x^2}", r"\big|x"):
        assert 'stretchy="false"' not in markup(rf"\left({tall}\right)")


def test_an_authors_class_or_style_stays_inside_its_attribute():
    assert '<mrow class="a&quot;&gt;b">' in markup(r'\class{a">b}{x}')


@pytest.mark.parametrize("tex", [r"\nosuch", "{", r"x\tag1", r"\live{a.b}", r"\def\a{b}"])
def test_a_label_that_is_no_formula_by_itself_is_left_alone(tex):
    assert label_math(tex) is None


@pytest.mark.parametrize(
    ("tex", "pieces"),
    [
        ("a = b + c", ["a=b+c"]),
        ("f(a+b, c) := -g(a+b, c) + h(a, b)", ["f(a+b,c):=", "−g(a+b,c)+h(a,b)"]),
        ("y = (a+b)(c+d) + (e+f)(g+h) - abcdefg", ["y=", "(a+b)(c+d)+", "(e+f)(g+h)−", "abcdefg"]),
    ],
)
def test_a_long_inline_formula_is_cut_at_its_weakest_joints(tex, pieces):
    found = re.findall("<math>.*?</math>", html(f"${tex}$"))
    assert [re.sub("<[^>]*>", "", piece) for piece in found] == pieces


def test_a_bare_line_break_makes_a_row():
    assert html(r"$$a\\b\\$$").count("<mtr>") == 2
    assert html(r"$$a&=b\\&=c$$").count("<mtd") == 4
    assert html(r"$$\begin{matrix}a\end{matrix}\\b$$").count("<mtr>") == 3


def test_limits_go_under_an_operator_in_display_only():
    assert "<munder>" in html(r"$$\mathop{\mathrm{argmin}}_x$$")
    assert "<munder>" in html(r"$\mathop{\arg\min}\limits_x$")
    assert "<munder>" not in html(r"$\mathop{\mathrm{argmin}}_x$")


def test_a_definition_holds_for_the_rest_of_its_note_only():
    assert sketch("$$\\def\\v{w}$$\n\n$\\v$") == "⟨w⟩"
    assert sketch(r"$\def\alpha{a}$ $\alpha$") == "⟨a⟩"
    assert sketch(r"$\alpha$") == "⟨α⟩"


def test_site_macros_take_arguments_and_can_be_redefined():
    macros = {"pair": "(#1,#2)", r"\E": "E", "R": "r"}
    assert sketch(r"$\pair ab\E\R$ $\def\E{F}\E$", macros=macros) == "⟨(a,b)Er⟩ ⟨F⟩"
    assert sketch(r"$\E$", macros=macros) == "⟨E⟩"


def test_bad_site_macros_are_named():
    good = {"ok": r"\|#1\|", r"\b": r"\mathbf", "lp": r"\left(", "both": r"\ok{x}"}
    bad = {"a1": "x", "open": "{", "typo": r"\alpah", "loop": r"\loop", "toml": "\beta", "n": 3}
    faults = dict(check_macros(good | bad))
    assert list(faults) == list(bad)
    assert r"\alpah" in faults["typo"]
    assert "single quotes" in faults["toml"]


@pytest.mark.parametrize(
    ("tex", "cause"),
    [
        (r"\frac{1}{", "{ is never closed"),
        (r"\nosuchcommand", r"unknown command \nosuchcommand"),
        ("a}", "} has no {"),
        (r"\left(x", r"\left is never closed"),
        (r"\begin{foo}x\end{foo}", "unknown environment"),
        ("x^1^2", "duplicate"),
        (r"\color{#12}x", "not a colour"),
        (r"\kern{wide}", "not a length"),
        (r"\char{big}", "not a character"),
        (r"\enclose{blob}{x}", "cannot draw"),
        (r"\begin{CD}A @>f> B\end{CD}", "never closed"),
        (r"a\tag{1}\tag{2}", r"two \tag"),
    ],
)
def test_bad_tex_is_an_error_on_its_own_line_deep_in_a_paragraph(tex, cause):
    problem = only_problem(f"---\ntitle: T\n---\n\n> one $a$\n> two\n> 三 ${tex}$ four")
    assert (problem.file, problem.line, problem.severity) == ("dir/note.md", 7, "error")
    assert cause in problem.message
    assert problem.excerpt.startswith(tex)


def test_the_caret_points_at_the_fault_after_rewriting():
    problem = only_problem("$$\n\\def\\a{xxxx}\n\\a \\\\\n\\text{中} \\oops + 1\n$$")
    assert problem.line == 4
    assert problem.excerpt == "\\text{中} \\oops + 1\n          ^"


def test_all_faults_are_found_in_one_pass():
    note = read("$\\a$\n\n| h |\n|-|\n| $\\b$ |\n\n## $\\c$\n\nx[^1]\n\n[^1]: $\\d$")
    assert [problem.line for problem in note.problems] == [1, 5, 7, 11]


def test_a_percent_sign_after_a_number_is_a_warning():
    assert only_problem("$p = 50% + x$").severity == "warning"


def tags(text):
    return re.findall(r'class="tag"[^>]*>(.*?)</span>', html(text))


def test_equations_are_numbered_through_the_note():
    assert tags(
        r"""
$$a$$
\begin{equation}b\end{equation}
\begin{align}c\\d\notag\\e\tag{A}\\f\\\end{align}
$$g\label{g}$$
$$h\tag*{end}$$
\begin{equation}\begin{split}i\\j\end{split}\end{equation}
\begin{align*}k\\l\end{align*}
$$m\tag{x}\\n\tag{y}$$
"""
    ) == ["(1)", "(2)", "(A)", "(3)", "(4)", "end", "(5)", "(x)", "(y)"]


def test_references_link_forwards_and_backwards():
    note = read(
        "\\eqref{式一} $\\ref{b}$\n\n$$a\\label{式一}$$\n\n$$\\eqref{式一}\\tag{B}\\label{b}$$"
    )
    body = filled(note, "p-")
    assert len(re.findall(r'<a href="#p-式一"[^>]*>\(1\)</a>', body)) == 2
    assert re.search('<a href="#p-b"[^>]*>B</a>', body)
    assert 'id="p-式一"' in body
    assert note.ids == {"式一", "b"}
    assert note.sections[0].text.startswith("(1) B")


def test_an_unknown_or_repeated_label_is_an_error():
    problem = only_problem("$$a\\label{bayes}$$\n\nsee\n\\eqref{bays}")
    assert (problem.line, problem.hint) == (4, "did you mean 'bayes'?")
    assert only_problem("$$a\\label{x}$$\n$$b\\label{x}$$").line == 2


def test_the_characters_of_formulas_are_listed_once():
    assert read(r"text $b<\alpha$ é $\alpha$").math_characters == " α"
    assert read("text").math_characters == ""
