"""One element, compiled: what never varies is worked out once, and the rest as seldom as can be."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from msgspec import Struct, structs

from pnp.diagnostics import BadValue, Place, PnpError, fault
from pnp.draw.source import Source
from pnp.draw.text.style import Style
from pnp.expressions.compiled import WHOLE_CARD
from pnp.expressions.values import View
from pnp.template.lettering import Paragraphs, style_of
from pnp.template.low_ink import for_low_ink
from pnp.template.props import Converter, truth
from pnp.template.read import MAX_ELEMENTS, Element, Written
from pnp.template.schema import Props
from pnp.template.values import LOOP_NAMES, MOST_REMEMBERED, Scope, Value, Variables, for_item, stamp_of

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


class TooManyElements(PnpError):
    def __init__(self, place: Place) -> None:
        message = f"with its for_each lists, this template passes the limit of {MAX_ELEMENTS:,} elements"
        super().__init__(fault("limit", message, place, "give fewer items").diagnostics)


class Worked(Struct, eq=False):
    """One time that an element is drawn, with its expressions worked out."""

    element: "CompiledElement"
    props: tuple[Props, ...]
    """Its own, then one for each paragraph that follows it."""
    members: tuple["Worked", ...] = ()
    total: int = 1
    """How many elements it comes to, with its members."""
    paragraphs: Paragraphs = ()
    """Of a text."""
    signature: bytes = b""
    """Its share of a fingerprint, once that has been wanted."""


class _Look(NamedTuple):
    """What an element's keys give, but for the words of a text. That repeats far more often than the words do."""

    props: tuple[Props, ...]
    styles: tuple[Style, ...]


Fail = Callable[[PnpError, "CompiledElement", Scope], None]


