"""pnp preview"""

import time
from contextlib import suppress
from threading import Thread

import click

from pnp.cli.options import GameCommand, game_options
from pnp.cli.terminal import finish, reporting, say
from pnp.model.request import Request


@click.command("preview", cls=GameCommand)
@game_options()
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="8765 by default; 0 takes any free port.")
@click.option("--no-open", is_flag=True, help="Print the page's address, and do not open the browser.")
@reporting
def command(request: Request, port: int | None, no_open: bool, as_json: bool) -> None:
    """Show a game's cards, boards, pieces and rules in the browser, and redraw them at every save.

    The page is served on 127.0.0.1 only, until you press Ctrl+C. No code of the game is run.
    """
    import webbrowser

    from pnp.preview.running import previewing

    with suppress(KeyboardInterrupt), previewing(request, port) as address:
        finish(as_json, (), {"url": address})
        say(f"The preview is at {address}", bold=True)
        say("It redraws when you save. Press Ctrl+C to stop.")
        if not no_open:
            # A browser that runs in the terminal would block.
            Thread(target=webbrowser.open, args=[address], daemon=True).start()
        while True:
            time.sleep(3600)
