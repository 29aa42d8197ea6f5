import pytest

from parsed import filled, html, only_problem, read, sketch


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("$a_1 * b_2 * c$", "⟨a1∗b2∗c⟩"),
        (r"$\sqrt{{a}}$", "⟨a⟩"),
        (r"$\newcommand{\v}[1]{#1}\v{x}$", "⟨x⟩"),
        ("$n$, $2x$, $2$, $0.5$ and 设$x$为", "⟨n⟩, ⟨2x⟩, ⟨2⟩, ⟨0.5⟩ and 设⟨x⟩为"),
        ("月费$3，年费$30，共$n$人", "月费$3，年费$30，共⟨n⟩人"),
        (r"pay $5 for $\alpha$", "pay $5 for ⟨α⟩"),
        (r"价格$5，参数$\alpha$", "价格$5，参数⟨α⟩"),
        ("where $$x_i$$ is", "where ⟨xi⟩ is"),
        ("$$x$$ is first", "⟨x⟩ is first"),
        ("$ x + y $ and $x $ and $ 1 $", "⟨x+y⟩ and ⟨x⟩ and ⟨1⟩"),
        ("$a +\nb$", "⟨a+b⟩"),
        ("$a$$b$", "⟨a⟩⟨b⟩"),
        ("$n$th and $x$2 and 2$x$", "⟨n⟩th and ⟨x⟩2 and 2⟨x⟩"),
        (r"\(a\) and \[b^2\] here", "⟨a⟩ and ⟦b2⟧ here"),
        ("$`a`$", "⟨a⟩"),
        (r"$a\text{if$b$}$ c", "⟨aifb⟩ c"),
        (r"$\$5$", "⟨$5⟩"),
        ("**$x$**的", "<strong>⟨x⟩</strong>的"),
        ("[$[a]$](b.md)", '<a href="b.md" aria-label="[a]">⟨[a]⟩</a>'),
        ("$a<b$ and $c>d$", "⟨a<b⟩ and ⟨c>d⟩"),
    ],
)
def test_finds_inline_math(text, expected):
    assert sketch(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "costs $5 and $10",
        "$5-$10, $5/$6 or ($7) ($8)",
        "5$ and 10$",
        "US$ 5 and US$ 6",
        "set $HOME and $PATH",
        "$1,000.50 or $2,000",
        "one $ sign",
        "the $ sign and the other $ sign",
    ],
)
def test_prices_stay_text(text):
    assert sketch(text) == text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"area \(in square metres\)", "area (in square metres)"),
        (r"f\(\) and f\(x\) \(Smith, 2020\) \(见下\)", "f() and f(x) (Smith, 2020) (见下)"),
        (r"a\[i\] and b\[i+1\]\[j\]", "a[i] and b[i+1][j]"),
        (r"\[see f(x) below\] \(50\% of cases\)", "[see f(x) below] (50% of cases)"),
        (r"$D$\[也叫样本集，与$\mathcal D$不同\]", "⟨D⟩[也叫样本集，与⟨𝒟\ufe00⟩不同]"),
        (r"\(where $x$ is\)", "(where ⟨x⟩ is)"),
        (
            r"\(x\), the \(n\)th, \(dx dy\), \(2\), 设\(f(x)\)",
            "⟨x⟩, the ⟨n⟩th, ⟨dxdy⟩, ⟨2⟩, 设⟨f(x)⟩",
        ),
        (r"so\(a^2\) \( speed \) \(speed+1\)", "so⟨a2⟩ ⟨speed⟩ ⟨speed+1⟩"),
        (r"so\[ a+b \] and \[x\] or \[\text{if$a$}\]", "so⟦a+b⟧ and ⟦x⟧ or ⟦ifa⟧"),
    ],
)
def test_brackets_that_pandoc_escapes_are_told_from_math(text, expected):
    assert sketch(text) == expected


def test_escapes_and_code_stay_text():
    assert sketch(r"\$x\$ and \[1\] and `$x$`") == "$x$ and [1] and <code>$x$</code>"
    assert sketch("$5 or `$x`") == "$5 or <code>$x</code>"
    assert "<math" not in html("```\n$x$\n$$\n```\n\n    $y$")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("text\n$$\na\n=\n+ b\n$$", "text ⟦a=+b⟧"),
        ("text $$\na\n=\n+ b\n$$ more", "text ⟦a=+b⟧ more"),
        ("> $$\n> a=b\n> $$", "<blockquote>⟦a=b⟧ </blockquote>"),
        ("- $$\n  a\n  - b\n  $$", "<ul><li>⟦a−b⟧ </li> </ul>"),
        ("1. x\n\n    $$\n    a\n    $$", "<ol><li> x ⟦a⟧ </li> </ol>"),
        ("$$a=b$$。\n\n正文\n\n$$c$$", "⟦a=b。⟧ 正文 ⟦c⟧"),
        ("$$\na\n$$ where b", "⟦a⟧ where b"),
        ("$$\na\n\n=b\n\n$$\nafter", "⟦a=b⟧ after"),
        ("$$a\n=b$$", "⟦a=b⟧"),
        ("\\[\na\n- b\n\\]", "⟦a−b⟧"),
        ("```math\na\n```", "⟦a⟧"),
        ("text\n\\begin{align*}\na&=b\\\\\n\\end{align*}\nmore", "text ⟦a=b⟧ more"),
        ("text\n    $$\n    a\n    $$", "text ⟦a⟧"),
    ],
)
def test_finds_display_math(text, expected):
    assert sketch(text) == expected


@pytest.mark.parametrize(
    "rest",
    [
        "\n\n## Next\n\nThe rest.",
        "\n\nThe rest.\n\n$$\nb\n$$",
        "\n\n$$\nb\n$$\n\nThe rest.",
        "\n\nThe rest.\n$$b$$",
    ],
)
def test_an_unclosed_display_is_one_error_and_swallows_nothing(rest):
    text = "intro\n\n$$\na" + rest
    problem = only_problem(text)
    assert (problem.line, problem.message) == (3, "$$ is never closed")
    assert "The rest." in filled(read(text))
    assert ("<mi>b</mi>" in filled(read(text))) == ("b" in rest)


@pytest.mark.parametrize("opener", ["so $$a", "\\[", "\\begin{align}"])
def test_other_unclosed_openers_are_errors_at_their_line(opener):
    assert only_problem(f"one\ntwo\n{opener}\n\nthree").line == 3


def test_bars_in_a_formula_do_not_split_a_cell():
    body = sketch("| $|x|$ | b |\n|-|-|\n| $p(y|x)$ | $\\|w\\|$ |\n| $5 | $6 |\n| $ | $ |")
    assert "<th>⟨|x|⟩</th>" in body
    assert "<td>⟨p(y|x)⟩</td><td>⟨‖w‖⟩</td>" in body
    assert "<td>$5</td><td>$6</td>" in body
    assert "<td>$</td><td>$</td>" in body


def test_math_in_raw_html_is_rendered_outside_code():
    assert sketch("<center>$a &lt; b$ <code>$c$</code></center>") == (
        "<center>⟨a<b⟩ <code>$c$</code></center>"
    )
    assert "<math" not in html("<script>\n$('a'); $(b)\n</script>\n\n<!-- $x$ -->")
