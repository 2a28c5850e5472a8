"""The operations on a template's elements."""

import re
from collections.abc import Mapping
from typing import Any

from msgspec import UNSET

from pnp.diagnostics import quoted
from pnp.editing import hiding
from pnp.editing.components import key_path
from pnp.editing.operations import Add, Delete, Duplicate, Hide, Move, Ref, Rename, Set, TemplateOperation
from pnp.editing.order import arrange
from pnp.editing.own_template import ELEMENT, Key, OwnTemplate
from pnp.editing.refusal import Refused
from pnp.template.read import OPPOSITES, Element, Written
from pnp.template.schema import CONTAINERS

_ID = re.compile(r"\w[\w -]{0,79}")


def perform(template: OwnTemplate, operation: TemplateOperation) -> None:
    template.draft.shifts_places |= not isinstance(operation, Set | Hide)
    match operation:
        case Set(keys, None):
            _set_top(template, keys)
        case Set(keys, str() | int() as ref):
            _set(template, template.find(ref), keys)
        case Add(keys, parent, before):
            _add(template, keys, _container(template, parent), before)
        case Duplicate(ref, keys):
            _set(template, _duplicate(template, template.find(ref)), keys)
        case Delete(ref):
            _delete(template, template.find(ref))
        case Hide(ref, hidden):
            _hide(template, template.find(ref), hidden)
        case Move(ref, before, parent):
            key = template.find(ref)
            _move(template, key, template.parents()[key] if parent is UNSET else _container(template, parent), before)
        case Rename(ref, name):
            _rename(template, template.find(ref), name)


def _set_top(template: OwnTemplate, keys: Mapping[str, Any]) -> None:
    _forbid(keys, ELEMENT, "format")
    template.draft.shifts_places |= "extends" in keys
    for key, value in keys.items():
        template.file.set(key_path(key), value)


def _set(template: OwnTemplate, key: Key, keys: Mapping[str, Any]) -> None:
    _forbid(keys, "id", "after", "parent", "type")
    element, own, values = template.elements()[key], template.own(key), dict(keys)
    for sides in OPPOSITES:
        values |= _settled(sides, keys, element, own)
    # What is set goes in before what is taken out, so that it finds its place beside that.
    for name, value in sorted(values.items(), key=lambda pair: pair[1] is None):
        template.write(key, key_path(name), value)


def _settled(
    sides: tuple[str, ...], keys: Mapping[str, Any], element: Element, own: Mapping[str, Any]
) -> dict[str, Any]:
    """What else to set or take out, so that the right two of these three sides stand."""
    given = [side for side in sides if keys.get(side) is not None]
    if not given:
        return {}
    near, far, size = sides
    kept = [side for side in (near, size, far) if side in element.keys and side not in keys][: max(0, 2 - len(given))]
    dropped = [side for side in sides if side in element.keys and side not in (*given, *kept)]
    # An inherited side cannot be taken out. It gives way only when the other two are both in the game's file.
    written = {side: element.keys[side].value for side in kept if dropped and side not in own}
    return written | dict.fromkeys(dropped)


def _forbid(keys: Mapping[str, Any], *names: str) -> None:
    if found := [name for name in names if name in keys]:
        raise Refused("bad-request", f'"{found[0]}" cannot be set in this way')


def _checked_id(name: object) -> str:
    if not (isinstance(name, str) and _ID.fullmatch(name)):
        raise Refused("bad-value", f"{quoted(name)} cannot be an id", "use letters, digits and hyphens")
    return name


def _container(template: OwnTemplate, ref: Ref | None) -> Key | None:
    key = None if ref is None else template.find(ref)
    if key is not None and template.elements()[key].kind not in CONTAINERS:
        raise Refused("bad-value", "only a group or a stack can hold other elements")
    return key


def _position(template: OwnTemplate, order: list[Key], parent: Key | None, before: Ref | None) -> int:
    """Where in `order` a member of `parent` goes."""
    if before is None:
        return len(order) if parent is None else 1 + max(order.index(k) for k in template.family(parent) if k in order)
    sibling = template.find(before)
    if template.parents()[sibling] != parent or sibling not in order:
        raise Refused("bad-request", "an element can only be put before another of the same parent")
    return order.index(sibling)


def _insert(template: OwnTemplate, tables: list[dict[str, Any]], order: list[Key], position: int) -> None:
    for table in tables:
        template.file.insert(ELEMENT, len(template.file.get(ELEMENT) or ()), table)
    template.check()
    names = [table["id"] for table in tables]
    arrange(template, [*order[:position], *names, *order[position:]], names)
    template.draft.created.append(names[0])


