"""MkDocs: what `mkdocs.yml` leaves out. Its navigation is not read."""

import posixpath
from collections.abc import Iterator

from cutline.content.courses import unread
from cutline.content.courses.folder import Folder, Value, first
from cutline.content.courses.globs import Matcher, gitignore_globs
from cutline.content.courses.rules import Exclusion, Rules


def rules(folder: Folder, name: str) -> Rules:
    files = [*_settings(folder, name)]
    docs = folder.subfolder(first(files, "docs_dir").text or "docs")
    excluded, drafts = first(files, "exclude_docs"), first(files, "draft_docs")
    is_excluded, is_draft = gitignore_globs(excluded, ["/templates/"]), gitignore_globs(drafts)

    def in_docs(matches: Matcher) -> Matcher:
        return lambda source: source.startswith(docs) and matches(source.removeprefix(docs))

    def gives_way_to_index(source: str) -> bool:
        index = posixpath.join(posixpath.dirname(source), "index.md")
        is_readme = posixpath.basename(source) == "README.md"
        return is_readme and folder.has(docs + index) and not is_excluded(index)

    exclusion = excluded.cause("exclude_docs") if excluded else "MkDocs' templates folder"
    exclusions = [
        Exclusion(in_docs(is_excluded), exclusion, reach="files"),
        Exclusion(in_docs(is_draft), drafts.cause("draft_docs"), is_draft=True, reach="files"),
        Exclusion(in_docs(gives_way_to_index), "a README.md beside an index.md, in MkDocs"),
    ]
    logo = folder.logo(docs + first(files, "theme", "logo").text)
    return Rules(exclusions, unread=lambda: unread.of_mkdocs(files), pages_folder=docs, logo=logo)


def _settings(folder: Folder, source: str) -> Iterator[Value]:
    """A file, and then those that it inherits from."""
    seen = set()
    while source and source not in seen:
        seen.add(source)
        yield (file := folder.yaml(source))
        source = next(iter(folder.further_settings(file["INHERIT"], source)), "")
