"""pnp new"""

import shlex
from typing import Any

import click

from pnp.cli.command import SectionedCommand
from pnp.cli.options import reading_options
from pnp.cli.terminal import finish, reporting, say
from pnp.resources import bundled_games, shown


@click.command("new", cls=SectionedCommand)
@click.argument("folder", metavar="DIR")
@click.option(
    "--from", "source", metavar="GAME", default="", help="A bundled game's id, a game folder, a list or its address."
)
@reading_options
@reporting
def command(folder: str, source: str, no_header: bool, as_json: bool, **reading: Any) -> None:
    """Start a game in the folder DIR, which must be new or empty.

    Alone, it writes a small commented game that builds, validates and simulates as it stands. With --from, it writes an
    editable copy of another game, or a game made from a list's cards. A game made from a web address
    keeps that as its source, for `pnp pull`.
    """
    from pnp.api.new import new

    made = new(folder, source, header=not no_header, **reading)
    home, files = made.folder, made.written
    finish(as_json, made.diagnostics, {"folder": shown(home), "written": [shown(file) for file in files]})
    tops = dict.fromkeys(
        f"{parts[0]}/" if parts[1:] else parts[0] for parts in (f.relative_to(home).parts for f in files)
    )
    say(f"Made {shown(home)}", bold=True)
    say(click.wrap_text("  ".join(tops), 100, "  ", "  "))
    game = shlex.quote(f"./{folder}" if folder in bundled_games() else shown(home))
    steps = {
        "preview": "see the cards as you edit them",
        "edit": "design them by dragging",
        "validate": "find every problem",
        "build": "make the print kit",
    }
    if home / "pull.lock" in files:
        steps["pull"] = "fetch the cards again"
    if home / "rules.py" in files:
        steps["simulate"] = "let bots play it"
    say("Next:", bold=True)
    for step, purpose in steps.items():
        say(f"  {f'pnp {step} --game {game}':<{len(game) + 23}}{purpose}")
