"""The complete rows of the columns that a figure uses."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from cutline.problems import ContentError, Problem
from cutline.tables.labels import Labels, read_labels
from cutline.tables.limits import refusal
from cutline.tables.names import listing, plural, quote
from cutline.tables.numeric import read_numbers
from cutline.tables.options import drops_missing
from cutline.tables.table import Column, Table


@dataclass(frozen=True, eq=False)
class Selection:
    """`numbers` are finite, by column name. `notices` has the table's, and any of dropped rows."""

    numbers: dict[str, NDArray[np.float64]]
    labels: Labels | None
    rows: NDArray[np.int64]
    dropped: int
    notices: tuple[Problem, ...]


def select(
    table: Table,
    numbers: Mapping[Column, str],
    label: Column | None = None,
    *,
    missing: object = None,
) -> Selection:
    """Read `numbers`, each given with the option that chose it, and perhaps a `label` column.

    A row with a missing or infinite value is an error, or with `missing="drop"` is counted.
    """
    drop = drops_missing(table.file, missing)
    values = {column: read_numbers(table, column, option) for column, option in numbers.items()}
    gaps = {column: ~np.isfinite(array) for column, array in values.items()}
    labels = None
    if label is not None:
        labels = read_labels(label)
        gaps[label] = gaps.get(label, False) | (labels.codes < 0)
    bad = np.logical_or.reduce([table.short, *gaps.values()])

    notices, dropped = table.notices, int(bad.sum())
    if dropped and (not drop or bad.all()):
        raise _incomplete(table, gaps, bad)
    if dropped:
        rows = listing(map(str, table.rows[bad].tolist()), limit=10)
        message = f"dropped {plural(dropped, 'row')} with a missing or infinite value: {rows}"
        notices += (Problem(table.file, int(table.rows[bad][0]), message, "", "notice"),)
    names = [column.name for column in values]
    return Selection(
        numbers={
            name if names.count(name) == 1 else f"{name} (column {column.position})": array[~bad]
            for name, (column, array) in zip(names, values.items(), strict=True)
        },
        labels=labels.only(~bad) if labels else None,
        rows=table.rows[~bad],
        dropped=dropped,
        notices=notices,
    )


def _incomplete(
    table: Table, gaps: dict[Column, NDArray[np.bool_]], bad: NDArray[np.bool_]
) -> ContentError:
    index, count = int(bad.argmax()), int(bad.sum())
    if table.short[index]:
        message = "this row has fewer cells than the header, so its values cannot be placed"
    else:
        column = next(column for column, gap in gaps.items() if gap[index])
        cell = column.cells(index + 1)[index].strip()
        found = f"has {quote(cell)}, a missing or infinite value" if cell else "is empty"
        message = f"column {quote(column.name)} {found}"
    if bad.all():
        message, hint = f"{message}; no row is complete", "fill it in, or choose other columns"
    else:
        these = "this row" if count == 1 else f"the {count:,} incomplete rows"
        hint = f"fill it in, or set `missing` to drop to leave out {these}"
    return refusal(table.file, table.rows[index], message, hint)
