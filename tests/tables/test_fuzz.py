"""Whatever the bytes and options, the outcome is a sound result or a ContentError."""

import random
from contextlib import suppress

import numpy as np

from cutline.problems import ContentError
from cutline.tables import binary_scores, labelled_features

SEEDS = [
    "y,s\n1,0.9\n0,0.2\n1,0.4\n0,0.3\n",
    'Title\n\n;标签;得分;note\n0;yes;1,5;"a;b"\n1;no;85%;é\n2;no;0,1;\nTotal;;3;\n',
    '"y" "s"\n"1" TRUE 1e-9\n"2" FALSE 2\n',
    "sep=|\ny|s\n-|(p)\n1|3\n0|4\n",
]
PIECES = [*',;\t"\n\r .%-#()e0²٣\0\ufeff', "NA", "inf", "1,234", "9" * 400, "Total", "```", "sep="]
ENCODINGS = ["utf-8"] * 6 + ["utf-16", "utf-16-be", "gb18030", "cp1252"]
VALUES = [
    "y",
    "s",
    "y,s",
    ",",
    "",
    " ",
    1,
    2,
    True,
    1.5,
    [],
    ["s"],
    "tab",
    "none",
    "²",
    "gbk",
    "\0",
]


def options(rng, *names):
    return {name: rng.choice(VALUES) for name in names if rng.random() < 0.08}


def damaged(rng):
    text = rng.choice(SEEDS)
    for _ in range(rng.randrange(5)):
        at = rng.randrange(len(text) + 1)
        text = text[:at] + rng.choice(PIECES) + text[at + rng.choice([0, 0, 1, 5, 99]) :]
    data = bytearray(text.encode(rng.choice(ENCODINGS), "replace"))
    if data and rng.random() < 0.1:
        data[rng.randrange(len(data))] = rng.randrange(256)
    return bytes(data)


def test_damaged_tables_give_a_result_or_a_problem(table):
    rng, results = random.Random(0), 0
    for _ in range(800):
        try:
            read = table(damaged(rng), **options(rng, "encoding", "delimiter", "decimal", "header"))
        except ContentError:
            continue
        missing = rng.choice([None, "drop"])
        with suppress(ContentError):
            found = binary_scores(
                read, missing=missing, **options(rng, "label", "score", "positive")
            )
            assert 0 < found.labels.sum() < len(found.labels) == len(read) - found.dropped
            assert np.isfinite(list(found.scores.values())).all()
            results += 1
        with suppress(ContentError):
            found = labelled_features(read, missing=missing, **options(rng, "label", "features"))
            assert found.values.shape == (len(read) - found.dropped, len(found.names))
    assert results > 40
