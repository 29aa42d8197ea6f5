"""Measuring an xlsx archive before it is loaded.

A few kilobytes can describe a sheet that fills the memory, and the loader would then abort the
process, which nothing can catch.
"""

import re
from collections import Counter
from collections.abc import Iterator
from zipfile import ZipFile, ZipInfo

from cutline.tables.limits import MAX_SHEET_CELLS, MAX_UNPACKED_BYTES, within

_TAG = rb"<(?:\w+:)?"
# A cell that closes itself holds only formatting, and takes no room.
_ADDRESS = re.compile(_TAG + rb"""c\s(?:[^<>]*?\s)??r\s*=\s*["']([A-Za-z]+)(\d+)[^<>]*(?<!/)>""")
_UNADDRESSED = re.compile(_TAG + rb"c(?=[\s/>])(?![^<>]*\br\s*=)")
_ROW = re.compile(_TAG + rb"""row(?=[\s/>])(?:[^<>]*?\sr\s*=\s*["'](\d+))?""")
_STRING_START = re.compile(_TAG + rb"si[\s/>]")
_STRING_USE = re.compile(rb"""\st\s*=\s*["']s["'][^<>]*>\s*""" + _TAG + rb"v>\s*(\d+)")
_STRING_COUNT = re.compile(rb"""uniqueCount\s*=\s*["'](\d+)""")


def check_size(file: str, archive: ZipFile) -> None:
    members = archive.infolist()
    within(file, sum(member.file_size for member in members), MAX_UNPACKED_BYTES, "bytes unpacked")
    lengths = _string_lengths(file, archive)
    long_strings = max(lengths, default=0) > 100
    for member in members:
        width = height = implied_width = implied_height = text = 0
        # Reading each member to its end also shows that it is no longer than it claims.
        for block in _blocks(archive, member):
            if addresses := _ADDRESS.findall(block):
                width = max(width, *map(_column_number, {letters for letters, _ in addresses}))
                height = max(height, *(int(digits) for _, digits in addresses))
            if _UNADDRESSED.search(block):  # such a cell follows the one before it
                rows = _ROW.split(block)
                height = max(height, max(map(int, filter(None, rows[1::2])), default=0))
                implied_height += rows[1::2].count(None)
                implied_width = max(
                    implied_width, *(len(_UNADDRESSED.findall(r)) for r in rows[::2])
                )
            if long_strings:
                uses = Counter(map(int, _STRING_USE.findall(block)))
                text += sum(lengths[key] * n for key, n in uses.items() if key < len(lengths))
            cells = (width + implied_width) * (height + implied_height)
            within(file, cells, MAX_SHEET_CELLS, "cells from A1 to a sheet's last value")
            within(file, text, MAX_UNPACKED_BYTES, "bytes of text")


def _string_lengths(file: str, archive: ZipFile) -> list[int]:
    """A workbook stores a text once, but each cell that uses it gets a copy when loaded."""
    for member in archive.infolist():
        if member.filename.lower().endswith("sharedstrings.xml"):
            data = b"".join(_blocks(archive, member))
            claimed = _STRING_COUNT.search(data)
            within(file, int(claimed[1]) if claimed else 0, MAX_SHEET_CELLS, "texts")
            within(file, data.count(b"si>") // 2, MAX_SHEET_CELLS, "texts")
            return [len(entry) for entry in _STRING_START.split(data)[1:]]
    return []


def _blocks(archive: ZipFile, member: ZipInfo) -> Iterator[bytes]:
    """The member in pieces, cut only between rows."""
    pending: list[bytes] = []
    with archive.open(member) as stream:
        while data := stream.read(1 << 20):
            rows, end, rest = data.rpartition(b"row>")
            if end:
                yield b"".join([*pending, rows, end])
                pending = []
            pending.append(rest)
    yield b"".join(pending)


def _column_number(letters: bytes) -> int:
    number = 0
    for letter in letters[:8].upper():
        number = number * 26 + letter - ord("@")
    return number
