"""The note that lies beside an order's files."""

import textwrap
from collections.abc import Iterable, Sequence

from pnp.model.game import Game
from pnp.output.press.order import VERSIONS, Order

_WIDTH = 100


def order_note(order: Order, game: Game, files: Sequence[tuple[str, str]], credits: Sequence[str] = ()) -> str:
    """`files` gives the name of each file that is not a card's image, and what it is. Licences ask for `credits`."""
    profile = order.service.profile
    if order.press:
        kind = (
            f"{VERSIONS[profile.standard][0]} in CMYK, separated for {order.press.description}. "
            f"Ink stays within {profile.ink_limit}%, and every page has {order.service.bleed:g} mm of bleed."
        )
    else:
        kind = f"Every PNG here: RGB at {profile.dpi} dpi, with bleed. Each distinct face is here once."
    left_out = [words[0].upper() + words[1:] for words in order.left_out.values()]
    if left_out:
        left_out.append("pnp build, without --service, makes these for a home printer.")
    left_out += [f"Players also need: {'; '.join(game.needs)}."] if game.needs else []
    cautions = [
        "No vendor has certified these files. pnp checked them against its own profile of the service, dated "
        f"{profile.date}. Vendors change their rules, so look over the proof, and order one copy first.",
        "A service may refuse a fan game that uses others' trademarks.",
    ]
    sections = [
        *_wrapped(f"{game.title}: an order for {profile.title}", "", ""),
        *_section("What to upload", [kind, *(f"{name}: {about}" for name, about in files)]),
        *_section("Options to pick", [*profile.instructions, *([f"Stock: {profile.stock}."] if profile.stock else [])]),
        *_section("What this order leaves out", left_out or ["Nothing: it holds every printed part of the game."]),
        *_section("Before you pay", cautions),
        *_section("Credits to give wherever you share or sell the game", credits),
    ]
    return "\n".join(sections) + "\n"


def _section(title: str, points: Iterable[str]) -> list[str]:
    lines = [line for point in points for line in _wrapped(point, "- ", "  ")]
    return ["", title, *lines] if lines else []


def _wrapped(text: str, first: str, rest: str) -> list[str]:
    printable = "".join(letter if letter.isprintable() else " " for letter in text)
    return textwrap.wrap(
        printable, _WIDTH, initial_indent=first, subsequent_indent=rest, break_long_words=False, break_on_hyphens=False
    )
