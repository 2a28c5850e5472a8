"""Reads what a document hands to the functions of its figures. Each raises ValueError, which points at the call."""

from collections.abc import Mapping

from pnp.components.documents import parts
from pnp.components.documents.numbered import parts_of
from pnp.diagnostics import BadValue, Cause, quoted, suggest
from pnp.draw.geometry import Box, Point
from pnp.draw.shapes import Face
from pnp.expressions.budget import spend
from pnp.expressions.sandbox import as_text

MOST_NUMBERS = 30
"""On one picture."""
_MOST_COLUMNS, _MOST_ROWS = 40, 200
_LONGEST_LABEL = 200


def number(name: str, value: object, least: float, most: float, unit: str = " of millimetres") -> float:
    if not isinstance(value, int | float) or not least <= value <= most:
        raise ValueError(f"{name} is {as_text(value)}, and must be a number{unit} from {least:,} to {most:,}")
    return float(value)


def point(name: str, value: object) -> Point:
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise ValueError(f"{name} is {quoted(as_text(value))}, and must be [x, y] in millimetres")
    return number("x", value[0], -10_000, 10_000), number("y", value[1], -10_000, 10_000)


def anatomy(face: Face, callouts: object, caption: str, height: float) -> parts.Anatomy:
    """`callouts` maps each part of the card to its text, or lists them as pairs."""
    pairs = list(callouts.items()) if isinstance(callouts, Mapping) else callouts
    if not isinstance(pairs, list | tuple) or not all(isinstance(p, list | tuple) and len(p) == 2 for p in pairs):
        raise ValueError('callouts is a table, such as {"cost": "What you pay."}, or a list of such pairs')
    number("the number of callouts", len(pairs), 1, MOST_NUMBERS, "")
    known, boxes = parts_of(face), []
    for where, _ in pairs:
        if not isinstance(where, str):
            boxes.append(Box(*point("a call-out's place", where), 0, 0))
            if not Box(0, 0, *face.size).holds(*boxes[-1][:2]):
                raise ValueError(f"a call-out at {as_text(where)} is off the card, which is {face.size}")
        elif where in known:
            boxes.append(known[where])
        else:
            message = f"this card shows no column or element {quoted(where)}"
            raise BadValue(message, suggest(where, known), Cause("part", where))
    return parts.Anatomy(face, boxes, [as_text(text) for _, text in pairs], caption, height)


def ruled_table(
    columns: object, rows: object = None, total: object = "", corner: object = "", row_height: object = None
) -> parts.Ruled:
    """A number of `columns` gives blank headings, and a number of `rows` numbers them."""
    headings = _labels("columns", columns, _MOST_COLUMNS)
    labels = [] if rows is None else _labels("rows", rows, _MOST_ROWS)
    if isinstance(rows, int):
        labels = [str(count) for count in range(1, rows + 1)]
    spend(10 * len(headings) * max(len(labels), 30))
    height = None if row_height is None else number("row_height", row_height, 4, 40)
    return parts.Ruled(headings, labels, _label(total), _label(corner), height)


def _labels(name: str, given: object, most: int) -> list[str]:
    if isinstance(given, int):
        return [""] * int(number(name, given, 1, most, ""))
    if not isinstance(given, list | tuple | range):
        raise ValueError(f'{name} is a number, or a list such as ["Gold", "Land"]')
    number(f"the number of {name}", len(given), 1, most, "")
    return [_label(label) for label in given]


def _label(given: object) -> str:
    if len(text := as_text(given)) > _LONGEST_LABEL:
        raise ValueError(f"a label of this table is over {_LONGEST_LABEL} characters")
    return text
