"""Marks as an artifact whatever a page draws that is no content: rules, tints, page numbers."""

from typing import Any

from pypdf.generic import ContentStream, DictionaryObject, NameObject, StreamObject

from cutline.outputs.tagging.objects import entry

#: What starts a path, or draws at once.
_DRAWS = {b"m", b"re", b"Tj", b"TJ", b"'", b'"', b"sh", b"Do", b"INLINE IMAGE"}
#: A marked sequence must nest properly with these.
_BOUNDS = {b"q", b"Q", b"BT", b"ET", b"BDC", b"BMC", b"EMC"}
_START: tuple[Any, bytes] = ([NameObject("/Artifact")], b"BMC")
_END: tuple[Any, bytes] = ([], b"EMC")


def with_artifacts(drawing: StreamObject, resources: DictionaryObject) -> bytes:
    """The drawing of a page or a form. The forms in it that have content are changed too."""
    parsed = ContentStream(drawing, None, forced_encoding="bytes")
    written = []
    marked: list[bool] = []  # for each open sequence, whether it says what it holds
    is_open = False
    for operands, name in parsed.operations:
        form = entry(resources, "/XObject")[operands[0]] if name == b"Do" else {}
        has_content = "/StructParents" in form
        if is_open and (has_content or name in _BOUNDS):
            written.append(_END)
            is_open = False
        if has_content and isinstance(form, StreamObject):
            form.set_data(with_artifacts(form, entry(form, "/Resources", resources)))
        elif name in (b"BDC", b"BMC"):
            is_content = isinstance(operands[-1], dict) and "/MCID" in operands[-1]
            marked.append(is_content or operands[0] == "/Artifact")
        elif name == b"EMC":
            del marked[-1:]
        elif name in _DRAWS and not (is_open or any(marked)):
            written.append(_START)
            is_open = True
        written.append((operands, name))
    parsed.operations = [*written, _END] if is_open else written
    return parsed.get_data()
