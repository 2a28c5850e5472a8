"""The lists that go with an order of images: a CSV for people, and XML for MPC Autofill."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from xml.etree import ElementTree

from pnp.model.deck import Card

_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r\n]")


class Line(NamedTuple):
    """A row of the card list, and the names of its two images."""

    card: Card
    front: str
    back: str


def _slots(lines: Sequence[Line]) -> Iterator[tuple[Line, range]]:
    """Each line with the places of its copies in the deck, from 0."""
    start = 0
    for line in lines:
        yield line, range(start, start + line.card.count)
        start += line.card.count


def _cell(text: str) -> str:
    """Text that a spreadsheet shows and does not run."""
    text = _CONTROL.sub("\ufffd", text)
    return "'" + text if _FORMULA.match(text) else text


class OrderRow(NamedTuple):
    """A line of order.csv. Only cards have slots."""

    deck: str
    name: str
    quantity: int
    front: str
    back: str
    first_slot: int | str = ""
    last_slot: int | str = ""
    product: str = ""


def card_rows(lines: Sequence[Line], product: str) -> list[OrderRow]:
    return [
        OrderRow(card.deck, card.name, card.count, front, back, slots.start + 1, slots.stop, product)
        for (card, front, back), slots in _slots(lines)
    ]


def order_csv(rows: Sequence[OrderRow]) -> bytes:
    """With a byte-order mark, without which Excel misreads every letter outside ASCII."""
    file = io.StringIO()
    # Quoted throughout, since a spreadsheet that splits on semicolons would start a new cell inside bare text.
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(OrderRow._fields)
    writer.writerows([_cell(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return file.getvalue().encode("utf-8-sig")


def order_xml(lines: Sequence[Line], step: int | None, stock: str) -> bytes:
    """Images are named from the list's own folder. The commonest back is the order's; others are listed by slot."""
    fronts: dict[str, list[int]] = {}
    backs: dict[str, list[int]] = {}
    for line, slots in _slots(lines):
        fronts.setdefault(line.front, []).extend(slots)
        backs.setdefault(line.back, []).extend(slots)
    ((common, _),) = Counter({name: len(slots) for name, slots in backs.items()}).most_common(1)
    del backs[common]

    order = ElementTree.Element("order")
    quantity = sum(line.card.count for line in lines)
    details = {"quantity": str(quantity), "bracket": str(step or quantity), "stock": stock, "foil": "false"}
    _fill(ElementTree.SubElement(order, "details"), details)
    for side, images in (("fronts", fronts), ("backs", backs)):
        parent = ElementTree.SubElement(order, side)
        for name, places in images.items():
            entry = {"id": name, "sourceType": "Local File", "slots": ",".join(map(str, places)), "name": name}
            _fill(ElementTree.SubElement(parent, "card"), entry)
    _fill(order, {"cardback": common})
    ElementTree.indent(order)
    return ElementTree.tostring(order, encoding="unicode").encode() + b"\n"


def _fill(parent: ElementTree.Element, texts: dict[str, str]) -> None:
    for tag, text in texts.items():
        ElementTree.SubElement(parent, tag).text = _CONTROL.sub("\ufffd", text)
