"""Writing the calibration sheet."""

from pathlib import Path

from pnp.api.editions import edition_folder
from pnp.api.home.cards import duplex_words
from pnp.api.home.choices import Choices, OptionError
from pnp.api.manifest import Kit, KitFile
from pnp.api.staging import staged
from pnp.diagnostics import Report
from pnp.layout.calibration import SMALLEST_PAPER, calibration_pages
from pnp.layout.sheets.grid import Setup
from pnp.layout.studio import Studio
from pnp.model.game import Game
from pnp.model.request import Request
from pnp.output.pdf import write_pdf
from pnp.resources import TEMPLATES


def calibrate(out: Path, setup: Setup) -> Kit:
    if min(setup.paper) < SMALLEST_PAPER:
        raise OptionError(f"--paper must be at least {SMALLEST_PAPER} mm each way to hold the calibration sheet")
    game = Game("pnp-calibration", "Printer calibration", TEMPLATES, Request(""), bare=True)
    report, choices, name = Report(), Choices(setup), f"{game.id}.pdf"
    pages = calibration_pages(Studio(game, report), setup)
    with staged(edition_folder(out, game, choices.words())) as stage:
        count = write_pdf(stage.path(name), pages, title=game.title, duplex=setup.flip)
        file = KitFile(stage.folder / name, game.id, "calibration", count, duplex_words(choices))
        kit = Kit((file,), {}, tuple(report))
        stage.publish(kit)
    return kit
