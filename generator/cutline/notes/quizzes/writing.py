"""Finishing a quiz's block: its choices and attributes become a `Response` and a `Marking`."""

import re
from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal

from cutline.notes.context import Context
from cutline.notes.inline.attributes import Attributes
from cutline.notes.kinds import CHOICE, FEEDBACK, NOT_ANSWER
from cutline.notes.model import Block
from cutline.notes.private.marks import EMPTY_BOX, Cut
from cutline.notes.quizzes import numbers
from cutline.notes.quizzes.model import ONLY_KEY, Accepted, Key, Marking, Response
from cutline.notes.slots import Passage, joined, keys_in, marker
from cutline.notes.tokens import BlockStart
from cutline.problems import Refusal, suggest

_SECRET = ("answer", "within", "goal")
_KNOWN = (*_SECRET, "points", "title", "name", "label", "class", "nonumber")
_STRAY_ATTRIBUTE = re.compile(r"\b(?:answer|within|goal|points)\s*[=＝]")
_HOW = "give it a list of [ ] and [x] choices, or {answer=…}, or {goal=…}"


def without_stray_attributes(context: Context, start: BlockStart, line: int) -> BlockStart:
    """Braces that cannot be read as attributes stay in the title, where the key would show."""
    if not _STRAY_ATTRIBUTE.search(start.title):
        return start
    hint = 'write them last, in braces, and quote what has spaces: {goal="roc.tpr > 0.9" points=2}'
    context.builder.report(line, "the quiz's attributes cannot be read", hint)
    return replace(start, title="", given=Attributes(typed={"": start.title}))


def points_of(context: Context, start: BlockStart, line: int) -> Decimal | None:
    if (written := start.given.values.get("points")) is not None:
        try:
            return numbers.points(written.rstrip(","))
        except Refusal as refusal:
            context.builder.report(line, refusal.message.text, refusal.message.hint)
    return None


def finish_quiz(context: Context, quiz: Block, start: BlockStart, first_inner_line: int) -> None:
    builder = context.builder
    choices = _blocks_in(context, quiz.body, lambda block: block.kind is CHOICE)
    given = {key: value for key, value in start.given.values.items() if key in _SECRET}
    is_foreign = quiz.kind.title or context.options.tools
    if is_foreign and not (choices or given or _has_ticked_box(context, quiz.body)):
        return  # the project's own kind of block, or another tool's, which only has this name
    remarks = [_take_feedback(context, block) for block in choices.values() or [quiz]]
    right = tuple(n for n, choice in enumerate(choices.values()) if choice.classes)
    number = None
    try:
        number = _checked(start, quiz, len(choices), right, context)
    except Refusal as refusal:
        if "" not in start.given.typed:  # else its cause is reported
            builder.report(quiz.line, refusal.message.text, refusal.message.hint)
    cuts = [block.cut for blocks in remarks for block in blocks if block.cut]
    for choice in choices.values():
        cuts += (
            Cut(choice.line, choice.line, f"[{x}]", f"[{x}]", EMPTY_BOX) for x in choice.classes
        )
    marking = Marking(
        quiz.line,
        right,
        number,
        given.get("goal", ""),
        tuple(joined(block.body for block in blocks) for blocks in remarks),
        (*cuts, *_attribute_cuts(start, quiz.line, first_inner_line)),
        is_public=NOT_ANSWER in quiz.classes,
    )
    answer = _with_key(context, quiz, marking)
    place = marker(next(iter(choices), answer))
    question = f"{quiz.title.text} {quiz.body.text.partition(place)[0]}"
    shown = tuple(choice.body for choice in choices.values())
    quiz.response = Response(question, shown, builder.passage(marking))
    own = Passage(builder.add(quiz.response), joined(shown).text)
    quiz.body = _replaced(
        quiz.body, place, own if choices else joined([own, Passage(place, place)])
    )
    for key in choices:
        quiz.body = _replaced(quiz.body, marker(key), Passage("", ""))


def _checked(
    start: BlockStart, quiz: Block, choices: int, right: tuple[int, ...], context: Context
) -> Accepted | None:
    """Raises `Refusal` for a quiz that cannot be marked."""
    values = start.given.values
    for key in values.keys() - _KNOWN:
        raise Refusal(f"a quiz has no attribute '{key}'", suggest(key, _KNOWN[:4], "attributes"))
    if _has_ticked_box(context, quiz.body):
        raise Refusal(
            "the quiz has an [x] inside another block or list", "move the choices out of it"
        )
    if (kinds := bool(choices) + ("answer" in values) + ("goal" in values)) != 1:
        cause = "more than one kind of answer" if kinds else "nothing to mark"
        raise Refusal(f"the quiz has {cause}", _HOW)
    if choices and not right:
        raise Refusal("the quiz has no right choice", "mark it with [x]")
    if choices and _blocks_in(context, quiz.body, lambda block: block.kind is FEEDBACK):
        raise Refusal("the quiz has feedback that belongs to no choice", "indent it under one")
    if "goal" in values and not values["goal"].strip():
        raise Refusal("the goal is empty", 'write it as goal="roc.tpr >= 0.9"')
    if "answer" in values:
        within = values.get("within")
        return numbers.accepted(values["answer"].rstrip(","), within and within.rstrip(","))
    if "within" in values:
        raise Refusal("within= has no number to be near", "give answer= too, or remove it")
    return None


def _blocks_in(
    context: Context, passage: Passage, is_wanted: Callable[[Block], bool]
) -> dict[str, Block]:
    slots = ((key, context.builder.slots.get(key)) for key in keys_in(passage.html))
    return {key: slot for key, slot in slots if isinstance(slot, Block) and is_wanted(slot)}


def _has_ticked_box(context: Context, passage: Passage) -> bool:
    """One that is no choice, and so would show even where the key is omitted."""
    inner = _blocks_in(context, passage, lambda block: not block.may_be_withheld).values()
    return " disabled checked " in passage.html or any(
        _has_ticked_box(context, block.body) for block in inner
    )


def _replaced(passage: Passage, old: str, new: Passage) -> Passage:
    return Passage(passage.html.replace(old, new.html), passage.text.replace(old, new.text))


def _take_feedback(context: Context, holder: Block) -> list[Block]:
    found = _blocks_in(context, holder.body, lambda block: block.kind is FEEDBACK)
    for key in found:
        holder.body = _replaced(holder.body, marker(key), Passage("", ""))
    return [*found.values()]


def _attribute_cuts(start: BlockStart, line: int, first_inner_line: int) -> list[Cut]:
    """MyST has them on the lines below."""
    if start.given.values and not start.given.typed:
        return [Cut(line + 1, max(first_inner_line - 1, line + 1))]
    typed = (text for key, text in start.given.typed.items() if key not in _KNOWN[len(_SECRET) :])
    return [Cut(line, line, text, text) for text in typed]


def _with_key(context: Context, quiz: Block, marking: Marking) -> str:
    """Opens the quiz's answer with its key, and returns the answer's own key among the slots."""
    found = _blocks_in(context, quiz.body, lambda block: block.is_answer and not block.inline)
    folds = [(key, block) for key, block in found.items() if block.kind.style == "fold"]
    if not folds:
        kind, nothing = context.options.kinds["answer"], Passage("", "")
        made = Block("", quiz.line, kind, nothing, nothing, (ONLY_KEY,), False, is_answer=True)
        written = context.builder.passage(made)
        quiz.body = joined([quiz.body, written])
        folds = [(keys_in(written.html)[0], made)]
    key, answer = folds[0]
    answer.body = Passage(context.builder.add(Key(marking)) + answer.body.html, answer.body.text)
    return key
