"""`pnp validate`: every problem at once."""

import sys
from collections import Counter

import click

from pnp.cli.command import SectionedCommand
from pnp.cli.options import game_options, strict_option
from pnp.cli.terminal import finish, progress_bar, reporting, say
from pnp.diagnostics import counted
from pnp.model.request import Request


@click.command("validate", cls=SectionedCommand)
@game_options()
@strict_option
@click.option("--service", metavar="NAME", help="Check against a print service's card sizes and safe zone too.")
@click.option("--paper", metavar="SIZE", help="Check for this paper. By default, A4 and Letter are both tried.")
@reporting
def command(request: Request, strict: bool, service: str | None, paper: str | None, as_json: bool) -> None:
    """Find every problem in a game's data, composition, references, boards and print.

    Nothing is written, and the game's own Python is never run.
    """
    from pnp.api.validate import validate
    from pnp.kits.home.choices import OptionError
    from pnp.loading.game import read_game

    game = read_game(request)
    try:
        with progress_bar() as progress:
            found = validate(game, strict=strict, service=service, paper=paper, progress=progress)
    except OptionError as error:
        raise click.UsageError(str(error)) from None
    finish(as_json, found)
    numbers = Counter(each.severity for each in found)
    problems = " and ".join(counted(numbers[kind], kind) for kind in ("error", "warning") if numbers[kind])
    colour = "red" if numbers["error"] else "yellow" if problems else "green"
    say(f"{game.title}: {problems or 'no problems found'}.", fg=colour, bold=True)
    if numbers["error"]:
        sys.exit(1)
