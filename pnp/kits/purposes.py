"""What the checks are asked for, by the kind of kit."""

from dataclasses import replace
from os import PathLike, fspath

from pnp.checks.purpose import Purpose
from pnp.diagnostics import PnpError, Report
from pnp.kits.home.choices import Choices
from pnp.kits.home.selection import Selection
from pnp.loading.service import find_service
from pnp.model.game import Game


def home_purpose(game: Game, choices: Choices, selection: Selection, strict: bool) -> Purpose:
    """A board that is shrunk to one sheet is drawn afresh for it, so its true size is not checked."""
    purpose = Purpose("home", strict, choices.upright, choices.ink == "low", wanted=selection.wanted(game))
    purpose = replace(purpose, booklet=choices.booklet)
    return purpose.only(lambda role, card: role != "boards") if choices.boards == "fit" else purpose


def service_purpose(game: Game, name: str | PathLike[str], home: Purpose, report: Report) -> Purpose:
    """`home`, for a print service. Where that cannot be found, the error is reported and the purpose stays as it is."""
    try:
        return replace(home, use="service", service=find_service(fspath(name), game.files))
    except PnpError as error:
        report.extend(error.diagnostics)
        return home
