"""One element, compiled: what never varies is worked out once, and the rest as seldom as can be."""

from collections.abc import Hashable, Mapping
from typing import Any

from pnp.diagnostics import BadValue, Place, fault
from pnp.draw.source import Source
from pnp.expressions.compiled import WHOLE_CARD
from pnp.expressions.values import View
from pnp.template.draw import for_low_ink
from pnp.template.props import Converter, truth
from pnp.template.read import Element, Written
from pnp.template.schema import Props
from pnp.template.values import LOOP_NAMES, MOST_REMEMBERED, Scope, Value, Variables, for_item, stamp_of

_MAX_ITEMS = 500
_CONTENT = ("text", "file", "icon")


class _Keys:
    """The keys of an element, or of a paragraph that follows it."""

    def __init__(self, written: Mapping[str, Written], variables: Variables, convert: Mapping[str, Converter]) -> None:
        self.values = {key: variables.value(source) for key, source in written.items()}
        self._written, self._convert = written, convert
        self._fixed: dict[str, Any] | None = None
        self._varying: list[tuple[str, Any, dict[Hashable, Any]]] = [
            (key, stamp_of(value.inputs), {}) for key, value in self.values.items() if value.inputs
        ]

    def worked(self, scope: Scope) -> dict[str, Any]:
        if self._fixed is None:
            self._fixed = {key: self._one(key, scope) for key, value in self.values.items() if not value.inputs}
        found = self._fixed.copy()
        for key, stamp, results in self._varying:
            mark = stamp(scope)
            found[key] = results[mark] if mark in results else self._one(key, scope)
            if len(results) < MOST_REMEMBERED:
                results[mark] = found[key]
        return found

    def _one(self, key: str, scope: Scope) -> Any:
        try:
            return self._convert[key](self.values[key].get(scope))
        except ValueError as error:
            bad = error if isinstance(error, BadValue) else BadValue(str(error))
            raise bad.at(self._written[key].place, about=key) from None


class CompiledElement:
    def __init__(
        self, element: Element, variables: Variables, convert: Mapping[str, Converter], low_ink: str | None
    ) -> None:
        """`low_ink` is the ink colour of the low-ink edition, or None for full colour."""
        self.kind, self.place, self._low_ink = element.kind, element.place, low_ink
        tables = [part.keys | part.low if low_ink else dict(part.keys) for part in (element, *element.then)]
        self._designed = [bool(part.low) for part in (element, *element.then)]
        self._when = variables.value(tables[0].pop("when", Written(True, Place())))
        each = tables[0].pop("for_each", None)
        self._each = variables.value(each) if each else None
        self._parts = [_Keys(table, variables, convert) for table in tables]
        values: list[Value] = [self._when, *(value for part in self._parts for value in part.values.values())]
        values += [self._each] if self._each else []
        inputs = frozenset().union(*(value.inputs for value in values))
        looping = LOOP_NAMES - variables.sources.keys()
        if self._each is None and (stray := sorted(inputs & looping)):
            raise fault("unknown-name", f'"{stray[0]}" means nothing here', self.place, "give the element a for_each")
        self.inputs = inputs - looping
        self.numbered = any(not value.fields.isdisjoint(("number", WHOLE_CARD)) for value in values)
        content = [value for part in self._parts for key, value in part.values.items() if key in _CONTENT]
        columns = frozenset().union(*(value.fields for value in (*content, *filter(None, [self._each]))))
        self.source = Source(element.kind, element.place, element.id, columns)

    def worked(self, scope: Scope) -> list[list[Props]]:
        """The Props of each time that it is drawn."""
        if self._each is None:
            return [self._props(scope)] if truth(self._when.get(scope)) else []
        items = self._each.get(scope) or ()
        if not isinstance(items, list | tuple | range | View):
            raise fault("bad-value", "for_each must give a list", self.place, 'as in "{{ range(card.cost) }}"')
        if len(items) > _MAX_ITEMS:
            raise fault("limit", f"for_each gives more than the limit of {_MAX_ITEMS} items", self.place, "give fewer")
        scopes = (for_item(scope, item, index) for index, item in enumerate(items))
        return [self._props(each) for each in scopes if truth(self._when.get(each))]

    def _props(self, scope: Scope) -> list[Props]:
        own = self._parts[0].worked(scope)
        props = [Props(**own)]
        for part in self._parts[1:]:
            props.append(Props(**{**own, "text": (), **part.worked(scope)}))
        if ink := self._low_ink:
            pairs = zip(props, self._designed, strict=True)
            return [each if designed else for_low_ink(self.kind, each, ink) for each, designed in pairs]
        return props
