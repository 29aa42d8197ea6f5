"""What Quarto leaves out of a page: `.content-hidden`, `.content-visible` and `.hidden`."""

from collections.abc import Mapping, Sequence

from cutline.notes.cells.options import format_of, metadata_levels
from cutline.notes.context import Context
from cutline.notes.front_matter.yaml_entries import table

#: Other names that a condition may use for a format.
_FAMILIES = {"pdf": ("latex",), "beamer": ("latex", "pdf"), "latex": ("pdf",)}


def is_shown(classes: Sequence[str], values: Mapping[str, str], context: Context) -> bool:
    """As by a plain `quarto render`. A note for paper has only what both paper and HTML show."""
    if "content-visible" not in classes and "content-hidden" not in classes:
        return "hidden" not in classes
    own = format_of(context).partition("+")[0].rpartition("-")[2]
    formats = [{"html", "html:js", own}]
    if own not in ("html", "revealjs", "dashboard"):
        formats = [{"html", "html:js"}, {own, *_FAMILIES.get(own, ())}]
    is_wanted = "content-hidden" not in classes
    return all(_all_hold(values, names, context) == is_wanted for names in formats)


def _all_hold(values: Mapping[str, str], formats: set[str], context: Context) -> bool:
    for name, value in values.items():
        sense, _, subject = name.removeprefix("data-").partition("-")
        holds = any(_holds(subject, one, formats, context) for one in value.split("\n"))
        if sense in ("when", "unless") and holds != (sense == "when"):
            return False
    return True


def _holds(subject: str, value: str, formats: set[str], context: Context) -> bool:
    if subject == "meta":
        *path, last = value.split(".")
        levels = (table(level, *path) for level in reversed(metadata_levels(context)))
        return str(next((level[last] for level in levels if last in level), "")).lower() == "true"
    if subject == "profile":
        return value in context.options.defaults.profiles
    return subject == "format" and value in formats


def meta_at(path: str, context: Context) -> object:
    """The value of `a.b` in the front matter."""
    *keys, last = path.split(".")
    return table(context.meta, *keys).get(last)
