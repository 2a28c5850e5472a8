"""What JSON and YAML are both read into: text, lists and objects, each with its line."""

from typing import NamedTuple

from pnp.diagnostics import Place, PnpError, fault

MAX_DEPTH = 50


class Scalar(NamedTuple):
    """Any single value, as it was typed. `null` is empty."""

    line: int
    text: str


class Items(NamedTuple):
    line: int
    items: list["Node"]


class Pair(NamedTuple):
    line: int
    key: str
    value: "Node"


class Object(NamedTuple):
    """A key that stands twice has two pairs."""

    line: int
    pairs: list[Pair]


Node = Scalar | Items | Object


def too_deep(place: Place) -> PnpError:
    return fault("limit", f"this list nests values more than {MAX_DEPTH} deep", place, "flatten it")
