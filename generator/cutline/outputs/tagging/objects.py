"""PDF objects from plain values, which pypdf would have spelt out one by one."""

from typing import Any

from pypdf import PdfReader, PdfWriter
from pypdf.generic import (
    ArrayObject,
    DictionaryObject,
    IndirectObject,
    NameObject,
    NullObject,
    NumberObject,
    PdfObject,
    StreamObject,
)


def put(target: DictionaryObject, **entries: Any) -> DictionaryObject:
    """A `str` is a name. Text must be a `TextStringObject`."""
    target.update({NameObject(f"/{key}"): _object(value) for key, value in entries.items()})
    return target


def dictionary(**entries: Any) -> DictionaryObject:
    return put(DictionaryObject(), **entries)


def stream(data: bytes, **entries: Any) -> StreamObject:
    plain = StreamObject()
    plain.set_data(data)
    put(plain, **entries)
    return plain.flate_encode()


def entry(holder: DictionaryObject, key: str, default: Any = None) -> Any:
    """Its value, also where that is stored as an object of its own."""
    return holder[key] if key in holder else default  # noqa: SIM401 (`get` gives the reference)


def _object(value: Any) -> PdfObject:
    if isinstance(value, PdfObject):
        return getattr(value, "indirect_reference", None) or value
    if isinstance(value, list):
        return ArrayObject(map(_object, value))
    if isinstance(value, int):
        return NumberObject(value)
    return NullObject() if value is None else NameObject(f"/{value}")


class NewObjects:
    """They wait here until a writer copies all that the document leads to, and nothing else."""

    def __init__(self, pdf: PdfReader) -> None:
        self._trailer, self._holder = pdf.trailer, PdfWriter()

    def add(self, new: PdfObject) -> IndirectObject:
        put(self._trailer, Size=entry(self._trailer, "/Size") + 1)  # or the writer warns
        return self._holder._add_object(new)
