"""Citations, from a BibTeX file to the page. The wording follows Pandoc's author-date style."""

import subprocess
import sys

import pytest

from cutline.content.project import Overrides
from cutline.outputs.documents import write_handout
from support import Folder, Html, snapshot

BIB = r"""
Kept by ada@example.org
@string{IT = "IEEE Transactions on " # {Information Theory}}
@comment{jabref-meta: groups;}
@book{cover2006,
  author = {Cover, Thomas M. and Joy A. Thomas}, title = {Elements of {I}nformation Theory},
  % note = {out of use},
  edition = 2, publisher = {Wiley \& Sons}, address = "Hoboken", year = 2006, month = June,
  doi = {https://doi.org/10.1002/047174882X}}
@ARTICLE{erdos,
  AUTHOR = {Erd\H{o}s, P{\'a}l and R\'{e}nyi, Alfr\'ed and D{\'\i}az, Mar\'{\i}a},
  Title = {On $\ell_1$ in \emph{50%} of <u>cases</u>---why?}, journal = it,
  volume = 5, number = 2, pages = {17 - 61}, year = {1960}, url = {javascript:alert(1)}}
@book{zhou, author = {周, 志华 and 李航}, title = {机器学习},
  publisher = {清华大学出版社}, year = 2016}
@misc{s2, author = {van der Berg, Jr., Jo}, title = {Second}, date = {2020-05-01}}
@misc{s1, author = {van der Berg, Jr., Jo}, title = {First}, year = 2020}
@manual{r, author = {{R Core Team}}, title = {R}, howpublished = {\url{https://r.example/a_b%20c}}}
@inproceedings{part, author = {A. Ng and others}, title = {Part}, pages = {1--9}, crossref = {all}}
@proceedings{all, editor = {Ed One and Ed Two}, title = {Whole}, year = 1999}
@phdthesis{unused, author = {U. N. Used}, title = {\nosuch}, school = {MIT}, year = 1940}
"""
#: As written, by author and year, and by number.
FORMS = [
    ("[@cover2006]", "(Cover and Thomas 2006)", "[1]"),
    (
        "[see @cover2006, *ch.* 2; @erdos]",
        "(see Cover and Thomas 2006, ch. 2; Erdős et al. 1960)",
        "[see 1, ch. 2; 2]",
    ),
    ("[-@Cover2006]", "(2006)", "[1]"),
    ("@cover2006 says", "Cover and Thomas (2006) says", "Cover and Thomas\xa0[1] says"),
    ("@erdos [p. 3].", "Erdős et al. (1960, p. 3).", "Erdős et al.\xa0[2, p. 3]."),
    ("[@s1; @s2]", "(van der Berg 2020a, 2020b)", "[3, 4]"),
    ("[@zhou; @r; @part]", "(周志华 and 李航 2016; R Core Team n.d.; Ng et al. 1999)", "[5, 6, 7]"),
    *((text, text, text) for text in ("me@cover2006.org", "@property", "[ada@example.org]")),
    ("`[@cover2006]`", "[@cover2006]", "[@cover2006]"),
]
NOTE = "# A\n\n" + "\n\n".join(written for written, _, _ in FORMS)
SETTINGS = "bibliography = 'refs.bib'\n"


def paragraphs(page):
    return page.values("p", "text", "article")


def works(page):
    return page.values("li", "text", ".works")


@pytest.fixture(scope="module")
def built(tmp_path_factory, scheduler):
    folder = Folder(tmp_path_factory.mktemp("citing"), scheduler)
    languages = ("zh", "zh-TW", "ja", "de", "fr", "es")
    notes = {f"in-{lang}.md": f"---\nlang: {lang}\n---\n[@cover2006; @erdos]" for lang in languages}
    files = {"site.toml": SETTINGS, "refs.bib": BIB, "a.md": NOTE, **notes}
    files["own.md"] = "# Own\n\n[@s2]\n\n## Further reading\n"
    files["all.qmd"] = "# All\n\n::: {#refs}\n:::\n"
    files["site.toml"] += "pages = ['*.qmd']"
    assert folder.build(files) == []
    return folder


