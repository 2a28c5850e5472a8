"""Writing the PDF report of a simulation or a balance run."""

from __future__ import annotations

from collections.abc import Callable
from io import BytesIO
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from pnp.diagnostics import Report
from pnp.kits.saving import write_whole
from pnp.model.game import Game
from pnp.sim.plan import BadOption
from pnp.sim.results import ReportFile
from pnp.units import PAPER_SIZES, Size, parse_size

if TYPE_CHECKING:
    from pnp.draw.shapes import Page
    from pnp.draw.studio import Studio

Target = str | PathLike[str]


def paper_size(paper: str, report: Target | None) -> Size:
    """Raises BadOption, but only if there is a report to print."""
    try:
        return parse_size(paper if report is not None else "a4", PAPER_SIZES)
    except ValueError as error:
        raise BadOption("--paper", str(error)) from None


def write_report(game: Game, kind: str, path: Target, pages: Callable[[Studio], list[Page]]) -> ReportFile:
    from pnp.draw.studio import Studio
    from pnp.output.pdf import write_pdf

    data = BytesIO()
    number = write_pdf(data, pages(Studio(game, Report())), title=f"{game.title}: {kind}")
    write_whole(Path(path), data.getvalue())
    return ReportFile(Path(path), game.id, number)
