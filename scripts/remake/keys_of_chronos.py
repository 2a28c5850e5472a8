"""The figures and pictures of The Keys of Chronos."""

from collections.abc import Sequence
from random import Random
from typing import Any

from PIL.Image import Image

import pnp
from pnp.table import Game, Table, load_rules
from scripts.remake.figures import commands, percent, rate, run, table
from scripts.remake.pictures import Kit, spread

GAME = "keys-of-chronos"
SIMULATE = f"pnp simulate --game {GAME}"
CAREFUL = ("sensible", "patient")
GAMES, ENDINGS = 200, 20
"""How many solo games are stopped part-way, and how often each is played out."""


def seats() -> str:
    lines = [f"{SIMULATE} --games 12000 --bot {bot}" for bot in CAREFUL]
    rows = [[f"`{bot}`", *map(rate, run(line)["wins"])] for bot, line in zip(CAREFUL, lines, strict=True)]
    return f"{commands(*lines)}\n\n{table(['Four of', 'Seat 1', 'Seat 2', 'Seat 3', 'Seat 4'], rows)}"


def deadlocks() -> str:
    lines = [f"{SIMULATE} --variant take-all-keys --games 500 --sweep players=2..4 --bot {bot}" for bot in CAREFUL]
    rows = [
        [f"`{bot}`", *(f"{each['deadlocks'] / each['games']:.0%}" for each in run(line)["runs"])]
        for bot, line in zip(CAREFUL, lines, strict=True)
    ]
    return f"{commands(*lines)}\n\n{table(['Deadlocks', '2 players', '3 players', '4 players'], rows)}"


def alone(options: str) -> str:
    return percent(run(f"{SIMULATE} --players 1 {options}")["wins"][0]["rate"])


def solo() -> str:
    line = f"{SIMULATE} --variant solo --games 2000 --bot"
    results = {bot: run(f"{line} {bot}") for bot in (*CAREFUL, "hasty", "reckless")}
    rows = [[f"`{bot}`", rate(each["wins"][0]), f"{each['rounds']['mean']:.1f}"] for bot, each in results.items()]
    return f"{commands(f'{line} sensible')}\n\n{table(['Bot', 'Wins', 'Mean turns'], rows)}"


def settled(turns: Sequence[int] = (6, 13, 20)) -> str:
    game = pnp.load(GAME, variants=["solo"])
    rules = load_rules(game)

    def share(bot: str, turn: int) -> str:
        wins = [sum(_won(game, rules, bot, seed, turn, n) for n in range(ENDINGS)) for seed in range(GAMES)]
        return f"{sum(min(won, ENDINGS - won) <= 1 for won in wins) / GAMES:.0%}"

    rows = [[f"`{bot}`", *(share(bot, turn) for turn in turns)] for bot in CAREFUL]
    return table(["Decided", *(f"After turn {turn}" for turn in turns)], rows)


def _won(game: Game, rules: Any, bot: str, seed: int, turn: int, ending: int) -> bool:
    """One game as far as `turn`, and from there with the hidden cards dealt afresh and other dice."""
    seat = Table(game, 1, seed=seed, bots=[rules.bots[bot]])
    hunt = rules.module("rules").Hunt(seat)
    for number in seat.rounds():
        if outcome := hunt.round():
            return bool(outcome.winners)
        if number == turn:
            _deal_again(hunt, Random(seed * ENDINGS + ending))
    return False


def _deal_again(hunt: Any, luck: Random) -> None:
    hidden = hunt.table.pile()
    places = [(stack, card.deck) for stack in hunt.stacks.values() for card in stack.down]
    for stack in hunt.stacks.values():
        stack.down.move_all(hidden)
    for stack, deck in places:
        card = luck.choice([card for card in hidden if card.deck == deck])
        hidden.move(card, stack.down)
        if deck == "key":
            stack.first_key = card.name
    for _ in range(luck.randrange(200)):
        hunt.table.roll()


def cards() -> Image:
    kit, low = Kit(GAME), Kit(GAME, ink="low")
    first = [("mission", "Key 1"), ("key", "Key 5"), ("item", "Iris Wildthyme"), ("monster", "Babewyn")]
    second = [("item", "TARDIS"), ("item", "Star Cruiser"), ("monster", "Spider Daleks")]
    return spread(
        [*(kit.card(*card) for card in first), kit.card("monster", back=True)],
        [*(kit.card(*card) for card in second), low.card("item", "Empress Miranda"), low.card("key", back=True)],
        width=960,
    )


def documents() -> Image:
    kit = Kit(GAME)
    cover, _, play, _ = kit.pages("rules")
    return spread([cover, play, *kit.pages("reference"), kit.sheet("pieces")], width=1320)


FIGURES = {
    "keys-seats": seats,
    "keys-deadlocks": deadlocks,
    "keys-alone": lambda: alone("--games 1000"),
    "keys-forced": lambda: alone("--variant forced-fights --games 10000"),
    "keys-solo": solo,
    "keys-settled": settled,
}
PICTURES = {f"{GAME}-cards.jpg": cards, f"{GAME}-documents.jpg": documents}
