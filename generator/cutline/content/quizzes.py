"""What a page's quizzes need from beyond their own text: figures' states, ids and points."""

import base64
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import partial
from hashlib import sha256

from cutline.content.pages import Page
from cutline.figures.goals import read_goal
from cutline.figures.reaching import Reached, reach
from cutline.jobs.cache import Cache
from cutline.notes.cells.slots import State
from cutline.notes.model import Block, Note
from cutline.notes.quizzes.model import Marking, Response
from cutline.notes.slots import MARK, Slot, without_slots
from cutline.problems import Problem, Refusal, suggest

ID_LENGTH = 6  # short, since an LMS keeps only 4,096 characters of progress


def with_goals(pages: Sequence[Page], cache: Cache, problems: list[Problem]) -> list[Page]:
    """What is wrong with a goal is added to `problems`."""
    return [
        replace(page, goals=dict(_goals(page, cache, problems))) if page.note.has_quizzes else page
        for page in pages
    ]


def _goals(page: Page, cache: Cache, problems: list[Problem]) -> Iterator[tuple[Marking, Reached]]:
    for marking in page.note.all(Marking):
        try:
            reached = _reached(page, marking.goal, cache) if marking.goal.strip() else None
        except Refusal as refusal:
            problems.append(page.locate(refusal.message, marking.line))
            continue
        if reached and reached.is_met_at_start:
            message = f"'{reached.figure}' meets the goal before the reader moves it"
            hint = "ask for more, or start the figure elsewhere"
            problems.append(page.problem(marking.line, message, hint, "warning"))
        if reached:
            yield marking, reached


def _reached(page: Page, written: str, cache: Cache) -> Reached | None:
    """None if the figure has failed, or in the preview has yet to be swept."""
    goal, requests = read_goal(written), {request.id: request for request in page.note.figures}
    if goal.figure not in requests:
        hint = "a goal is about a figure of the same note; a widget is one only under --execute"
        message = f"the goal names '{goal.figure}', which is no figure of this note"
        raise Refusal(message, suggest(goal.figure, requests, "figures") if requests else hint)
    if not (figure := page.compiled(requests[goal.figure])) or figure.is_waiting:
        return None
    key = Cache.key("goal", written, figure.states, repr(figure.controls))
    return cache.remember(key, partial(reach, figure, goal))


def marking_of(note: Note, response: Response) -> Marking | None:
    """None where it is withheld, and the quiz is a plain question."""
    slot = note.slots.get(response.marking.html.strip(MARK))
    return slot if isinstance(slot, Marking) else None


def quiz_ids(page: Page) -> dict[Block, str]:
    """Of the quizzes that mark themselves. A reader's progress is stored under these, so each
    comes from the note's path and the quiz's own words and key, and from nothing else."""
    ids, seen = {}, Counter[str]()
    for block in page.note.all(Block):
        if block.response and (marking := marking_of(page.note, block.response)):
            texts = (block.response.question, *(one.text for one in block.response.choices))
            key = (*map(str, marking.right), marking.goal, *map(str, (marking.number or ())[:2]))
            whole = " ".join(" ".join([page.source, *map(without_slots, texts), *key]).split())
            seen[whole] += 1
            digest = sha256(f"{whole} {seen[whole]}".encode(errors="replace")).digest()
            ids[block] = base64.urlsafe_b64encode(digest).decode()[:ID_LENGTH]
    return ids


def total_points(note: Note) -> Decimal | None:
    """An exercise's own points stand for those of its parts."""
    counted = [block for block in note.all(Block) if block.points is not None]
    apart = not_always_shown(note) if counted else set()
    apart.update(slot for block in counted for slot in note.within(block)[1:])
    points = [block.points or Decimal() for block in counted if block not in apart]
    return sum(points, Decimal()) if points else None


def not_always_shown(note: Note) -> set[Slot]:
    """What only the speaker sees, or only some states of a widget have."""
    later = (state for state in note.all(State) if not state.is_first)
    return {*note.speaker_slots, *(slot for state in later for slot in note.within(state))}
