"""The figures and pictures of The Interface of Time."""

from PIL.Image import Image

from scripts.remake.figures import commands, rate, run, table
from scripts.remake.pictures import Kit, spread

GAME = "interface-of-time"
SIMULATE = f"pnp simulate --game {GAME}"
BOTS = ("sensible", "wary", "bold")
SET_UPS = {
    "Usual": "--games 500",
    "`even`": "--games 2000 --variant even",
    "`tabletop`": "--games 500 --variant tabletop",
    "`even-tabletop`": "--games 1000 --variant even-tabletop",
}


def _virtue(options: str) -> str:
    """How often Virtue's band wins."""
    return rate(run(f"{SIMULATE} {options}")["wins"][0])


def wins() -> str:
    rows = [[name, *(_virtue(f"{options} --bot {bot}") for bot in BOTS)] for name, options in SET_UPS.items()]
    lines = commands(*(f"{SIMULATE} {options} --bot {BOTS[0]}" for options in SET_UPS.values()))
    return f"{lines}\n\n" + table(["Virtue's band wins", *(f"`{bot}`" for bot in BOTS)], rows)


def stat_blocks() -> Image:
    kit, low = Kit(GAME), Kit(GAME, ink="low")
    fronts = [kit.card("units", name) for name in ("Virtue", "Kris Maynard", "Vice", "The Dragon of Oltan")]
    return spread([*fronts, kit.card("units", back=True), low.card("units", "Duke Charles")], width=1500)


def maps() -> Image:
    kit = Kit(GAME)
    return spread([kit.pages("rules")[0], kit.board("cloister"), kit.board("courtyard")], width=1300)


FIGURES = {
    "interface-wins": wins,
    "interface-ambush": lambda: _virtue("--games 500 --variant even --bot sensible,wary"),
    "interface-learner": lambda: _virtue("--games 1000 --variant even --bot learner"),
}
PICTURES = {f"{GAME}-stat-blocks.jpg": stat_blocks, f"{GAME}-maps.jpg": maps}
