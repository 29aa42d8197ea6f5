"""Pairing `*`, `_` and `~~` by CommonMark's rules, relaxed beside Chinese punctuation."""

import unicodedata
from dataclasses import dataclass

from cutline.notes.inline.cjk import has_wide


@dataclass(slots=True)
class Run:
    """A run of markers. It closes elements with its first ones and opens others with its last."""

    index: int  # of its piece of output
    marker: str
    length: int
    opens: bool
    closes: bool
    unused: int
    closed: str = ""
    opened: str = ""


def scan(text: str, start: int, end: int, index: int) -> Run:
    marker = text[start]
    before, after = text[start - 1] if start else " ", text[end : end + 1] or " "
    # Chinese has no spaces to set `**定义：**若` off with.
    free = marker != "_" and has_wide(before + after)
    gap_before, gap_after = _is_gap(before), _is_gap(after)
    opens = not after.isspace() and (free or gap_before or not gap_after)
    closes = not before.isspace() and (free or gap_after or not gap_before)
    if marker == "_":
        opens, closes = opens and (gap_before or not closes), closes and (gap_after or not opens)
    return Run(index, marker, end - start, opens, closes, end - start)


def _is_gap(character: str) -> bool:
    return character.isspace() or unicodedata.category(character)[0] in "PS"


def pair(runs: list[Run], pieces: list[str]) -> None:
    """Turn the runs that match into tags, in `pieces`."""
    openers: list[Run] = []
    # For each kind of closer, the output index up to which no opener suits it.
    searched: dict[tuple[str, bool, int], int] = {}
    for run in runs:
        kind = (run.marker, run.opens, run.length % 3)
        depth = len(openers) - 1
        while run.closes and run.unused:
            if depth < 0 or openers[depth].index < searched.get(kind, 0):
                searched[kind] = run.index
                break
            opener = openers[depth]
            if _match(opener, run):
                count = min(2, opener.unused, run.unused)
                tag = "del" if run.marker == "~" else "strong" if count == 2 else "em"
                opener.opened = f"<{tag}>{opener.opened}"
                run.closed += f"</{tag}>"
                opener.unused -= count
                run.unused -= count
                del openers[depth + bool(opener.unused) :]
                depth = len(openers)
            depth -= 1
        if run.opens and run.unused:
            openers.append(run)
    for run in runs:
        pieces[run.index] = run.closed + run.marker * run.unused + run.opened


def _match(opener: Run, closer: Run) -> bool:
    if opener.marker != closer.marker:
        return False
    ambiguous = opener.closes or closer.opens
    return not (ambiguous and (opener.length + closer.length) % 3 == 0 and closer.length % 3)
