"""What the tags and metadata of a cell say of who may see it, in a notebook or in jupytext."""

from collections.abc import Mapping, Sequence
from typing import Any

from markdown_it.token import Token

from cutline.notes import tokens
from cutline.notes.context import Context
from cutline.notes.front_matter.yaml_entries import table
from cutline.notes.kinds import NOT_ANSWER, REVEALING_INPUT, Kind, names_an_answer
from cutline.notes.private.answers import is_answer_name
from cutline.notes.private.graders import TEXT_STUB
from cutline.notes.tokens import BlockStart

#: The parts of a document that mystmd's themes show.
_SHOWN_PARTS = "abstract summary keypoints dedication epigraph data_availability acknowledgments"


def tags_in(metadata: Mapping[str, Any]) -> list[str]:
    """As Jupyter Book spells them, with those that other metadata stands for."""
    given = metadata.get("tags")
    given = given if isinstance(given, list) else [given or ""]
    tags = [str(tag).strip().lower().replace("_", "-") for tag in given if tag]
    # Jupyter's Exercise extensions mark the question too, as the first cell.
    if any(metadata.get(n) and not metadata.get(f"{n}_first") for n in ("solution", "solution2")):
        tags.append("solution")
    if "part" in metadata and str(metadata["part"]) not in _SHOWN_PARTS.split():
        tags.append("remove-cell")
    return tags


def answer_kind(tags: Sequence[str], context: Context) -> str:
    """The kind of block that a cell with these tags is, if that is an answer."""
    kinds = context.options.kinds
    named = (tag.lower() for tag in tags if names_an_answer([tag], kinds))
    return next(named, "solution" if is_answer_name(tags, kinds) else "")


def is_for_speaker(metadata: Mapping[str, Any]) -> bool:
    return table(metadata, "slideshow").get("slide_type") == "notes"


def as_answer(kind: str, inside: list[Token], first: int, last: int) -> list[Token]:
    """One that shows nothing gets no fold, but is still left out of a student's copy."""
    shown: str | Kind = kind if tokens.shows_something(inside) else REVEALING_INPUT
    return tokens.block(BlockStart(shown), inside, first, last) if kind and inside else inside


def checked(tags: Sequence[str], inside: list[Token], line: int, context: Context) -> list[Token]:
    """With the doubts that the tags raise, or settle."""
    if NOT_ANSWER in tags:
        return [
            tokens.unseen(lambda: context.settle(1)),
            *inside,
            tokens.unseen(lambda: context.settle(-1)),
        ]
    if not tags:
        return inside
    return [tokens.unseen(lambda: context.check_names(tags, line, "tag")), *inside]


def text_cell(
    metadata: Mapping[str, Any], inside: list[Token], first: int, last: int, context: Context
) -> list[Token]:
    """A text cell as its metadata has it, but for the tags that make an answer of it."""
    tags, grading = tags_in(metadata), table(metadata, "nbgrader")
    if "remove-cell" in tags:
        context.builder.withhold_lines("hidden cell", first, last)
        return []
    is_solution = grading.get("solution") is True or "otter-assign-solution-cell" in tags
    has_region = any(map(_starts_solution, inside))
    texts = [token.content for token in inside if token.type == "inline"]
    if is_solution and not has_region and texts != [TEXT_STUB] and "otter-include" not in tags:
        context.builder.is_graded = True
        start = BlockStart("solution", stub=TEXT_STUB)
        inside = tokens.block(start, context.paired(inside), first, last)
    if inside and {"hide-cell", "hide-input"} & {*tags}:
        inside = tokens.block(BlockStart("details"), context.paired(inside), first, last)
    return checked(tags, inside, first, context)


def _starts_solution(token: Token) -> bool:
    return token.type == "region" or bool(token.type == "block_start" and token.meta["start"].stub)
