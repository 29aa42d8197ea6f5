"""Marks as an artifact whatever a page draws that is no content: rules, tints, page numbers."""

from typing import Any

from pikepdf import (
    ContentStreamInstruction,
    Dictionary,
    Name,
    Object,
    Operator,
    parse_content_stream,
    unparse_content_stream,
)

#: What starts a path, or draws at once.
_DRAWS = {"m", "re", "Tj", "TJ", "'", '"', "sh", "Do", "INLINE IMAGE"}
#: A marked sequence must nest properly with these.
_BOUNDS = {"q", "Q", "BT", "ET", "BDC", "BMC", "EMC"}
_START = ContentStreamInstruction([Name.Artifact], Operator("BMC"))
_END = ContentStreamInstruction([], Operator("EMC"))


def with_artifacts(holder: Object) -> bytes:
    """The content stream of a page or form. The forms in it that have content are changed too."""
    written: list[Any] = []
    marked: list[bool] = []  # for each open sequence, whether it says what it holds
    is_open = False
    for instruction in parse_content_stream(holder):
        name = str(instruction.operator)
        form = holder.Resources.XObject[str(instruction.operands[0])] if name == "Do" else None
        has_content = form is not None and "/StructParents" in form
        if is_open and (has_content or name in _BOUNDS):
            written.append(_END)
            is_open = False
        if form is not None and has_content:
            form.write(with_artifacts(form))
        elif name in ("BDC", "BMC"):
            given = instruction.operands[-1]
            is_content = isinstance(given, Dictionary) and "/MCID" in given
            marked.append(is_content or instruction.operands[0] == Name.Artifact)
        elif name == "EMC":
            del marked[-1:]
        elif name in _DRAWS and not (is_open or any(marked)):
            written.append(_START)
            is_open = True
        written.append(instruction)
    return unparse_content_stream([*written, _END] if is_open else written)
