"""mdBook: it makes pages only of the files that `SUMMARY.md` links to."""

from urllib.parse import unquote

from cutline.content.courses import unread
from cutline.content.courses.folder import Folder, Value, as_source
from cutline.content.courses.rules import Exclusion, Rules
from cutline.notes.front_matter.toml_entries import load_toml
from cutline.problems import ContentError


def rules(folder: Folder, name: str) -> Rules:
    from markdown_it import MarkdownIt

    file = folder.read(name)
    entries = load_toml(file.text)
    if faults := entries.problems(file.name):
        raise ContentError(*faults)
    config = Value(entries.values, file)
    pages = folder.subfolder(config["book"]["src"].text or "src")
    if not folder.settings_file(source := f"{pages}SUMMARY.md"):
        return Rules([])
    summary = folder.read(source)
    tokens = (token for block in MarkdownIt().parse(summary.text) for token in block.children or ())
    links = (str(token.attrs["href"]) for token in tokens if token.type == "link_open")
    listed = {source, *(as_source(pages + unquote(link)) for link in links)}

    def is_unlisted(source: str) -> bool:
        return source.startswith(pages) and source.endswith(".md") and source not in listed

    exclusion = Exclusion(is_unlisted, f"not listed in {summary.name}")
    return Rules([exclusion], unread=lambda: unread.of_mdbook(config), pages_folder=pages)
