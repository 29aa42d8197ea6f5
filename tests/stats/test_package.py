import subprocess
import sys


def test_importing_stats_loads_no_other_library_than_numpy():
    code = "import sys, cutline.stats; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "numpy" in loaded
    assert not {"bokeh", "scipy", "sklearn", "pandas"} & set(loaded)
