"""The preview's web server, on loopback only."""

import re
import socket
import sys
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import TCPServer
from urllib.parse import quote, unquote

from cutline.commands.preview import Preview
from cutline.content.navigation import NOT_FOUND
from cutline.outputs.media import media_type
from cutline.problems import CallError

HOST = "127.0.0.1"
_EVENTS = "/.cutline/events"
_RANGE = re.compile(r"bytes=(\d{1,15})-(\d{0,15})")
_HEARTBEAT_SECONDS = 15
_FIRST_BUILD_SECONDS = 600


class Server(ThreadingHTTPServer):
    # On Windows this option would let two servers share a port unnoticed.
    allow_reuse_address = sys.platform != "win32"
    request_queue_size = socket.SOMAXCONN

    def __init__(self, preview: Preview, port: int) -> None:
        self.preview = preview
        try:
            super().__init__((HOST, port), _Handler)
        except OSError as error:
            message = f"cannot listen on port {port}: {error.strerror}; choose another with --port"
            raise CallError(message) from None

    def server_bind(self) -> None:
        """With no look-up of the computer's name, which fails on Windows unless that is ASCII."""
        TCPServer.server_bind(self)
        self.server_name, self.server_port = HOST, self.server_address[1]


class _Handler(BaseHTTPRequestHandler):
    server: Server

    def handle(self) -> None:
        with suppress(ConnectionError):  # the reader has left
            super().handle()

    def do_GET(self) -> None:
        preview = self.server.preview
        url, _, query = self.path.partition("?")
        # A page elsewhere could point a name of its own at this address and read the drafts.
        if self.headers.get("Host", HOST).partition(":")[0] not in (HOST, "localhost"):
            return self.send_error(HTTPStatus.FORBIDDEN, "The preview answers only on localhost")
        if url == _EVENTS:
            return self._announce_change(query)
        preview.wait_for_change("", _FIRST_BUILD_SECONDS)
        path = unquote(url).removeprefix("/") + ("index.html" if url.endswith("/") else "")
        if moved := preview.moved(path):
            return self._begin(HTTPStatus.FOUND, {"Location": f"/{quote(moved)}"})
        status = HTTPStatus.OK
        if not preview.has(path):
            status, path = HTTPStatus.NOT_FOUND, NOT_FOUND
        try:
            data = preview.content(path)
        except OSError:  # deleted since the last build
            return self.send_error(HTTPStatus.NOT_FOUND)
        headers = {"Content-Type": media_type(path), "Accept-Ranges": "bytes"}
        asked = _RANGE.fullmatch(self.headers.get("Range", ""))
        if asked and status == HTTPStatus.OK:  # without this a video cannot be wound on
            first, whole = int(asked[1]), len(data)
            if part := data[first : int(asked[2] or whole) + 1]:
                status, data = HTTPStatus.PARTIAL_CONTENT, part
                headers["Content-Range"] = f"bytes {first}-{first + len(part) - 1}/{whole}"
        self._begin(status, headers | {"Content-Length": str(len(data))})
        if self.command == "GET":
            self.wfile.write(data)
        return None

    do_HEAD = do_GET

    def log_message(self, format: str, *args: object) -> None:
        """The terminal is for the build's problems."""

    def _announce_change(self, version: str) -> None:
        self._begin(HTTPStatus.OK, {"Content-Type": "text/event-stream"})
        while not self.server.preview.wait_for_change(version, _HEARTBEAT_SECONDS):
            self.wfile.write(b":\n\n")  # finds out that a page has been closed
        self.wfile.write(b"data: changed\n\n")

    def _begin(self, status: HTTPStatus, headers: dict[str, str]) -> None:
        self.send_response(status)
        for name, value in {"Cache-Control": "no-store", **headers}.items():
            self.send_header(name, value)
        self.end_headers()
