"""The file that an include names, in either tool."""

import posixpath

from markdown_it.token import Token

from cutline.notes.context import Context
from cutline.notes.front_matter.reading import read_front_matter
from cutline.notes.includes import IncludedText


def read_included(path: str, beside: str, line: int, context: Context) -> IncludedText | None:
    """`path` starts at the folder of the file `beside`, or with a slash at the project's root."""
    return context.includes.read(posixpath.join(posixpath.dirname(beside), path).lstrip("/"), line)


def included_blocks(included: IncludedText, context: Context) -> list[Token]:
    """Without its front matter. A draft is not published by being included."""
    split = read_front_matter(included.text, "")
    line = included.first_line + split.first_line - 1
    if split.front.available_from or split.front.answers_from:
        hint = "move it to the front matter of the note that includes this file"
        context.builder.report(
            included.first_line, "an included file cannot have a release date", hint
        )
        return []
    if split.front.draft:
        context.builder.withhold("draft", included.first_line)
        return []
    return context.blocks(context.prepared(split.markdown, line), line)
