"""Commands of other TeX renderers that are a plain macro away from what math-core knows."""

from cutline.tex.macros import macro_from

_NOTHING = "nobreak allowbreak hfill hfil boldmath unboldmath centering protect displaybreak"
_OPERATORS = "tr Tr sgn sign rank diag arccot arcsec arccsc sech csch"

_BODIES = {
    **dict.fromkeys(_NOTHING.split(), ""),
    **{name: rf"\operatorname{{{name}}}" for name in _OPERATORS.split()},
    **dict.fromkeys(["dotsc", "dotso", "hdots", "mathellipsis"], r"\ldots"),
    **dict.fromkeys(["dotsb", "dotsm", "dotsi"], r"\cdots"),
    **dict.fromkeys(["mbox", "hbox", "textnormal", "textup", "textmd"], r"\text"),
    **dict.fromkeys(["cr", "newline"], r"\\"),
    **dict.fromkeys(["ensuremath", "vcenter", "mathnormal", "shoveleft", "shoveright"], "{#1}"),
    **dict.fromkeys(["pmb", "mathbfit"], r"\boldsymbol"),
    **dict.fromkeys(["mathds", "mathbbm"], r"\mathbb"),
    **dict.fromkeys(["sdot", "centerdot"], r"\cdot"),
    **{name: rf"\text{{{name}}}" for name in ["TeX", "LaTeX", "KaTeX"]},
    "C": r"\mathbb{C}",
    "Q": r"\mathbb{Q}",
    "textsl": r"\textit",
    "mathsfit": r"\mathsf",
    "mit": r"\it",
    "enskip": r"\enspace",
    "strut": r"\mathstrut",
    "qed": r"\square",
    "euro": r"\text{€}",
    "smallint": r"{\textstyle\int}",
    "varlimsup": r"\mathop{\overline{\mathrm{lim}}}",
    "varliminf": r"\mathop{\underline{\mathrm{lim}}}",
    "longequal": r"\xlongequal{}",
    "wideparen": r"\overparen",
    "overarc": r"\overparen",
    "cancelto": r"\cancel{#2}^{#1}",
    "textsuperscript": r"{}^{\text{#1}}",
    "textsubscript": r"{}_{\text{#1}}",
    "substack": r"\begin{subarray}{c}#1\end{subarray}",
    "displaylines": r"\begin{gathered}#1\end{gathered}",
    "eqalign": r"\begin{aligned}#1\end{aligned}",
    "intertext": r"\text{#1}\notag\\",
    "rlap": r"\mathrlap",
    "llap": r"\mathllap",
    "clap": r"\mathclap",
    "abs": r"\left|#1\right|",
    "norm": r"\left\|#1\right\|",
}

ALIASES = {f"\\{name}": macro_from(body) for name, body in _BODIES.items()}
