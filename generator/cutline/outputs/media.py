"""The media type of a file, and the file as a `data:` URL."""

import base64
import mimetypes
import posixpath
from functools import cache

_NEWER_TYPES = {".webp": "image/webp", ".avif": "image/avif", ".woff2": "font/woff2"}


def media_type(name: str) -> str:
    suffix = posixpath.splitext(name)[1].lower()
    return _known_types().get(suffix, "application/octet-stream")


@cache
def _known_types() -> dict[str, str]:
    # Python's own table, not the system's, which differs between machines.
    return {**mimetypes.MimeTypes().types_map[True], **_NEWER_TYPES}


def data_url(data: bytes, name: str) -> str:
    return f"data:{media_type(name)};base64,{base64.b64encode(data).decode()}"
