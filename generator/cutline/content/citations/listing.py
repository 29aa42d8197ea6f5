"""A note's list of works: their order, their ids, and the numbers or years that name them."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Container, Sequence

from cutline.content.citations import wording
from cutline.content.citations.cited import Listed, plain
from cutline.content.citations.model import Work
from cutline.notes.inline.cjk import has_wide
from cutline.text import letters
from cutline.words import Words


def list_works(
    works: Sequence[Work],
    numeric: bool,
    lang: str,
    words_for: Callable[[str], Words],
    taken_ids: Container[str],
) -> dict[str, Listed]:
    """By key, in the list's order. `works` are in the order of their first citation."""
    words = words_for(lang)
    firsts = set() if numeric else {n for work in works for n in wording.people_of(work).names[:1]}
    names = {work.key: wording.short_names(work, words, firsts) for work in works}
    if numeric:
        labels = {work.key: str(number) for number, work in enumerate(works, start=1)}
    else:
        works = sorted(works, key=_alphabetical)
        labels = _years(works, names, words)
    listed: dict[str, Listed] = {}
    ids = set[str]()
    for work in works:
        name = "ref-" + re.sub(r"[^\w:.\-]+", "-", work.key)
        while name in ids or name in taken_ids:
            name += "-"
        ids.add(name)
        # Chinese and Japanese lists set a Western work in Western words.
        is_foreign = has_wide(words["cite_et_al"]) and not has_wide(work.title)
        own_words = words_for("en") if is_foreign else words
        html = wording.entry(work, labels[work.key], own_words, by_author=not numeric)
        listed[work.key] = Listed(name, names[work.key], labels[work.key], html)
    return listed


def _alphabetical(work: Work) -> tuple[list[str], str, str, str]:
    people = wording.people_of(work).names
    names = [_letters(f"{name.family}  {name.given}") for name in people]
    year = work.year or ("~" if work.state else "")  # what is yet to appear comes last
    return names or [_letters(work.title)], year, _letters(work.title), work.key


def _letters(html: str) -> str:
    decomposed = unicodedata.normalize("NFKD", plain(html).casefold())
    return re.sub(r"[^\w ]", "", decomposed)


def _years(works: Sequence[Work], names: dict[str, str], words: Words) -> dict[str, str]:
    """Works that would be cited alike are told apart as 2020a and 2020b."""
    alike = defaultdict[tuple[str, str], list[Work]](list)
    for work in works:
        alike[names[work.key], wording.year_of(work, words)].append(work)
    labels = {}
    for (_, year), group in alike.items():
        hyphen = "" if year[-1].isdigit() else "-"
        for index, work in enumerate(group):
            labels[work.key] = year + hyphen + letters(index) if len(group) > 1 else year
    return labels