def test_each_form_in_each_style(built, project):
    assert paragraphs(built.page("a.html")) == [shown for _, shown, _ in FORMS]
    files = {"site.toml": SETTINGS + "citations = 'numeric'", "refs.bib": BIB, "a.md": NOTE}
    assert project.build(files) == []
    page = project.page("a.html")
    assert paragraphs(page) == [shown for _, _, shown in FORMS]
    assert works(page)[2:4] == [
        f"Jo van der Berg Jr. {title}. 2020." for title in ("First", "Second")
    ]


def test_a_note_ends_with_the_works_that_it_cites(built):
    page = built.page("a.html")
    assert works(page) == [
        "Cover, Thomas M. and Joy A. Thomas. 2006. Elements of Information Theory. 2nd ed. "
        "Hoboken: Wiley & Sons. https://doi.org/10.1002/047174882X",
        "Erdős, Pál, Alfréd Rényi and María Díaz. 1960. On ℓ1 in 50% of <u>cases</u>—why? "
        "IEEE Transactions on Information Theory 5(2): 17–61. javascript:alert(1)",
        "Ng, A. et al. 1999. Part. In Whole, Ed One and Ed Two (eds.), pp. 1–9.",
        "R Core Team. n.d. R. https://r.example/a_b%20c.",
        "van der Berg, Jo, Jr. 2020a. First.",
        "van der Berg, Jo, Jr. 2020b. Second.",
        "周志华, 李航. 2016. 机器学习. 清华大学出版社.",
    ]
    links = ["https://doi.org/10.1002/047174882X", "https://r.example/a_b%20c"]
    assert page.values("a", "href", ".works") == links
    targets = {f"#{name}" for name in page.values("li", "id", ".works")}
    assert set(page.values("a", "href", ".citation")) == targets
    assert page.all("msub", ".works") and "math.css" in built.text("a.html")
    assert "refs.bib" not in snapshot(built.site)
    assert "Erdős et al. 1960" in built.text("assets/cutline/search-index.js")

    assert works(built.page("all.html")) == works(page)
    own = built.page("own.html")
    assert (paragraphs(own), own.values("h2", "text")) == (
        ["(van der Berg 2020)"],
        ["Further reading"],
    )


@pytest.mark.parametrize(
    ("lang", "citation", "heading"),
    [
        ("zh", "（Cover 和 Thomas，2006；Erdős 等，1960）", "参考文献"),
        ("de", "(Cover und Thomas 2006; Erdős et al. 1960)", "Literatur"),
    ],
)
def test_the_words_follow_the_notes_language(built, lang, citation, heading):
    page = built.page(f"in-{lang}.html")
    assert (paragraphs(page), page.values("h2", "text")) == ([citation], [heading])


def test_faults_name_their_lines_and_a_bad_entry_stops_nothing_else(project):
    bib = """\
@book{open, title = {Never {closed}, year = 2001}
@book{comma, author = {A. Lee},
  title = {Cut} year = 2002}
@book{fine, author = {B. Kim}, title = {Fine}, year = 2003}@book{fine, title = {Again}}
@book{odd, author = {C. Wu}, title = {\\nosuch{Odd} $\\nosuch$}, publisher = acm, year = 2004,
  note = {\\verb}}
"""
    files = {
        "x/refs.bib": bib,
        "x/a.md": "---\nbibliography: refs.bib\n---\n[@comma; @fine; @odd]\n\n[@fien] @commas",
        "b.md": "@fine\n\n[@fine]",
        "c.md": "---\nbibliography: [gone.bib, refs.json]\n---\n@fine",
    }
    problems = project.build(files, keep_going=True)
    expected = [
        "b.md:3: warning: [@fine] stays text, because this note has no bibliography",
        "c.md:1: warning: the bibliography refs.json is not read",
        "c.md:1: warning: there is no bibliography gone.bib",
        "x/a.md:6: notice: @commas is no key",
        "x/a.md:6: error: there is no entry 'fien' in x/refs.bib\n  hint: did you mean 'fine'?",
        "x/refs.bib:1: warning: entry 'open' never ends",
        "x/refs.bib:2: warning: entry 'comma' is read only as far as line 3",
        "x/refs.bib:4: warning: the key 'fine' is already used on line 4",
        "x/refs.bib:5: warning: entry 'odd': \\nosuch is not a known command",
        "x/refs.bib:5: warning: entry 'odd': bad TeX in $\\nosuch$",
        "x/refs.bib:5: warning: entry 'odd': no @string defines acm",
        "x/refs.bib:5: warning: entry 'odd': this TeX cannot be read",
    ]
    assert [
        found[: len(start)] for found, start in zip(problems, expected, strict=True)
    ] == expected
    assert paragraphs(project.page("x/a.html"))[0] == "(Lee n.d.; Kim 2003; Wu 2004)"


