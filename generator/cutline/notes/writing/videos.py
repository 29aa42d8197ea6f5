"""Videos and sounds. One on another host is a link, which a script makes a player when asked."""

import re
from contextlib import suppress
from urllib.parse import parse_qs, urlsplit

from cutline.notes.model import Word
from cutline.notes.writing.builder import NoteBuilder
from cutline.notes.writing.markup import attribute

_FILE = re.compile(r"[^?#]*\.(?:(mp4|m4v|webm|ogv|mov)|mp3|m4a|wav|ogg|flac)(?:[?#].*)?", re.I)
_REMOTE = re.compile(r"(?:https?:)?//", re.IGNORECASE)
#: By the pattern of a video's address, its page and its player.
_HOSTS = {
    r"(?:youtu\.be/|youtube(?:-nocookie)?\.com/(?:watch\?(?:.*&)?v=|embed/|shorts/|live/|v/))"
    r"(?!videoseries)([\w-]+)": (
        "https://www.youtube.com/watch?v={id}{t}",
        "https://www.youtube-nocookie.com/embed/{id}?autoplay=1{start}",
    ),
    r"vimeo\.com/(?:video/)?(\d+)$": (
        "https://vimeo.com/{id}",
        "https://player.vimeo.com/video/{id}?autoplay=1&dnt=1",
    ),
    r"bilibili\.com/video/(BV\w+)/?$": (
        "https://www.bilibili.com/video/{id}",
        "https://player.bilibili.com/player.html?bvid={id}",
    ),
}
#: Other addresses that are players already, and are used as they are.
_PLAYER = re.compile(
    r"player\.(?:vimeo|bilibili)\.com/|youtube(?:-nocookie)?\.com/embed|loom\.com/embed/"
    r"|[\w.-]*panopto\.\w+/Panopto/Pages/Embed|[\w.-]*(?:kaltura\.com|brightcove\.net)/"
)
_SITE = re.compile(r"(?:https?:)?//(?:(?:www|m)\.)?(.*)", re.IGNORECASE)


def is_playable(url: str) -> bool:
    return bool(_FILE.fullmatch(url) or hosted(url))


def is_remote(url: str) -> bool:
    return bool(_REMOTE.match(url))


def element_for(url: str) -> str:
    """For a file."""
    file = _FILE.fullmatch(url)
    return "img" if not file else "video" if file[1] else "audio"


def hosted(url: str) -> tuple[str, str] | None:
    """The page of a video on another host, and its player; "" for a plain file."""
    if not (site := _SITE.fullmatch(url)):
        return None
    url = "https:" + url if url.startswith("//") else url
    for pattern, (page, player) in _HOSTS.items():
        if found := re.match(pattern, site[1]):
            seconds = _start(url)
            times = {name: f"&{name}={seconds}" if seconds else "" for name in ("t", "start")}
            if not (_PLAYER.match(site[1]) and re.search("[?&](?:end|list)=", url)):
                return page.format(id=found[1], **times), player.format(id=found[1], **times)
    if _PLAYER.match(site[1]):
        return url, url
    return (url, "") if element_for(url) == "video" else None


def _start(url: str) -> int:
    """`t=90` or `t=1m30s`."""
    with suppress(ValueError):
        query = parse_qs(urlsplit(url).query)
        given = (query.get("t") or query.get("start") or [""])[0]
        units = {"h": 3600, "m": 60}
        return sum(int(n) * units.get(u, 1) for n, u in re.findall(r"(\d{1,6})([hms]?)", given))
    return 0


def link_to_play(builder: NoteBuilder, page: str, player: str, title: str) -> str:
    name = attribute(title) or builder.add(Word("play_video"))
    address = attribute(page.partition("//")[2].removeprefix("www."))
    return (
        f'<a class="video" href="{attribute(page)}" data-player="{attribute(player)}">'
        f"<b>{name}</b> <small>{address}</small></a>"
    )
