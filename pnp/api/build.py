"""Building a game's print kit, for a home printer or for a print service."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from os import PathLike
from pathlib import Path

from pnp.api.load import Source, as_game
from pnp.checks.pipeline import check
from pnp.diagnostics import PnpError, Report
from pnp.kits.home.choices import (
    CARD_THICKNESS,
    Choices,
    Ink,
    OptionError,
    parse_max_dpi,
    parse_millimetres,
    parse_offset,
    parse_paper,
)
from pnp.kits.home.kit import build_kit
from pnp.kits.home.selection import parse_selection
from pnp.kits.manifest import Kit
from pnp.kits.purposes import home_purpose, service_purpose
from pnp.progress import Progress
from pnp.sheets.cutting import Cutter
from pnp.sheets.grid import BoardMode, Flip, Layout, Marks, Setup


def build(
    game: Source,
    *,
    out: str | PathLike[str] = "out",
    paper: str = "a4",
    layout: Layout = "duplex",
    flip: Flip = "long",
    manual_duplex: bool = False,
    reverse_backs: bool = False,
    bleed: str | float = 0,
    marks: Marks = "ticks",
    ink: Ink = "full",
    back_offset: str | tuple[float, float] = (0, 0),
    boards: BoardMode = "tiled",
    only: Iterable[str] = (),
    changed: bool = False,
    since: str | PathLike[str] | None = None,
    combine: bool = False,
    box: bool = False,
    booklet: bool = False,
    card_thickness: str | float = CARD_THICKNESS,
    cutter: Cutter | None = None,
    service: str | PathLike[str] | None = None,
    icc: str | PathLike[str] | None = None,
    max_dpi: int | None = None,
    strict: bool = False,
    allow: Iterable[str] = (),
    lang: str | None = None,
    progress: Progress | None = None,
) -> Kit:
    """Do what `pnp build` does, for a loaded game, a bundled game's id, a game folder or a spreadsheet.

    Each keyword is the flag of the same name, and `progress(stage, done, total)` is called as the work goes on.
    Raises ValueError for a wrong option and PnpError where the game has errors; either way nothing is written.
    """
    selection = parse_selection(only)
    setup = Setup(
        parse_paper(paper), layout, flip, parse_millimetres("--bleed", bleed), marks, parse_offset(back_offset), cutter
    )
    choices = Choices(
        setup,
        manual_duplex or reverse_backs,
        reverse_backs,
        ink,
        boards,
        combine or "combined" in selection.roles,
        box or (service is None and "box" in selection.roles),
        parse_millimetres("--card-thickness", card_thickness),
        booklet=booklet,
    )
    changed = changed or since is not None
    if service is not None and (changed or choices != Choices(Setup(setup.paper))):
        raise OptionError("--service sets its own layout, bleed and ink, and takes no option for printing at home")
    max_dpi = parse_max_dpi(max_dpi)
    if service is None and max_dpi is not None:
        choices = replace(choices, max_dpi=max_dpi)
    if service is None and icc is not None:
        raise OptionError("--icc is the press profile of an order; add --service")
    if "cut" in selection.roles and cutter is None:
        raise OptionError("--only role:cut gives the files of a cutting machine; add --cutter")
    if changed and (choices.box or choices.combine or selection.roles - {"cards", "stat-blocks"}):
        raise OptionError("--changed prints only cards and stat blocks; leave out --box, --combine and other roles")

    loaded = as_game(game, allow, lang)
    found = Report()
    choices = choices.in_effect(found)
    selection.check(loaded, found)
    if booklet and "rulebook.md" not in loaded.files.names("rulebook.md"):
        found.note("option-ignored", "--booklet has no effect: this game has no rulebook.md")
    purpose = home_purpose(loaded, choices, selection, strict)
    if changed:
        purpose = purpose.only(lambda role, card: card is not None)
    if service is not None:
        purpose = service_purpose(loaded, service, purpose, found)
    if purpose.service:
        from pnp.kits.order import require_writer

        require_writer(purpose.service)
    review = check(loaded, purpose, progress)
    review.report.extend(found)
    if Report(loaded.diagnostics).over_limit or (service is not None and purpose.service is None):
        review.raise_errors()
    try:
        if service is None:
            baseline = None if since is None else Path(since)
            return build_kit(review, Path(out), choices, selection, changed=changed, since=baseline)
        from pnp.kits.order import build_order

        return build_order(review, Path(out), choices, selection, icc, max_dpi)
    except PnpError as error:
        review.report.extend(error.diagnostics)
        raise PnpError(review.diagnostics) from None
