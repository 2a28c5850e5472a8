"""pnp new"""

import shlex
from pathlib import Path

import click

from pnp.cli.terminal import finish, reporting, say
from pnp.diagnostics import Report
from pnp.model.request import Request
from pnp.resources import bundled_games, shown


@click.command("new")
@click.argument("folder", metavar="DIR")
@click.option(
    "--from", "source", metavar="GAME", default="", help="A bundled game's id, a game folder or a spreadsheet."
)
@click.option("--sheet", metavar="NAME", help="Take only this sheet of the workbook.")
@click.option("--count-column", metavar="HEADER", help="The spreadsheet's column of quantities.")
@click.option("--name-column", metavar="HEADER", help="The spreadsheet's column of names.")
@click.option("--encoding", metavar="NAME", help="The spreadsheet's text encoding, where the guess is wrong.")
@click.option("--no-header", is_flag=True, help="The spreadsheet's first row is a card.")
@reporting
def command(
    folder: str,
    source: str,
    sheet: str | None,
    count_column: str | None,
    name_column: str | None,
    encoding: str | None,
    no_header: bool,
    as_json: bool,
) -> None:
    """Start a game in the folder DIR, which must be new or empty.

    Alone, it writes a small commented game that builds, validates and simulates as it stands. With --from, it writes an
    editable copy of another game, or a game made from a spreadsheet's cards.
    """
    from pnp.api.new import new_game

    request = Request(source, (), (), sheet, count_column, name_column, encoding, not no_header)
    report, home = Report(), Path(folder)
    files = new_game(home, request, report)
    finish(as_json, report, {"folder": shown(home), "written": [shown(file) for file in files]})
    tops = dict.fromkeys(
        f"{parts[0]}/" if parts[1:] else parts[0] for parts in (f.relative_to(home).parts for f in files)
    )
    say(f"Made {shown(home)}", bold=True)
    say(click.wrap_text("  ".join(tops), 100, "  ", "  "))
    game = shlex.quote(f"./{folder}" if folder in bundled_games() else shown(home))
    steps = {
        "preview": "see the cards as you edit them",
        "validate": "find every problem",
        "build": "make the print kit",
    }
    if home / "rules.py" in files:
        steps["simulate"] = "let bots play it"
    say("Next:", bold=True)
    for step, purpose in steps.items():
        say(f"  {f'pnp {step} --game {game}':<{len(game) + 23}}{purpose}")