def test_an_edit_of_the_bibliography_reaches_the_page_and_parses_no_note(project, monkeypatch):
    project.build({"site.toml": SETTINGS, "refs.bib": BIB, "a.md": "[@zhou]"})
    monkeypatch.delattr("cutline.notes.reader.read_note")
    assert project.build({"refs.bib": BIB.replace("机器学习", "统计学习")}) == []
    assert "统计学习" in works(project.page("a.html"))[0]


def test_a_build_from_the_cache_does_not_import_pybtex(built):
    code = """
import sys
from cutline.cli import main
try:
    main()
finally:
    print("pybtex" in sys.modules, "pylatexenc" in sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", code, "check", built.root], capture_output=True)
    assert (done.returncode, done.stdout.split()[-2:]) == (0, [b"False", b"False"])


def test_in_a_handout_each_note_has_its_own_list_without_the_works_of_omitted_answers(
    project, scheduler
):
    answer = "::: answer\n[@erdos]\n:::"
    notes = {"a.md": f"[@cover2006]\n\n{answer}", "b.md": "[@zhou; @cover2006]"}
    project.write({"site.toml": SETTINGS + "answers = 'omit'", "refs.bib": BIB, **notes})
    file = project.root / "all.html"
    assert (
        write_handout(
            [project.root / name for name in notes], file, scheduler, Overrides(), ""
        ).problems
        == []
    )
    page = Html(file.read_text("utf-8"))
    ids = page.values("li", "id", ".works")
    assert ids == ["n1-ref-cover2006", "n2-ref-cover2006", "n2-ref-zhou"]
    assert sorted(page.values("a", "href", ".citation")) == [f"#{name}" for name in ids]
    assert "Erdős" not in file.read_text("utf-8")


PARTICULARS = r"""
@book{vol, author = {family=Berg, given=Jo, prefix=van der}, title = {Art}, volume = 2, year = 1997}
@inbook{chap, author = {Al Chap}, title = {Book}, chapter = 3, pages = {4--9}, year = 2001}
@article{soon, author = {Bo Soon}, pubstate = {inpress},
  title = {<i>E. coli</i> in H<sub>2</sub>O, {\textless}i{\textgreater}in vivo$<$/i$>$, if a<b}}
@misc{li, author = {Li Wang}, title = {A}, year = 2019}
@misc{li2, author = {Wang, L.}, title = {B}, year = 2021}
@misc{xiao, author = {Xiao Wang}, title = {C}, year = 2020}
@misc{ann, author = {Ann Lee}, title = {D}, year = 2020}
@misc{amy, author = {Amy Lee}, title = {E}, year = 2020}
"""


def test_volumes_chapters_states_and_works_that_are_only_listed(project):
    files = {"site.toml": SETTINGS, "refs.bib": PARTICULARS}
    files["a.md"] = "---\nnocite: |\n  @vol, @chap\n---\n[@soon]"
    files["all.md"] = "---\nnocite: '@*'\n---\nText"
    assert project.build(files) == []
    page = project.page("a.html")
    assert paragraphs(page) == ["(Soon in press)"]
    assert works(page) == [
        "Chap, Al. 2001. Book. Chapter 3, pp. 4–9.",
        "Soon, Bo. in press. E. coli in H2O, in vivo, if a<b.",
        "van der Berg, Jo. 1997. Art. Vol. 2.",
    ]
    assert page.values("i", "text", ".works") == ["E. coli", "in vivo"]
    assert len(works(project.page("all.html"))) == 8


def test_namesakes_are_told_apart_and_numbers_are_sorted(project):
    note = "[@li; @li2; @xiao]\n\n[@ann; @amy]\n\n[@li2; @li; @xiao]"
    assert project.build({"site.toml": SETTINGS, "refs.bib": PARTICULARS, "a.md": note}) == []
    assert paragraphs(project.page("a.html"))[:2] == [
        "(L. Wang 2019, 2021; X. Wang 2020)",
        "(Ann Lee 2020; Amy Lee 2020)",
    ]
    project.build({"site.toml": SETTINGS + "citations = 'numeric'"})
    assert paragraphs(project.page("a.html"))[2] == "[1, 2, 3]"
