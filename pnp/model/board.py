"""A board's definition."""

from typing import Literal

from msgspec import Struct


class Board(Struct, frozen=True, forbid_unknown_fields=True):
    kind: Literal["track", "square", "hex", "open"]
    title: str = ""
    columns: int = 0
    rows: int = 0
    print: bool = True

    def facts(self) -> dict[str, object]:
        """What expressions may know of the board beyond its own keys."""
        return {"cells": self.columns * self.rows}
