"""`pnp release`."""

import click

from pnp.cli.command import SectionedCommand
from pnp.cli.options import game_options
from pnp.cli.paper import max_dpi_option, out_option
from pnp.cli.terminal import finish, progress_bar, reporting, say
from pnp.model.request import Request


@click.command("release", cls=SectionedCommand)
@game_options()
@out_option
@click.option("--since", metavar="ZIP", help="An earlier release. Adds an update pack for those who have printed it.")
@max_dpi_option
@reporting
def command(request: Request, out: str, since: str | None, max_dpi: int | None, as_json: bool) -> None:
    """Pack the game for itch.io or BoardGameGeek: one zip with every edition, a cover picture and a read-me.

    Warnings count as errors. A [release] table in game.toml chooses the editions, and a size to stay under.
    """
    from pnp.api.release import release
    from pnp.loading.game import read_game
    from pnp.resources import shown

    with progress_bar() as progress:
        kit = release(read_game(request), out=out, since=since, max_dpi=max_dpi, progress=progress)
    finish(as_json, kit.diagnostics, kit.to_json())
    say(f"Wrote {shown(kit.files[0].path)}", bold=True)
    say(f"  {kit.files[0].print}")
    say("Keep it: given to --since, it makes the next release's update pack.")
