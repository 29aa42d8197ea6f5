import pytest

from cutline.figures.compiled import FigureError, FigureJob
from cutline.figures.runner import run
from support import figure_file


@pytest.fixture
def compiled(tmp_path):
    """Compiles a figure file's text, or the body of its `draw`."""

    def make(text, signature="fig", lang="en", **options):
        file = tmp_path / "figure.py"
        file.write_text(text if "def draw" in text else figure_file(text, signature), "utf-8")
        return run(FigureJob(file, options, tmp_path, tmp_path, lang))

    return make


@pytest.fixture
def refused(compiled):
    """The message and the hint with which a figure is refused."""

    def make(*arguments, **options):
        with pytest.raises(FigureError) as caught:
            compiled(*arguments, **options)
        return f"{caught.value} | {caught.value.hint}"

    return make
