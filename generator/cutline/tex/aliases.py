"""Commands of other TeX renderers that are a plain macro away from what math-core knows."""

from cutline.tex.macros import macro_from

_NOTHING = (
    "nobreak allowbreak hfill hfil unboldmath centering protect displaybreak qedhere nonscript"
    " oldstyle relax xspace"
)
_OPERATORS = "tr Tr sgn sign rank diag arccot arcsec arccsc sech csch"
# Each is both \math… and unicode-math's \sym…, and with `bf` before it the same in bold.
_ALPHABETS = {
    **{name: rf"\math{name}" for name in ["rm", "it", "bb", "frak", "scr", "cal", "sf", "tt"]},
    "up": r"\mathrm",
    "sfup": r"\mathsf",
    "sfit": r"\mathsf",
}
# Signs that the font has in one size or weight only.
_TWINS = {
    "smallsetminus": r"\setminus",
    "thicksim": r"\sim",
    "thickapprox": r"\approx",
    "shortmid": r"\mid",
    "nshortmid": r"\nmid",
    "shortparallel": r"\parallel",
    "nshortparallel": r"\nparallel",
    "smallsmile": r"\smile",
    "smallfrown": r"\frown",
    "varpropto": r"\propto",
    "divsymbol": r"\div",
    "arrowvert": r"\vert",
    "bracevert": r"\vert",
    "Arrowvert": r"\Vert",
}

_BODIES = {
    **_TWINS,
    **{f"sym{name}": command for name, command in _ALPHABETS.items()},
    **{
        f"{prefix}bf{name}": rf"\boldsymbol{{{command}{{#1}}}}"
        for prefix in ("math", "sym")
        for name, command in _ALPHABETS.items()
    },
    **{f"math{name}": _ALPHABETS[name] for name in ["up", "sfup", "sfit"]},
    **dict.fromkeys(_NOTHING.split(), ""),
    **{name: rf"\operatorname{{{name}}}" for name in _OPERATORS.split()},
    **dict.fromkeys(["dotsc", "dotso", "hdots", "mathellipsis"], r"\ldots"),
    **dict.fromkeys(["dotsb", "dotsm", "dotsi"], r"\cdots"),
    **dict.fromkeys(["mbox", "hbox", "textnormal", "textup", "textmd"], r"\text"),
    **dict.fromkeys(["cr", "newline"], r"\\"),
    **dict.fromkeys(
        ["ensuremath", "vcenter", "mathnormal", "symnormal", "shoveleft", "shoveright"], "{#1}"
    ),
    **dict.fromkeys(["mathds", "mathbbm"], r"\mathbb"),
    **dict.fromkeys(["sdot", "centerdot"], r"\cdot"),
    **{name: rf"\text{{{name}}}" for name in ["TeX", "LaTeX", "KaTeX"]},
    "C": r"\mathbb{C}",
    "Q": r"\mathbb{Q}",
    "textsl": r"\textit",
    "pmb": r"\boldsymbol",
    "mit": r"\it",
    "enskip": r"\enspace",
    "strut": r"\mathstrut",
    "qed": r"\square",
    "euro": r"\text{€}",
    "smallint": r"{\textstyle\int}",
    "varlimsup": r"\mathop{\overline{\mathrm{lim}}}",
    "varliminf": r"\mathop{\underline{\mathrm{lim}}}",
    "varinjlim": r"\mathop{\underrightarrow{\mathrm{lim}}}",
    "varprojlim": r"\mathop{\underleftarrow{\mathrm{lim}}}",
    "intop": r"\int\limits",
    "colon": r"\mkern2mu\mathopen{:}\mkern6mu\mathopen{}",
    "stackbin": r"\mathbin{\overset{#1}{#2}}",
    "overunderset": r"\overset{#1}{\underset{#2}{#3}}",
    "skew": r"#2{#3}",
    "framebox": r"\fbox",
    "overlinesegment": r"\overbracket",
    "underlinesegment": r"\underbracket",
    "ketbra": r"\ket{#1}\bra{#2}",
    "Ketbra": r"\Ket{#1}\Bra{#2}",
    "begingroup": "{",
    "endgroup": "}",
    "matrix": r"\begin{matrix}#1\end{matrix}",
    "array": r"\begin{matrix}#1\end{matrix}",
    "pmatrix": r"\begin{pmatrix}#1\end{pmatrix}",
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
