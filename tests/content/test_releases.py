import json
from datetime import datetime

import nbformat
import pytest

from cutline.content.project import Overrides, open_project
from cutline.outputs.build import build, check
from ipynb import code, notebook, text
from support import cutline

ANSWER = "Q\n\n::: answer\nSECRET\n:::\n"


def note(*lines, body=ANSWER):
    return "\n".join(["---", *lines, "---", body])


def at(project, scheduler, date, **more):
    opened = open_project(project.root, Overrides(date=datetime.fromisoformat(date), **more))
    assert build(opened, scheduler, project.site).written is not None
    return project.text("a.html") if "a.html" in project.pages() else None


@pytest.mark.parametrize(
    ("written", "zone", "first_in_utc"),
    [
        (note("available_from: 2027-03-01"), "", "2027-03-01T00:00"),
        (note("available_from: 2027-3-1"), "Asia/Shanghai", "2027-02-28T16:00"),
        (note("available_from: '2027-07-01 9:30'"), "America/New_York", "2027-07-01T13:30"),
        (note("available_from: 2027-03-01T09:00:00+05:30"), "Asia/Tokyo", "2027-03-01T03:30"),
        ("+++\navailable_from = 2027-03-01T09:00:00Z\n+++\nA", "Asia/Tokyo", "2027-03-01T09:00"),
    ],
)
def test_a_note_appears_at_its_moment(project, scheduler, written, zone, first_in_utc):
    project.write({"a.md": written, "index.md": "Home", "site.toml": f"timezone = '{zone}'"})
    first = datetime.fromisoformat(f"{first_in_utc}Z")
    assert at(project, scheduler, first.isoformat())
    assert at(project, scheduler, (first - first.resolution).isoformat()) is None


def test_the_command_line_wins_over_the_date_and_the_date_over_the_settings(project, scheduler):
    def shown(setting, date, **more):
        project.write({"a.md": note("answers_from: 2027-03-01"), "site.toml": setting})
        page = at(project, scheduler, date, **more)
        return "last" if "gathered" in page else "keep" if "SECRET" in page else "omit"

    assert shown("answers = 'keep'", "2027-02-28") == "omit"
    assert shown("answers = 'omit'", "2027-03-01") == "keep"
    assert shown("answers = 'last'", "2027-03-01") == "last"
    assert shown("", "2027-02-28", answers="keep") == "keep"
    assert shown("", "2027-03-01", answers="omit") == "omit"
    project.write({"a.md": note("draft: true", "available_from: 2027-03-01"), "b.md": "B"})
    assert at(project, scheduler, "2028-01-01") is None


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("available_from: 03/01/2027", "cannot be read as a date"),
        ("available_from: 2027-02-30", "cannot be read as a date"),
        ("answers_from: 2027-03-01 9am", "cannot be read as a date"),
        ("answers_from:", "cannot be read as a date"),
        ("answers_from: [2027-03-01]", "cannot be read as a date"),
        *(
            (f"{key}: 2027-03-01", "did you mean 'available_from'")
            for key in (
                "available-from",
                "availableFrom",
                "availabe_from",
                "available",
                "open_from",
            )
        ),
        *(
            (f"{key}: 2027-03-01", "did you mean 'answers_from'")
            for key in ("Answers_From", "answer_from", "answers from", "solutions_after")
        ),
        ("answers_form: soon", "did you mean 'answers_from'"),
    ],
)
def test_a_slip_stops_the_build_and_publishes_nothing(project, line, cause):
    files = {"a.md": note("title: A", line), "index.md": "Home"}
    (problem,) = project.build(files, keep_going=True)
    assert problem.startswith("a.md:3: error: ")
    assert cause in problem
    assert project.pages() == {"index.html"}


def test_other_keys_with_dates_are_the_authors_own(project):
    keys = ("date", "due", "lastmod", "publishDate", "released", "answered_on", "adapted_from")
    assert project.build({"a.md": note(*(f"{key}: 2027-03-01" for key in keys))}) == []


def test_a_date_in_an_included_file_or_an_unknown_zone_is_an_error(project):
    files = {
        "_quarto.yml": "",
        "a.md": "{{< include _b.md >}}",
        "_b.md": note("answers_from: 2999-01-01"),
    }
    assert "_b.md:1: error: an included file cannot have a release date" in project.build(files)[0]
    project.write({"site.toml": "timezone = 'Berlin'"})
    assert (
        "site.toml:1: error: timezone cannot be 'Berlin'" in cutline("check", project.root).stderr
    )


def test_check_lists_what_is_to_come_and_finds_its_faults(project, scheduler):
    files = {
        "index.md": "Home",
        "a.md": note("answers_from: 2998-01-01", body="::: answer\n[](#lost)\n:::"),
        "b.md": note("available_from: 2997-06-01 08:00", body="$\\nope$ [Data](c.ipynb)"),
        "c.ipynb": notebook(text(note("available_from: 2999-01-01"))),
        "site.toml": "timezone = 'Asia/Tokyo'",
    }
    assert not [problem for problem in project.build(files) if "error" in problem]
    report = check(open_project(project.root), scheduler)
    assert list(map(str, report.releases)) == [
        "2997-06-01 08:00 JST: b.md",
        "2998-01-01 00:00 JST: the answers of a.md",
        "2999-01-01 00:00 JST: c.ipynb",
    ]
    errors = [(p.file, p.line, p.message[-27:]) for p in report.problems if p.severity == "error"]
    assert errors == [
        ("a.md", 5, "(from 2998-01-01 00:00 JST)"),
        ("b.md", 4, "(from 2997-06-01 08:00 JST)"),
    ]


def test_a_handout_of_what_is_not_yet_available_needs_a_date(project):
    project.write({"a.md": note("available_from: 2999-01-01")})
    command = ("handout", "a.md", "-o", "a.html")
    refused = cutline(*command, cwd=project.root)
    assert refused.returncode == 1
    assert "a.md: error: it is not available until 2999-01-01 00:00 UTC" in refused.stderr
    assert cutline(*command, "--date", "Monday", cwd=project.root).returncode == 2
    assert cutline(*command, "--date", "2999-01-01", cwd=project.root).returncode == 0


def test_a_notebooks_page_offers_its_students_copy(project):
    cells = code("x = 1"), code("SECRET = 2", tags=["answer"])
    files = {"wk 1/lab.ipynb": notebook(*cells), "index.md": "Home"}
    settings = "pages = ['**/*.ipynb']\nanswers = 'omit'\n"
    assert project.build(files | {"site.toml": settings}) == []
    assert not (project.site / "wk 1/lab.ipynb").exists()
    assert project.build({"site.toml": f"{settings}downloads = true"}) == []
    assert project.page("wk 1/lab.html").values("a", "href", ".download") == ["lab.ipynb"]
    assert project.page("index.html").all("a", ".download") == []
    nbformat.validate(copy := json.loads(project.text("wk 1/lab.ipynb")))
    assert [cell["source"] for cell in copy["cells"]] == [["x = 1"]]
