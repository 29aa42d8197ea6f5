"""Notes at and past the limits. Run as a script, it reads those past them under a cap on memory."""

import json
import sys

N = 50_000
SECTION = "## Part\n\nSome *text*, $x_{i}^2$ and [a link](a.md).\n\n$$\na\\\\b\n$$\n\n"
BOMB = "".join(f"k{n + 1}: &k{n + 1} [*k{n}, *k{n}, *k{n}]\n" for n in range(15))

#: Notes of a size `n` that would lead a careless parser to look ahead from every sign.
GROWING = {
    "a long note": lambda n: SECTION * (n // 10),
    "prices": lambda n: "$5 " * n,
    "open parentheses": lambda n: "\\( " * n,
    "open brackets": lambda n: "[" * n,
    "nested brackets": lambda n: "[" * n + "]" * n + "\n\n[a]: b",
    "open links": lambda n: "[a](b " * n,
    "open emphasis": lambda n: "*a _b " * n + "c~~ " * n,
    "open tags": lambda n: "a " + '<a b="<!-- <? ' * n,
    "open paragraphs": lambda n: "<p>" * n,
    "lazy quotes": lambda n: "> # a\nb\n" * n,
    "short quotes": lambda n: "> a\n# b\n" * n,
    "backticks": lambda n: "` `` ``` a" * n,
    "a sparse table": lambda n: "|a" * n + "\n" + "|-" * n + "\n" + "b\n" * n,
    "open displays": lambda n: "$$ a\n\nsome words\n\n" * n,
    "open environments": lambda n: "\\begin{align}\n" * n,
    "dollars": lambda n: "$" * n + " $$",
    "citations": lambda n: "[@a @b [c [@d; " * n,
    "first letters": lambda n: "(a) x\n(i) y\n" * n,
    "sub-questions": lambda n: "(a) x\n(b) y\n\n" * n,
    "images in images": lambda n: "![a ![b](c){width=1}](d)" * n,
    "answers in HTML": lambda n: '<b class="answer">a</b> ' * n,
    "marked answers": lambda n: "[a](b){.answer} `c`{.answer} \\begin{answer} " * n,
    "long comments": lambda n: "::: {#a}\n:::\n" + "a <!-- b\n\nc --> d <!--\n" * n,
    "quotes and dashes": lambda n: "\"'a--" * n,
    "footnotes": lambda n: "".join(f"a[^{i}]\n\n[^{i}]: b\n\n" for i in range(n)),
    "references": lambda n: "".join(f"::: lemma {{#a{i}}}\n[](#a{i})\n:::\n" for i in range(n)),
}

#: Each note, and words from the first error that it must give.
EXTREMES = {
    "unbraced nesting": ("$" + "\\sqrt" * 3_900 + " x$", None),
    "a huge note": ("a" * 5_000_001, "larger than 5 MB"),
    "deep quotes": (">" * N + " a", "nested more than 40"),
    "deep lists": ("- " * 5_000 + "a", "nested more than 40"),
    "deep footnotes": ("[^a]\n\n" + "[^a]: " * 5_000 + "b", "already defined"),
    "deep folds": ("::: proof\n" * 5_000 + ":::\n" * 5_000, "nested more than 40"),
    "deep images": ("![" * 5_000 + "](a)" * 5_000, "nested more than 40"),
    "a long formula": ("$" + "x+" * N + "x$", "longer than 20,000"),
    "deep groups": ("$" + "{" * 9_000 + "}" * 9_000 + "$", "nested more than 50"),
    "an endless macro": (r"$\def\a{\a}\a$", "20,000 tokens"),
    "a doubling macro": (r"$\def\a#1{\a{#1#1}}\a x$", "20,000 tokens"),
    "many endless macros": (r"$\def\a{\a\a}$ " + r"$\a$ " * 5_000, "20,000 tokens"),
    "deep groups from a macro": (r"$\def\a#1{{{#1}}}" + r"\a{" * 40 + "}" * 40 + "$", "than 50"),
    "an alias bomb": (f"---\nk0: &k0 x\n{BOMB}---", "aliases expand"),
    "deep YAML": ("---\na: " + "[" * 100 + "\n---", "nested more than 20"),
    "deeper YAML": ("---\na: " + "[" * N + "\n---", "nest"),
    "long YAML": ("```figure f\n" + "a: b\n" * N + "```", "longer than 100,000"),
}

if __name__ == "__main__":
    from cutline.notes.reader import read_note

    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
    messages = {
        name: [problem.message for problem in read_note(text.encode(), "a.md").problems]
        for name, (text, _) in EXTREMES.items()
    }
    json.dump(messages, sys.stdout)
