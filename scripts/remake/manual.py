"""The pictures of the manual's own examples."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL.Image import Image

from scripts.remake.figures import ROOT
from scripts.remake.pictures import Kit, spread

EXAMPLES = ROOT / "docs" / "examples"
PIECES = """
[pieces]
knight = { kind = "standee", label = "Knight", icon = "shield", colour = "blue", facing = true }
archer = { kind = "standee", label = "Archer", icon = "bow-arrow", colour = "green", facing = true }
mage = { kind = "standee", label = "Mage", icon = "auto-fix", colour = "purple", facing = true }
wounds = { kind = "token", label = "Wound", icon = "water", colour = "red", count = 8 }
gold = { kind = "token", shape = "square", label = "Gold", icon = "circle-multiple", colour = "gold", count = 9 }
tower = { kind = "terrain", label = "Tower", icon = "chess-rook", size = "50x50mm" }
die = { kind = "die", sides = 8, colour = "teal" }

[pieces.range]
kind = "ruler"
label = "Range"
length = 7
bands = [{ to = 3, label = "Short", colour = "green" }, { to = 7, label = "Long", colour = "orange" }]
"""


@contextmanager
def _game(name: str, text: str) -> Iterator[Kit]:
    """A game that is one file."""
    with TemporaryDirectory() as scratch:
        path = Path(scratch, "example", name)
        path.parent.mkdir()
        path.write_text(text, "utf-8")
        yield Kit(path)


def five_games() -> Image:
    """For the README: a column for each game, with a front over its back."""
    cards = [
        ("keys-of-chronos", "monster", "Babewyn"),
        ("dr-who", "marauder", None),
        ("lords-of-time", "moon", None),
        ("interface-of-time", "units", None),
        ("dont-blink", "units", None),
    ]
    chosen = [(Kit(game), deck, name) for game, deck, name in cards]
    return spread(*([kit.card(deck, name, back) for kit, deck, name in chosen] for back in (False, True)), width=1300)


def far_post_cards() -> Image:
    kit, low = Kit(EXAMPLES / "far-post"), Kit(EXAMPLES / "far-post", ink="low")
    fronts = [kit.card("places", card.name) for card in kit.game.decks["places"]]
    return spread([*fronts, kit.card("places", back=True), low.card("places")], width=1800)


def far_post_kit() -> Image:
    kit = Kit(EXAMPLES / "far-post")
    tiles = [kit.card("winds", card.name) for card in kit.game.decks["winds"]]
    return spread([tiles[0], kit.board("island"), kit.pages("rules")[0], kit.box()])


def only_board(example: str, width: int) -> Image:
    kit = Kit(EXAMPLES / example)
    return spread([kit.board(next(iter(kit.game.boards)))], width=width)


def right_to_left() -> Image:
    rows = re.findall(r"```csv\n(.*?)```", (ROOT / "docs" / "text.md").read_text("utf-8"), re.DOTALL)[0]
    with _game("cards.csv", rows) as kit:
        return spread([kit.card(deck.id, card.name) for deck in kit.game.decks.values() for card in deck], width=700)


def pieces() -> Image:
    with _game("game.toml", PIECES) as kit:
        return spread([kit.sheet("pieces")], width=760)


PICTURES = {
    "five-games.jpg": five_games,
    "far-post.jpg": far_post_cards,
    "far-post-kit.jpg": far_post_kit,
    "hex-island.png": lambda: only_board("island", 560),
    "regions.png": lambda: only_board("marches", 900),
    "right-to-left.png": right_to_left,
    "pieces.png": pieces,
    "tiles.png": lambda: spread([Kit(EXAMPLES / "far-post").sheet("cards", only=["deck:winds"])], width=900),
}