def _add(template: OwnTemplate, keys: Mapping[str, Any], parent: Key | None, before: Ref | None) -> None:
    _forbid(keys, "after", "parent", "template")
    if not isinstance(kind := keys.get("type"), str) or kind == "include":
        raise Refused("bad-request", "a new element needs a type")
    table = {"id": None, "type": kind, "parent": None if parent is None else template.id_of(parent), **keys}
    table["id"] = template.free_id(_checked_id(keys.get("id") or kind))
    order = template.order()
    position = _position(template, order, parent, before)
    _insert(template, [{key: value for key, value in table.items() if value is not None}], order, position)


def _duplicate(template: OwnTemplate, key: Key) -> Key:
    family, elements, order = template.family(key), template.elements(), template.order()
    tables: list[dict[str, Any]] = []
    copies: dict[str | None, str] = {}
    for element in (elements[member] for member in family):
        name = template.free_id(element.id or element.kind, tuple(table["id"] for table in tables))
        copies[element.id] = name
        parent = {"parent": copies.get(element.parent.value, element.parent.value)} if element.parent else {}
        tables.append({"id": name, "type": element.kind, **parent, **_written_out(element)})
    later = (n for n in range(order.index(key), len(order)) if order[n] not in family)
    _insert(template, tables, order, next(later, len(order)))
    return str(tables[0]["id"])


def _written_out(element: Element) -> dict[str, Any]:
    def values(keys: Mapping[str, Written]) -> dict[str, Any]:
        return {name: written.value for name, written in keys.items()}

    more = {"low": values(element.low), "then": [*map(_written_out, element.then)]}
    return values(element.keys) | {k: v for k, v in more.items() if v} | ({} if element.compare else {"compare": False})


def _delete(template: OwnTemplate, key: Key) -> None:
    family, order = template.family(key), template.order()
    names = {template.elements()[member].id for member in family}
    followers = [k for k in order if k not in family and str(template.own(k).get("after", "\0")) in names]
    for other in followers:
        template.write(other, ("after",), None)
    for member in family:
        if (index := template.index(member)) is not None:
            template.file.set((ELEMENT, index), None)
    parents = template.parents()
    for member in (member for member in family if member in parents and parents[member] not in family):
        template.write(member, ("when",), False)
    # What is inherited is still there, unseen, and may lie wherever it has fallen.
    now = template.order()
    if [other for other in now if other not in family] != [other for other in order if other not in family]:
        arrange(template, [other for other in order if other in now], followers)


def _hide(template: OwnTemplate, key: Key, hidden: bool) -> None:
    if hiding.is_hidden(template.elements()[key]) != hidden:
        own = template.own(key).get("when")
        template.write(key, ("when",), hiding.hidden(own) if hidden else hiding.shown(own))
    if not hidden and hiding.is_hidden(element := template.elements()[key]):
        template.write(key, ("when",), hiding.shown(element.keys["when"].value) or True)


def _move(template: OwnTemplate, key: Key, parent: Key | None, before: Ref | None) -> None:
    family, order, parents = template.family(key), template.order(), template.parents()
    if parent in family:
        raise Refused("bad-value", "a group cannot be put inside itself")
    if before is not None and template.find(before) == key:
        return
    rest = [other for other in order if other not in family]
    position = _position(template, rest, parent, before)
    if "type" not in template.own(key) and position <= order.index(key):
        # Its members still come after it, so they need no tables of their own.
        family, rest = [key], [other for other in order if other != key]
    wanted = [*rest[:position], *family, *rest[position:]]
    siblings = [[other for other in each if other == key or parents[other] == parent] for each in (order, wanted)]
    if parents[key] != parent:
        template.set_parent(key, "" if parent is None else template.id_of(parent))
    elif siblings[0] == siblings[1]:
        return
    arrange(template, wanted, family)


def _rename(template: OwnTemplate, key: Key, name: str) -> None:
    old, index = template.elements()[key].id, template.index(key)
    if name == old:
        return
    if template.free_id(_checked_id(name)) != name:
        raise Refused("duplicate-id", f'another element has the id "{name}"', "choose another")
    if index is None or "type" not in template.own(key):
        raise Refused("read-only", "an inherited element is known by its id", "duplicate it, and hide the original")
    template.file.set((ELEMENT, index, "id"), name, ["type"])
    for n, table in enumerate(template.file.get(ELEMENT)):
        for link in (link for link in ("after", "parent") if link in table and str(table[link]) == old):
            template.file.set((ELEMENT, n, link), name)
    template.draft.created.append(name)
