"""A piece's definition."""

from typing import Literal

from msgspec import Struct


class Piece(Struct, frozen=True, forbid_unknown_fields=True):
    kind: Literal["standee", "token", "ruler", "arc", "terrain", "card"]
    label: str = ""
    count: int = 1
    icon: str | None = None
    colour: str | None = None
