"""Finds a template, and merges it with those that it extends and includes."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from pnp.diagnostics import Place, Report, closest, fault, suggest
from pnp.expressions.compiled import is_template
from pnp.loading.decks import card_size
from pnp.loading.theme import MAX_DEPTH
from pnp.loading.toml import convert, read_toml
from pnp.model.game import Game, KeyPath, Origin
from pnp.resources import TEMPLATES
from pnp.template.schema import CONTAINERS, KEYS, LETTERING, PLACING, STRUCTURE, ElementTable, TemplateFile
from pnp.units import Size

BUNDLED = TEMPLATES / "cards"

OWN = "bundled:"
"""Before a name, this asks for pnp's own template even where the game has one of that name."""
RELEASED = BUNDLED / "released"
MAX_ELEMENTS = 2000
_SWITCHES = ("when", "bleed", "bold", "italic", "upper", "clip", "even_odd", "optional")
_ANSWERS = ("true", "false", "yes", "no", "")
OPPOSITES = (("left", "right", "width"), ("top", "bottom", "height"))


class Written(NamedTuple):
    """A value as it stands in a file."""

    value: Any
    place: Place


@dataclass(eq=False)
class Element:
    id: str | None
    kind: str
    place: Place
    keys: dict[str, Written] = field(default_factory=dict)
    low: dict[str, Written] = field(default_factory=dict)
    then: list["Element"] = field(default_factory=list)
    parent: Written | None = None
    """The id of the group or stack that holds it."""
    compare: bool = True
    """False where a change to it is no reason to print the card again."""
    index: int = 0
    """Among the elements of the file at `place`."""


@dataclass
class Template:
    designed_for: Size | None = None
    background: Written | None = None
    vars: dict[str, Written] = field(default_factory=dict)
    low: dict[str, Written] = field(default_factory=dict)
    elements: list[Element] = field(default_factory=list)
    name: str = ""
    """As it was asked for."""
    named_at: KeyPath = ()
    """The key of game.toml that names it, or that would name another in its place. Empty where a cell chooses it."""


def template_paths(game: Game, name: str, place: Place) -> list[Path]:
    """The files that `name` can mean, the game's own first. Only --template may name one outside the game."""
    file = name if name.endswith(".toml") else f"{name}.toml"
    if name.startswith(OWN):
        return [path for path in [game.files.find(Path(file.removeprefix(OWN)).name, place, BUNDLED)] if path]
    if name == game.request.template and name == file and Path(name).is_file():
        return [game.files.admit(Path(name).resolve())]
    paths = [game.files.find(f"templates/{file}", place), game.files.find(Path(file).name, place, BUNDLED)]
    if name == file:
        paths.insert(0, game.files.find(file, place))
    return [path for path in paths if path]


def read_template(game: Game, name: str, place: Place, report: Report, released: bool = False) -> Template:
    """Raises PnpError where a file cannot be found or read; other faults are reported.

    With `released`, a bundled template that has since been rewritten is read as it was; see `pnp.template.released`.
    """
    template = merged_template(game, name, place, report, released)
    check_parents(template.elements, report)
    return template


def merged_template(game: Game, name: str, place: Place, report: Report, released: bool) -> Template:
    """As `read_template`, but an element stays in though its parent cannot hold it."""
    template = Template(name=name)
    _Reader(game, report, released).merge(template, name, place, ())
    return template


def check_parents(elements: list[Element], report: Report) -> None:
    """An element whose parent cannot hold it is left out. As a parent must come first, there can be no circle."""
    depths: dict[str | None, int] = {}
    for element in list(elements):
        parent, place = element.parent or (None, element.place)
        if parent is not None and parent not in depths:
            hint = suggest(parent, filter(None, depths)) if depths else 'add one before it, with type = "group"'
            if not report.failed:  # The parent may be what failed.
                report.error("unknown-name", f'no earlier group or stack has the id "{parent}"', place, hint)
            elements.remove(element)
        elif element.kind in CONTAINERS and element.id is not None:
            depths[element.id] = depths.get(parent, 0) + 1
            if depths[element.id] > MAX_DEPTH:
                raise fault("limit", f"groups and stacks pass the limit of {MAX_DEPTH} deep", place, "use fewer")


