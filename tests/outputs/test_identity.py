"""What makes a course look like its owner's: the accent, the logo and the title block."""

import base64
import io
import itertools

import pytest
from PIL import Image, ImageColor, ImageDraw

from cutline.content.accent import accent_of
from cutline.content.logo import logos
from cutline.content.project import Overrides, open_project
from cutline.problems import ContentError
from support import snapshot


def svg(body):
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{body}</svg>'


def png(colour, ground=(0, 0, 0, 0), size=40):
    image = Image.new("RGBA", (size, size), ground)
    ImageDraw.Draw(image).ellipse((0, 0, size, size), colour)
    image.save(file := io.BytesIO(), "png")
    return file.getvalue()


def contrast(*colours):
    """By the formulas of WCAG 2.2."""

    def luminance(colour):
        parts = [part / 255 for part in ImageColor.getrgb(colour)]
        linear = [p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts]
        return sum(w * p for w, p in zip((0.2126, 0.7152, 0.0722), linear, strict=True))

    return (max(map(luminance, colours)) + 0.05) / (min(map(luminance, colours)) + 0.05)


def test_any_accent_can_be_read_on_both_themes_and_keeps_its_hue():
    assert contrast("#767676", "white") == pytest.approx(4.54, abs=0.005)
    for rgb in itertools.product((0, 70, 150, 255), repeat=3):
        accent = accent_of("rgb({} {} {})".format(*rgb))
        assert min(contrast(accent.light, ground) for ground in ("#fdfcf9", "#f4f2ec")) >= 4.5
        assert min(contrast(accent.dark, ground) for ground in ("#191b1f", "#22252a")) >= 4.5
        for shown in (accent.light, accent.dark):
            order = sorted(zip(rgb, ImageColor.getrgb(shown), strict=True))
            assert [new for _, new in order] == sorted(new for _, new in order), (rgb, shown)
    assert accent_of("#8C1515").light == "#8c1515"


@pytest.mark.parametrize(
    ("setting", "said"),
    [
        ('accent = "8c1515"', "accent cannot be '8c1515'"),
        ('accent = "red; } body { display: none"', "accent cannot be"),
        ('accent = "#f008"', "accent cannot be"),
        ('logo = { dark = "a.png" }', "logo cannot be"),
        ('logo = "A.png"', "did you mean 'a.png'?"),
        ('logo = "../a.png"', "there is no logo ../a.png"),
        ('logo = "_drafts/a.png"', "is private"),
        ('logo = "a.md"', "cannot be read as an image"),
    ],
)
def test_a_bad_accent_or_logo_is_an_error_with_its_line(project, scheduler, setting, said):
    images = dict.fromkeys(["a.png", "_drafts/a.png"], png("red"))
    project.write({"site.toml": f"\n{setting}", "a.md": "", **images})
    with pytest.raises(ContentError) as raised:
        logos(open_project(project.root), scheduler.cache)
    assert str(raised.value).startswith("site.toml:2: error") and said in str(raised.value)


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"_quarto.yml": "website: {sidebar: [{logo: i/a.svg}]}"}, "a"),
        ({"_quarto.yml": "book: {navbar: {logo: {light: i/a.svg, dark: {path: i/b.svg}}}}"}, "ab"),
        ({"_quarto.yml": "format: {revealjs: {logo: /i/b.svg}}"}, "b"),
        ({"_quarto.yml": "", "_brand.yml": "logo: {small: x, images: {x: {path: i/b.svg}}}"}, "b"),
        ({"_quarto.yml": "brand: i/b.yml", "i/b.yml": "logo: {medium: {light: a.svg}}"}, "a"),
        ({"_quarto.yml": "brand: false", "_brand.yml": "logo: {small: i/a.svg}"}, ""),
        ({"_quarto.yml": "website: {navbar: {logo: 'https://example.org/a.svg'}}"}, ""),
        ({"_toc.yml": "root: index", "_config.yml": "logo: i/a.svg"}, "a"),
        ({"myst.yml": "site: {options: {logo: i/a.svg, logo_dark: i/b.svg}}"}, "ab"),
        ({"mkdocs.yml": "docs_dir: i\ntheme: {logo: b.svg}"}, "b"),
        ({"myst.yml": "site: {logo: i/a.svg}", "site.toml": "logo = 'i/b.svg'"}, "b"),
        ({"myst.yml": "site: {logo: i/a.svg}", "site.toml": "logo = ''"}, ""),
        ({"myst.yml": "site: {logo: i/a.svg}", "site.toml": "exclude = ['i']"}, ""),
    ],
)
def test_the_other_tools_logos_are_taken(project, scheduler, files, expected):
    project.write({"index.md": "", "i/a.svg": svg("a"), "i/b.svg": svg("b"), **files})
    found, problems = logos(open_project(project.root, Overrides()), scheduler.cache)
    assert ([logo.data.decode() for logo in found], problems) == ([*map(svg, expected)], [])


