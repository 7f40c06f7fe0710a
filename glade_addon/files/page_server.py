"""Serves the files of one folder to a browser on this computer, and to no other."""

import socket
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from socketserver import ThreadingTCPServer
from threading import Thread
from typing import Any, cast
from urllib.parse import unquote

_LOOPBACK = "127.0.0.1"
_STOP_SECONDS = 0.1
# Not from `mimetypes`, which asks the Windows registry. That often calls JavaScript plain text,
# and a browser then refuses to run it.
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".json": "application/json",
    ".png": "image/png",
    ".jpg": "image/jpeg",
}


class PageServer(ThreadingTCPServer):
    """Listens on a free port, in a thread of its own, until `stop`."""

    daemon_threads = True
    request_queue_size = socket.SOMAXCONN  # A page asks for many files at once.

    def __init__(self) -> None:
        super().__init__((_LOOPBACK, 0), _Handler)
        port = self.server_address[1]
        self.address = f"http://{_LOOPBACK}:{port}/"
        self.hosts = {f"{_LOOPBACK}:{port}", f"localhost:{port}"}
        self.files: dict[str, Path] = {}
        Thread(target=self.serve_forever, args=[_STOP_SECONDS], daemon=True).start()

    def show(self, folder: Path) -> None:
        """Serve the files that the folder holds now. A request is never made into a path."""
        home = folder.resolve()
        inside = (path for path in home.rglob("*") if path.is_file() and path.resolve() == path)
        files = {f"/{path.relative_to(home).as_posix()}": path for path in inside}
        self.files = files | {"/": home / "index.html"}

    def stop(self) -> None:
        self.files = {}  # A browser keeps spare connections open.
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    timeout = 60

    def handle(self) -> None:
        with suppress(ConnectionError):  # The tab was closed.
            super().handle()

    def do_GET(self) -> None:
        self.wfile.write(self._start_answer())

    def do_HEAD(self) -> None:
        self._start_answer()

    def _start_answer(self) -> bytes:
        """Send the status and the headers, and return the body."""
        server = cast(PageServer, self.server)
        status, kind, body = HTTPStatus.NOT_FOUND, "text/plain", b""
        # Any web site can point its own name at this computer, and would then read the files.
        if self.headers.get("Host", "").lower() not in server.hosts:
            status = HTTPStatus.FORBIDDEN
        elif path := server.files.get(unquote(self.path.partition("?")[0])):
            with suppress(OSError):  # An export may be replacing it.
                body, status = path.read_bytes(), HTTPStatus.OK
                kind = _TYPES.get(path.suffix, "application/octet-stream")
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-store")
        self.send_header("X-Content-Type-Options", "nosniff")
        self.end_headers()
        return body

    def log_message(self, format: str, *args: Any) -> None:
        """Keep Blender's console quiet."""
