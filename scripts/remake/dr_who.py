"""The figures and pictures of Dr Who."""

from typing import Any

from PIL.Image import Image

from scripts.remake.figures import commands, percent, rate, run, table
from scripts.remake.pictures import Kit, spread

GAME = "dr-who"
CAREFUL = ("sensible", "wary", "bold")
USUAL = f"pnp simulate --game {GAME} --games 200 --sweep players=1..4 --bot"
HARD = f"pnp simulate --game {GAME} --variant hard --games 500 --sweep players=1..4 --bot"


def wins(line: str, bots: tuple[str, ...]) -> str:
    rows = [[f"`{bot}`", *(rate(each["wins"][0]) for each in run(f"{line} {bot}")["runs"])] for bot in bots]
    return f"{commands(f'{line} sensible')}\n\n{table(['Wins', 'Alone', '2 players', '3 players', '4 players'], rows)}"


def teamwork() -> str:
    def span(line: str, figure: str, index: int) -> str:
        results: list[Any] = [run(f"{line} {bot}")["runs"][index] for bot in CAREFUL]
        low, high = (round(end(each["figures"].get(figure, 0) for each in results)) for end in (min, max))
        return f"{low}" if low == high else f"{low} to {high}"

    rows = [
        [f"{figure.capitalize()}, {name}", *(span(line, figure, index) for index in (1, 2, 3))]
        for figure in ("joint missions", "cards traded")
        for name, line in (("usual", USUAL), ("`hard`", HARD))
    ]
    return table(["In a mean game", "2 players", "3 players", "4 players"], rows)


def loners() -> str:
    results = run(f"pnp simulate --game {GAME} --variant hard --games 200 --sweep players=2..4 --bot loner")["runs"]
    return "{}, {} and {}".format(*(percent(each["wins"][0]["rate"]) for each in results))


def cards() -> Image:
    kit, low = Kit(GAME), Kit(GAME, ink="low")
    foes, friends = ("Daleks", "Sea Devils", "Earth Invasion"), ("The Doctor", "K-9 Unit", "Hyperspace Travel")
    return spread(
        [*(kit.card("marauder", name) for name in foes), low.card("marauder"), kit.card("marauder", back=True)],
        [
            *(kit.card("time-lord", name) for name in friends),
            low.card("time-lord", "Microjumps"),
            kit.card("time-lord", back=True),
        ],
        width=860,
    )


def documents() -> Image:
    kit = Kit(GAME)
    return spread([*kit.pages("rules")[:2], *kit.pages("reference"), kit.sheet("pieces")], width=1120)


FIGURES = {
    "who-usual": lambda: wins(USUAL, (*CAREFUL, "loner", "reckless")),
    "who-hard": lambda: wins(HARD, CAREFUL),
    "who-teamwork": teamwork,
    "who-loners": loners,
}
PICTURES = {f"{GAME}-cards.jpg": cards, f"{GAME}-documents.jpg": documents}
