import pytest

from cutline.problems import ContentError
from cutline.tables import read_table


@pytest.fixture
def table(tmp_path):
    """Save text or bytes as a file, and read it."""

    def read(content, **options):
        path = tmp_path / "data.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_table(path, **options)

    return read


@pytest.fixture
def refused():
    """The one problem that a call raises."""

    def call(function, *args, **options):
        with pytest.raises(ContentError) as caught:
            function(*args, **options)
        (problem,) = caught.value.problems
        return problem

    return call
