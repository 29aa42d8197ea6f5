"""The packages that `npm install` brings for the tests."""

import os
from pathlib import Path

import pytest


def installed(path):
    found = Path(__file__).parents[2] / "node_modules" / path
    if not found.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"no {path}: run `npm install`")
    return found
