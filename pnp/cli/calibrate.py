"""`pnp calibrate`."""

from typing import Any

import click

from pnp.cli.command import SectionedCommand
from pnp.cli.options import lang_option
from pnp.cli.paper import back_offset_option, flip_option, out_option, paper_option
from pnp.cli.terminal import finish, reporting, say
from pnp.resources import shown


@click.command("calibrate", cls=SectionedCommand, leading=("--paper", "--flip", "--lang"))
@out_option
@paper_option
@flip_option
@click.option("--landscape", is_flag=True, help="For a kit whose sheets of cards are landscape pages.")
@back_offset_option
@lang_option
@reporting
def command(as_json: bool, **options: Any) -> None:
    """Write a two-sided sheet from which you read your printer's scale, and the --back-offset that cures its drift."""
    from pnp.api.calibrate import calibrate
    from pnp.kits.home.choices import OptionError

    try:
        kit = calibrate(**options)
    except OptionError as error:
        raise click.UsageError(str(error)) from None
    finish(as_json, kit.diagnostics, kit.to_json())
    say(f"Wrote {shown(kit.files[0].path)}", bold=True)
    say(f"Print it at actual size (100%), {kit.files[0].print}, on the card that you will use.")
    say("The sheet tells you how to read it. Give what you read to `pnp build` as --back-offset X,Y.")
