"""A game's components as Tabletop Simulator's images and objects."""

from collections.abc import Sequence
from urllib.parse import quote

from pnp.components.descriptions import description, tooltips, without_markup
from pnp.components.whole import Components
from pnp.draw.geometry import Contour
from pnp.draw.shapes import Face, Page
from pnp.kits.card_images import ImageNames, alike, sets_of, slug, with_backs
from pnp.kits.editions import file_name
from pnp.kits.manifest import KitFile
from pnp.kits.screen_pieces import ScreenPiece, screen_pieces
from pnp.kits.staging import Stage
from pnp.model.deck import UNITS, Deck
from pnp.output import tts
from pnp.output.png import face_page
from pnp.output.png_files import Shot, save_pngs
from pnp.output.press.order import OrderedCard
from pnp.units import INCH, Pixels


def write_table(
    components: Components, stage: Stage, base_url: str | None, jobs: int | None, max_dpi: int
) -> list[KitFile]:
    """The saved object, and then its images."""
    game = components.studio.game
    table = _Table(components, stage, base_url)
    things = [table.board(board_id, face) for board_id, face in components.boards.items()]
    for deck in game.lists.values():
        if cards := with_backs(components, deck, one_set=True):
            things += table.decks(deck, cards)
    things += [table.piece(each) for each in screen_pieces(components.pieces)]
    save_pngs(table.shots, jobs, components.progress, max_dpi)
    name = file_name(game, "tts", suffix=".json")
    stage.path(name).write_bytes(tts.saved_object(game.title, things))
    where = f"upload the images to {base_url}" if base_url else "the images stay here, so only you see them"
    how = f"copy it to Tabletop Simulator's Saves/Saved Objects folder; {where}"
    return [KitFile(stage.folder / name, game.id, "tts", None, how), *table.files]


def _kind(face: Face) -> str:
    return face.outline.kind if face.outline else ""


class _Table:
    def __init__(self, components: Components, stage: Stage, base_url: str | None) -> None:
        self.shots: list[Shot] = []
        self.files: list[KitFile] = []
        self._studio, self._game = components.studio, components.studio.game
        self._stage, self._base_url = stage, base_url
        self._names = ImageNames(self._game, ".png")
        self._sheets = 0

    def _image(
        self, role: str, words: Sequence[str], page: Page, pixels: Pixels, outline: tuple[Contour, ...] | None = None
    ) -> str:
        """Queues an image, and gives its address."""
        name = self._names.new(role, *words)
        dpi = round(pixels[0] / page.size.width * INCH)
        self.shots.append(Shot(page, pixels, self._stage.path(name), dpi, outline))
        path = self._stage.folder / name
        self.files.append(KitFile(path, self._game.id, role, None, f"{pixels[0]} × {pixels[1]} pixels"))
        if self._base_url:
            return f"{self._base_url.rstrip('/')}/{quote(name)}"
        # The game writes local addresses this way itself, with no escapes.
        return "file:///" + path.resolve().as_posix().removeprefix("/")

    def _face(self, role: str, words: Sequence[str], face: Face, outline: tuple[Contour, ...] | None = None) -> str:
        return self._image(role, words, face_page(face), tts.image_pixels(face.size), outline)

    def decks(self, deck: Deck, cards: Sequence[OrderedCard]) -> list[tts.Thing]:
        """The deck, or a copy of it for each player. The copies share their images."""
        studio, own = self._studio, tooltips(self._studio, deck)
        size, part = cards[0].front.size, slug(deck.id)
        one_back = all(alike(each.back, cards[0].back) for each in cards)
        back_url = self._face("card-back", [part], cards[0].back) if one_back else ""
        # Sheets of equal length keep every card as sharp as the next.
        sheets = -(-len(cards) // tts.CARDS_A_SHEET)
        length = -(-len(cards) // sheets)
        slots = []
        for number, start in enumerate(range(0, len(cards), length), 1):
            run = cards[start : start + length]
            grid = tts.Atlas(1, 1, tts.image_pixels(size)) if deck.size == 1 else tts.grid_for(len(run), size)
            words = [part, str(number)]
            face_url = self._image("sheet", words, tts.sheet_page([each.front for each in run], grid), grid.pixels)
            if not one_back:
                backs = tts.sheet_page([each.back for each in run], grid)
                back_url = self._image("sheet", [*words, "backs"], backs, grid.pixels)
            self._sheets += 1
            sheet = tts.Sheet(self._sheets, grid, face_url, back_url, not one_back, _kind(cards[0].front))
            for cell, (card, front, _) in enumerate(run):
                text = own[card] if own else description(studio, deck, card, front)
                slots += [tts.AtlasCard(sheet, cell, without_markup(studio, card.wording("name")), text)] * card.count
        return [tts.deck(title, size, slots, face_down=deck.id != UNITS) for _, title in sets_of(self._game, deck)]

    def board(self, board_id: str, face: Face) -> tts.Thing:
        url = self._face("boards", [slug(board_id)], face)
        return tts.tile(self._game.boards[board_id].title or board_id, face.size, (url, url))

    def piece(self, shown: ScreenPiece) -> tts.Thing:
        piece_id, part, title, piece, copies, front, back, _ = shown
        name = without_markup(self._studio, title)
        if piece.kind in ("terrain", "die"):
            colour = self._studio.colour(piece.colour or "accent", self._game.origin.place("pieces", piece_id))
            if piece.kind == "die":
                parts = ([f.icon or f.art, without_markup(self._studio, str(f.label))] for f in piece.die_faces)
                faces = [" ".join(filter(None, each)) for each in parts]
                return tts.die(name, faces, colour, copies)
            return tts.block(name, piece.extent, piece.wall, colour, copies)
        # The game's hex tile is flat-topped, and a token that is cut from its picture has no back of its own.
        kind = "drawn" if _kind(front) == "hex" and front.size.width <= front.size.height else _kind(front)
        cut = piece.kind == "standee" or (kind not in tts.TILE_TYPES and not back)
        top = self._face("pieces", [part], front, shown.outline if cut else None)
        if cut and piece.kind != "standee":
            return tts.cut_out(name, front.size, top, copies)
        clear = back.cut() if cut and back and back.outline else None
        urls = top, self._face("pieces", [part, "back"], back, clear) if back else top
        if piece.kind == "standee":
            return tts.figure(name, front.size, urls, copies)
        return tts.tile(name, front.size, urls, copies, kind=kind)
