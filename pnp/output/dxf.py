"""Outlines as DXF, for Silhouette Studio: version R2010, in millimetres, with one closed polyline for each.

Curves become circular arcs within the polyline, as separate lines and arcs would be cut with a stop at every join.
"""

import cmath
import math
from collections.abc import Iterator
from itertools import count

from pnp.draw.geometry import Contour, Outline
from pnp.units import Size

_TOLERANCE = 0.005
"""How far an arc may stray from the curve that it stands for, in millimetres."""
_MOST_HALVINGS = 8
_MILLIMETRES = 4

Tags = list[tuple[int, object]]
Curve = tuple[complex, complex, complex, complex]


def dxf(page: Size, outlines: Outline) -> bytes:
    """The origin is the top left of the page. DXF's y runs up, so every y is negative."""
    handles = (f"{number:X}" for number in count(0x20))
    spaces = {"*Model_Space": next(handles), "*Paper_Space": next(handles)}
    tables, blocks = _tables(handles, spaces), _blocks(handles, spaces)
    entities = [tag for outline in outlines for tag in _polyline(outline, next(handles), spaces["*Model_Space"])]
    root, groups = next(handles), next(handles)
    objects: Tags = [(0, "DICTIONARY"), (5, root), (330, 0), (100, "AcDbDictionary"), (3, "ACAD_GROUP"), (350, groups)]
    objects += [(0, "DICTIONARY"), (5, groups), (330, root), (100, "AcDbDictionary")]
    header: Tags = [(9, "$ACADVER"), (1, "AC1024"), (9, "$HANDSEED"), (5, next(handles))]
    header += [(9, "$INSUNITS"), (70, _MILLIMETRES), (9, "$MEASUREMENT"), (70, 1)]
    header += [(9, "$LIMMIN"), (10, 0.0), (20, -float(page.height)), (9, "$LIMMAX"), (10, float(page.width)), (20, 0.0)]
    sections = {"HEADER": header, "CLASSES": [], "TABLES": tables, "BLOCKS": blocks, "ENTITIES": entities}
    tags: Tags = []
    for name, content in (sections | {"OBJECTS": objects}).items():
        tags += [(0, "SECTION"), (2, name), *content, (0, "ENDSEC")]
    lines = (f"{code:>3}\r\n{f'{value:.6f}' if isinstance(value, float) else value}\r\n" for code, value in tags)
    return "".join([*lines, "  0\r\nEOF\r\n"]).encode("ascii")


def _tables(handles: Iterator[str], spaces: dict[str, str]) -> Tags:
    """The tables that every file of this version has, with no more in them than it needs."""
    solid: Tags = [(3, ""), (72, 65), (73, 0), (40, 0.0)]
    records: dict[str, tuple[str, dict[str, Tags]]] = {
        "VPORT": ("", {}),
        "LTYPE": ("Linetype", dict.fromkeys(["ByBlock", "ByLayer", "Continuous"], solid)),
        "LAYER": ("Layer", {"0": [(62, 7), (6, "Continuous")]}),
        "STYLE": ("TextStyle", {"Standard": [(40, 0.0), (41, 1.0), (3, "txt")]}),
        "VIEW": ("", {}),
        "UCS": ("", {}),
        "APPID": ("RegApp", {"ACAD": []}),
        "DIMSTYLE": ("", {}),
        "BLOCK_RECORD": ("Block", {name: [] for name in spaces}),
    }
    tags: Tags = []
    for table, (kind, entries) in records.items():
        owner = next(handles)
        tags += [(0, "TABLE"), (2, table), (5, owner), (330, 0), (100, "AcDbSymbolTable"), (70, len(entries))]
        tags += [(100, "AcDbDimStyleTable")] if table == "DIMSTYLE" else []
        for name, own in entries.items():
            tags += [(0, table), (5, spaces.get(name) or next(handles)), (330, owner), (100, "AcDbSymbolTableRecord")]
            tags += [(100, f"AcDb{kind}TableRecord"), (2, name), (70, 0), *own]
        tags.append((0, "ENDTAB"))
    return tags


def _entity(kind: str, handle: str, owner: str, subclass: str) -> Tags:
    return [(0, kind), (5, handle), (330, owner), (100, "AcDbEntity"), (8, "0"), (100, subclass)]


def _blocks(handles: Iterator[str], spaces: dict[str, str]) -> Tags:
    tags: Tags = []
    for name, owner in spaces.items():
        tags += _entity("BLOCK", next(handles), owner, "AcDbBlockBegin")
        tags += [(2, name), (70, 0), (10, 0.0), (20, 0.0), (30, 0.0), (3, name), (1, "")]
        tags += _entity("ENDBLK", next(handles), owner, "AcDbBlockEnd")
    return tags


def _polyline(contour: Contour, handle: str, owner: str) -> Tags:
    steps = [[complex(x, -y) for x, y in zip(step[::2], step[1::2], strict=True)] for step in contour.steps]
    vertices: list[tuple[complex, float]] = []
    for before, step in zip(steps, [*steps[1:], steps[0]], strict=True):
        if len(step) == 3:
            vertices += _arcs((before[-1], step[0], step[1], step[2]), _MOST_HALVINGS)
        elif abs(step[0] - before[-1]) > 1e-4:
            vertices.append((before[-1], 0.0))
    tags = [*_entity("LWPOLYLINE", handle, owner, "AcDbPolyline"), (90, len(vertices)), (70, 1)]
    for at, bulge in vertices:
        tags += [(10, at.real), (20, at.imag), *([(42, bulge)] if bulge else [])]
    return tags


def _at(curve: Curve, t: float) -> complex:
    return (1 - t) ** 3 * curve[0] + 3 * t * (1 - t) * ((1 - t) * curve[1] + t * curve[2]) + t**3 * curve[3]


def _arcs(curve: Curve, halvings: int) -> list[tuple[complex, float]]:
    """The start and the bulge of each arc. A bulge is the tangent of a quarter of the angle that the arc turns by."""
    start, first, second, end = curve
    middle = _at(curve, 0.5)
    if min(abs(middle - start), abs(end - middle)) < 1e-4:
        return [(start, 0.0)] if abs(end - start) > 1e-4 else []
    half_turn = cmath.phase((end - middle) / (middle - start))
    others = [_at(curve, t) for t in (0.2, 0.35, 0.65, 0.8)]
    if abs(half_turn) < 1e-6:
        stray, half_turn = max(abs(((at - start) / (end - start)).imag) * abs(end - start) for at in others), 0.0
    else:
        centre = (start + end) / 2 + 0.5j * (end - start) / math.tan(half_turn)
        stray = max(abs(abs(at - centre) - abs(start - centre)) for at in others)
    if (stray <= _TOLERANCE and abs(half_turn) < 1) or not halvings:
        return [(start, math.tan(half_turn / 2))]
    near, between, far = (start + first) / 2, (first + second) / 2, (second + end) / 2
    halves = (start, near, (near + between) / 2, middle), (middle, (between + far) / 2, far, end)
    return [arc for half in halves for arc in _arcs(half, halvings - 1)]
