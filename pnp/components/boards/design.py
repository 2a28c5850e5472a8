"""The designer's own art and templates: under a board, over it, and on its spaces."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from pnp.components.boards.plan import BoardPlan
from pnp.components.brush import Brush
from pnp.components.faces import Blank, FaceLayouts
from pnp.diagnostics import Place
from pnp.draw.figures import rounded
from pnp.draw.geometry import Box, Outline, bounds
from pnp.draw.shapes import Face, Group, Shape, Shared
from pnp.model.game import Game
from pnp.model.geometry import Emblem, Feature, Space
from pnp.template.image import draw_image
from pnp.template.misuse import read_by
from pnp.template.schema import Props
from pnp.units import Size

if TYPE_CHECKING:
    from pnp.draw.studio import Studio

Entry = Feature | Emblem

_OF_AN_ENTRY = ("name", "label", "caption", "icon", "start", "goal", "blocked")
_PALE = 0.25
"""The opacity of art in low ink."""
_NOTED_CROP = 0.03
"""The share of a board's art that may be lost in silence. More would move what is drawn on it off the spaces."""


class Layers(NamedTuple):
    under: Sequence[Shape]
    over: Sequence[Shape]
    drawn_by: object = None
    """That of the topmost template's face."""


def is_dressed(entry: Entry) -> bool:
    return bool(entry.art or entry.template)


