"""One list from the web, through urllib3, within limits of size and time."""

import re
import socket
import ssl
import time
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager
from email.message import Message
from pathlib import PurePosixPath
from threading import Thread
from typing import Any
from urllib.parse import unquote, urljoin
from urllib.request import getproxies, proxy_bypass

import certifi
import urllib3
from urllib3 import BaseHTTPResponse, exceptions
from urllib3.util import Url, parse_url

from pnp.diagnostics import Place, PnpError, clipped, fault
from pnp.loading.lists import SUFFIXES, ListFile, limits
from pnp.loading.web.links import Link, resolve, with_scheme
from pnp.loading.web.public import NotPublic, public_addresses

WAIT_SECONDS = 30.0
"""For a connection, or for the next bytes."""
TOTAL_SECONDS = 120.0

_MOST_REDIRECTS = 10
_CHUNK = 1 << 16
_HEADERS = {"User-Agent": "pnp", "Accept": "*/*", "Accept-Encoding": "gzip"}
_PAGE = re.compile(rb"(\xef\xbb\xbf)?\s*(<!--.*?-->\s*)?<(!doctype html|html|head|body|meta|script)", re.I | re.DOTALL)
_SIGN_IN = re.compile(rb"accounts\.google\.com|type=.?password|(sign|log)[ -]?in\b", re.IGNORECASE)
_BY_HAND = "or download the file in a browser and give that"


def fetch(link: str, *, public_only: bool, suffix: str | None = None, place: Place | None = None) -> ListFile:
    """The list that a pasted link leads to. Raises PnpError, located at `place`, for every way in which that fails.

    With `public_only`, the address and each redirect must be public https. For `suffix`, see `links.resolve`.
    """
    download = _Download(link, public_only, place)
    # No time-out of a socket covers a name look-up, or a server that sends its headers a byte at a time.
    result: Future[ListFile] = Future()

    def work() -> None:
        try:
            result.set_result(download.run(suffix))
        except BaseException as error:
            result.set_exception(error)

    Thread(target=work, daemon=True).start()
    try:
        return result.result(TOTAL_SECONDS)
    except TimeoutError:
        raise download.timed_out() from None