class _Reader:
    def __init__(self, game: Game, report: Report, released: bool) -> None:
        self._game, self._report, self._released, self._work = game, report, released, 0
        self._faulty: list[object] = []

    def merge(self, template: Template, name: str, place: Place, chain: tuple[Path, ...]) -> None:
        path = self._find(name, place, chain)
        earlier = self._released and path.parent == BUNDLED and self._game.files.find(path.name, place, RELEASED)
        data, origin = read_toml(self._game.files, earlier or path, place)
        file = convert(data, TemplateFile, origin, (), self._report) or TemplateFile()
        self._work += 10 * bool(chain) + len(file.element)
        if self._work > MAX_ELEMENTS:
            raise fault("limit", f"this template is over the limit of {MAX_ELEMENTS:,} elements", place, "use fewer")
        if file.extends:
            self.merge(template, file.extends, origin.place("extends"), (*chain, path))
        if file.designed_for:
            template.designed_for = card_size(file.designed_for, origin.place("designed_for"), self._report)
        if file.background:
            template.background = Written(file.background, origin.place("background"))
        template.vars |= _written(file.vars, origin, ("vars",))
        template.low |= _written(file.low, origin, ("low",))
        firsts: dict[str, int] = {}
        for index, table in enumerate(file.element):
            if isinstance(table, dict) and "id" in table and firsts.setdefault(str(table["id"]), index) != index:
                first = origin.place("element", firsts[str(table["id"])], "id")
                here = origin.place("element", index, "id")._replace(detail=f"first at line {first.line}")
                message = f'two elements of this template have the id "{table["id"]}"'
                self._report.error("duplicate-id", message, here, "rename one, or the second replaces the first")
            if isinstance(table, dict) and table.get("type") == "include":
                if self._checked(table, KEYS["include"], origin, ("element", index)):
                    self.merge(template, str(table.get("template")), origin.place("element", index), (*chain, path))
            else:
                self._add(template.elements, table, origin, ("element", index))

    def _find(self, name: str, place: Place, chain: tuple[Path, ...]) -> Path:
        paths = template_paths(self._game, name, place)
        if not paths:
            homes = (self._game.folder / "templates", BUNDLED)
            known = [Path(file).stem for home in homes for file in self._game.files.names("*.toml", home)]
            raise fault("unknown-template", f'there is no template "{name}"', place, suggest(name, known))
        unused = [path for path in paths if path not in chain]
        if len(chain) > MAX_DEPTH or not unused:
            message = f'"{name}" extends or includes itself, or passes the limit of {MAX_DEPTH} templates deep'
            raise fault("limit", message, place, "follow its extends and include lines, and break the chain")
        return unused[0]

    def _add(self, elements: list[Element], table: Any, origin: Origin, path: KeyPath) -> None:
        """A new element, or changes to the inherited one with the same id."""
        if not isinstance(table, dict):
            convert(table, ElementTable, origin, path, self._report)
            return
        ids = [element.id for element in elements]
        table = table | {
            key: str(table[key]) for key in ("id", "after", "parent") if type(table.get(key)) in (int, float)
        }
        name, place = table.get("id"), origin.place(*path)
        old = elements[ids.index(name)] if name is not None and name in ids else None
        kind = table.get("type", old and old.kind)
        if kind is None and name is not None and name in self._faulty:
            return
        if kind is None:
            likely = closest(str(name), filter(None, ids)) if name else None
            hint = f'to change an inherited element, did you mean id = "{likely}"?' if likely else suggest("", KEYS)
            self._report.error("missing-key", 'a new element needs "type"', place, hint)
            return
        if not self._checked(table, KEYS.get(str(kind), tuple(table)), origin, path):
            self._faulty.append(name)
            return
        element = old if old and old.kind == kind else Element(name, kind, place, index=int(path[-1]))
        self._change(element, table, origin, path)
        position = ids.index(name) if old else len(elements)
        if old:
            del elements[position], ids[position]
        if (after := table.get("after")) and after in ids:
            position = ids.index(after) + 1
        elif after is not None and after not in self._faulty:
            hint = suggest(after, filter(None, ids))
            self._report.error("unknown-name", f'no earlier element has the id "{after}"', place, hint)
        elements.insert(position, element)

    def _change(self, element: Element, table: dict[str, Any], origin: Origin, path: KeyPath) -> None:
        own = {key: value for key, value in table.items() if key not in STRUCTURE}
        if "parent" in table:  # Where it lay on the card says nothing of where it lies in its new parent.
            element.keys = {key: value for key, value in element.keys.items() if key not in PLACING[:-1]}
        for sides in OPPOSITES:
            given = [side for side in sides if side in own]
            if len(given) == 3:
                message = f"{sides[0]}, {sides[1]} and {sides[2]} cannot all be set"
                self._report.error("bad-value", message, origin.place(*path), "any two of them place the element")
            # An inherited side gives way, the far one first, so that no more than two remain.
            for side in (sides[1], sides[2], sides[0]):
                if side not in given and len({*given, *(element.keys.keys() & sides)}) == 3:
                    del element.keys[side]
        element.keys |= _written(own, origin, path)
        element.compare = table.get("compare", element.compare)
        if "parent" in table:
            element.parent = Written(table["parent"], origin.place(*path, "parent")) if table["parent"] else None
        low = table.get("low", {})
        allowed = tuple(key for key in KEYS[element.kind] if key not in STRUCTURE)
        if self._checked(low, allowed, origin, (*path, "low")):
            element.low |= _written(low, origin, (*path, "low"))
        if "then" in table:
            element.then = []
            for index, more in enumerate(table["then"]):
                if self._checked(more, (*LETTERING, "low"), origin, (*path, "then", index)):
                    element.then.append(Element(None, "text", origin.place(*path, "then", index)))
                    self._change(element.then[-1], more, origin, (*path, "then", index))

    def _checked(self, table: dict[str, Any], allowed: tuple[str, ...], origin: Origin, path: KeyPath) -> bool:
        found = Report()
        for key in table:
            if key not in allowed:
                found.error(
                    "unknown-key", f'this element takes no "{key}"', origin.place(*path, key), suggest(key, allowed)
                )
            elif slip := _slip(key, table[key]):
                found.error("bad-value", slip[0], origin.place(*path, key), slip[1])
        convert({key: table[key] for key in table if key in allowed}, ElementTable, origin, path, found)
        self._report.extend(found)
        return not found.failed


def _slip(key: str, value: object) -> tuple[str, str] | None:
    """A message and a hint for a value that is of the right type and cannot be meant."""
    if key in _SWITCHES and isinstance(value, str) and not is_template(value) and value.lower() not in _ANSWERS:
        hint = f'write {key} = "{{{{ {value[:80]} }}}}", or true or false'
        return f"{key} is plain text, so it would always hold", hint
    if key in ("width", "height", "stroke_width", "radius") and isinstance(value, int | float) and value < 0:
        return f"{key} is negative", "make it 0 or more"
    return None


def _written(table: dict[str, Any], origin: Origin, path: KeyPath) -> dict[str, Written]:
    return {key: Written(value, origin.place(*path, key)) for key, value in table.items()}
