"""Building a game's print kit, for a home printer or for a print service."""

from __future__ import annotations

from collections.abc import Iterable
from os import PathLike, fspath
from pathlib import Path

from pnp.api.load import Source, as_game
from pnp.checks import check_game, root_causes
from pnp.components.whole import Progress, lay_out, no_progress
from pnp.diagnostics import PnpError, Report
from pnp.draw.studio import Studio
from pnp.kits.editions import edition_folder, safe_name
from pnp.kits.home.choices import (
    CARD_THICKNESS,
    BoardMode,
    Choices,
    Ink,
    OptionError,
    parse_millimetres,
    parse_offset,
    parse_paper,
)
from pnp.kits.home.kit import build_kit
from pnp.kits.home.selection import Selection, parse_selection
from pnp.kits.manifest import Kit
from pnp.kits.staging import staged
from pnp.model.deck import Card
from pnp.model.game import Game
from pnp.sheets.grid import Flip, Layout, Marks, Setup
from pnp.units import PAPER_SIZES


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
    card_thickness: str | float = CARD_THICKNESS,
    service: str | PathLike[str] | None = None,
    icc: str | PathLike[str] | None = None,
    strict: bool = False,
    progress: Progress | None = None,
) -> Kit:
    """Do what `pnp build` does, for a loaded game, a bundled game's id, a game folder or a spreadsheet.

    Each keyword is the flag of the same name, and `progress(stage, done, total)` is called as the work goes on.
    Raises ValueError for a wrong option and PnpError where the game has errors; either way nothing is written.
    """
    selection = parse_selection(only)
    setup = Setup(
        parse_paper(paper), layout, flip, parse_millimetres("--bleed", bleed), marks, parse_offset(back_offset)
    )
    choices = Choices(
        setup,
        manual_duplex or reverse_backs,
        reverse_backs,
        ink,
        boards,
        combine or "combined" in selection.roles,
        box or "box" in selection.roles,
        parse_millimetres("--card-thickness", card_thickness),
    )
    changed = changed or since is not None
    if service is not None and (changed or choices != Choices(Setup(setup.paper))):
        raise OptionError("--service sets its own layout, bleed and ink, and takes no option for printing at home")
    if service is None and icc is not None:
        raise OptionError("--icc is the press profile of an order; add --service")
    if changed and (choices.box or choices.combine or selection.roles - {"cards", "stat-blocks"}):
        raise OptionError("--changed prints only cards and stat blocks; leave out --box, --combine and other roles")

    loaded = as_game(game)
    report = Report(loaded.diagnostics)
    if report.over_limit:
        raise PnpError(report)
    try:
        check_game(loaded, report)
        selection.check(loaded, report)
        if service is not None:
            return _order(loaded, report, Path(out), service, icc, choices, selection, strict, progress)
        return build_kit(
            loaded,
            report,
            Path(out),
            choices,
            selection,
            changed=changed,
            since=None if since is None else Path(since),
            strict=strict,
            progress=progress or no_progress,
        )
    except PnpError as error:
        report.extend(error.diagnostics)
        raise PnpError(root_causes(loaded, report)) from None


def _order(
    game: Game,
    report: Report,
    out: Path,
    name: str | PathLike[str],
    icc: str | PathLike[str] | None,
    choices: Choices,
    selection: Selection,
    strict: bool,
    progress: Progress | None,
) -> Kit:
    from pnp.kits.order import find_service, plan_order, write_order

    def wanted(role: str, card: Card | None) -> bool:
        if card is None:
            return selection.has_role(role)
        return selection.has_deck(game.lists[card.deck]) or selection.has_card(card)

    service = find_service(name, game)
    components = lay_out(Studio(game, report, safe=service.safe), choices.upright, progress)
    order = plan_order(service, components, icc=icc, wanted=wanted)
    if strict:
        report.promote()
    report.raise_errors()
    words = [safe_name(Path(fspath(name)).name.removesuffix(".toml"))]
    if order.sheets and choices.upright != PAPER_SIZES["a4"]:
        words += choices.words()
    if icc is not None:
        words.append(f"icc-{safe_name(Path(icc).stem, 30)}")
    with staged(edition_folder(out, game, words, selection.words())) as stage:
        kit = write_order(order, components, stage)
        stage.publish(kit, {"game": game.id})
    return kit
