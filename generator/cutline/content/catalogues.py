"""A project's own catalogues of words, which override the built-in ones or add a language."""

from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path
from string import Formatter

from cutline.notes.front_matter.toml_entries import load_toml
from cutline.paths import is_clutter, shown
from cutline.problems import ContentError, Problem, has_errors
from cutline.text import decode, is_language_code
from cutline.words import Words, catalogue_name, for_language


def read_catalogues(templates: Path, root: Path) -> tuple[dict[str, Words], list[Problem]]:
    """The catalogues by name, and any warnings. Raises `ContentError` with every fault."""
    catalogues: dict[str, Words] = {}
    problems: list[Problem] = []
    for path in sorted((templates / "words").glob("*.toml")):
        file = shown(path, root)
        if is_clutter(path.name):
            continue
        if not is_language_code(path.stem):
            hint = "name it by its language code, as in it.toml or pt-BR.toml"
            problems.append(Problem(file, 0, "this catalogue is not read", hint, "warning"))
            continue
        decoded = decode(path.read_bytes(), file)
        entries = load_toml(decoded.text)
        problems += decoded.notices
        problems += entries.problems(file)
        for key, value in entries.values.items():
            problems += _check(key, value, file, entries.lines[key] + 1)
        catalogues[catalogue_name(path.stem)] = entries.values
    if has_errors(problems):
        raise ContentError(*problems)
    return catalogues, problems


def _check(key: str, value: object, file: str, line: int) -> Iterator[Problem]:
    english = for_language("en")
    if not isinstance(value, str):
        yield Problem(file, line, f"'{key}' must be text", f'write {key} = "…"')
    elif key not in english:
        # Any other key may be meant for the project's own templates.
        if close := get_close_matches(key.lower(), english, n=1, cutoff=0.8):
            hint = f"did you mean '{close[0]}'?"
            yield Problem(file, line, f"cutline uses no word '{key}'", hint, "warning")
    elif (known := _blanks(english[key])) and not _blanks(value) <= known:
        listed = " and ".join(sorted(known))
        yield Problem(
            file, line, f"'{key}' may have only {listed} in braces", f'as in "{english[key]}"'
        )


def _blanks(text: str) -> set[str]:
    """What stands in braces. A brace with no partner is a blank that nothing can fill."""
    try:
        parts = list(Formatter().parse(text))
    except ValueError:
        return {"{"}
    return {
        f"{{{name}{spec}{conversion or ''}}}"
        for _, name, spec, conversion in parts
        if name is not None
    }
