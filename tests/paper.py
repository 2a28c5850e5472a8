"""Builds small kits and reads back what they draw, and where. Lengths are millimetres from the page's top left."""

from pathlib import Path
from typing import NamedTuple

import pikepdf
from pikepdf import Matrix

from pnp.draw.geometry import Box
from tests.pdfs import MM


class Drawn(NamedTuple):
    fills: list[tuple[str, Box]]
    """Each filled rectangle's colour, and what the clips leave of it."""
    lines: list[Box]
    """Each stroked straight line outside any clip, with no width."""
    faces: list[tuple[float, float, bool, Box]]
    """For each outermost clip: the origin it is drawn from, whether that is upside down, and its box."""


def overlap(first, second):
    """The box that two boxes share, or None where they share no more than an edge."""
    x, y = max(first.x, second.x), max(first.y, second.y)
    box = Box(x, y, min(first.right, second.right) - x, min(first.bottom, second.bottom) - y)
    return box if min(box.width, box.height) > 0.004 else None


def around(points):
    xs, ys = zip(*points, strict=True)
    return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


def drawn(source):
    """A Drawn for each page."""
    with pikepdf.open(source) as pdf:
        pages = [Drawn([], [], []) for _ in pdf.pages]
        for page, found in zip(pdf.pages, pages, strict=True):
            _walk(page, Matrix(1 / MM, 0, 0, -1 / MM, 0, float(page.MediaBox[3]) / MM), None, found)
        return pages


def _walk(content, matrix, clip, found):
    saved, boxes, lines, point, colour = [], [], [], None, None
    for operands, operator in pikepdf.parse_content_stream(content, "q Q cm re m l W n f S B rg Do"):
        name = str(operator)
        numbers = [] if name == "Do" else [float(value) for value in operands]
        if name == "q":
            saved.append((matrix, clip))
        elif name == "Q":
            matrix, clip = saved.pop()
        elif name == "cm":
            matrix = Matrix(*numbers) @ matrix
        elif name == "rg":
            colour = "#" + "".join(f"{round(level * 255):02x}" for level in numbers)
        elif name == "re":
            x, y, width, height = numbers
            boxes.append(around([matrix.transform((x, y)), matrix.transform((x + width, y + height))]))
        elif name in "ml":
            before, point = point, matrix.transform(tuple(numbers))
            lines += [around([before, point])] if name == "l" else []
        elif name == "W" and boxes:
            if clip is None:
                found.faces.append((matrix.e, matrix.f, matrix.a < 0, boxes[0]))
            clip = overlap(clip, boxes[0]) or Box(0, 0, 0, 0) if clip else boxes[0]
        elif name == "Do" and (form := content.Resources.XObject[operands[0]]).Subtype == "/Form":
            _walk(form, matrix, clip, found)
        elif name in "nfSB":
            shown = [overlap(box, clip) if clip else box for box in boxes] if name in "fB" else []
            found.fills.extend((colour, box) for box in shown if box)
            found.lines.extend(lines if name == "S" and clip is None else [])
            boxes, lines = [], []


def trims(page, size):
    """The trim box of each face on a Drawn page, for cards of a known size."""
    return [Box(x - size[0], y - size[1], *size) if turned else Box(x, y, *size) for x, y, turned, _ in page.faces]


def through(box, page, flip):
    """Where a box on a back page lies when seen through the sheet from the front."""
    if (page[0] <= page[1]) == (flip == "long"):
        return box._replace(x=page[0] - box.right)
    return box._replace(y=page[1] - box.bottom)


def card_list(count, backs=False):
    """A CSV list of distinct cards."""
    rows = [f"Card {number},1" + (f",Back {number}" if backs else "") for number in range(1, count + 1)]
    return "\n".join(["name,count" + (",back" if backs else ""), *rows, ""])


def files(run):
    """The path of each role's file, from a run with --json that must have succeeded."""
    assert run.status == 0, run.err
    return {file["role"]: Path(file["path"]) for file in run.json["files"]}


def snapshot(folder):
    """All that lies under a folder."""
    return {path.relative_to(folder): path.is_file() and path.read_bytes() for path in folder.rglob("*")}
