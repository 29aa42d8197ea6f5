"""A browser winds a video on by asking `cutline serve` for a range of its bytes (RFC 9110, 14)."""

from urllib.request import Request, urlopen

from processes import serving

FILM = bytes(range(256)) * 4
ANSWERS = {
    "bytes=0-": (206, "bytes 0-1023/1024", FILM),
    "bytes=0-0": (206, "bytes 0-0/1024", b"\0"),
    "bytes=300-302": (206, "bytes 300-302/1024", b",-."),
    "bytes=1022-5000": (206, "bytes 1022-1023/1024", b"\xfe\xff"),
    # A server may ignore a range, and must then send the whole.
    "bytes=2000-": (200, None, FILM),
    "bytes=0-1,5-6": (200, None, FILM),
}


def test_a_range_of_a_video_is_those_bytes(tmp_path):
    (tmp_path / "a.md").write_text("![A film](film.mp4)")
    (tmp_path / "film.mp4").write_bytes(FILM)
    with serving(tmp_path) as server:
        for asked, expected in ANSWERS.items():
            with urlopen(Request(f"{server.url}film.mp4", headers={"Range": asked})) as answer:
                assert (answer.status, answer.headers["Content-Range"], answer.read()) == expected
                assert answer.headers["Content-Type"] == "video/mp4"
