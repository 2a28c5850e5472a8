"""Writing the calibration sheet."""

from pathlib import Path

from pnp.diagnostics import Report
from pnp.draw.studio import Studio
from pnp.files import Files
from pnp.kits.editions import edition_folder
from pnp.kits.home.cards import duplex_words
from pnp.kits.home.choices import Choices, OptionError
from pnp.kits.manifest import Kit, KitFile
from pnp.kits.staging import staged
from pnp.loading.languages import with_language
from pnp.model.game import Game
from pnp.model.request import Request
from pnp.output.pdf import write_pdf
from pnp.resources import TEMPLATES
from pnp.sheets.calibration import SMALLEST_PAPER, calibration_pages


def write_calibration(out: Path, choices: Choices, lang: str | None = None) -> Kit:
    setup = choices.setup
    if min(setup.paper) < SMALLEST_PAPER:
        raise OptionError(f"--paper must be at least {SMALLEST_PAPER} mm each way to hold the calibration sheet")
    game = Game("pnp-calibration", "Printer calibration", Files(TEMPLATES), Request("", lang=lang), bare=True)
    report, name = Report(), f"{game.id}.pdf"
    game = with_language(game, None, report)
    pages = calibration_pages(Studio(game, report), setup)
    with staged(edition_folder(out, game, choices.words())) as stage:
        count = write_pdf(stage.path(name), pages, title=game.title, duplex=setup.flip)
        file = KitFile(stage.folder / name, game.id, "calibration", count, duplex_words(choices))
        kit = Kit((file,), {}, tuple(report))
        return stage.publish(kit)
