"""Saying why a page of the last build is gone, where its source is still there."""

import posixpath
from collections.abc import Iterable, Iterator

from cutline.content.gather import Content
from cutline.paths import to_disk
from cutline.problems import Problem
from cutline.suffixes import FORMATS


def gone_pages(content: Content, paths: Iterable[str]) -> Iterator[Problem]:
    """`paths` are those that the site had and has no longer."""
    project, files = content.project, content.files
    causes = {one.file: one for one in content.withheld if one.reason in ("draft", "excluded file")}
    published = {page.source for page in content.pages}
    for path in paths:
        stem, suffix = posixpath.splitext(path)
        stems = [stem, stem.removesuffix("index") + "README"] if suffix == ".html" else []
        for source in (stem + suffix for stem in stems for suffix in FORMATS):
            if source in published or not (project.content / to_disk(source)).is_file():
                continue
            if absent := causes.get(file := project.file(source)):
                what = "a draft" if absent.reason == "draft" else "left out"
                why = f"it is {what} ({absent.cause})"
            elif files.is_excluded(source):
                why = "`exclude` matches it"
            elif not files.would_be_page(source):
                why = "`pages` does not ask for it"
            else:
                why = "another note includes it"
            yield Problem(file, 0, f"its page {path} is gone from the site, as {why}", "", "notice")
            break
