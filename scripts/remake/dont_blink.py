"""Don't Blink: how the sides fare when the terrain is set out by hand, and the pictures of its page."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from random import Random
from statistics import fmean, variance

from msgspec import structs
from PIL import Image

import pnp
from pnp.model.game import Game
from pnp.sim.stats import proportion
from pnp.table import Table, load_rules
from pnp.table.rules import Rules
from scripts.remake.figures import commands, rate, run, table
from scripts.remake.pictures import Kit, spread

GAME = "dont-blink"
LAYOUTS = 30
"""Each has every crypt and hedge moved by up to an inch east or west, and up to an inch north or south."""
BOTS = ("sensible", "direct")
_GAMES = 40
"""On each layout. Unlike bots play half as many."""
_RETRIALS = 300
"""Fresh games on the layouts that came out lowest and highest, whose first games were picked for their luck."""


@cache
def _rules() -> Rules:
    return load_rules(pnp.load(GAME))


@cache
def _misplaced(layout: int, variants: tuple[str, ...] = ()) -> Game:
    game, error = pnp.load(GAME, variants=variants), Random(layout).uniform
    board = game.boards["table"]
    marks = [
        structs.replace(mark, at=(mark.at[0] + error(-1, 1), mark.at[1] + error(-1, 1)))
        if mark.blocked and not mark.goal and not isinstance(mark.at, str)
        else mark
        for mark in board.marks
    ]
    return replace(game, boards={**game.boards, "table": structs.replace(board, marks=tuple(marks))})


@cache
def _goodies_win(layout: int, bots: tuple[str, str], number: int, variants: tuple[str, ...] = ()) -> bool:
    game, rules = _misplaced(layout, variants), _rules()
    played = Table(game, seed=layout * 10_000 + number, bots=[rules.bots[name] for name in bots])
    return 0 in played.run(rules.play).winners


def _rate(wins: Sequence[bool]) -> str:
    found = proportion(sum(wins), len(wins))
    return rate({"rate": fmean(wins), "low": found.low, "high": found.high})


def _row(title: str, bot: str, variants: tuple[str, ...] = ()) -> list[str]:
    def play(layout: int, numbers: range) -> list[bool]:
        return [_goodies_win(layout, (bot, bot), number, variants) for number in numbers]

    wins = [play(layout, range(_GAMES)) for layout in range(LAYOUTS)]
    # The layouts' rates scatter by chance too, and that share is taken away.
    between = variance(map(fmean, wins)) - fmean(variance(map(float, each)) for each in wins) / _GAMES
    order = sorted(range(LAYOUTS), key=lambda layout: sum(wins[layout]))
    ends = [_rate(play(layout, range(_GAMES, _GAMES + _RETRIALS))) for layout in (order[0], order[-1])]
    every = [won for each in wins for won in each]
    return [title, f"`{bot}`", _rate(every), f"{100 * max(0, between) ** 0.5:.0f} points", *ends]


def _layouts() -> str:
    heads = ["Rules", "Both bots", "Goodies win", "Scatter", "Lowest layout", "Highest layout"]
    rows = [_row("Usual", "sensible"), _row("Usual", "direct"), _row("`first-edition`", "sensible", ("first-edition",))]
    return table(heads, rows, words=2)


def _matches() -> str:
    def cell(bots: tuple[str, str]) -> str:
        games = _GAMES if bots[0] == bots[1] else _GAMES // 2
        return _rate([_goodies_win(layout, bots, number, ()) for layout in range(LAYOUTS) for number in range(games)])

    rows = [[f"`{good}` goodies", *(cell((good, evil)) for evil in BOTS)] for good in BOTS]
    return table(["Goodies win", *(f"`{evil}` Angels" for evil in BOTS)], rows)


def _handicaps() -> str:
    changes = {"6 escapes": "escapes_to_win=6", "8 escapes": "escapes_to_win=8", "`wide-sight`": "wide-sight"}
    compared = " ".join(f"--compare {change}" for change in changes.values())
    lines = [f"pnp simulate --game {GAME} --bot {bot} --games 200 {compared}" for bot in BOTS]
    columns = [[rate(each["wins"][0]) for each in run(line)["runs"]] for line in lines]
    rows = zip(["As printed", *changes], *columns, strict=True)
    return commands(*lines) + "\n\n" + table(["Goodies win", "`sensible`", "`direct`"], rows)


def _stat_blocks() -> Image.Image:
    kit = Kit(GAME)
    cards = [kit.card("units", name) for name in ("The Doctor", "Madame Vastra", "Weeping Angel")]
    return spread([*cards, kit.card("units", back=True), Kit(GAME, "low").card("units", "Amy")], width=1400)


def _kit() -> Image.Image:
    kit = Kit(GAME)
    figures = [*(kit.piece("goody", index) for index in range(9)), kit.piece("Angel"), kit.piece("Angel", back=True)]
    return spread([*kit.pages("rules")[:3], kit.sheet("pieces", 2)], figures, width=1200)


FIGURES = {"dont-blink-layouts": _layouts, "dont-blink-matches": _matches, "dont-blink-handicaps": _handicaps}
PICTURES = {"dont-blink-stat-blocks.jpg": _stat_blocks, "dont-blink-kit.jpg": _kit}
