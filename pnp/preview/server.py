"""The local server. It decides who may ask what, and hands each request to one of a fixed set of routes."""

import secrets
import socket
import socketserver
import sys
import time
from concurrent.futures import CancelledError
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from typing import Any
from urllib.parse import parse_qsl, unquote

from pnp.diagnostics import PnpError
from pnp.editing.refusal import CHANGED, Refused
from pnp.preview.routes import all_routes
from pnp.preview.routing import Answer, Call, Route, refusal
from pnp.preview.site import Site

HOST = "127.0.0.1"
TOKEN_HEADER = "X-Pnp-Token"

_LINGER = 3
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # Under no-referrer, a browser may send "null" as a write's Origin.
    "X-Content-Type-Options": "nosniff",
}


class Server(socketserver.ThreadingTCPServer):
    """Not HTTPServer, which looks up the machine's name as it starts."""

    daemon_threads = True
    allow_reuse_address = sys.platform != "win32"  # There it would let two servers share a port.
    request_queue_size = 64

    def __init__(self, site: Site, port: int) -> None:
        super().__init__((HOST, port), _Handler)
        self.site = site
        self.port: int = self.server_address[1]
        self.routes = {
            ("POST" if route.access == "write" else "GET", route.path): route
            for route in all_routes()
            if site.token or route.access == "preview"
        }

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not (self.site.worker.closed or isinstance(sys.exception(), ConnectionError | CancelledError)):
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: Server
    server_version, sys_version = "pnp", ""
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        self._send(self._answer())

    def do_POST(self) -> None:
        try:
            answer = self._answer()
        except Exception:
            hint = "see the terminal for the cause"
            self._send(refusal(HTTPStatus.INTERNAL_SERVER_ERROR, "failed", "pnp failed in this change", hint))
            raise
        self._send(answer)
        if answer.status != HTTPStatus.OK:
            self._discard()

    def _discard(self) -> None:
        """Closing on a body that is still coming would reset the connection, and the refusal would be lost."""
        with suppress(OSError):
            self.connection.shutdown(socket.SHUT_WR)
            self.connection.settimeout(_LINGER)
            deadline = time.monotonic() + _LINGER
            while time.monotonic() < deadline and self.connection.recv(1 << 20):
                pass

    def _answer(self) -> Answer:
        # A web page can point a name of its own at 127.0.0.1, but cannot hide that name from this header.
        if self.headers.get("Host", "").lower().removesuffix(f":{self.server.port}") not in (HOST, "localhost"):
            return _plain(HTTPStatus.FORBIDDEN)
        path, _, parameters = self.path.partition("?")
        routes, (folder, _, name) = self.server.routes, path.rpartition("/")
        route = routes.get((self.command, path)) or (folder and name and routes.get((self.command, f"{folder}/")))
        if not route:
            return _plain(HTTPStatus.NOT_FOUND)
        writes = route.access == "write"
        if writes and (refused := self._refused_write(route)):
            return refused
        try:
            call = Call(self.server.site, unquote(path), dict(parse_qsl(parameters)), self._body() if writes else b"")
            return route.answer(call) or _plain(HTTPStatus.NOT_FOUND)
        except Refused as error:
            status = HTTPStatus.CONFLICT if error.code == CHANGED else HTTPStatus.UNPROCESSABLE_ENTITY
            return refusal(status, error.code, error.message, error.hint)
        except PnpError as error:
            found = next((found for found in error.diagnostics if found.severity == "error"), error.diagnostics[0])
            status = HTTPStatus.UNPROCESSABLE_ENTITY
            return refusal(status, found.code, found.message, found.hint or "", str(found.place))
        except ValueError as error:
            status = HTTPStatus.BAD_REQUEST
            return _plain(status) if route.access == "preview" else refusal(status, "bad-request", str(error))

    def _refused_write(self, route: Route) -> Answer | None:
        """Judged by the headers alone, so that nothing is read of a write that will not be taken."""
        if self.headers.get("Origin", "").lower() != f"http://{self.headers['Host'].lower()}":
            return refusal(HTTPStatus.FORBIDDEN, "forbidden", "a change must come from the editor's own page")
        token = self.server.site.token
        if not (token and secrets.compare_digest(self.headers.get(TOKEN_HEADER, "").encode(), token.encode())):
            message = "this page is not from the `pnp edit` that is running"
            return refusal(HTTPStatus.FORBIDDEN, "forbidden", message, "reload the page")
        length = self.headers.get("Content-Length", "")
        if not (length.isascii() and length.isdigit()):
            return refusal(HTTPStatus.LENGTH_REQUIRED, "bad-request", "a change must state its length")
        if len(length) > 12 or int(length) > route.most:
            message = f"this is over the limit of {route.most // 1_000_000} MB"
            return refusal(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "limit", message, "make it smaller")
        return None

    def _body(self) -> bytes:
        length = int(self.headers["Content-Length"])
        if len(body := self.rfile.read(length)) < length:
            raise ValueError("the request was cut short")
        return body

    def _send(self, answer: Answer) -> None:
        self.send_response(answer.status)
        length = {"Content-Length": str(len(answer.body))} if isinstance(answer.body, bytes) else {}
        for name, value in {"Content-Type": answer.kind, **length, **_HEADERS}.items():
            self.send_header(name, value)
        self.end_headers()
        for part in [answer.body] if isinstance(answer.body, bytes) else answer.body:
            self.wfile.write(part)

    def log_message(self, format: str, *args: Any) -> None:
        """The terminal is kept for the game's own messages."""


def _plain(status: HTTPStatus) -> Answer:
    return Answer("text/plain", f"{status.phrase}\n".encode(), status)
