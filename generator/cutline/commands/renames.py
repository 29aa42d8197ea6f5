"""Telling which note has become which, so that the preview can follow a renamed one."""

from collections.abc import Iterable

from cutline.content.pages import Page


class Renames:
    def __init__(self) -> None:
        self._texts: dict[str, int] = {}  # by URL, as are the others
        #: Kept, because a build may fall between a file's going and its coming back.
        self._gone: dict[str, int] = {}
        self._new_urls: dict[str, str] = {}

    def update(self, pages: Iterable[Page]) -> None:
        texts = {page.url: hash(page.note.text) for page in pages}
        gone = {url: text for url, text in self._texts.items() if url not in texts}
        come = [url for url in texts if url not in self._texts]
        self._gone = {url: text for url, text in (self._gone | gone).items() if url not in texts}
        by_text = {texts[url]: url for url in come}
        renamed = {url: by_text[text] for url, text in self._gone.items() if text in by_text}
        if not renamed and len(gone) == len(come) == 1:  # renamed and edited at once
            renamed = dict(zip(gone, come, strict=True))
        for url in renamed:
            del self._gone[url]
        earlier = {old: renamed.get(new, new) for old, new in self._new_urls.items()}
        self._texts, self._new_urls = texts, earlier | renamed

    def new_url(self, url: str) -> str:
        return self._new_urls.get(url, url)
