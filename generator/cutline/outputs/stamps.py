"""The stamp by which cutline knows a file that it wrote and that nobody has changed since.

It is a comment that holds a digest of the rest of the file. It travels with the file, so it
also works in a fresh clone and with an empty cache.
"""

import re
import zlib

from cutline.jobs.fingerprints import of_content

_DIGEST = re.compile(rb"written by cutline ([0-9a-f]{32})")
_PNG_ENDING = 12  # the length of the IEND chunk


def stamped(data: bytes, suffix: str) -> bytes:
    """`data` is a PDF, a PNG, a zip with no comment, or else HTML or SVG."""
    place = len(data)
    if suffix == ".pdf":
        place = data.rindex(b"startxref")  # no offset in the file points beyond this
    elif suffix == ".png":
        place -= _PNG_ENDING
    elif suffix == ".zip":
        data = data[:-2] + len(_stamp(_digest(b""), suffix)).to_bytes(2, "little")
    return data[:place] + _stamp(_digest(data), suffix) + data[place:]


def is_stamped(data: bytes, suffix: str) -> bool:
    return any(
        _digest(data.replace(_stamp(digest, suffix), b"")) == digest
        for digest in _DIGEST.findall(data)[-1:]
    )


def _digest(data: bytes) -> bytes:
    """git may change the ends of lines, which is no edit."""
    return of_content(data.replace(b"\r\n", b"\n")).encode()


def _stamp(digest: bytes, suffix: str) -> bytes:
    text = b"written by cutline " + digest
    if suffix == ".pdf":
        return b"% " + text + b"\n"
    if suffix == ".png":
        body = b"Comment\0" + text
        chunk = b"tEXt" + body
        return len(body).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4)
    return text if suffix == ".zip" else b"<!-- " + text + b" -->"
