"""Binary labels and the scores that rank them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from cutline.problems import Problem
from cutline.tables.inference import groupings, is_numeric, measurements, only_one
from cutline.tables.labels import Labels
from cutline.tables.limits import refusal
from cutline.tables.names import fold, listing, matches, quote
from cutline.tables.selection import select
from cutline.tables.table import Column, Table

# Any other pair is left to the user: a wrong guess turns an AUC of 1 into 0.
_CONVENTIONS = (("0", "1"), ("-1", "1"), ("false", "true"), ("no", "yes"), ("否", "是"))


@dataclass(frozen=True, eq=False)
class BinaryScores:
    """`labels` is True for the class `positive` of the column `label`; `scores` is by column."""

    label: str
    positive: str
    negatives: tuple[str, ...]
    labels: NDArray[np.bool_]
    scores: dict[str, NDArray[np.float64]]
    rows: NDArray[np.int64]
    dropped: int
    notices: tuple[Problem, ...]


def binary_scores(
    table: Table,
    *,
    label: object = None,
    score: object = None,
    positive: object = None,
    missing: object = None,
) -> BinaryScores:
    """`score` is a column, a list or `a,b`. What is left out is inferred, if it is unambiguous."""
    classes = None if label is None else table.column(label, "label")
    columns = [] if score is None else table.several(score, "score")
    classes = classes or _infer_label(table, columns, positive)
    if classes in columns:
        message = f"column {quote(classes.name)} is both the label and a score"
        raise refusal(table.file, table.header_row, message, "set `score` to another column")
    columns = columns or [only_one(table, measurements(table, [classes]), "score", "the scores")]

    chosen = select(table, dict.fromkeys(columns, "score"), classes, missing=missing)
    labels, notices = chosen.labels, chosen.notices
    assert labels is not None
    code = _positive_code(table, classes, labels, positive, chosen.rows)
    negatives = labels.classes[:code] + labels.classes[code + 1 :]
    if len(negatives) > 1:
        message = f"counted as negative: {listing(map(quote, negatives), limit=10)}"
        notices += (Problem(table.file, 0, message, "", "notice"),)
    return BinaryScores(
        label=classes.name,
        positive=labels.classes[code],
        negatives=negatives,
        labels=labels.codes == code,
        scores=chosen.numbers,
        rows=chosen.rows,
        dropped=chosen.dropped,
        notices=notices,
    )


def _infer_label(table: Table, scores: list[Column], positive: object) -> Column:
    groups = groupings(table, scores, most=20)
    # A few misspelt labels must not hand the choice to some other column.
    binary = [
        column
        for column, labels in groups.items()
        if len(labels.classes) > 1
        and np.sort(labels.counts)[-2:].sum() >= 0.8 * labels.counts.sum()
    ]
    text = [column for column in groups if not is_numeric(column)]
    likely = binary or text or list(groups)
    if positive is not None:
        pool = dict.fromkeys([*likely, *text])
        likely = [column for column in pool if matches(positive, groups[column].classes)] or likely
    numbers = measurements(table, [])
    if not scores and len(numbers) == 1:  # the only numbers there are must be the scores
        likely = [column for column in likely if column not in numbers] or likely
    return only_one(table, likely, "label", "the labels")


def _positive_code(
    table: Table, column: Column, labels: Labels, positive: object, rows: NDArray[np.int64]
) -> int:
    where, values = f"column {quote(column.name)}", labels.describe()
    if len(labels.classes) == 1:
        hint = "a curve needs both positives and negatives; set `label` to a column with both"
        raise refusal(table.file, 0, f"{where} has only one class: {values}", hint)
    hint = f"set `positive` to one of: {listing(map(quote, labels.classes), limit=10)}"
    if positive is not None:
        if len(found := matches(positive, labels.classes)) == 1:
            return found[0]
        problem = "more than one class that could be" if found else "no class"
        raise refusal(table.file, 0, f"{where} has {problem} {quote(positive)}: {values}", hint)

    keys = [fold(name) for name in labels.classes]
    if len(keys) > 2:
        rarest = rows[np.argmax(labels.codes == labels.counts.argmin())]
        message = f"{where} has {len(keys):,} classes, not two: {values}"
        raise refusal(table.file, rarest, message, f"{hint}; the rest then count as negative")
    for pair in _CONVENTIONS:
        if set(pair) == set(keys):
            return keys.index(pair[1])
    raise refusal(table.file, 0, f"cannot tell which class of {where} is positive: {values}", hint)
