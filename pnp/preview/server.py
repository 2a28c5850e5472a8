"""The local server. It answers a fixed set of addresses, and never maps one to a file of the game or the machine."""

import json
import socketserver
import sys
from concurrent.futures import CancelledError
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl

from pnp.preview.state import Query
from pnp.preview.worker import Worker

HOST = "127.0.0.1"

_PAGE = Path(__file__).parent / "page"
_FILES = {"/page.css": "text/css", "/page.js": "text/javascript", "/icon.svg": "image/svg+xml"}
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
_HEARTBEAT = 10


class Server(socketserver.ThreadingTCPServer):
    """Not HTTPServer, which looks up the machine's name as it starts."""

    daemon_threads = True
    allow_reuse_address = sys.platform != "win32"  # There it would let two servers share a port.
    request_queue_size = 32

    def __init__(self, worker: Worker, port: int) -> None:
        super().__init__((HOST, port), _Handler)
        self.worker = worker
        self.port: int = self.server_address[1]

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not (self.worker.closed or isinstance(sys.exception(), ConnectionError | CancelledError)):
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: Server
    server_version, sys_version = "pnp", ""

    def do_GET(self) -> None:
        # A web page can point a name of its own at 127.0.0.1, but cannot hide that name from this header.
        if self.headers.get("Host", "").lower().removesuffix(f":{self.server.port}") not in (HOST, "localhost"):
            self._refuse(HTTPStatus.FORBIDDEN)
            return
        path, _, parameters = self.path.partition("?")
        try:
            self._answer(path, dict(parse_qsl(parameters)))
        except ValueError:
            self._refuse(HTTPStatus.BAD_REQUEST)

    def _answer(self, path: str, asked: dict[str, str]) -> None:
        worker = self.server.worker
        if path == "/":
            state = json.dumps(worker.state(Query())).replace("<", "\\u003c")
            self._send(
                "text/html; charset=utf-8", (_PAGE / "index.html").read_bytes().replace(b"$STATE", state.encode())
            )
        elif path in _FILES:
            self._send(f"{_FILES[path]}; charset=utf-8", (_PAGE / path[1:]).read_bytes())
        elif path == "/state":
            limit = max(0, int(asked.get("limit", Query().limit)))
            query = Query(asked.get("search", ""), asked.get("shelf", ""), "faulty" in asked, limit)
            self._send("application/json", json.dumps(worker.state(query)).encode())
        elif path == "/events":
            self._stream_changes()
        elif path == "/picture" and (
            jpeg := worker.picture(asked.get("shelf", ""), int(asked.get("item", 0)), "side" in asked, "large" in asked)
        ):
            self._send("image/jpeg", jpeg)
        else:
            self._refuse(HTTPStatus.NOT_FOUND)

    def _stream_changes(self) -> None:
        self._send("text/event-stream", None)
        seen = -1
        while not self.server.worker.closed:
            edition = self.server.worker.wait(seen, _HEARTBEAT)
            self.wfile.write(f"retry: 500\ndata: {edition}\n\n".encode() if edition != seen else b":\n\n")
            seen = edition

    def _refuse(self, status: HTTPStatus) -> None:
        self._send("text/plain", f"{status.phrase}\n".encode(), status)

    def _send(self, kind: str, body: bytes | None, status: HTTPStatus = HTTPStatus.OK) -> None:
        self.send_response(status)
        length = {} if body is None else {"Content-Length": str(len(body))}
        for name, value in {"Content-Type": kind, **length, **_HEADERS}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body or b"")

    def log_message(self, format: str, *args: Any) -> None:
        """The terminal is kept for the game's own messages."""
