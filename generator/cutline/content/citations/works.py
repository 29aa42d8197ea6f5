"""From an entry's fields, in BibTeX's names or biblatex's, to what a reader is shown."""

import re
from collections.abc import Mapping
from urllib.parse import quote, unquote

from pybtex.bibtex.utils import split_name_list, split_tex_string
from pybtex.database import Person

from cutline.content.citations.latex import Typesetter, as_url
from cutline.content.citations.model import Entry, Name, People, Work
from cutline.content.citations.wording import MOST_IN_LIST
from cutline.notes.inline.cjk import LETTERS, has_wide
from cutline.problems import Problem

_HAN_NAMES = re.compile(rf"[{LETTERS}\s,;，；、·・]+")
_DOI = re.compile(r"10\.\d+(?:\.\d+)*/\S+")
_KEYED = re.compile(r"([A-Za-z-]+) *= *(.*)")
_MOST_COMMAS = 2  # von Last, Jr, First


def make_work(entry: Entry, macros: Mapping[str, str]) -> Work:
    typesetter = Typesetter(macros)

    def field(*names: str) -> str:
        tex = next(filter(None, map(entry.fields.get, names)), "")
        return typesetter.html(tex)

    title = ": ".join(filter(None, (field("title"), field("subtitle"))))
    if not title:
        typesetter.faults.append("it has no title")
    date = re.search(r"\d{4}", entry.fields.get("date", ""))
    return Work(
        key=entry.key,
        kind=entry.kind,
        authors=_people(entry.fields.get("author", ""), typesetter),
        editors=_people(entry.fields.get("editor", ""), typesetter),
        year=field("year") or (date[0] if date else ""),
        state=field("pubstate"),
        title=title,
        container=field("journal", "journaltitle", "booktitle"),
        series=field("series"),
        volume=field("volume"),
        chapter=field("chapter"),
        number=field("number", "issue"),
        pages=re.sub(r"\s*[-–—]+\s*", "–", field("pages")),
        edition=field("edition"),
        genre=field("type"),
        publisher=field("publisher", "school", "institution", "organization", "howpublished"),
        place=field("address", "location"),
        note=field("note"),
        url=_url(entry.fields),
        problems=entry.problems + tuple(_warning(entry, fault) for fault in typesetter.faults),
    )


def _warning(entry: Entry, fault: str) -> Problem:
    return Problem(entry.file, entry.line, f"entry '{entry.key}': {fault}", "", "warning")


def _url(fields: Mapping[str, str]) -> str:
    if doi := _DOI.search(unquote(as_url(fields.get("doi", "")))):
        return "https://doi.org/" + quote(doi[0], safe="/():;")
    archive = fields.get("archiveprefix") or fields.get("eprinttype", "")
    if "url" not in fields and "eprint" in fields and archive.lower() == "arxiv":
        return "https://arxiv.org/abs/" + as_url(fields["eprint"])
    return as_url(fields.get("url", ""))


def _people(tex: str, typesetter: Typesetter) -> People:
    written = [name for name in split_name_list(tex) if name] if tex else []
    and_others = bool(written) and written[-1].lower() in ("others", "et al.", "等")
    names = []
    # Of a paper's thousand authors, one more than are shown tells that there are others.
    for name in (written[:-1] if and_others else written)[: MOST_IN_LIST + 1]:
        if _HAN_NAMES.fullmatch(name):
            names += _han_names(name)
        else:
            names.append(_name(name, typesetter))
    return People(tuple(names), and_others)


def _han_names(text: str) -> list[Name]:
    """They are written whole, family first. Chinese databases list them without BibTeX's `and`."""
    separators = "[,;，；、]" if text.count(",") > 1 else "[;，；、]"
    names = (re.findall(r"[^\s,]+", name) for name in re.split(separators, text))
    return [Name(("" if len(parts[0]) == 1 else " ").join(parts)) for parts in names if parts]


def _name(tex: str, typesetter: Typesetter) -> Name:
    keyed = [_KEYED.fullmatch(part.strip(' "')) for part in split_tex_string(tex, ",")]
    if keyed and all(keyed):  # biblatex's `family=Berg, given=Jo, prefix=van der`
        parts = {one[1].lower(): typesetter.html(one[2]) for one in keyed if one}
        family = f"{parts.get('prefix', '')} {parts.get('family', '')}".strip()
        given = parts.get("given") or parts.get("given-i", "")
        if has_wide(family) and has_wide(given):
            return Name(family + given)
        return Name(family, given, parts.get("suffix", "")) if family else Name(given)
    if len(split_tex_string(tex, ",")) > _MOST_COMMAS + 1:
        typesetter.faults.append(f"'{tex}' is read as one name; put `and` between names")
        return Name(typesetter.html(tex))
    person = Person(tex)

    def html(words: list[str]) -> str:
        return typesetter.html(" ".join(words))

    return Name(
        family=html(person.prelast_names + person.last_names),
        given=html(person.first_names + person.middle_names),
        suffix=html(person.lineage_names),
    )
