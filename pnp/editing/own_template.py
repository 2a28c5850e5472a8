"""A template file of the game's, seen together with all that it inherits."""

import re
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from pnp.diagnostics import NOWHERE, Diagnostic, PnpError, Report, quoted
from pnp.editing.components import own_template
from pnp.editing.draft import Draft
from pnp.editing.operations import Ref, Target
from pnp.editing.refusal import Refused
from pnp.model.game import KeyPath
from pnp.template.read import Element, Template, Written, check_parents, merged_template
from pnp.template.released import relies_on_released
from pnp.template.schema import PLACING, TemplateFile

ELEMENT = "element"
SIDES = PLACING[:-1]

Key = str | int
"""An element, for as long as one edit lasts: the id that it came with, or else the identity of its table."""


class _Read(NamedTuple):
    template: Template
    """With every element, though half way through a move a member may come before its parent."""
    drawn: list[Element]
    report: Report


class OwnTemplate:
    def __init__(self, draft: Draft, target: Target) -> None:
        self.draft = draft
        self._name, file = own_template(draft, target)
        self.file = draft.toml(file)
        if not file.startswith("templates/") and self.file.data.keys() - {"format", *TemplateFile.__struct_fields__}:
            raise Refused("read-only", f"{file} is not a template", "mend the template's name in game.toml")
        deck = next((deck for deck in draft.game.lists.values() if deck.path == target.keys[:-1]), None)
        self._given = {name: Written(value, NOWHERE) for name, value in (deck.vars if deck else {}).items()}
        self._known: dict[tuple[bytes, bool], _Read] = {}
        self._tables: dict[Key, dict[str, Any]] = {}
        """Those of the elements that came with no id, in whichever file."""
        self._released = relies_on_released(self._read(False).template, self._given)
        self._first, self._faults = [*map(self._key, self._read(self._released).drawn)], self._errors()

    def elements(self) -> dict[Key, Element]:
        """As they stand now, in the order of drawing."""
        return {self._key(element): element for element in self._read(self._released).template.elements}

    def order(self) -> list[Key]:
        return list(self.elements())

    def parents(self) -> dict[Key, Key | None]:
        elements = self.elements()
        keys = {element.id: key for key, element in elements.items()}
        return {key: keys.get(element.parent.value) if element.parent else None for key, element in elements.items()}

    def family(self, key: Key) -> list[Key]:
        """The element, and its members at every depth."""
        family = [key]
        for other, parent in self.parents().items():
            family += [other] * (parent in family)
        return family

    def find(self, ref: Ref) -> Key:
        elements = self.elements()
        if isinstance(ref, int):
            self.draft.counts_places = True
            key = self._first[ref] if 0 <= ref < len(self._first) else None
        else:
            key = next((key for key, element in elements.items() if element.id == ref), None)
        if key is None or key not in elements:
            raise Refused("unknown-name", f"the template has no element {quoted(ref)}", "it may have been deleted")
        return key

    def index(self, key: Key) -> int | None:
        """Of its table in the file, if it has one there."""
        tables = (pair for pair in enumerate(self.file.get(ELEMENT) or ()) if isinstance(pair[1], dict))
        if key in self._tables:
            name = self._tables[key].get("id")
            return next(
                (n for n, table in tables if table is self._tables[key] or (name and table.get("id") == name)), None
            )
        return next((n for n, table in tables if "id" in table and str(table["id"]) == key), None)

    def own(self, key: Key) -> dict[str, Any]:
        """What the file itself says of it."""
        return {} if (index := self.index(key)) is None else dict(self.file.get(ELEMENT, index))

    def write(self, key: Key, path: KeyPath, value: Any) -> None:
        """Sets a key in its table, which an inherited element gets when it is needed and loses when it is empty."""
        if (index := self.index(key)) is None:
            if value is None:
                return
            self.file.insert(ELEMENT, index := len(self.file.get(ELEMENT) or ()), {"id": self.id_of(key)})
        self.file.set((ELEMENT, index, *path), value, near=PLACING if path[0] in PLACING else ())
        if value is None and self.file.get(ELEMENT, index, "low") == {}:
            self.file.set((ELEMENT, index, "low"), None)
        if self.own(key).keys() == {"id"}:
            self.file.set((ELEMENT, index), None)

    def set_parent(self, key: Key, parent: str) -> None:
        """Naming a parent drops the placing keys that are inherited, so they are written out."""
        element = self.elements()[key]
        inherited = "type" not in self.own(key)
        self.write(key, ("parent",), parent if parent or inherited else None)
        for side in SIDES:
            self.write(key, (side,), element.keys[side].value if side in element.keys else None)

    def id_of(self, key: Key) -> str:
        """One that has none gets one, in the file that it comes from."""
        if isinstance(key, str):
            return key
        table = self._tables[key]
        if "id" not in table:
            element = self.elements()[key]
            name = self.free_id(element.kind)
            self.draft.toml(Path(str(element.place.file)).absolute()).set(
                (ELEMENT, element.index, "id"), name, ["type"]
            )
            self._known.clear()
        return str(table["id"])

    def free_id(self, wanted: str, reserved: tuple[str, ...] = ()) -> str:
        taken = {*(element.id for element in self.elements().values()), *reserved}
        taken |= {str(table.get("id")) for table in self.file.get(ELEMENT) or () if isinstance(table, dict)}
        stem = re.sub(r"-\d+$", "", wanted)
        return next(name for n in count(1) if (name := f"{stem}-{n}" if n > 1 else wanted) not in taken)

    def check(self) -> None:
        """Raises PnpError if the edit has brought in a fault that keeps part of the template from being read."""
        if faults := [found for key, found in self._errors().items() if key not in self._faults]:
            raise PnpError(faults)

    def finish(self) -> None:
        """Checks it, and sees that it builds on the same form of a bundled look as it did."""
        today = self._read(False).template
        relies = relies_on_released(today, self._given)
        if relies and not self._released:
            self._stay_in_stacks()
        elif self._released and not relies and self._differs():
            hint = 'give its placed elements parent = "contents" in a text editor, to move to the present look'
            raise Refused(
                "unwritable", "this template builds on plain as release 1.0 had it, which this would end", hint
            )
        self.check()

    def _differs(self) -> bool:
        ids = [[element.id for element in self._read(released).template.elements] for released in (False, True)]
        return ids[0] != ids[1]

    def _stay_in_stacks(self) -> None:
        """Placing a member of a bundled stack asks for that look's released form, unless its parent is named."""
        for key, element in self.elements().items() if self._differs() else ():
            own = self.own(key)
            if element.parent and not {*own, *own.get("low", ())}.isdisjoint(SIDES):
                self.set_parent(key, element.parent.value)

    def _errors(self) -> dict[tuple[str, str], Diagnostic]:
        return {(f.code, f.message): f for f in self._read(self._released).report if f.severity == "error"}

    def _read(self, released: bool) -> _Read:
        state = self.file.to_bytes(), released
        if state not in self._known:
            report = Report()
            template = merged_template(self.draft.game, self._name, NOWHERE, report, released)
            check_parents(drawn := list(template.elements), report)
            self._known[state] = _Read(template, drawn, report)
        return self._known[state]

    def _key(self, element: Element) -> Key:
        if element.id is not None:
            return next((key for key, table in self._tables.items() if table.get("id") == element.id), element.id)
        table = self.draft.toml(Path(str(element.place.file)).absolute()).get(ELEMENT, element.index)
        self._tables[id(table)] = table
        return id(table)
