"""The file that an include names, in either tool."""

import posixpath

from cutline.notes.context import Context
from cutline.notes.front_matter.reading import read_front_matter
from cutline.notes.includes import IncludedText


def read_included(path: str, beside: str, line: int, context: Context) -> IncludedText | None:
    """`path` starts at the folder of the file `beside`, or with a slash at the project's root."""
    return context.includes.read(posixpath.join(posixpath.dirname(beside), path).lstrip("/"), line)


def without_front_matter(included: IncludedText) -> IncludedText:
    split = read_front_matter(included.text, "")
    return IncludedText(split.markdown, included.first_line + split.first_line - 1)
