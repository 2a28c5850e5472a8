"""A web server of the tests' own on loopback, and a fence that keeps every connection and look-up inside it."""

import socket
import ssl
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

LOOPBACK = "127.0.0.1"


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append((self.headers["Host"], self.path))
        page = self.server.pages.get(self.path, (404, {}, b""))
        with suppress(OSError):
            if callable(page):
                return page(self)
            status, headers, body = page if isinstance(page, tuple) else (200, {}, page)
            body = body.encode() if isinstance(body, str) else body
            self.send_response(status)
            for key, value in ({"Content-Length": len(body)} | headers).items():
                if value is not None:
                    self.send_header(key, value)
            self.end_headers()
            self.wfile.write(body)
        return None

    def log_message(self, *_):
        pass


@contextmanager
def serving(certificate=None):
    """Yields a server whose `pages` give, by path, a body, a (status, headers, body) or a function of the handler."""
    with ThreadingHTTPServer((LOOPBACK, 0), _Handler) as server:
        server.pages, server.asked = {}, []
        server.url = f"http://{LOOPBACK}:{server.server_port}"
        if certificate:
            context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
            certificate.configure_cert(context)
            server.socket = context.wrap_socket(server.socket, server_side=True)
        thread = Thread(target=server.serve_forever, args=[0.01])
        thread.start()
        try:
            yield server
        finally:
            server.shutdown()
            thread.join()


class Fence:
    """Answers name look-ups from `names`, and lets a connection through only to the ports in `ports` on loopback."""

    def __init__(self, monkeypatch):
        self.names, self.ports, self.connections, self.look_ups = {LOOPBACK: [LOOPBACK]}, set(), [], []
        connect = socket.socket.connect

        def fenced_connect(sock, address):
            self.connections.append(address)
            if address[0] != LOOPBACK or address[1] not in self.ports:
                raise ConnectionRefusedError
            connect(sock, address)

        def look_up(host, port, *_, **__):
            self.look_ups.append(host)
            if host not in self.names:
                raise socket.gaierror("unknown to the tests")
            return [(socket.AF_INET, socket.SOCK_STREAM, 0, "", (address, port)) for address in self.names[host]]

        monkeypatch.setattr(socket.socket, "connect", fenced_connect)
        monkeypatch.setattr(socket, "getaddrinfo", look_up)
        monkeypatch.setattr("pnp.loading.web.fetch.getproxies", dict)
