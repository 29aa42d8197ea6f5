"""Many similar texts, stored so that what they share is there once and any one can be read alone.

A text is cut into parts, which are numbered as they are first met, and is then a list of runs:
the number of a part, and how many follow it in order. A store is blocks with spaces between them.
A block is `texts,parts,data`: two counts, and the JSON `[parts, runs of each text]`, deflated and
in base 64. The runtime's `unpack.js` reads it too.
"""

import base64
import itertools
import json
import re
import zlib
from hashlib import blake2b

_BLOCK = 250_000  # characters, which a phone unpacks within a frame
#: A shorter part is taken only from the first block or its own, so that a text needs few blocks.
_LONG = 200
_CUT_AGAIN = 4_000
_LONG_STRING, _LONG_ARRAY = re.compile(r'("[^"]{200,}+")'), re.compile(r"(\[[^\[\]]{200,}+\])")
#: Texts that deflate to almost nothing still fill the memory of the build and the browser.
_MOST_SHRINKING = 15


def parts_of(text: str) -> list[str]:
    """Markup is cut between its tags. A long tag or script is cut round its strings and arrays."""
    parts = text.replace("><", ">\0<").split("\0") if "\0" not in text else [text]
    if max(map(len, parts)) < _CUT_AGAIN:
        return parts
    for long in (_LONG_STRING, _LONG_ARRAY):
        cut = (long.split(part) if len(part) >= _CUT_AGAIN else [part] for part in parts)
        parts = [piece for pieces in cut for piece in pieces if piece]
    return parts


class Store:
    def __init__(self) -> None:
        #: What the finished blocks count for against a limit, in bytes.
        self.weight = 0
        self._texts: dict[bytes, int] = {}  # by digest
        self._numbers = itertools.count()
        self._known: dict[str, int] = {}  # the number of each part that may be used again
        self._count = 0  # of parts
        self._blocks: list[str] = []
        self._parts: list[str] = []  # this and the next two are of the block being filled
        self._runs: list[list[int]] = []
        self._length = 0

    def add(self, text: str) -> int:
        """Returns its number. Equal texts have the same."""
        digest = blake2b(text.encode(errors="replace"), digest_size=16).digest()
        if digest not in self._texts:
            self._texts[digest] = self.append(text)
        return self._texts[digest]

    def append(self, text: str) -> int:
        """Gives it the next number, even if it is there already."""
        self._runs.append(runs := self._runs_of(text))
        self._length += 4 * len(runs)
        if self._length > _BLOCK:
            self._end_block()
        return next(self._numbers)

    def packed(self) -> str:
        if self._runs:
            self._end_block()
        return " ".join(self._blocks)

    def _runs_of(self, text: str) -> list[int]:
        runs: list[int] = []
        following = -1
        for part in parts_of(text):
            if (number := self._known.get(part)) is None:
                number = self._known[part] = self._count
                self._count += 1
                self._parts.append(part)
                self._length += len(part)
            if number == following:
                runs[-1] += 1
            else:
                runs += (number, 1)
            following = number + 1
        return runs

    def _end_block(self) -> None:
        text = json.dumps([self._parts, self._runs], ensure_ascii=False, separators=(",", ":"))
        data = base64.b64encode(zlib.compress(text.encode(errors="replace"))).decode()
        if self._blocks:
            for part in self._parts:
                if len(part) < _LONG:
                    del self._known[part]
        self._blocks.append(f"{len(self._runs)},{len(self._parts)},{data}")
        self.weight += max(len(data), len(text) // _MOST_SHRINKING)
        self._parts, self._runs, self._length = [], [], 0


class Unpacked:
    """The texts of a store, by number. Each is put together only when it is asked for."""

    def __init__(self, packed: str) -> None:
        self._parts: list[str] = []
        self._runs: list[list[int]] = []
        for block in packed.split():
            parts, runs = json.loads(zlib.decompress(base64.b64decode(block.rpartition(",")[2])))
            self._parts += parts
            self._runs += runs

    def __getitem__(self, number: int) -> str:
        runs = self._runs[number]
        pairs = zip(runs[::2], runs[1::2], strict=True)
        return "".join(["".join(self._parts[start : start + count]) for start, count in pairs])
