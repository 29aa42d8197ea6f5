"""Stretches of Markdown that a grader's marks, or jupytext's cell metadata, set apart."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from cutline.notes import tokens
from cutline.notes.blocks.display_math import line_text
from cutline.notes.cells import options, showing
from cutline.notes.context import Context
from cutline.notes.dialects.lines import FENCED, ByType, lines_within, opening, push
from cutline.notes.kinds import NOT_ANSWER
from cutline.notes.private import graders, otter, tags
from cutline.notes.syntax import BlockRule, Dialect
from cutline.notes.tokens import BlockStart, last_line_of, line_of

_SIGNS = r"[^\w\n`]*"
_BEGIN = rf"(?m){FENCED}|^(?P<before>[^`\n]*?)BEGIN (?P<name>HIDDEN TESTS|MARK SCHEME|SOLUTION)"
_SOLUTION = re.compile(rf"{_SIGNS}(BEGIN|END) SOLUTION{_SIGNS}")
_OTTER_COMMENT = re.compile(r"<!-- *(# *(?:BEGIN|END) +(?:QUESTION|PROMPT|SOLUTION|TESTS)) *-->")
_JUPYTEXT = re.compile(r"<!-- *#(end)?(region|markdown|md|raw)\b(.*?)-->")
_METADATA_KEY = re.compile(r"([\w.-]+)=")


def jupytext_metadata(text: str) -> dict[str, Any]:
    """`tags=["a"] key=true`, or the same as one JSON object."""
    decoder, metadata, end = json.JSONDecoder(), {}, 0
    with suppress(ValueError, RecursionError):
        if re.match(r'[^={]*\{\s*"', text):
            return dict(decoder.raw_decode(text, text.index("{"))[0])
    while key := _METADATA_KEY.search(text, end):
        end = key.end()
        with suppress(ValueError, RecursionError):
            metadata[key[1]], end = decoder.raw_decode(text, end)
    if "tags" not in metadata and (listed := re.search(r"tags\W+\[([^\[\]]*)", text)):
        metadata["tags"] = re.findall(r"[\w-]+", listed[1])  # a slip must not publish the cell
    return metadata


def _prepare(markdown: str, line: int, context: Context) -> str:
    """As for nbgrader, these go by the line, whatever Markdown they stand in."""

    if "BEGIN" not in markdown:
        return markdown
    text = graders.with_plain_spaces(markdown)
    lines, pattern = text.split("\n"), re.compile(_BEGIN)
    last_end = {name: text.rfind(f"END {name}") for name in (*graders.NEVER, "SOLUTION")}
    position = counted = number = 0
    while mark := pattern.search(text, position):
        position, name = mark.end(), mark["name"]
        is_closed = bool(name) and last_end[name] >= position
        # After words, a mark counts only if it has its end: a sentence may be about one.
        if not name or (re.search(r"\w", mark["before"]) and not is_closed):
            continue
        number, counted = number + text.count("\n", counted, position), position
        if name == "SOLUTION":
            _unread_marks(context).add(line + number)
            continue
        position = text.find(f"END {name}", position) if is_closed else len(text)
        last = number + text.count("\n", counted, position)
        lines[number : last + 1] = [""] * (last + 1 - number)
        context.builder.is_graded = True
        context.builder.withhold_lines(graders.NEVER[name], line + number, line + last)
        if not is_closed:
            showing.report_unpaired(f"BEGIN {name}", line + number, context)
    return "\n".join(lines)


def _unread_marks(context: Context) -> set[int]:
    lines: set[int] = context.memory.setdefault("solution marks", set())
    return lines


def _report_unread_marks(context: Context) -> None:
    for line in sorted(_unread_marks(context)):
        context.builder.is_graded = True
        hint = "give BEGIN SOLUTION and END SOLUTION lines of their own, outside formulas and HTML"
        context.doubt(line, "what follows this mark", hint)


def _mark(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    patterns = {"otter": _OTTER_COMMENT, "solution": _SOLUTION, "jupytext": _JUPYTEXT}
    found = ((name, opening(pattern, state, first)) for name, pattern in patterns.items())
    name, match = next((one for one in found if one[1]), ("", None))
    if match and not silent:
        last = first
        if name == "jupytext" and match[2] == "raw" and not match[1]:
            below = lines_within(state, first + 1, end)
            last = next((n for n in below if "#endraw" in line_text(state, n)), first)
        raw = state.getLines(first + 1, last, state.blkIndent, True)
        push(state, f"{name}_mark", first, last + 1, raw, match=match)
    return bool(match)


def _solution_mark(token: Token, context: Context) -> list[Token]:
    line, opens = line_of(token), token.meta["match"][1] == "BEGIN"
    _unread_marks(context).discard(line)
    context.builder.is_graded = True
    context.builder.withhold_lines("grader's setting", line, line)
    return [tokens.region("solution", line, line, {"stub": graders.TEXT_STUB} if opens else None)]


def _otter_mark(token: Token, context: Context) -> list[Token]:
    _unread_marks(context).discard(line := line_of(token))
    return otter.boundary(token.meta["match"][1], line, line, context) or []


def _jupytext_mark(token: Token, context: Context) -> list[Token]:
    (closes, kind, rest), first = token.meta["match"].groups(), line_of(token)
    last = last_line_of(token)
    if kind != "raw":
        context.builder.withhold_lines("comment", first, first)
        return [tokens.region("cell", first, first, None if closes else jupytext_metadata(rest))]
    _unread_marks(context).discard(first + 1)
    if (made := otter.boundary(token.content, first, last, context)) is not None:
        return made
    inside = context.blocks(token.content, first + 1)
    return _cell(jupytext_metadata(rest), inside, first, last, context)


def _fence(token: Token, context: Context) -> list[Token]:
    """A plain fence never runs, but it is what jupytext makes of a code cell."""
    first, last, info = line_of(token), last_line_of(token), token.info.strip()
    language, _, rest = info.partition(" ")
    is_otter = language == "otter" or otter.OLD_SETTINGS.match(token.content)
    if is_otter and (made := otter.boundary(token.content, first, last, context)) is not None:
        return made
    metadata = jupytext_metadata(rest)
    has_marks = graders.has_marks(token.content) or otter.otter_of(context).block
    if language.startswith("{") and not language.startswith("{."):
        return [token]
    if NOT_ANSWER in info or not (has_marks or {"tags", "nbgrader"} & metadata.keys()):
        return [token]
    given = {**options.of_metadata(metadata), "tags": tags.tags_in(metadata), "eval": "false"}
    given = {"echo": "true", "include": "true", **given}
    cell = options.read_cell(language.strip("{.}"), token.content, first, first + 1, given, context)
    return showing.shown(cell, context)


@dataclass
class _Open:
    name: str
    about: Mapping[str, Any]
    line: int  # of its mark
    first: int  # the index of its content among the tokens made
    depth: int


def _pair(found: list[Token], context: Context) -> list[Token]:
    """A region that starts in a list or a block and ends outside it is cut into several."""
    if not any(token.type == "region" for token in found):
        return found
    made: list[Token] = []
    stack: list[_Open] = []
    ending: set[str] = set()  # those whose end stands deeper than their start
    depth = 0

    def wrap(region: _Open, last: int) -> None:
        made[region.first :] = _wrapped(region, made[region.first :], last, context)

    for token in found:
        step = {"block_start": 1, "block_end": -1}.get(token.type, token.nesting)
        if token.type == "region":
            ending.add(name := token.info)
        while stack and stack[-1].depth == depth and ending & {one.name for one in stack}:
            wrap(region := stack.pop(), line_of(token) - 1 if token.type == "region" else 0)
            ending.discard(region.name)
        if token.type == "region":
            if not any(region.name == name for region in stack):
                ending.discard(name)
            if token.meta["about"] is not None:
                stack.append(_Open(name, token.meta["about"], line_of(token), len(made), depth))
            continue
        is_gap = step < 0 or token.meta.get("is_public")
        interrupted = [region for region in stack if is_gap and region.depth == depth]
        for region in reversed(interrupted):
            wrap(region, 0)
        made.append(token)
        depth += step
        for region in interrupted:
            region.first, region.depth = len(made), depth
    for region in reversed(stack):
        if region.name in ("solution", "tests") and region.name not in ending:
            showing.report_unpaired(f"BEGIN {region.name.upper()}", region.line, context)
        wrap(region, 0)
    return made


def _wrapped(region: _Open, inside: list[Token], last: int, context: Context) -> list[Token]:
    placed = [token for token in inside if token.map and line_of(token) >= region.line]
    if not placed:
        return inside
    first = min(map(line_of, placed))
    last = context.includes.last_own_line(map(last_line_of, placed), max(first, last))
    if region.name == "tests":
        context.builder.withhold_lines("hidden test", first, last)
        return []
    if region.name != "solution":
        return _cell(region.about, inside, first, last, context)
    start, region.about = BlockStart("solution", stub=region.about["stub"]), {"stub": ""}
    return tokens.block(start, inside, first, last)


def _cell(
    metadata: Mapping[str, Any], inside: list[Token], first: int, last: int, context: Context
) -> list[Token]:
    made = tags.text_cell(metadata, inside, first, last, context)
    made = tags.as_answer(tags.answer_kind(tags.tags_in(metadata), context), made, first, last)
    is_notes = made and tags.is_for_speaker(metadata)
    return tokens.block(BlockStart("notes"), made, first, last) if is_notes else made


REGIONS = Dialect(
    "regions",
    (BlockRule("mark of a region", "=#<%/[(*_-", _mark),),
    translate=ByType(
        {
            "solution_mark": _solution_mark,
            "otter_mark": _otter_mark,
            "jupytext_mark": _jupytext_mark,
            "fence": _fence,
        }
    ),
    pair=_pair,
    prepare=_prepare,
    finish=_report_unread_marks,
)
