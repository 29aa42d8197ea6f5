r"""What is Jupyter's only in a notebook: formulas between `\\(` and `\\)`, or `\\[` and `\\]`."""

from cutline.notes.inline.scanner import Scanner
from cutline.notes.syntax import Dialect, InlineRule

_CLOSERS = {r"\\(": r"\\)", r"\\[": r"\\]"}


def _formula(scanner: Scanner, at: int) -> int | None:
    opener = scanner.text[at : at + 3]
    start = at + len(opener)
    if opener not in _CLOSERS or (stop := scanner.find(_CLOSERS[opener], start)) < 0:
        return None
    tex, display = scanner.text[start:stop], opener.endswith("[")
    formula = scanner.context.formulas.write(tex, scanner.line(at), display)
    return scanner.add(formula.html, formula.text, stop + len(opener))


JUPYTER = Dialect("jupyter", inline_rules=(InlineRule("doubled backslash", "\\", _formula),))
