"""What a game's rules.py and bots.py are written against. See docs/table.md."""

from pnp.model.deck import Card
from pnp.model.game import Game
from pnp.model.geometry.grid import Space
from pnp.model.geometry.network import Site
from pnp.table.choice import Bot, Choice, random_bot, scripted
from pnp.table.drawing import draw_grid, draw_rows, read_square
from pnp.table.outcome import UNFINISHED, Outcome
from pnp.table.pile import Pile
from pnp.table.rules import Rules, load_rules
from pnp.table.table import Table

__all__ = [
    "UNFINISHED",
    "Bot",
    "Card",
    "Choice",
    "Game",
    "Outcome",
    "Pile",
    "Rules",
    "Site",
    "Space",
    "Table",
    "draw_grid",
    "draw_rows",
    "load_rules",
    "random_bot",
    "read_square",
    "scripted",
]
