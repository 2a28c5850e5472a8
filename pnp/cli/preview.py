"""pnp preview"""

import click

from pnp.cli.command import SectionedCommand
from pnp.cli.options import game_options
from pnp.cli.serving import page_options, serve
from pnp.cli.terminal import reporting
from pnp.model.request import Request


@click.command("preview", cls=SectionedCommand)
@game_options()
@page_options
@reporting
def command(request: Request, port: int | None, no_open: bool, as_json: bool) -> None:
    """Show a game's cards, boards, pieces and rules in the browser, and redraw them at every save.

    The page is served on 127.0.0.1 only, until you press Ctrl+C. No code of the game is run.
    """
    serve(request, port, no_open, as_json, editable=False, about="It redraws when you save.")
