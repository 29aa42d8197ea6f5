"""Notes at and past the limits. Run as a script, it reads them all under a cap on memory."""

import json
import sys

N = 50_000
SECTION = "## Part\n\nSome *text*, $x_{i}^2$ and [a link](a.md).\n\n$$\na\\\\b\n$$\n\n"
BOMB = "".join(f"k{n + 1}: &k{n + 1} [*k{n}, *k{n}, *k{n}]\n" for n in range(15))

#: Each note, and words from the first error that it must give.
EXTREMES = {
    "a long note": (SECTION * 2_000, None),
    "prices": ("$5 " * N, None),
    "open parentheses": ("\\( " * N, None),
    "open brackets": ("[" * N, None),
    "nested brackets": ("[" * N + "]" * N + "\n\n[a]: b", None),
    "open links": ("[a](b " * (N // 5), None),
    "open emphasis": ("*a _b " * (N // 5) + "c~~ " * (N // 5), None),
    "open tags": ("a " + '<a b="<!-- <? ' * (N // 5), None),
    "open paragraphs": ("<p>" * N, None),
    "lazy quotes": ("> # a\nb\n" * (N // 10), None),
    "short quotes": ("> a\n# b\n" * (N // 10), None),
    "backticks": (" ".join("`" * n for n in range(1, 500)), None),
    "a sparse table": ("|a" * 2_000 + "\n" + "|-" * 2_000 + "\n" + "b\n" * 10_000, None),
    "unbraced nesting": ("$" + "\\sqrt" * 3_900 + " x$", None),
    "open displays": ("$$ a\n\nsome words\n\n" * (N // 10), "never closed"),
    "open environments": ("\\begin{align}\n" * (N // 5), "never closed"),
    "dollars": ("$" * N + " $$", "never closed"),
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
