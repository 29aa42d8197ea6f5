"""Which reader a file is for, by its suffix."""

from typing import Literal

Format = Literal["markdown", "quarto", "notebook"]

FORMATS: dict[str, Format] = {
    ".md": "markdown",
    ".markdown": "markdown",
    ".qmd": "quarto",
    ".ipynb": "notebook",
}


def format_of(name: str) -> Format | None:
    return FORMATS.get(name[name.rfind(".") :].lower())
