"""What a Doctor can see, and its drawing."""

from collections.abc import Mapping
from typing import NamedTuple

from pnp.table import Card, Game, Space, draw_grid, draw_rows

BOARD = "table"

ACT, GO, SPEND = "Your action", "Move to", "Spend an item for one more action"
MOVE, SEARCH, FIGHT, PASS = "Move", "Search", "Fight", "Pass"
KEEP = "Keep them all"


class Site(NamedTuple):
    """What lies face up in one space."""

    searched: bool = False
    monster: Card | None = None
    opened: bool = False
    """Whether its item and key cards have been turned up."""
    item: Card | None = None
    keys: tuple[str, ...] = ()
    dealt: str | None = None
    """Under a monster that has stunned someone, the key that was dealt here. A loser keeps keys of that kind."""


class Rival(NamedTuple):
    space: Space
    energy: int
    keys: tuple[str, ...]
    stunned: int


class View(NamedTuple):
    sites: Mapping[Space, Site]
    doctors: tuple[Rival, ...]
    needs: tuple[str, ...] | None
    """The keys that this seat still needs. Missions are secret, so an onlooker has None."""
    turns_left: int | None = None
    """On the Clock, after this one. None where there is no Clock."""


def draw(game: Game, view: View) -> str:
    grid = game.boards[BOARD].grid
    marks = {}
    for space, site in view.sites.items():
        text = "##" if not site.searched else f"M{site.monster['energy']}" if site.monster else ""
        seats = "".join(str(seat) for seat, doctor in enumerate(view.doctors, 1) if doctor.space is space)
        marks[space.cell] = ((f"[{seats}]" if seats else "") + (text + "k" * bool(site.keys) or ".")).rjust(6)
    lines = [
        draw_grid(grid.columns, grid.rows, marks),
        "## unsearched, M a monster and its Energy, k keys, [ ] Doctors",
    ]
    lines.append(
        draw_rows(
            (
                f"Doctor {seat}",
                f"at {where(doctor.space)}",
                f"Energy {doctor.energy}",
                f"holds {', '.join(sorted(doctor.keys)) or 'no keys'}",
                f"stunned for {doctor.stunned}" if doctor.stunned else "",
            )
            for seat, doctor in enumerate(view.doctors, 1)
        )
    )
    if lying := [f"{where(space)} {keys_in(site)}" for space, site in view.sites.items() if site.keys]:
        lines.append(f"Keys face up: {'; '.join(lying)}")
    if view.needs is not None:
        lines.append(f"You still need: {', '.join(sorted(view.needs)) or 'nothing'}")
    if view.turns_left is not None:
        lines.append(f"Turns left after this one: {view.turns_left}")
    return "\n".join(lines)


def keys_in(site: Site) -> str:
    """The dealt key comes first, as dropped ones are laid on it."""
    return ", ".join(f"{key} (dealt)" if site.dealt and not place else key for place, key in enumerate(site.keys))


def where(space: Space) -> str:
    """Column, then row, as the drawing numbers them."""
    return f"{space.column + 1},{space.row + 1}"
