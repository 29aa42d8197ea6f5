import subprocess
import sys
from pathlib import Path

from cutline import stats


def test_importing_stats_loads_no_other_library_than_numpy():
    code = "import sys, cutline.stats; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "numpy" in loaded
    assert not {"bokeh", "scipy", "sklearn", "pandas"} & set(loaded)


def test_the_reference_covers_every_public_name():
    reference = (Path(__file__).parents[2] / "docs" / "stats.md").read_text(encoding="utf-8")
    assert [name for name in stats.__all__ if f"`{name}" not in reference] == []
