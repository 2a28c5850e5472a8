"""What a piece's templates are told of it."""

from dataclasses import dataclass
from typing import Any

from pnp.components.brush import Brush
from pnp.components.faces import Blank, FaceLayouts
from pnp.components.outlines import outline_for
from pnp.diagnostics import Report
from pnp.draw.shapes import Face
from pnp.model.piece import Piece
from pnp.template.read import OWN


@dataclass(frozen=True)
class PieceLook:
    """One copy of one piece, ready to be drawn."""

    brush: Brush
    layouts: FaceLayouts
    id: str
    piece: Piece
    number: int
    given: dict[str, Any]
    """Its `item`, where its table has a for_each."""

    def blank(self) -> Blank:
        """Of the piece's own size and shape. Raises PnpError for a bad outline."""
        studio, piece = self.brush.studio, self.piece
        place = studio.game.origin.place("pieces", self.id, "shape")
        outline = outline_for(studio, piece.cut_shape, piece.extent, place, stretch=not piece.one_length)
        return Blank(outline.size if outline else piece.extent, outline)

    def face(self, key: str, usual: str, blank: Blank, **more: Any) -> Face:
        """From the template that the piece names with `key`, or else the bundled template `usual`.

        `more` are further values, and may stand in for the piece's own label, caption, icon, colour and art.
        """
        piece, brush = self.piece, self.brush
        own = {"label": piece.label, "caption": piece.caption, "icon": piece.icon, "colour": piece.colour or "accent"}
        own |= {"art": piece.art} if piece.art else {}
        own |= {name: more.pop(name) for name in (*own, "art") if name in more}
        # A card's template decides whether its colour is one.
        quiet = Brush(brush.studio.reporting_to(Report()), brush.place) if piece.kind == "card" else brush
        colour = quiet.colour(own["colour"])
        if piece.kind != "card":
            own["colour"] = colour
        offered = {"art": None, "number": self.number, "numbered": piece.numbered, "behind": False, **self.given}
        offered |= {"on_colour": brush.solid(colour).mark, **more}
        template = getattr(piece, key) or OWN + usual
        return self.layouts.face(template, key, blank, own | piece.vars, offered, brush.place)
