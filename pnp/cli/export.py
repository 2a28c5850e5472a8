"""`pnp export`."""

from typing import Any

import click

from pnp.cli.command import SectionedCommand
from pnp.cli.options import game_options, strict_option
from pnp.cli.paper import max_dpi_option, out_option
from pnp.cli.terminal import finish, progress_bar, reporting, say
from pnp.diagnostics import counted
from pnp.model.request import Request


@click.command("export", cls=SectionedCommand)
@game_options()
@click.option(
    "--to",
    type=click.Choice(["png", "svg", "tts", "vtt"], case_sensitive=False),
    required=True,
    help="An image of every card, board and piece, or a table for Tabletop Simulator or VirtualTabletop.",
)
@out_option
@click.option("--dpi", metavar="N", type=click.IntRange(30, 1200), help="For png: pixels to the inch; 300 by default.")
@click.option(
    "--bleed",
    metavar="MM",
    help="For png and svg: keep this much bleed round cards and boards, up to 6.",
)
@max_dpi_option
@click.option("--base-url", metavar="URL", help="For tts: where you will host the images.")
@click.option(
    "--jobs", metavar="N", type=click.IntRange(min=1), help="How many processes draw. By default, one for each core."
)
@strict_option
@reporting
def command(request: Request, as_json: bool, **options: Any) -> None:
    """Write PNGs, SVGs or a virtual table, under out/<id>/<png|svg|tts|vtt>."""
    from pnp.api.export import export
    from pnp.kits.home.choices import OptionError
    from pnp.resources import shown

    try:
        with progress_bar() as progress:
            kit = export(request, progress=progress, **options)
    except OptionError as error:
        raise click.UsageError(str(error)) from None
    finish(as_json, kit.diagnostics, kit.to_json())
    say(f"Wrote {counted(len(kit.files), 'file')} to {shown(kit.files[0].path.parent)}", bold=True)
    for file in kit.files:
        if file.role in ("tts", "vtt"):
            say(f"  {file.path.name}: {file.print}")
