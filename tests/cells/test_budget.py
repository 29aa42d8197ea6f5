"""How many of a widget's states are kept, and what is said of those that cannot be."""

import re

from support import cutline, write

NOTE = """
```{python}
import random, time
from ipywidgets import interact
interact(lambda n: time.sleep(%s) or print(random.Random(n).randbytes(150_000).hex()), n=(0, 99));
```
"""


def build(folder, note):
    return cutline(
        "handout", "a.md", "--execute", "-o", "a.html", cwd=write(folder, {"a.md": note})
    )


def test_heavy_states_are_thinned_by_their_bytes_however_long_they_take(tmp_path):
    twice = NOTE % 0 + NOTE % 0.05
    quick, slow = re.findall(r"it keeps (\d+) of its 100 states", build(tmp_path, twice).stderr)
    # 150 KB that cannot be compressed are 200 KB in base 64, and the budget is 2 MB.
    assert quick == slow and 5 <= int(quick) <= 10
