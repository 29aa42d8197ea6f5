"""Numeric features and the class of each sample."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from cutline.problems import Problem
from cutline.tables.inference import groupings, is_numeric, measurements, only_one
from cutline.tables.limits import refusal
from cutline.tables.names import listing, quote
from cutline.tables.selection import select
from cutline.tables.table import Column, Table


@dataclass(frozen=True, eq=False)
class LabelledFeatures:
    """`values` has a column for each of `names`; `codes` index the `classes` of column `label`."""

    label: str
    classes: tuple[str, ...]
    codes: NDArray[np.intp]
    names: tuple[str, ...]
    values: NDArray[np.float64]
    rows: NDArray[np.int64]
    dropped: int
    notices: tuple[Problem, ...]


def labelled_features(
    table: Table,
    *,
    label: object = None,
    features: object = None,
    missing: object = None,
    option: str = "features",
    max_classes: int = 20,
) -> LabelledFeatures:
    """`features` is a column, a list, `a,b`, or None for every column of measurements.

    Messages call it `option`. A figure with an option for each feature passes a mapping, such as
    `{"x": x, "y": y}`; those that are None are filled in if just as many columns are left.
    """
    named: list[tuple[str, Column | None]] = []
    if isinstance(features, Mapping):
        named = [(k, None if v is None else table.column(v, k)) for k, v in features.items()]
    elif features is not None:
        named = [(option, column) for column in table.several(features, option)]
    taken = [column for _, column in named if column]
    classes = (
        _infer_label(table, taken, max_classes) if label is None else table.column(label, "label")
    )
    columns = _fill(table, named, classes, option)

    chosen = select(table, columns, classes, missing=missing)
    labels = chosen.labels
    assert labels is not None
    if not 2 <= len(labels.classes) <= max_classes:
        count = "only one class" if len(labels.classes) == 1 else f"{len(labels.classes):,} classes"
        message = f"column {quote(classes.name)} has {count}: {labels.describe()}"
        hint = f"set `label` to a column with 2 to {max_classes} classes"
        raise refusal(table.file, 0, message, hint)
    return LabelledFeatures(
        label=classes.name,
        classes=labels.classes,
        codes=labels.codes,
        names=tuple(chosen.numbers),
        values=np.column_stack(list(chosen.numbers.values())),
        rows=chosen.rows,
        dropped=chosen.dropped,
        notices=chosen.notices,
    )


def _infer_label(table: Table, taken: list[Column], most: int) -> Column:
    groups = groupings(table, taken, most)
    likely = [
        column
        for column, labels in groups.items()
        if len(labels.classes) > 1 and (not is_numeric(column) or _are_codes(labels.classes))
    ]
    return only_one(table, likely or list(groups), "label", "the classes")


def _are_codes(classes: tuple[str, ...]) -> bool:
    """Classes written as numbers count up from 0 or 1, or are -1 and 1."""
    runs = [tuple(str(start + n) for n in range(len(classes))) for start in (-1, 0, 1)]
    return classes in (*runs, ("-1", "1"))


def _fill(
    table: Table, named: list[tuple[str, Column | None]], label: Column, option: str
) -> dict[Column, str]:
    """Each feature's column, in order, with the option that stands for it."""
    unset = [key for key, column in named if column is None]
    spare = []
    if unset or not named:
        spare = measurements(table, [label, *(column for _, column in named)])
    if not named and spare:
        return dict.fromkeys(spare, option)
    if not named or len(spare) != len(unset):
        keys = " and ".join(f"`{key}`" for key in unset or [option])
        names = listing(quote(column.name) for column in spare or table.columns)
        message = (
            f"there are {'several' if len(spare) > len(unset) else 'too few'} columns of numbers"
        )
        raise refusal(table.file, table.header_row, message, f"choose {keys} from: {names}")

    columns: dict[Column, str] = {}
    for key, given in named:
        column = given or spare.pop(0)
        if column is label or column in columns:
            message = (
                f"column {quote(column.name)} is both `{columns.get(column, 'label')}` and `{key}`"
            )
            raise refusal(table.file, table.header_row, message, f"set `{key}` to another column")
        columns[column] = key
    return columns
