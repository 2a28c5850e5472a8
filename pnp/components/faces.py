"""Faces that belong to no list, such as those of pieces and boxes, drawn from templates."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any, Literal, NamedTuple

from pnp.components.automatic import Automatic
from pnp.components.cards import find_template
from pnp.diagnostics import Place, Report
from pnp.draw.cut_line import CutLine
from pnp.draw.shapes import Face
from pnp.draw.studio import Studio
from pnp.expressions.views import DeckView
from pnp.model.deck import Card, Deck
from pnp.model.wording import printed
from pnp.template.compiled import CompiledTemplate, Sources
from pnp.template.misuse import check_variables, is_bundled
from pnp.template.read import Template, Written
from pnp.template.values import Value, from_card
from pnp.units import Size

_FACE = "#face"
"""The field that tells one face from the next. No column can have this key."""


class Blank(NamedTuple):
    """What a template is drawn on."""

    size: Size
    outline: CutLine | None = None

    @property
    def behind(self) -> "Blank":
        return Blank(self.size, self.outline and self.outline.mirrored)


class FaceLayouts:
    """Draws the faces of one table of game.toml. Each template is compiled once for each blank, as for a deck."""

    def __init__(self, studio: Studio, table: tuple[str, ...]) -> None:
        self._report, self._found = studio.report, Report()
        self._studio, self._table = studio.reporting_to(self._found), table
        self._templates: dict[str, Template] = {}
        self._compiled: dict[tuple[object, ...], CompiledTemplate] = {}
        self._values: list[Mapping[str, Any]] = []
        """Those of each face drawn so far."""

    def read(self, template: str, *keys: str | int) -> Template:
        """The template that is named at `keys` within the table. One that cannot be read is reported, and is empty."""
        if template not in self._templates:
            place = self._studio.game.origin.place(*self._table, *keys)
            read = find_template(self._studio, template, place, {})
            self._templates[template] = replace(read, named_at=(*self._table, *keys))
        return self._templates[template]

    def face(
        self,
        template: str,
        key: str,
        blank: Blank,
        own: Mapping[str, Any],
        offered: Mapping[str, Any],
        place: Place,
        part: Literal["whole", "background", "elements"] = "whole",
    ) -> Face:
        """`key` is the key of the table that names the template.

        The values `own` stand over the template's variables, and those `offered` stand under them. What a bundled
        template meets is reported at `place`. `part` draws only the template's background, or only the rest.
        """
        studio, read = self._studio, self.read(template, key)
        title = printed(str(own.get("title", studio.game.title)))
        known = template, part, blank, title, tuple(own), tuple(offered)
        if known not in self._compiled:
            deck = Deck("", title, card_size=blank.size, icon=studio.game.icon)
            under, over = ({name: partial(self._variable, name) for name in names} for names in (offered, own))
            more: Sources = {**Automatic(studio, deck).variables(), **under}
            fixed = {"deck": DeckView(deck)}
            if part != "whole":
                read = replace(read, elements=[]) if part == "background" else replace(read, background=None)
            self._compiled[known] = CompiledTemplate(studio, read, blank.size, fixed, more, over, blank.outline)
        self._values.append(studio.game.restored({**offered, **own}))
        face = self._compiled[known].face(replace(Card.blank(), texts={_FACE: str(len(self._values) - 1)}))
        self._tell(place)
        return face

    @property
    def used(self) -> bool:
        return bool(self._templates)

    def _variable(self, name: str) -> Value:
        return from_card(lambda card: self._values[int(card.texts[_FACE])][name], [_FACE])

    def check_variables(self, names: set[str]) -> None:
        """Once every face is drawn, reports those of the table's `vars` that none of its templates reads."""
        place = self._studio.game.origin.place(*self._table)
        given = {name: Written(None, place) for name in sorted(names)}
        check_variables(self._studio.game, list(self._templates.values()), given, self._found)
        self._tell(place)

    def _tell(self, place: Place) -> None:
        found = self._found.drain()
        self._report.extend(replace(each, place=place) if is_bundled(each.place) else each for each in found)
