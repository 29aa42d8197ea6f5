"""A figure is rebuilt when something that it depends on changes, however it reads it."""

import ast
import sqlite3
import sys
from contextlib import closing
from dataclasses import replace
from importlib.util import spec_from_file_location

import pytest

from cutline.cells.mentions import texts_in_cell
from cutline.cells.widgets.kernel_calls import TRACKER
from cutline.content.figures import compile_figures
from cutline.figures.compiled import FigureJob
from cutline.figures.runner import run
from cutline.jobs.cache import Cache
from cutline.jobs.fingerprints import Digests, with_variables
from cutline.jobs.mentions import variables_named
from cutline.paths import PACKAGE
from support import block, figure_file, write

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


def inputs_of(folder, code):
    write(folder, {"f.py": figure_file(f"import glob, os, subprocess, sys\n{code}")})
    return with_variables(run(FigureJob(folder / "f.py", {}, folder, folder, "en")).inputs)


@pytest.mark.parametrize(
    "code",
    [
        "os.environ.get('ME' + 'EK'.lower())",
        "os.getenv('ME' + 'EK'.lower())",
        "'ME' + 'EK'.lower() in os.environ",
        "os.path.expandvars('$ME' + 'EK'.lower())",
        "'echo ${MEek}'",
        "subprocess.run([sys.executable, 's.py'])",
    ],
)
def test_a_variable_that_is_read_by_name_is_an_input(tmp_path, monkeypatch, code):
    write(tmp_path, {"s.py": "import os; os.system('echo $MEek')"})
    for before, after in [(None, ""), ("1", "2"), ("1", None)]:
        with monkeypatch.context() as patch:
            if before is not None:
                patch.setenv("MEek", before)
            inputs = inputs_of(tmp_path, code)
            patch.setenv("OTHER", "1")
            assert Digests().match(inputs)
        with monkeypatch.context() as patch:
            if after is not None:
                patch.setenv("MEek", after)
            assert not Digests().match(inputs)


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("%env show", "show"),
        ("!echo $show", "show"),
        ("%%bash\necho ${show}", "show"),
        ("x = !echo $SHOW", "SHOW"),
        ("os.environ.copy().get('SHOW')", "SHOW"),
    ],
)
def test_a_cell_names_variables_in_magics_and_commands(source, name):
    assert {found for text in texts_in_cell(source) for found in variables_named(text)} == {name}


@pytest.mark.parametrize(
    "code",
    [
        "os.path.exists(name)",
        "Path(name).is_file()",
        "os.access(name, os.R_OK)",
        "glob.glob(name)",
        "glob.glob('d*/*')",
        "Path(name).exists() or Path(name).write_text('made'); Path(name).read_text()",
        "subprocess.run([sys.executable, '-c', ''])",
    ],
)
def test_a_file_with_a_computed_name_is_an_input_however_it_is_reached(tmp_path, code):
    write(tmp_path, {"data/other.txt": ""})
    inputs = inputs_of(tmp_path, f"name = 'ETAL/ATAD'[::-1].lower()\n{code}")
    assert Digests().match(inputs)
    write(tmp_path, {"data/late": "edited"})
    assert not Digests().match(inputs)


def test_temporary_files_are_no_inputs(tmp_path):
    code = (
        "import tempfile\nwith tempfile.TemporaryDirectory() as folder:\n"
        "    Path(folder, 'a').write_text('1'); Path(folder, 'a').read_text(); os.listdir(folder)"
    )
    assert Digests().match(inputs_of(tmp_path, code))


def test_a_matplotlibrc_that_is_added_reaches_a_figure(project):
    width = (
        "import matplotlib\nfig.readouts()(lambda: {'w': matplotlib.rcParams['lines.linewidth']})"
    )
    project.write({"f.py": figure_file(width), "a.md": block("f.py")})
    for files, expected in [({}, 1.5), ({"matplotlibrc": "lines.linewidth: 4"}, 4)]:
        assert project.build(files) == []
        assert [*map(float, project.page("a.html").values("output", "data-value"))] == [expected]


def test_the_tracker_needs_only_python_39_and_its_own_modules():
    sent = set()
    for name in TRACKER:
        source = PACKAGE.joinpath(*name.split(".")).with_suffix(".py").read_text("utf-8")
        for node in ast.walk(ast.parse(source, feature_version=(3, 9))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                module = getattr(node, "module", node.names[0].name)
                assert module in sent or module.partition(".")[0] in sys.stdlib_module_names
        sent.add(f"cutline.{name}")
