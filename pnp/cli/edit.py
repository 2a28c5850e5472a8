"""pnp edit"""

from dataclasses import replace

import click

from pnp.cli.command import SectionedCommand
from pnp.cli.options import game_options
from pnp.cli.serving import page_options, serve
from pnp.cli.terminal import reporting
from pnp.model.request import Request


@click.command("edit", cls=SectionedCommand)
@game_options()
@page_options
@reporting
def command(request: Request, port: int | None, no_open: bool, as_json: bool) -> None:
    """Design a game's cards and pieces by dragging, in the browser. Every change is saved at once to its files.

    A bundled game is first copied to the folder my-ID.

    The page is served on 127.0.0.1 only, until you press Ctrl+C. No code of the game is run.
    """
    from pnp.editing.starting import own_copy

    about = "Every change is saved at once."
    if copy := own_copy(request):
        folder, fresh = copy
        request = replace(request, game=str(folder.absolute()))
        about = (
            f"{'The bundled game has been copied to' if fresh else 'This is your earlier copy in'} {folder}/. {about}"
        )
    serve(request, port, no_open, as_json, editable=True, about=about)
