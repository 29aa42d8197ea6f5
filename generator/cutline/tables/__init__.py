"""Reading CSV, TSV and xlsx files as people save them. Nothing is silently misread or dropped."""

from cutline.tables.features import LabelledFeatures, labelled_features
from cutline.tables.labels import Labels
from cutline.tables.reader import read_table
from cutline.tables.scores import BinaryScores, binary_scores
from cutline.tables.selection import Selection, select
from cutline.tables.table import Column, Table

__all__ = [
    "BinaryScores",
    "Column",
    "LabelledFeatures",
    "Labels",
    "Selection",
    "Table",
    "binary_scores",
    "labelled_features",
    "read_table",
    "select",
]
