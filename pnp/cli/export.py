"""`pnp export`."""

from pathlib import Path
from urllib.parse import urlsplit

import click

from pnp.cli.options import GameCommand, game_options
from pnp.cli.paper import max_dpi_option, out_option
from pnp.cli.terminal import finish, progress_bar, reporting, say
from pnp.diagnostics import counted
from pnp.model.request import Request
from pnp.units import MAX_BLEED


def _base_url(_context: click.Context, _parameter: click.Parameter, value: str | None) -> str | None:
    if value is None:
        return None
    try:
        parts = urlsplit(value)
    except ValueError:
        parts = urlsplit("")
    if parts.scheme not in ("http", "https") or not parts.netloc or "?" in value or "#" in value:
        raise click.BadParameter("give the address of the folder that will hold the images: https://example.com/game/")
    return value


@click.command("export", cls=GameCommand)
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
    type=click.FloatRange(0, MAX_BLEED),
    help="For png and svg: keep this much bleed round cards and boards.",
)
@max_dpi_option
@click.option("--base-url", metavar="URL", callback=_base_url, help="For tts: where you will host the images.")
@click.option("--jobs", metavar="N", type=click.IntRange(min=1), help="How many processes draw; one a core by default.")
@click.option("--strict", is_flag=True, help="Treat warnings as errors.")
@reporting
def command(
    request: Request,
    to: str,
    out: str,
    dpi: int | None,
    bleed: float | None,
    max_dpi: int | None,
    base_url: str | None,
    jobs: int | None,
    strict: bool,
    as_json: bool,
) -> None:
    """Write PNGs, SVGs or a virtual table, under out/<id>/<png|svg|tts|vtt>."""
    uses = {"--dpi": (dpi, ["png"]), "--bleed": (bleed, ["png", "svg"]), "--base-url": (base_url, ["tts"])}
    for flag, (value, targets) in uses.items():
        if value is not None and to not in targets:
            raise click.UsageError(f"{flag} is for --to {' or '.join(targets)}")
    if bleed != bleed:
        raise click.BadParameter("give a number of millimetres", param_hint="--bleed")

    from pnp.kits.screen import DPI, export
    from pnp.loading.game import read_game
    from pnp.resources import shown

    with progress_bar() as progress:
        kit = export(
            read_game(request),
            to,
            out=Path(out),
            dpi=dpi or DPI,
            bleed=bleed or 0,
            max_dpi=max_dpi,
            base_url=base_url,
            jobs=jobs,
            strict=strict,
            progress=progress,
        )
    finish(as_json, kit.diagnostics, kit.to_json())
    say(f"Wrote {counted(len(kit.files), 'file')} to {shown(kit.files[0].path.parent)}", bold=True)
    for file in kit.files:
        if file.role in ("tts", "vtt"):
            say(f"  {file.path.name}: {file.print}")