class CompiledElement:
    def __init__(
        self,
        element: Element,
        variables: Variables,
        convert: Mapping[str, Converter],
        ink: str,
        low_ink: bool,
        members: Sequence["CompiledElement"] = (),
        in_loop: bool = False,
    ) -> None:
        """`ink` is the colour of text that names none.

        `members` are those of a group or stack. `in_loop` is true inside one that has a for_each, whose item it sees.
        """
        self.kind, self.place, self._low_ink, self._members = element.kind, element.place, low_ink, members
        self.written, self._ink = element, ink
        tables = [part.keys | part.low if low_ink else dict(part.keys) for part in (element, *element.then)]
        self._designed = [bool(part.low) for part in (element, *element.then)]
        self._when = variables.value(tables[0].pop("when", Written(True, Place())))
        each = tables[0].pop("for_each", None)
        self._each = variables.value(each) if each else None
        convert = {**convert, "direction": convert["text direction"]} if self.kind == "text" else convert
        words = [{"text": table.pop("text")} if "text" in table else {} for table in tables if self.kind == "text"]
        self._parts, self._words = ([_Keys(table, variables, convert) for table in each] for each in (tables, words))
        keyed = [pair for part in (*self._parts, *self._words) for pair in part.values.items()]
        values: list[Value] = [self._when, *(value for _, value in keyed)]
        values += [self._each] if self._each else []
        inputs = frozenset().union(*(each.inputs for each in values), *(each.inputs for each in members))
        looping = LOOP_NAMES - variables.sources.keys()
        if self._each is None and not in_loop and (stray := sorted(inputs & looping)):
            raise fault("unknown-name", f'"{stray[0]}" means nothing here', self.place, "give the element a for_each")
        self.inputs: frozenset[str] = inputs if in_loop else inputs - looping
        self.fields: frozenset[str] = frozenset().union(*(v.fields for v in values), *(m.fields for m in members))
        """The card's fields that it depends on."""
        self.numbered = not self.fields.isdisjoint(("number", WHOLE_CARD))
        content = [value for key, value in keyed if key in _CONTENT]
        columns = frozenset().union(*(value.fields for value in (*content, *filter(None, [self._each]))))
        self._stamp, self._known = stamp_of(self.inputs), dict[Hashable, list[Worked]]()
        keys = frozenset().union(*(value.inputs for part in self._parts for value in part.values.values()))
        self._look_stamp, self._looks = stamp_of(keys), dict[Hashable, _Look]()
        self.source = Source(element.kind, element.place, element.id, columns)

    def worked(self, scope: Scope, fail: Fail) -> list[Worked]:
        """Each time that it is drawn. A member that fails is handed to `fail`, and left out."""
        if self._each is None:
            return [self._once(scope, fail)] if truth(self._when.get(scope)) else []
        items = self._each.get(scope) or ()
        if not isinstance(items, list | tuple | range | View):
            raise fault("bad-value", "for_each must give a list", self.place, 'as in "{{ range(card.cost) }}"')
        if len(items) > MAX_ELEMENTS:
            raise TooManyElements(self.place)
        scopes = (for_item(scope, item, index) for index, item in enumerate(items))
        return self._bounded(self._once(each, fail) for each in scopes if truth(self._when.get(each)))

    def result(self, key: str, scope: Scope) -> Any:
        """What one key gives before it is converted; in a loop, for the first item. Raises PnpError."""
        if key == "for_each":
            return self._each and self._each.get(scope)
        items = self._each.get(scope) if self._each else None
        first = next(iter(items), None) if isinstance(items, list | tuple | range | View) else None
        values = {"when": self._when, **self._parts[0].values, **(self._words[0].values if self._words else {})}
        return values[key].get(for_item(scope, first, 0))

    def _once(self, scope: Scope, fail: Fail) -> Worked:
        if (look := self._looks.get(stamp := self._look_stamp(scope))) is None:
            look = self._look(scope)
            if len(self._looks) < MOST_REMEMBERED:
                self._looks[stamp] = look
        if self._words:
            return self._worded(look, scope)
        if not self._members:
            return Worked(self, look.props)
        members, total = [], 1
        for member in self._members:
            for each in member._remembered(scope, fail):
                members.append(each)
                total += each.total
            if total - 1 > MAX_ELEMENTS:
                raise TooManyElements(self.place)
        return Worked(self, look.props, tuple(members), total)

    def _look(self, scope: Scope) -> _Look:
        own = self._parts[0].worked(scope)
        props = [Props(**own), *(Props(**own | part.worked(scope)) for part in self._parts[1:])]
        if self._low_ink:
            pairs = zip(props, self._designed, strict=True)
            props = [each if designed else for_low_ink(self.kind, each, self._ink) for each, designed in pairs]
        return _Look(tuple(props), tuple(style_of(each, self._ink) for each in props) if self._words else ())

    def _worded(self, look: _Look, scope: Scope) -> Worked:
        props, paragraphs = list(look.props), []
        for at, part in enumerate(self._words):
            if texts := part.worked(scope).get("text"):
                props[at] = structs.replace(props[at], text=texts)
                for text in texts:
                    paragraphs.append((text, look.styles[at]))
        return Worked(self, tuple(props), (), 1, paragraphs)

    def _remembered(self, scope: Scope, fail: Fail) -> list[Worked]:
        """A member's own inputs repeat more often than those of the whole stack, which is also measured first."""
        if (known := self._known.get(stamp := self._stamp(scope))) is None:
            try:
                known = self.worked(scope, fail)
            except PnpError as error:
                if isinstance(error, TooManyElements):
                    raise
                fail(error, self, scope)
                return []
            if len(self._known) >= MOST_REMEMBERED:
                self._known.popitem()
            self._known[stamp] = known
        return known

    def _bounded(self, worked: Iterable[Worked]) -> list[Worked]:
        """Loops within loops multiply, so they are counted as they go."""
        kept, total = [], 0
        for each in worked:
            kept.append(each)
            if (total := total + each.total) > MAX_ELEMENTS:
                raise TooManyElements(self.place)
        return kept
