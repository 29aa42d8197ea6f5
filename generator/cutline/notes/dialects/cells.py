"""Code cells, in Quarto's and MyST's spellings, and how one that is not run is shown."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from markdown_it.token import Token

from cutline.notes import tokens
from cutline.notes.context import Context
from cutline.notes.dialects.foreign import tally
from cutline.notes.dialects.lines import by_type, line_of
from cutline.notes.dialects.unread import DIAGRAMS, diagram
from cutline.notes.dialects.vocabulary import LISTING
from cutline.notes.kinds import FIGURE, TABLE
from cutline.notes.markup import escape
from cutline.notes.model import Word
from cutline.notes.slots import Passage
from cutline.notes.syntax import Dialect
from cutline.notes.tokens import BlockStart
from cutline.notes.yamlish import as_text, load_entries
from cutline.text import truth

#: The languages of cells outside Quarto, where braces may also hold the name of a directive.
LANGUAGES = ("python", "r", "julia", "ojs", "bash", "sh", "sql", *DIAGRAMS)

_HEADER = re.compile(r"\{([A-Za-z]\w*)(?:[ ,]+(.*))?\}")
_KNITR_OPTION = re.compile(r"""([\w.-]+)(?:\s*=\s*("(?:[^"\\]|\\.)*+"|'[^']*+'|[^,]*+))?""")
_OPTION_LINES = re.compile(r"\n*+(?:(?:#|//|%%|--) ?\|(?: .*|[a-z].*)?\n)++")
_OPTION_SIGN = re.compile(r"^(?:#|//|%%|--) ?\| ?", re.MULTILINE)
#: Jupyter Book's tags, as the options that mean the same.
_TAGS = {
    "remove-cell": ("include", "false"),
    "remove-input": ("echo", "false"),
    "remove-output": ("output", "false"),
    "hide-cell": ("code-fold", "true"),
    "hide-input": ("code-fold", "true"),
    "skip-execution": ("eval", "false"),
    "raises-exception": ("error", "true"),
}
#: What a cell can make, by the prefix of its label and of its options.
_CAPTIONED = {"fig": FIGURE, "tbl": TABLE}
_KERNELS = {"ipython": "python", "ipython3": "python", "ir": "r", "ojs": "javascript"}


@dataclass(frozen=True)
class Cell:
    language: str
    source: str  # without its options
    line: int  # of the fence
    source_line: int
    options: Mapping[str, Any]  # by Quarto's names; each scalar is the text that was written

    def says(self, option: str, default: bool) -> bool:
        """A word such as `fenced` or `asis` says more than "true", but says that too."""
        value = self.options.get(option)
        if not isinstance(value, str):
            return default
        return value != "F" and truth(value) is not False

    def text(self, option: str) -> str:
        value = self.options.get(option) or ""
        return " ".join(map(str, value)) if isinstance(value, list) else str(value).strip()


def read_cell(
    language: str, body: str, line: int, body_line: int, given: Mapping[str, Any], context: Context
) -> Cell:
    """The cell's own `#|` lines win over the options `given`, its note's, and its folder's."""
    options = {**context.options.cell_options, **_note_options(context.meta), **given}
    if match := _OPTION_LINES.match(body):
        options |= yaml_options(_OPTION_SIGN.sub("", match[0]), body_line, context)
        body, body_line = body[match.end() :], body_line + match[0].count("\n")
    options = {name.replace(".", "-"): value for name, value in options.items()}
    tags = re.findall(r"[\w-]+", str(options.get("tags", "")).replace("_", "-"))
    options |= dict(_TAGS[tag] for tag in tags if tag in _TAGS)
    language = _KERNELS.get(language.lower(), language.lower())
    return Cell(language, body, line, body_line, options | {"tags": tags})


def yaml_options(source: str, line: int, context: Context) -> dict[str, Any]:
    entries = load_entries(source, ("caption", "alt"), last_wins=True)
    for fault in entries.faults:
        message = f"these options cannot be read: {fault.message}"
        context.builder.report(line + fault.line, message, fault.hint, "warning")
    return dict(as_text(entries.values))


def _note_options(meta: Mapping[str, Any]) -> dict[str, str]:
    execute = meta.get("execute")
    return {key: str(value) for key, value in execute.items()} if isinstance(execute, dict) else {}


def shown(cell: Cell, context: Context) -> list[Token]:
    """The code, and a numbered place for the figure or table that it would make."""
    if not cell.says("include", True):
        return []
    if cell.language in DIAGRAMS:
        source = diagram(cell.language, cell.source, cell.line, context)
        output = _output(cell)
        return tokens.block(output, [source], cell.line) if output else [source]
    if cell.says("eval", True):
        tally(context, cell.line, "a code cell is not run, so it has no output")
    made = _code(cell, context) if cell.says("echo", True) and cell.source.strip() else []
    if output := _output(cell):
        parts = cell.options.get("fig-subcap") or cell.options.get("tbl-subcap")
        if output.id and isinstance(parts, list):
            made += [tokens.label(f"{output.id}-{n + 1}", cell.line) for n in range(len(parts))]
        made += tokens.block(output, [not_run(cell.line, context)], cell.line)
    return made


def not_run(line: int, context: Context) -> Token:
    return tokens.html(f'<p class="not-run">{context.builder.add(Word("not_run"))}</p>\n', line)


def unevaluated(code: str, line: int, context: Context) -> Passage:
    tally(context, line, "code in a sentence is not run, so it is shown in place of its value")
    return Passage(f"<code>{escape(code)}</code>", code)


def _code(cell: Cell, context: Context) -> list[Token]:
    code = tokens.code(cell.source.strip("\n") + "\n", cell.language, cell.source_line)
    code.meta["cell"] = cell
    made = [code]
    if cell.says("code-fold", False):
        title = cell.text("code-summary") or context.builder.add(Word("code"))
        fold = BlockStart("details", title, folded=cell.text("code-fold") != "show")
        made = tokens.block(fold, made, cell.line)
    if name := cell.text("lst-label"):
        made = tokens.block(BlockStart(LISTING, cell.text("lst-cap"), name), made, cell.line)
    return made


def _output(cell: Cell) -> BlockStart | None:
    if name := cell.text("fig-name"):  # MyST's, which needs no prefix
        return BlockStart(FIGURE, cell.text("fig-cap"), name)
    for prefix, kind in _CAPTIONED.items():
        start = BlockStart(kind, cell.text(f"{prefix}-cap"))
        if cell.text("label").startswith(f"{prefix}-"):
            return replace(start, id=cell.text("label"))
        if start.title:
            return replace(start, numbered=False)
    return None


def _knitr_options(header: str) -> dict[str, str]:
    """`{r name, echo=FALSE}`"""
    options = {}
    for match in _KNITR_OPTION.finditer(header):
        if (value := match[2]) is None:
            options["label"] = match[1]
        elif value.startswith(('"', "'")):
            options[match[1]] = re.sub(r"\\([\\\"])", r"\1", value[1:-1])
        else:
            options[match[1]] = value.strip()
    return options


def _fence(token: Token, context: Context) -> list[Token]:
    match = _HEADER.fullmatch(token.info.strip())
    if not match or not (match[1].lower() in LANGUAGES or "quarto" in context.options.tools):
        return [token]
    line, given = line_of(token), _knitr_options(match[2] or "")
    return shown(read_cell(match[1], token.content, line, line + 1, given, context), context)


CELLS = Dialect("cells", translate=by_type({"fence": _fence}))
