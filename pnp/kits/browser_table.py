"""A game's components as one file for VirtualTabletop."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

from pnp.components.descriptions import without_markup
from pnp.components.whole import Components
from pnp.diagnostics import PnpError, Report, clipped, fault
from pnp.draw.shapes import Face, Page
from pnp.kits.card_images import alike, sets_of, with_backs
from pnp.kits.editions import file_name
from pnp.kits.manifest import KitFile
from pnp.kits.plain_dice import plain_dice
from pnp.kits.screen_pieces import ScreenPiece, screen_pieces
from pnp.kits.staging import Stage
from pnp.model.deck import UNITS, Deck
from pnp.output.png import face_page
from pnp.output.png_files import Shot, save_pngs
from pnp.output.vtt.file import write_vtt
from pnp.output.vtt.layout import lay_out
from pnp.output.vtt.things import Book, CardDesign, Die, Pack, TableFigure, Things
from pnp.units import INCH, pixels_at

MAX_CARDS = 5000
"""With the limits on pieces and on names, this keeps the table under the 20 MiB that a server takes."""

_LONGEST_NAME = 100
_DPI, _PAGE_DPI = 200, 150
_MOST_PIXELS = 2800
"""Along an image's longer side, which keeps it under the 10 MiB that a server takes."""
_USUAL_SEATS = 4
_LAYERS = {"mat": -2, "terrain": -1, "standee": 2, "ruler": 3, "arc": 3}
"""Cards are on layer 0, and other pieces on 1."""


def write_table(components: Components, stage: Stage, jobs: int | None, max_dpi: int) -> list[KitFile]:
    """Raises PnpError, before any image is drawn, for a game that is too large for the table."""
    game = components.studio.game
    hint = "export a smaller variant, or use --to tts"
    if (total := sum(deck.printed_size for deck in game.lists.values())) > MAX_CARDS:
        message = f"{total:,} cards are over the limit of {MAX_CARDS:,} on a table in the browser"
        raise fault("limit", message, game.origin.place(), hint)
    name = file_name(game, "vtt", suffix=".vtt")
    with TemporaryDirectory(dir=stage.path(name).parent) as scratch:
        table = _Table(components, Path(scratch))
        if (widgets := lay_out(table.things(), game.words)) is None:
            message = "the game's decks, pieces and seats do not all fit on a table in the browser"
            raise fault("does-not-fit", message, game.origin.place(), hint)
        save_pngs(table.shots, jobs, components.progress, max_dpi)
        counts = game.players or (1, _USUAL_SEATS)
        players = "-".join(map(str, sorted({min(counts), max(counts)})))
        info = {"name": table.named(game.title), "players": players, "language": game.language, "variant": game.version}
        write_vtt(stage.path(name), widgets, info, [shot.path for shot in table.shots])
    how = "in a room at virtualtabletop.io, upload it to the game shelf, and send the players the room's address"
    return [KitFile(stage.folder / name, game.id, "vtt", None, how)]


class _Table:
    def __init__(self, components: Components, scratch: Path) -> None:
        self.shots: list[Shot] = []
        self._components, self._game, self._scratch = components, components.studio.game, scratch

    def things(self) -> Things:
        game, components = self._game, self._components
        pieces = list(screen_pieces(components.pieces))
        groups = groupby((each for each in pieces if not each.sides), lambda each: each.id)
        dice = [die for each in pieces if each.sides for die in self._dice(each)]
        return Things(
            max(game.players, default=_USUAL_SEATS),
            [pack for deck in game.lists.values() for pack in self._packs(deck)],
            [
                TableFigure(self.named(game.boards[key].title or key), face.size, [self._face(face)])
                for key, face in (components.boards | self._measured_grounds()).items()
            ],
            [[self._figure(each) for each in group] for _, group in groups],
            dice + [Die(f"d{sides}", sides) for sides in plain_dice(game).elements()],
            list(self._books()),
        )

    def _measured_grounds(self) -> dict[str, Face]:
        """A game that is played by ruler needs its ground at the rulers' scale, even where that is only a diagram."""
        from pnp.components.boards import board_face

        game, faces = self._game, {}
        if any(piece.kind == "ruler" for group in game.pieces.values() for piece in group):
            for key in (key for key, board in game.boards.items() if board.kind == "open" and not board.print):
                with suppress(PnpError):  # Nobody asked for it at full size, so it is no fault of the game's.
                    faces[key] = board_face(self._components.studio.reporting_to(Report()), key)
        return faces

    def named(self, text: str) -> str:
        return clipped(without_markup(self._components.studio, text), _LONGEST_NAME)

    def _image(self, page: Page, dpi: float, face: Face | None = None) -> Path:
        """Queues an image, which is clear outside the outline of `face`."""
        dpi = min(dpi, _MOST_PIXELS * INCH / max(page.size))
        outline = face.cut() if face and face.outline else None
        self.shots.append(Shot(page, pixels_at(page.size, dpi), self._scratch / f"{len(self.shots)}.png", dpi, outline))
        return self.shots[-1].path

    def _face(self, face: Face) -> Path:
        return self._image(face_page(face), _DPI, face)

    def _packs(self, deck: Deck) -> Iterator[Pack]:
        if not (cards := with_backs(self._components, deck, one_set=True)):
            return
        usual, first = self._face(cards[0].back), cards[0].front
        designs = []
        for card, front, back in cards:
            behind = usual if alike(back, cards[0].back) else self._face(back)
            designs.append(CardDesign(self.named(card.wording("name")), self._face(front), behind, card.count))
        shape = first.outline.kind if first.outline else ""
        for seat, title in sets_of(self._game, deck):
            name = f"deck-{deck.id}" + (f":player-{seat}" if seat else "")
            yield Pack(name, self.named(title), first.size, designs, shape, seat, deck.id == UNITS)

    def _figure(self, shown: ScreenPiece) -> TableFigure:
        kind = shown.piece.kind
        turns = kind in ("ruler", "arc", "terrain") or shown.piece.facing
        sides = [self._face(face) for face in (shown.front, None if turns else shown.back) if face]
        return TableFigure(self.named(shown.title), shown.front.size, sides, shown.copies, turns, _LAYERS.get(kind, 1))

    def _dice(self, shown: ScreenPiece) -> list[Die]:
        """A d4 shows three results on each side, and is read at the top. So its results are given in words."""
        results = shown.piece.die_faces
        if len(results) == 4:
            labels = [self.named(str(each.label)) or each.icon or Path(each.art or "").stem for each in results]
            return [Die(self.named(shown.title), 4, labels=labels)] * shown.copies
        pictures = [self._face(face) for face in shown.sides]
        return [Die(self.named(shown.title), len(shown.sides), pictures)] * shown.copies

    def _books(self) -> Iterator[Book]:
        for name in self._game.document_names:
            if pages := [page for page in self._components.document(name) if page.shapes]:
                title = self.named(self._game.words(self._game.document_title(name)))
                yield Book(title, pages[0].size, [self._image(page, _PAGE_DPI) for page in pages])
