"""A note's frozen results, handed to its cells and its inline code as the note is read."""

import json
import posixpath
import re
from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import replace

from cutline.notes import limits
from cutline.notes.cells.model import Cell, Display, Missing, Output
from cutline.notes.context import Context
from cutline.notes.dialects.foreign import tally
from cutline.notes.front_matter.reading import read_front_matter
from cutline.notes.frozen.finding import RESULTS, Frozen
from cutline.notes.frozen.matching import INLINE_CODE, Line, Matched, match
from cutline.notes.frozen.outputs import FrozenCell
from cutline.notes.frozen.parts import Part, code_lines, parts_of
from cutline.notes.model import place_of
from cutline.notes.private.graders import has_marks
from cutline.notes.writing.markup import without_controls
from cutline.paths import to_disk

_INCLUDE = re.compile(r"""[ \t]*\{\{< *include +["']?([^\n"']+?)["']? *>\}\}\s*""")
#: A cell may write one end of a div or a comment, and so hide the prose that follows it.
_ONE_END = re.compile(
    r"\s*(?::{3,}.*|<!--|-->|</?(?:div|details|aside)\b[^<>]*>(?:<summary.*)?)\s*"
)
_Place = tuple[str, int]


class Results:
    """`markdown` is the note's, which starts on `first_line`."""

    def __init__(self, frozen: Frozen, markdown: str, first_line: int, context: Context) -> None:
        assert context.options.root
        self._context, self._folder = context, context.options.root / to_disk(frozen.folder)
        self._cells: dict[_Place, deque[list[Part]]] = defaultdict(deque)
        self._lines: dict[_Place, tuple[str, str]] = {}  # as written, and with its values
        self._values: dict[tuple[_Place, str], str] = {}  # those that a solution may have made
        self._silent: set[tuple[str, ...]] = set()  # code that showed nothing, in stale results
        top = frozen.folder.partition("_freeze/")[0]
        self._name = context.builder.file.removeprefix(top)  # in Quarto's project
        self._is_stale = True
        self._fault = "could not be matched with its cells"
        try:
            stored = json.loads((self._folder / RESULTS).read_bytes())
            text = without_controls(stored["result"]["markdown"]).replace("\r\n", "\n")
            is_fresh = stored["hash"] in frozen.source_hashes
        except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
            self._fault = "cannot be read"
            return
        lines = read_front_matter(text, "").markdown.split("\n")
        self._is_stale = not is_fresh
        if is_fresh:
            source = [*self._source(markdown, context.builder.file, first_line, 0)]
            settings = f"{context.meta} {context.options.defaults}"
            is_loose = "asis" in settings or bool(re.search(r"opts_chunk[^)]*asis", markdown))
            self._take(match(source, lines, is_loose), source)
        else:
            self._fault = "are older than its text"
            self._silent = {
                tuple(code_lines([part]))
                for part in parts_of(lines)
                if "cell" in part.classes and "cell-output" not in part.text
            }

    def _source(self, markdown: str, file: str, first_line: int, depth: int) -> Iterator[Line]:
        """Quarto puts in what a note includes before the engine sees it."""
        folder = posixpath.dirname(self._context.builder.file)
        for number, text in enumerate(markdown.split("\n"), first_line):
            include = _INCLUDE.fullmatch(text) if "{{<" in text and depth < limits.NESTING else None
            other = include and posixpath.normpath(posixpath.join(folder, include[1]).lstrip("/"))
            if other and (included := self._context.includes.peek(other)) is not None:
                yield from self._source(included, other, 1, depth + 1)
            else:
                yield Line(file, number, text)

    def _take(self, matched: Matched, source: list[Line]) -> None:
        for cell, parts in matched.cells.items():
            written = [line for part in parts for line in part.lines if line.strip()]
            is_end = all(map(_ONE_END.fullmatch, written)) and "cell" not in "".join(written)
            if written and is_end and len(written) <= len(cell.lines):
                for line, text in zip(cell.lines, written + [""] * len(cell.lines), strict=False):
                    self._lines[line[:2]] = (line.text, text)
            else:
                self._cells[cell.lines[0][:2]].append(parts)
        whole = "\n".join(line.text for line in source)
        is_graded = has_marks(whole) or "nbgrader" in whole or "otter" in whole
        for lines, values in matched.values:
            self._take_values(lines, values, is_graded)

    def _take_values(self, lines: list[Line], values: list[str], is_graded: bool) -> None:
        """A value is Markdown, which may even open a comment, so it goes into the text."""
        prose, waiting = "\n".join(line.text for line in lines), iter(values)

        def value_of(code: re.Match[str]) -> str:
            value = " ".join(next(waiting).strip("\n").split("\n"))
            if is_graded and not _ONE_END.fullmatch(value):
                line = lines[prose.count("\n", 0, code.start())]
                self._values[line[:2], " ".join(code[1].split())] = value
                return code[0]
            return "\u200b\n" * code[0].count("\n") + value  # no line may move, or be blank

        texts = INLINE_CODE.sub(value_of, prose).split("\n")
        for line, text in zip(lines, texts, strict=True):
            if text != line.text:
                self._lines[line[:2]] = (line.text, text)

    def _place(self, line: int) -> _Place:
        builder = self._context.builder
        return place_of(line, builder.file, builder.included)

    def with_values(self, markdown: str, line: int) -> str:
        if not self._lines:
            return markdown
        (file, first), texts = self._place(line), markdown.split("\n")
        for at, text in enumerate(texts):
            written, filled = self._lines.get((file, first + at), (text, text))
            texts[at] = filled if written == text else text
        return "\n".join(texts)

    def value(self, code: str, line: int) -> Display | None:
        value = self._values.get((self._place(line), " ".join(code.split())))
        if value is None and self._is_stale:
            tally(self._context, line, *self._warning, "warning")
        return None if value is None else Display({"text/markdown": value})

    @property
    def _warning(self) -> tuple[str, str]:
        message = f"the frozen results of {self._context.builder.file} {self._fault}"
        return message, f"run `quarto render {self._name}`"

    def of_cell(self, cell: Cell) -> tuple[Cell, list[Output] | None]:
        """The cell that is returned hides whatever Quarto hid."""
        waiting = self._cells.get(self._place(cell.line))
        if not waiting:
            code = tuple(filter(None, map(str.strip, cell.source.split("\n"))))
            if not cell.says("eval", True):
                return cell, None
            if code and code in self._silent:
                tally(self._context, cell.line, *self._warning, "warning")
                return cell, []
            return cell, [Missing("not_frozen", *self._warning)]
        frozen, options = FrozenCell(cell, waiting.popleft(), self._folder), dict(cell.options)
        if not frozen.shows_code:
            options["echo"] = "false"
        name = "tbl-cap" if cell.text("label").startswith("tbl-") else "fig-cap"
        is_part = "fig-subcap" in options or "tbl-subcap" in options
        if frozen.captions and not is_part and not isinstance(options.get(name), list):
            captions = [*dict.fromkeys(frozen.captions)]
            options[name] = captions if captions[1:] else captions[0]
        return replace(cell, options=options), frozen.outputs
