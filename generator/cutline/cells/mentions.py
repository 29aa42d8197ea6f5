"""The texts of a cell that may name a file or an environment variable."""

import re
from collections.abc import Iterator

from cutline.jobs.mentions import texts_in_source

_MAGIC = re.compile(r"^([ \t]*)(?:\w+ *= *)?[%!](.*)", re.MULTILINE)


def texts_in_cell(source: str) -> Iterator[str]:
    """Its strings, and the words of its magics and shell commands."""
    commands = [magic[2] for magic in _MAGIC.finditer(source)]
    if source.lstrip().startswith("%%"):  # the rest may be a script, as under `%%bash`
        commands.append(source)
    for command in commands:
        yield from (word.strip("'\"") for word in re.sub(r"^env +", "$", command).split())
    yield from texts_in_source(_MAGIC.sub(r"\1pass", source))
