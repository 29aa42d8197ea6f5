"""When `cutline serve` builds again: after each save, and at no other time."""

import time
from urllib.request import urlopen

from processes import serving
from support import block, figure_file, until, write

READS_OUTSIDE = figure_file("""
    import time
    word = Path("../data/word.txt").read_text()
    Path("../was-read").mkdir(exist_ok=True)
    while Path("../hold").exists():
        time.sleep(0.02)
    plot.line([0, 1], [0, 1])
    plot.title = word
""")
FILES = {"notes/f.py": READS_OUTSIDE, "notes/a.md": block("f.py"), "data/word.txt": "apple"}


def shows(server, word):
    with urlopen(f"{server.url}a.html") as response:
        return word in response.read().decode()


def next_summary(server):
    return next(line for line in iter(server.next_line, "") if "ready" in line).strip()


def test_finding_a_file_outside_the_project_is_no_save(tmp_path):
    write(tmp_path, FILES)
    with serving(tmp_path / "notes") as server:
        assert next_summary(server) == "1 note, 1 figure: ready"
        write(tmp_path, {"data/unread.txt": ""})
        time.sleep(1)  # room for a build that should not come
        write(tmp_path, {"notes/b.md": ""})
        assert next_summary(server) == "2 notes, 1 figure: ready"


def test_an_outside_file_is_followed_from_the_build_that_first_reads_it(tmp_path):
    write(tmp_path, {**FILES, "hold": ""})
    with serving(tmp_path / "notes") as server:
        until((tmp_path / "was-read").exists)
        write(tmp_path, {"data/word.txt": "melon"})
        (tmp_path / "hold").unlink()
        until(lambda: shows(server, "melon"))

        (tmp_path / "data").rename(tmp_path / "away")
        until(lambda: shows(server, "FileNotFoundError"))
        write(tmp_path, {"data/word.txt": "lemon"})
        until(lambda: shows(server, "lemon"))
