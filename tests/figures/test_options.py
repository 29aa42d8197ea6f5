import pytest

SHOW = "fig.readouts()(lambda: {'got': repr(x)})"


@pytest.mark.parametrize(
    ("parameter", "written", "expected"),
    [
        ("x: float = 1", "2", "2.0"),
        ("x: int = 1", "-3", "-3"),
        ("x: str = ''", "01", "'01'"),
        ("x: str | None = None", "yes", "'yes'"),
        ("x: str | None = 'a'", None, "None"),
        ("x: bool = False", "Yes", "True"),
        ("x: list[int] = ()", "1, 2", "[1, 2]"),
        ("x: tuple[float, float] = ()", ["1", "2"], "(1.0, 2.0)"),
        ("x: str | list[str] = ''", "a,b", "'a,b'"),
        ("x: str | list[str] = ''", ["a", "b"], "['a', 'b']"),
        ("x: typing.Literal['gini', 'entropy'] = 'gini'", "Entropy", "'entropy'"),
        ("x=1", "2.5", "2.5"),
        ("x='a'", "2.5", "'2.5'"),
        ("x=None", {"a": ["1", "true", "b"]}, "{'a': [1, True, 'b']}"),
    ],
)
def test_an_option_is_read_as_draw_annotates_it(compiled, parameter, written, expected):
    assert compiled(SHOW, f"fig, *, {parameter}", x=written).readouts["got"].value == expected


@pytest.mark.parametrize(
    ("parameter", "options", "expected"),
    [
        ("until: float = 1", {"untill": "2"}, "unknown option 'untill' | did you mean 'until'?"),
        ("x: float = 1", {"x": "soon"}, "option 'x' is 'soon' | give a number"),
        ("x: int = 1", {"x": None}, "option 'x' is empty | give a whole number"),
        ("x: typing.Literal['a', 'b'] = 'a'", {"x": "c"}, "give one of a, b"),
        ("x: int", {}, "option 'x' is missing"),
        (
            "x: Path | None = None",
            {"x": "figur.py"},
            "no file figur.py | did you mean 'figure.py'?",
        ),
    ],
)
def test_a_wrong_option_is_named_with_its_fix(refused, parameter, options, expected):
    assert expected in refused("pass", f"fig, *, {parameter}", **options)


def test_a_path_starts_at_the_note_and_is_an_input(compiled, tmp_path):
    (tmp_path / "d.txt").write_text("7")
    figure = compiled("fig.readouts()(lambda: {'n': x.name})", "fig, *, x: Path", x="d.txt")
    assert figure.readouts["n"].value == "d.txt"
    assert str(tmp_path / "d.txt") in figure.inputs