class BoardBrush(Brush):
    """Draws one board. Templates are laid out at true size, and scaled with a reduced board."""

    def __init__(self, studio: Studio, board_id: str, reduced: bool = False) -> None:
        super().__init__(
            studio, studio.game.origin.place("boards", board_id)._replace(detail=f'board "{board_id}"'), reduced
        )
        self.board_id, self.board = board_id, studio.game.boards[board_id]
        self._layouts = FaceLayouts(studio, ("boards", board_id))
        self._places = {id(entry): self.place_of(*path) for path, entry in self.board.entries()}
        named = {entry.template: path for path, entry in self.board.entries() if entry.template}
        reads = {name: read_by(self._layouts.read(name, *path)) for name, path in named.items()}
        self._numbering = {name for name, names in reads.items() if names & {"address", "step"}}
        self._alike: dict[tuple[int, Size], Sequence[Shape]] = {}

    def place_of(self, *keys: str | int) -> Place:
        return self.studio.game.origin.place("boards", self.board_id, *keys)

    @property
    def spaces(self) -> str:
        """How much of the spaces pnp draws. Low ink pales the art, so it cannot leave them to that."""
        wanted = self.board.spaces_drawn
        return "outlined" if self.low_ink and self.board.art and wanted in ("labels", "hidden") else wanted

    def layers(self, plan: BoardPlan) -> Layers:
        """What goes under the spaces, and what goes over the whole. A template's background always goes under."""
        board, under, over = self.board, self._art(plan), list[Shape]()
        if not (board.under or board.template):
            return Layers(under, over)
        true = BoardPlan(board)
        offered = _board_variables(self.studio.game, true)
        x, y = (plan.field[axis] - true.field[axis] * plan.scale for axis in (0, 1))

        faces: list[Face] = []

        def drawn(key: str, part: Literal["whole", "background", "elements"]) -> Shape:
            face = self._layouts.face(getattr(board, key), key, Blank(true.size), board.vars, offered, self.place, part)
            faces.append(face)
            return Group(face.shapes, x, y, scale=plan.scale)

        if board.under:
            under.append(drawn("under", "whole"))
        if board.template:
            if self._layouts.read(board.template, "template").background:
                under.insert(0, drawn("template", "background"))
            over.append(drawn("template", "elements"))
        return Layers(under, over, faces[-1].drawn_by)

    def _art(self, plan: BoardPlan) -> list[Shape]:
        board, box, place = self.board, plan.window, self.place_of("art")
        if not board.art:
            return []
        props = Props(file=board.art, fit=board.art_fit, bleed=not board.framed, zoom=self._zoom(plan))
        shapes = self._picture(props, box, plan.size, place)
        if board.art_fit == "cover" and not self.reduced and (art := self.studio.art(board.art, place)):
            ratio = art.width / art.height * box.height / box.width
            if (lost := 1 - min(ratio, 1 / ratio)) > _NOTED_CROP:
                message = f"{lost:.0%} of {art.path.name} is cropped to fill the board, which is {Size(*box[2:])}"
                hint = 'give it that shape, or set art_fit to "contain" or "stretch"'
                self.studio.report.add("cropped-art", message, place, hint)
        return shapes

    def _zoom(self, plan: BoardPlan) -> float:
        return plan.scale if self.board.art_fit == "tile" else 1.0

    def _picture(self, props: Props, box: Box, size: Size, place: Place) -> list[Shape]:
        shapes = draw_image(self.studio, props, box, size, place).shapes
        return [Group(shapes, opacity=_PALE)] if self.low_ink else list(shapes)

    def dress_space(self, plan: BoardPlan, space: Space, layers: Sequence[Feature], outline: Outline) -> list[Shape]:
        """The topmost of a space's layers that has art or a template."""
        entry = next((layer for layer in reversed(layers) if is_dressed(layer)), None)
        return self.dress(plan, entry, bounds(outline), outline, str(space)) if entry else []

    def dress_emblem(self, plan: BoardPlan, emblem: Emblem) -> list[Shape]:
        box = plan.block(emblem.at)
        return self.dress(plan, emblem, box, rounded(box, 0))

    def dress(self, plan: BoardPlan, entry: Entry, box: Box, outline: Outline, address: str = "") -> list[Shape]:
        """An entry's art and template, filling `box` and cut to `outline`; nothing where it has neither."""
        if not is_dressed(entry):
            return []
        place = self._places.get(id(entry), self.place)
        shapes = self._picture(Props(file=entry.art), box, plan.size, place) if entry.art else []
        if entry.template:
            size = Size(round(box.width / plan.scale, 3), round(box.height / plan.scale, 3))
            shapes.append(Group(self._templated(entry, size, address, place), box.x, box.y, scale=plan.scale))
        return [Group(shapes, clip=outline)]

    def _templated(self, entry: Entry, size: Size, address: str, place: Place) -> Sequence[Shape]:
        """Drawn once for all of an entry's spaces, unless its template asks which space it is on."""
        if (key := (id(entry), size)) in self._alike:
            return self._alike[key]
        name, offered = str(entry.template), {field: getattr(entry, field, "") for field in _OF_AN_ENTRY}
        offered["colour"] = entry.colour or self.board.colour or "accent"
        offered |= {"address": address, "step": self._steps.get(address)}
        shapes = self._layouts.face(name, "", Blank(size), self.board.vars | entry.vars, offered, place).shapes
        return shapes if name in self._numbering else self._alike.setdefault(key, [Shared(shapes)])

    @cached_property
    def _steps(self) -> dict[str, int]:
        """How far each space is along the first route that passes it."""
        routes = self.board.grid.routes if self.board.kind == "track" else ()
        return {str(space): step for route in routes[::-1] for step, space in [*enumerate(route)][::-1]}

    def check_variables(self) -> None:
        """Of every entry, whether or not it is on the board."""
        self._layouts.check_variables({*self.board.vars}.union(*(entry.vars for _, entry in self.board.entries())))


def _sides(box: Box) -> dict[str, Any]:
    names = ("left", "top", "width", "height", "right", "bottom", "x", "y")
    return {
        name: round(value, 3) for name, value in zip(names, (*box, box.right, box.bottom, *box.centre), strict=True)
    }


def _board_variables(game: Game, plan: BoardPlan) -> dict[str, Any]:
    """What a template under or over a board is offered."""
    board = plan.board
    find = plan.finder(game)
    spaces = [
        {"address": address, "name": game.restored(what.name), "start": what.start, "goal": what.goal, **_sides(box)}
        for address, what, box in plan.places
    ]
    return {
        "title": board.title,
        "caption": board.caption,
        "colour": board.colour or "accent",
        "field": _sides(plan.field),
        "window": _sides(plan.window),
        "spaces": spaces,
        "space": lambda where: _sides(find(str(where))),
    }