@pytest.mark.parametrize(
    ("name", "data", "use"),
    [
        ("a.png", png("black"), "on-light"),
        ("a.png", png("white"), "on-dark"),
        ("a.png", png("ivory", "white"), "on-light"),
        ("a.svg", svg('<path d="M0 0H9V9"/><rect fill="#fff"/>'), "on-light"),
        ("a.svg", svg('<g fill="white"><path d="M0 0H9V9"/></g>'), "on-dark"),
    ],
    ids=range(5),
)
def test_a_white_logo_gets_a_dark_ground(project, scheduler, name, data, use):
    project.write({"site.toml": f"logo = '{name}'", name: data})
    assert logos(open_project(project.root), scheduler.cache)[0][0].use == use


FRONT_MATTER = {
    "author: Ada\ndate: 2026-03-05": ("Ada", "5 March 2026"),
    "lang: de\nauthor: [Ada, Bo]\ndate: 2026-03-05 23:30:00 -0800": ("Ada, Bo", "5. März 2026"),
    "lang: zh\ndate: {created: 2026-3-5}": ("", "2026年3月5日"),
    "lang: it\ndate: 2026-03-05": ("", "2026-03-05"),
    "author: ['Doe, J.', 'Roe, R.']\ndate: 03/04/2026": ("Doe, J.; Roe, R.", "03/04/2026"),
    "authors:\n- name: {given: Ada, family: King}\n  email: SECRET\ndate: today": ("Ada King", ""),
    "author: 'Ada^[Uni] <!-- SECRET -->'\ndate: '`r Sys.Date()`'": ("Ada", ""),
    "author: '[A & B](https://example.org) < C'\ndate: 2026-02-30": ("A & B < C", "2026-02-30"),
    "author: [<b>, '<i>A</i><sup>1</sup>']": ("<b>, A", ""),
    "author: {id: 3}\ndate: [1]": ("", ""),
}


def test_the_logo_and_title_block_are_in_pages_handouts_and_decks(project):
    settings = "title = 'Course'\nlogo = 'big.png'\nhandouts = true\nslides = true"
    notes = {f"{n}.md": f"---\n{front}\n---\n" for n, front in enumerate(FRONT_MATTER)}
    notes["a.md"] = "---\nsubtitle: '*Why* $ℵ$'\nauthor: Ada\n---\n# A"
    assert project.build({"site.toml": settings, "big.png": png("red", size=1000), **notes}) == []
    for n, (authors, date) in enumerate(FRONT_MATTER.values()):
        shown = {one.get("class"): one["text"] for one in project.page(f"{n}.html").elements}
        assert (shown.get("authors", ""), shown.get("date", "")) == (authors, date)
    assert not any(b"SECRET" in data for data in snapshot(project.site).values())

    small = (project.site / "assets/cutline/logo.webp").read_bytes()
    assert Image.open(io.BytesIO(small)).size == (320, 320)
    for path in ("a.html", "handouts/a.html", "slides/a.html"):
        page = project.page(path)
        lines = [p["text"].strip() for p in page.all("p") if "byline" in p.get("class", "")]
        assert lines == ["Why ℵ", "Ada"]
        assert "Cutline Math" in project.text(path).partition("classList.add")[2][:60]
        (logo,) = page.all("img")
        inside = logo["src"].endswith(base64.b64encode(small).decode())
        assert (inside, logo["alt"]) == ((False, "") if path == "a.html" else (True, "Course"))


def test_a_book_gives_its_home_page_a_title_block_and_may_hide_its_authors(project):
    book = "book: {title: Book, subtitle: Sub, author: A <B>, chapters: [index.qmd, a.qmd]}"
    project.build(
        {"site.toml": "pages = 'listed'", "_quarto.yml": book, "index.qmd": "", "a.qmd": ""}
    )
    home = project.page("index.html")
    assert home.values("h1", "text") == ["Book"]
    assert [text.strip() for text in home.values("p", "text", "article")] == ["Sub", "A <B>"]
    assert "byline" not in project.text("a.html")

    (project.root / "_quarto.yml").unlink()
    project.build(
        {"myst.yml": "site: {options: {hide_authors: true}}", "b.md": "---\nauthor: Ada\n---"}
    )
    assert not any(b"Ada" in data for data in snapshot(project.site).values())
