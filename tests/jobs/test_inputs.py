"""A figure is rebuilt when something that it depends on changes, however it reads it."""

import sqlite3
import sys
from contextlib import closing
from dataclasses import replace
from importlib.util import spec_from_file_location

import pytest

from cutline.content.figures import compile_figures
from cutline.figures.compiled import FigureJob
from cutline.figures.runner import run
from cutline.jobs.cache import Cache
from cutline.jobs.fingerprints import Digests
from support import figure_file, write

FILES = [
    "marks.parquet",
    "notes/near.h5",
    "notes/figures/beside.nc",
    "data/2024/deep.feather",
    "data/other.parquet",
    "parts/year=1/0.parquet",
    "parts/year=2/0.parquet",
    "en/note.md",
    "notes/out.txt",
]


@pytest.mark.parametrize(
    ("code", "options", "expected"),
    [
        ("'near.h5', 'beside.nc', '../marks.parquet'", {}, FILES[:3]),
        ("Path(__file__).parents[2] / 'data' / '2024' / 'deep.feather'", {}, [FILES[3]]),
        ("'sqlite:///near.h5', \"select * from '../marks.parquet'\"", {}, FILES[:2]),
        ("f'../data/{fig}.parquet'", {}, [FILES[4]]),
        ("'../parts', 'en', '.', '/'", {}, FILES[5:7]),
        ("pass", {"name": "near.h5"}, [FILES[1]]),
        ("open('out.txt', 'w').close()", {}, []),
        ("open('../en/note.md', 'a').close()", {}, []),
    ],
)
def test_a_file_whose_name_stands_in_the_source_or_options_is_an_input(
    tmp_path, code, options, expected
):
    file = tmp_path / "notes/figures/f.py"
    write(tmp_path, {**dict.fromkeys(FILES, "."), file: figure_file(code, "fig, name=''")})
    inputs = run(FigureJob(file, options, tmp_path / "notes", tmp_path, "en")).inputs
    assert [name for name in FILES if str(tmp_path / name) in inputs] == expected


def test_a_named_file_that_is_not_there_yet_is_an_input(tmp_path):
    file = tmp_path / "f.py"
    code = "Path('marks.csv').exists(), (Path('data') / 'late.csv').exists()"
    write(tmp_path, {"data/other.txt": "", file: figure_file(code)})
    inputs = run(FigureJob(file, {}, tmp_path, tmp_path, "en")).inputs
    for name in ("marks.csv", "data/late.csv"):
        assert Digests().match(inputs)
        write(tmp_path, {name: "a"})
        assert not Digests().match(inputs)
        (tmp_path / name).unlink()


def test_a_change_to_a_database_is_seen_even_under_a_folder_named_like_installed_code(
    tmp_path, scheduler
):
    root = tmp_path / "my-site-packages"
    body = """
        import sqlite3
        ((n,),) = sqlite3.connect("MARKS.DB".lower()).execute("select count(*) from marks")
        fig.readouts()(lambda: {"n": n + %d})
    """
    scheduler = replace(scheduler, cache=Cache(None))

    def shown(offset):
        write(root, {"f.py": figure_file(body % offset)})
        job = FigureJob(root / "f.py", {}, root, root, "en")
        return compile_figures([job], 60, scheduler)[0].readouts["n"].value

    root.mkdir()
    with closing(sqlite3.connect(root / "marks.db", isolation_level=None)) as database:
        database.executescript("pragma journal_mode = wal; create table marks (mark)")
        assert shown(0) == 0
        database.execute("insert into marks values (7)")
        assert shown(0) == 1
        assert shown(10) == 11


def test_a_package_installed_as_editable_is_an_input_of_each_figure(tmp_path, monkeypatch):
    package = tmp_path / "checkout/course_tools/__init__.py"

    class Finder:
        """As setuptools installs for a flat package: last, and not by `sys.path`."""

        @staticmethod
        def find_spec(name, path, target):
            return spec_from_file_location(name, package) if name == "course_tools" else None

    monkeypatch.setattr(sys, "meta_path", [*sys.meta_path, Finder])
    figure = figure_file("import course_tools\nfig.readouts()(lambda: {'n': course_tools.N})")
    for n in (1, 2):
        root = write(tmp_path / "notes", {"f.py": figure, package: f"N = {n}"})
        result = run(FigureJob(root / "f.py", {}, root, root, "en"))
        assert (result.readouts["n"].value, str(package) in result.inputs) == (n, True)
    assert not (package.parent / "__pycache__").exists()
