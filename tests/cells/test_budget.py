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


def test_heavy_states_still_reach_both_ends_of_every_slider(tmp_path):
    note = (NOTE % 0).replace("n:", "n, k, on:").replace("(n)", "(f'{n} {k} {on}')")
    said = build(tmp_path, note.replace("99)", "10), k=(0, 10), on=False")).stderr
    assert "(positions: 3 of 11 for n, 3 of 11 for k, 2 of 2 for on)" in said


def test_the_size_of_states_is_not_judged_where_a_slider_makes_them_empty(tmp_path):
    note = """```{python}
import random, ipywidgets as w
@w.interact(on=False, n=(0, 9), k=(0, 29))
def f(on, n, k):
    if 0 < n < 9: print(random.Random(f"{on} {n} {k}").randbytes(8000).hex())
```"""
    # 480 of its 600 states have 8 KB each, which is 5 MB in base 64.
    assert int(re.search(r"it keeps (\d+) of its 600", build(tmp_path, note).stderr)[1]) < 250