class _Download:
    def __init__(self, link: str, public_only: bool, place: Place | None) -> None:
        self._shown = re.sub(r"(?<=://)[^/?#]*@", "", with_scheme(link))
        self._link, self._public_only, self._place = Link(link), public_only, place or Place(self._shown)
        self._host = "the server"
        self._deadline = time.monotonic() + TOTAL_SECONDS

    def run(self, suffix: str | None) -> ListFile:
        try:
            self._link = resolve(self._link.address, suffix)
            return self._follow(self._link.address)
        except NotPublic as reason:
            hint = f"pnp pull fetches only from public https addresses; change the source, {_BY_HAND}"
            raise fault("unsafe-source", f"the address {self._host} {reason}", self._place, hint) from None
        except (exceptions.HTTPError, OSError, ValueError) as error:
            raise self._explained(error) from None

    def _follow(self, address: str) -> ListFile:
        for _ in range(_MOST_REDIRECTS + 1):
            url = parse_url(address)
            self._host = clipped(f"{url.scheme}://{url.netloc or ''}", 80)
            if url.host == "accounts.google.com":
                raise self._private()
            if self._public_only and url.scheme != "https":
                raise NotPublic("is not https")
            if url.scheme not in ("http", "https") or not url.host:
                raise self._failed(f"{self._host} is no web address", "give one that starts with https://")
            if url.auth:
                raise self._failed("pnp sends no user name or password", f"share the list by a link, {_BY_HAND}")
            with self._request(url) as response:
                if location := response.get_redirect_location():
                    address = urljoin(address, location)
                    continue
                self._check_status(response)
                return ListFile(self._body(response), self._name(response, url), self._shown)
        raise self._failed(f"{self._host} redirects more than {_MOST_REDIRECTS} times", f"check the link, {_BY_HAND}")

    @contextmanager
    def _request(self, url: Url) -> Iterator[BaseHTTPResponse]:
        scheme, host = str(url.scheme), str(url.host).strip("[]")
        port = url.port or (443 if scheme == "https" else 80)
        targets = public_addresses(scheme, host, port) if self._public_only else [host]
        secure: dict[str, Any] = {"ssl_context": _trust()} if scheme == "https" else {}
        options: dict[str, Any] = {
            "headers": _HEADERS | {"Host": url.netloc},
            "timeout": WAIT_SECONDS,
            "retries": False,
            "redirect": False,
            "preload_content": False,
        }
        with ExitStack() as stack:
            if proxy := _proxy(scheme, host):
                login = unquote(parse_url(proxy).auth or "") or None
                headers = urllib3.make_headers(proxy_basic_auth=login)
                manager = stack.enter_context(urllib3.ProxyManager(proxy, proxy_headers=headers, **secure))
                response = manager.urlopen("GET", url._replace(fragment=None).url, **options)
            else:
                # The certificate is checked against the name, though the connection may go to a vetted number.
                secure |= {"server_hostname": host, "assert_hostname": host} if secure else {}
                kind = urllib3.HTTPSConnectionPool if secure else urllib3.HTTPConnectionPool
                for target in targets:
                    try:
                        pool = stack.enter_context(kind(target, port, **secure))
                        response = pool.urlopen("GET", url.request_uri, **options)
                        break
                    except exceptions.ConnectTimeoutError:
                        if target == targets[-1]:
                            raise
            stack.callback(response.close)
            yield response

    def _check_status(self, response: BaseHTTPResponse) -> None:
        status = response.status
        if status in (401, 403):
            raise self._private()
        if status == 429:
            wait = response.headers.get("Retry-After", "")
            when = f"{wait} seconds" if wait.isdecimal() and len(wait) < 7 else "a few minutes"
            raise self._failed(f"{self._host} has had too many requests (429)", f"try again in {when}")
        if status in (404, 410):
            raise self._failed(f"{self._host} has no such file ({status})", "copy the link again; it may be cut short")
        if status != 200:
            hint = "try again later" if status >= 500 else f"check the link, and that its tab still exists; {_BY_HAND}"
            raise self._failed(f"{self._host} answered with the status {status}, and no list", hint)

    def _body(self, response: BaseHTTPResponse) -> bytes:
        stated = response.headers.get("Content-Length", "")
        if stated.isdecimal() and (len(stated) > 15 or int(stated) > limits.MAX_BYTES):
            raise limits.too_large(self._place)
        body = bytearray()
        for chunk in response.stream(_CHUNK):
            body += chunk
            if len(body) > limits.MAX_BYTES:
                raise limits.too_large(self._place)
            if time.monotonic() > self._deadline:
                raise self.timed_out()
        if _PAGE.match(body[:4000]):
            if self._link.google or _SIGN_IN.search(body):
                raise self._private()
            raise self._failed("this address gives a web page, not a list", f"link to the file itself, {_BY_HAND}")
        return bytes(body)

    def _name(self, response: BaseHTTPResponse, url: Url) -> str:
        """A file name for the download: the one that the server offers, or else the end of its path."""
        headers = Message()
        for key in ("Content-Disposition", "Content-Type"):
            headers[key] = response.headers.get(key, "")
        # Google gives the name twice, and only the second, encoded one has its spaces and accents.
        encoded = re.search(r"filename\*=utf-8''([^;]+)", headers["Content-Disposition"], re.IGNORECASE)
        offered = unquote(encoded[1]) if encoded else headers.get_filename()
        path = unquote(url.path or "") if not self._link.google else ""
        name = PurePosixPath((offered or path).replace("\\", "/")).name
        name = "".join(filter(str.isprintable, name)).strip(". ")[-100:] or "cards"
        if name.lower().endswith(SUFFIXES):
            return name
        kind = re.search("json|yaml", headers.get_content_subtype())
        return f"{PurePosixPath(name).stem}.{kind[0] if kind else 'csv'}"

    def _failed(self, message: str, hint: str) -> PnpError:
        return fault("download-failed", message, self._place, hint)

    def _private(self) -> PnpError:
        how = 'in Google Sheets, choose Share and "Anyone with the link", and let viewers download'
        hint = f"{how if self._link.google else 'share it so that anyone with the link can read it'}; {_BY_HAND}"
        return fault("private-list", "this list is private: its address asks you to sign in", self._place, hint)

    def timed_out(self) -> PnpError:
        return self._failed(f"{self._host} timed out", "check your connection, and try again")

    def _explained(self, error: Exception) -> PnpError:
        if isinstance(error, exceptions.NameResolutionError | socket.gaierror):
            return self._failed(f"{self._host} cannot be found", "check the link, and that you are online")
        if isinstance(error, exceptions.NewConnectionError | exceptions.ProxyError):
            return self._failed(f"{self._host} cannot be reached", "check the link, and your connection or proxy")
        if isinstance(error, exceptions.TimeoutError):
            return self.timed_out()
        if isinstance(error, exceptions.SSLError):
            hint = f"its certificate may be out of date, or for another name; check the link, {_BY_HAND}"
            return self._failed(f"no secure connection to {self._host} could be made", hint)
        if isinstance(error, ValueError):
            return self._failed("this is no valid web address", "copy the link again")
        return self._failed(f"the download from {self._host} broke off", "try again")


def _trust() -> ssl.SSLContext:
    """The system's authorities, and certifi's for a Python that comes with none."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


def _proxy(scheme: str, host: str) -> str | None:
    proxy = getproxies().get(scheme)
    if not proxy or host in ("localhost", "127.0.0.1", "::1") or proxy_bypass(host):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"
