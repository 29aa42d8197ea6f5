"""How a work is named in the text, and how it is set out in the list of works."""

import re
from collections.abc import Iterable
from html import escape

from cutline.content.citations.cited import plain
from cutline.content.citations.model import Name, People, Work
from cutline.notes.inline.cjk import LETTERS, has_wide
from cutline.words import Words, for_language

_MOST_IN_TEXT = 2
MOST_IN_LIST = 10
_LONGEST_NUMBER = 7
_PARTS_OF_A_BOOK = ("incollection", "inproceedings", "conference", "inbook", "inreference")
_GENRES = {"phdthesis": "phd_thesis", "mastersthesis": "masters_thesis", "techreport": "report"}
_GENRES |= {"phd": "phd_thesis", "mathesis": "masters_thesis", "report": "report"}
_STATES = ("inpress", "forthcoming", "submitted", "inpreparation", "prepublished")
_SPACE_IN_HAN = re.compile(f"(?<=[{LETTERS}]) (?=[{LETTERS}])")


def link(url: str, html: str) -> str:
    """Only a web address becomes a link, as a bibliography often comes from somebody else."""
    is_web = url.lower().startswith(("http://", "https://", "ftp://"))
    return f'<a href="{escape(url)}">{html}</a>' if is_web else html


def people_of(work: Work) -> People:
    return work.authors if work.authors.names else work.editors


def year_of(work: Work, words: Words) -> str:
    return work.year or _state(work, words) or words["no_date"]


def _state(work: Work, words: Words) -> str:
    key = work.state.lower().replace(" ", "")
    return words[key] if key in _STATES else work.state


def told_apart(name: Name, others: Iterable[Name]) -> str:
    """The family name, with as much of the given name as tells it from `others`.

    "T. M. Cover" and "Thomas Cover" are taken for one person.
    """
    rivals = [o for o in others if o.family == name.family and not _may_be_one(name, o)]
    if not rivals:
        return name.family
    is_enough = all(_initials(other) != _initials(name) for other in rivals)
    return f"{_initials(name) if is_enough else name.given} {name.family}"


def _given_names(name: Name) -> list[str]:
    return re.findall(r"[^\W\d_]+", plain(name.given))


def _initials(name: Name) -> str:
    return " ".join(f"{given[0]}." for given in _given_names(name))


def _may_be_one(name: Name, other: Name) -> bool:
    mine, theirs = _given_names(name), _given_names(other)
    if "".join(mine).casefold() == "".join(theirs).casefold():  # Xiao-Li and Xiaoli
        return True
    pairs = zip(mine, theirs, strict=False)
    return all(a == b or (a[0] == b[0] and (a.isupper() or b.isupper())) for a, b in pairs)


def short_names(work: Work, words: Words, first_authors: Iterable[Name]) -> str:
    """Such as "Cover and Thomas" or "Hastie et al."; the title of a work that names nobody."""
    people = people_of(work)
    families = [name.family for name in people.names]
    families[:1] = [told_apart(name, first_authors) for name in people.names[:1]]
    if not families:
        return _titled(work.title) if work.title else escape(work.key)
    if len(families) > _MOST_IN_TEXT or people.and_others:
        text = words["cite_et_al"].format(name=families[0])
    else:
        text = _joined(families, words)
    return _SPACE_IN_HAN.sub("", text)


def entry(work: Work, year: str, words: Words, by_author: bool) -> str:
    """A list that goes by author has the first family name first, and the year after the names."""
    names = _names(work.authors, words, by_author) or _editors(work, words, by_author)
    title = work.title if work.container or not work.title else _titled(work.title)
    opening = [names, title] if names else [title]
    details = [_source(work, words), _edition(work, words), _genre(work, words)]
    if not (work.kind == "article" and work.container):
        details.append(": ".join(filter(None, (work.place, work.publisher))))
    if by_author:
        opening.insert(1, year)
    else:
        details.append(work.year)
    if work.year or not by_author:
        details.append(_capitalised(_state(work, words)))
    sentences = map(_sentence, filter(None, [*opening, *details, work.note]))
    html = " ".join(sentences)
    address = escape(work.url)
    return html if address in html else f"{html} {link(work.url, address)}"


def _titled(html: str) -> str:
    upright = ' class="upright"' if has_wide(html) else ""
    return f"<cite{upright}>{html}</cite>"


def _capitalised(html: str) -> str:
    return html[:1].upper() + html[1:]


def _sentence(html: str) -> str:
    return html if plain(html).endswith((".", "?", "!", "。", "？", "！")) else html + "."


def _joined(names: list[str], words: Words) -> str:
    if len(names) < 2:
        return "".join(names)
    return words["cite_and"].format(a=", ".join(names[:-1]), b=names[-1])


def _full_name(name: Name, family_first: bool) -> str:
    if family_first:
        return ", ".join(filter(None, name))
    return " ".join(filter(None, (name.given, name.family, name.suffix)))


def _names(people: People, words: Words, family_first: bool) -> str:
    names = [_full_name(name, family_first and i == 0) for i, name in enumerate(people.names)]
    if names and (people.and_others or len(names) > MOST_IN_LIST):
        return words["cite_et_al"].format(name=", ".join(names[:MOST_IN_LIST]))
    return ", ".join(names) if all(map(has_wide, names)) else _joined(names, words)


def _editors(work: Work, words: Words, family_first: bool) -> str:
    names = _names(work.editors, words, family_first)
    word = "editors" if len(work.editors.names) > 1 else "editor"
    return names and words[word].format(names=names)


def _source(work: Work, words: Words) -> str:
    """The journal or the book that the work is in, and where in it."""
    container = work.container and _titled(work.container)
    pages = work.pages and words["pages"].format(pages=work.pages)
    volume = work.volume and words["volume"].format(n=work.volume)
    is_numbered = len(work.chapter) < _LONGEST_NUMBER  # BibTeX's users put its title there too
    chapter = work.chapter and (
        words["chapter"].format(n=work.chapter) if is_numbered else f"“{work.chapter}”"
    )
    if work.kind in _PARTS_OF_A_BOOK:
        editors = _editors(work, words, False) if container and work.authors.names else ""
        book = container and words["cite_in"].format(title=container)
        return ", ".join(filter(None, (book, editors, work.series, volume, chapter, pages)))
    if not container:
        return ", ".join(filter(None, (work.series, volume, chapter)))
    issue = work.volume + (work.number and f"({work.number})")
    return f"{container} {issue}".strip() + (work.pages and f": {work.pages}")


def _edition(work: Work, words: Words) -> str:
    edition = work.edition
    if re.fullmatch(r"[0-9]{1,3}", edition):
        in_english = words["edition"] == for_language("en")["edition"]
        return words["edition"].format(n=_ordinal(int(edition)) if in_english else edition)
    # BibTeX's own advice is to write "Second".
    return f"{edition} ed." if re.fullmatch(r"(?i)[a-z0-9]+(st|nd|rd|th)", edition) else edition


def _ordinal(number: int) -> str:
    is_teen = number % 100 in (11, 12, 13)
    return f"{number}{'th' if is_teen else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def _genre(work: Work, words: Words) -> str:
    """Which kind of thesis or report, where the work is one."""
    if work.kind not in _GENRES and work.kind != "thesis":
        return ""
    word = _GENRES.get(work.genre or work.kind)
    return f"{words[word] if word else work.genre} {work.number}".strip()
