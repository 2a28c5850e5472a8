"""What `pnp preview` and `pnp edit` share."""

import time
from contextlib import suppress
from threading import Thread

import click

from pnp.cli.options import Command
from pnp.cli.terminal import finish, say
from pnp.model.request import Request


def page_options(command: Command) -> Command:
    ports = click.IntRange(0, 65535)
    port = click.option("--port", type=ports, metavar="N", help="8765 by default; 0 takes any free port.")
    no_open = click.option("--no-open", is_flag=True, help="Print the page's address, and do not open the browser.")
    return port(no_open(command))


def serve(request: Request, port: int | None, no_open: bool, as_json: bool, *, editable: bool, about: str) -> None:
    """Prints the page's address with `about` under it, and serves until Ctrl+C."""
    import webbrowser

    from pnp.preview.running import previewing

    with suppress(KeyboardInterrupt), previewing(request, port, editable=editable) as address:
        finish(as_json, (), {"url": address})
        say(f"The {'editor' if editable else 'preview'} is at {address}", bold=True)
        say(f"{about} Press Ctrl+C to stop.")
        if not no_open:
            # A browser that runs in the terminal would block.
            Thread(target=webbrowser.open, args=[address], daemon=True).start()
        while True:
            time.sleep(3600)
