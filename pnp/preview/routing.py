"""What a route is given and what it gives back. The routes themselves are in `routes/`."""

import json
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from http import HTTPStatus
from typing import Literal, TypeVar

import msgspec

from pnp.preview.site import Site

T = TypeVar("T")


@dataclass(frozen=True)
class Call:
    site: Site
    path: str
    query: Mapping[str, str]
    body: bytes = b""

    def json(self, kind: type[T]) -> T:
        """The body as a struct. Raises ValueError where it is not one."""
        try:
            return msgspec.json.decode(self.body, type=kind)
        except RecursionError:
            raise ValueError("the request is nested too deeply") from None


@dataclass(frozen=True)
class Answer:
    kind: str
    """The media type."""
    body: bytes | Iterator[bytes]
    """An iterator is streamed."""
    status: HTTPStatus = HTTPStatus.OK


@dataclass(frozen=True)
class Route:
    path: str
    """One such as "/kit/" answers for each name under it."""
    answer: Callable[[Call], Answer | None]
    """Runs on a thread of its own. None is answered with 404, a ValueError with 400 and a PnpError with 422."""
    access: Literal["preview", "editor", "write"] = "preview"
    """A GET that is always served; a GET for `pnp edit` alone; or a POST to that, with the token and the Origin."""
    most: int = 1_000_000
    """The most bytes that a write may send."""


def json_answer(value: object, status: HTTPStatus = HTTPStatus.OK) -> Answer:
    """Of dicts, lists, structs and dataclasses. A file name that is not UTF-8 is escaped, as `json` does it."""
    return Answer("application/json", json.dumps(msgspec.to_builtins(value, enc_hook=_plain)).encode(), status)


def _plain(value: object) -> object:
    """msgspec takes no subclass of text or of a number, such as a phrase or a row's line."""
    return json.loads(json.dumps(value))


def refusal(status: HTTPStatus, code: str, message: str, hint: str = "", place: str = "") -> Answer:
    """How every write that fails is answered: `{"error": {"code", "message", "hint", "place"}}`."""
    return json_answer({"error": {"code": code, "message": message, "hint": hint, "place": place}}, status)
