import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from reader import Reader


@pytest.fixture
def visit(browser):
    """Opens a URL or a file, and fails the test on any console error or outside request."""
    readers = []

    def open_page(where, allowed=(), **options):
        readers.append(Reader(browser, where, allowed, **options))
        return readers[-1]

    yield open_page
    for reader in readers:
        reader.close()
    assert [reader.errors + reader.blocked for reader in readers] == [[]] * len(readers)


class Pages(SimpleHTTPRequestHandler):
    """Serves a folder under a prefix as GitHub Pages does, its 404.html included."""

    def __init__(self, *arguments, prefix, **options):
        self.prefix = prefix
        super().__init__(*arguments, **options)

    def translate_path(self, path):
        inside = path.startswith(self.prefix)
        return super().translate_path(path.removeprefix(self.prefix) if inside else "/outside")

    def send_error(self, code, *_):
        self.send_response(code)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        if self.command == "GET" and self.path.startswith(self.prefix):
            with open(f"{self.directory}/404.html", "rb") as page:  # noqa: PTH123
                self.wfile.write(page.read())

    def log_message(self, *_):
        pass


@pytest.fixture
def host():
    """Serves a folder on a loopback port of its own, and returns its URL."""
    servers = []

    def serve(folder, prefix="/"):
        server = ThreadingHTTPServer(
            ("127.0.0.1", 0), partial(Pages, directory=folder, prefix=prefix)
        )
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        servers.append(server)
        return f"http://127.0.0.1:{server.server_port}{prefix}"

    yield serve
    for server in servers:
        server.shutdown()
        server.server_close()
