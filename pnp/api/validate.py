"""Finding every problem of a game, without writing anything."""

from __future__ import annotations

from dataclasses import replace
from io import BytesIO
from os import PathLike

from pnp.api.load import Source, as_game
from pnp.checks import check_game, root_causes
from pnp.components.whole import Progress, lay_out
from pnp.diagnostics import Diagnostic, PnpError, Report, counted
from pnp.draw.geometry import Box
from pnp.draw.shapes import Page, Picture
from pnp.draw.studio import Studio
from pnp.loading.game import read_game
from pnp.model.game import Game
from pnp.units import PAPER_SIZES

_MOST_VARIANTS = 50


def validate(
    game: Source,
    *,
    strict: bool = False,
    service: str | PathLike[str] | None = None,
    progress: Progress | None = None,
) -> list[Diagnostic]:
    """Do what `pnp validate` does, for a loaded game, a bundled game's id, a game folder or a spreadsheet.

    Gives every error, warning and note, and raises for none of them. `strict` makes the warnings errors.
    """
    try:
        loaded = as_game(game)
    except PnpError as error:
        return list(error.diagnostics)
    report = Report(loaded.diagnostics)
    if report.over_limit:
        return list(report)
    check_game(loaded, report)
    if not report.failed and not loaded.request.variants:
        _check_variants(loaded, report)
    try:
        _check_print(loaded, service, report, progress)
    except PnpError as error:
        report.extend(error.diagnostics)
    # A document lays its example cards out again, and so repeats as a warning what the order has made an error.
    repeats = {replace(found, severity="warning") for found in report if found.severity == "error"}
    report = Report(found for found in root_causes(loaded, report) if found not in repeats)
    if strict:
        report.promote()
    return list(report)


def _check_variants(game: Game, report: Report) -> None:
    """A playable variant that would be refused is a warning here, since this edition is sound."""
    for name in [name for name, variant in game.variants.items() if variant.playable][:_MOST_VARIANTS]:
        try:
            other = read_game(replace(game.request, variants=(name,)))
            found = Report(other.diagnostics)
            check_game(other, found)
        except PnpError as error:
            found = Report(error.diagnostics)
        if errors := [each for each in found if each.severity == "error"]:
            message = f'the variant "{name}" has {counted(len(errors), "error")}: {errors[0].message}'
            hint = f"run this again with --variant {name}; if it is meant to fail, give it playable = false"
            report.warning("broken-variant", message, game.origin.place("variants", name), hint)


def _check_print(game: Game, name: str | PathLike[str] | None, report: Report, progress: Progress | None) -> None:
    if name is not None:
        from pnp.kits.order import find_service, plan_order

        try:
            service = find_service(name, game)
        except PnpError as error:
            report.extend(error.diagnostics)
        else:
            components = lay_out(Studio(game, report, safe=service.safe), PAPER_SIZES["a4"], progress)
            plan_order(service, components)
            # What the service does not make is still checked, but its warnings do not stop the order.
            _ = components.boards, components.pieces, components.documents
            _check_drawings(components.studio)
            return
    lay_out(studio := Studio(game, report), PAPER_SIZES["a4"], progress).everything()
    _check_drawings(studio)


def _check_drawings(studio: Studio) -> None:
    """Some faults of SVG art show only when it is drawn."""
    for art in studio.gallery.drawings():
        from pnp.output.pdf import write_pdf

        try:
            write_pdf(BytesIO(), [Page(PAPER_SIZES["a4"], [Picture(Box(0, 0, 50, 50), art)])], title="")
        except PnpError as error:
            studio.report.extend(error.diagnostics)
