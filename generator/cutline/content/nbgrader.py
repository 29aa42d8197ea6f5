"""The marks that a course has renamed in `nbgrader_config.py`, which is read and never run."""

import re
from pathlib import Path

_CONFIG = "nbgrader_config.py"
_DEPTH = 3  # an assignment stands in COURSE/source/NAME
_REGIONS = {"solution": "SOLUTION", "test": "HIDDEN TESTS", "mark_scheme": "MARK SCHEME"}
_SETTING = re.compile(
    rf"""^[ \t]*c\.\w+\.(begin|end)_({"|".join(_REGIONS)})_delimeter *= *r?(["'])(.+?)\3""",
    re.MULTILINE,
)


def renamed_marks(content: Path) -> dict[bytes, bytes]:
    """The usual spelling of each, by the course's own."""
    configs = (folder / _CONFIG for folder in (content, *content.parents)[:_DEPTH])
    config = next(filter(Path.is_file, configs), None)
    settings = _SETTING.findall(config.read_text("utf-8", "replace")) if config else []
    return {
        own.encode(): f"### {usual}".encode()
        for edge, region, _, own in settings
        if own != (usual := f"{edge.upper()} {_REGIONS[region]}")
    }
