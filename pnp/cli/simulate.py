"""`pnp simulate`: bots play many games, or sample hands are dealt."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from pnp.cli.charts import bar, table
from pnp.cli.options import GameCommand, game_options
from pnp.cli.terminal import answer, finish, progress_bar, reporting, say
from pnp.diagnostics import clipped
from pnp.model.request import Request

if TYPE_CHECKING:
    from pnp.model.game import Game
    from pnp.sim.hands import Hands
    from pnp.sim.results import Simulation

_LINE = 100
_BAR_SCALE = 2 / 3

players_option = click.option("--players", metavar="N", type=int, help="The default is the most that the game allows.")
bot_option = click.option(
    "--bot",
    "bots",
    metavar="NAME",
    multiple=True,
    help="One bot for all, or one for each seat, as in sensible,random. The default is the game's first.",
)
cap_option = click.option("--max-rounds", metavar="N", type=int, help="Replace the rules' own cap on rounds.")


@contextmanager
def as_usage() -> Iterator[None]:
    """An argument that does not suit the game is wrong usage."""
    from pnp.sim.plan import BadOption

    try:
        yield
    except BadOption as error:
        raise click.BadParameter(str(error), param_hint=error.option) from None


@click.command(
    "simulate",
    cls=GameCommand,
    epilog="""\b
Examples:
  pnp simulate --game my-game --players 3 --games 5000
  pnp simulate --game my-game --compare long-game --report
  pnp simulate --game my-game --sweep "loot[Ruby].gold=1..5"
  pnp simulate --game cards.csv --draw 7""",
)
@game_options()
@players_option
@click.option("--games", metavar="N", type=int, help="The default is 1,000 games, or 10,000 hands.")
@click.option("--seed", metavar="N", type=int, default=1, show_default=True, help="One seed gives one result.")
@bot_option
@cap_option
@click.option("--jobs", metavar="N", type=int, help="How many processes play. The default is one for each core.")
@click.option("--compare", metavar="VARIANT", multiple=True, help="Also play a variant, or KEY=VALUE. Repeatable.")
@click.option("--sweep", metavar="KEY=A..B", help="Play each value of a --set key or of players: A..B[:STEP] or A,B,C.")
@click.option("--deck", metavar="ID", help="The deck to deal from. A game with one deck needs none.")
@click.option("--draw", metavar="N", type=int, help="Deal sample hands of N cards instead. This needs no rules.")
@click.option("--report", metavar="[FILE]", is_flag=False, flag_value="", help="Write a PDF with charts.")
@click.option("--out", metavar="DIR", default="out", show_default=True, help="Where a report with no FILE goes.")
@click.option("--paper", metavar="SIZE", default="a4", envvar="PNP_PAPER", help="The report's paper: a4, letter, …")
@reporting
def command(
    request: Request,
    players: int | None,
    games: int | None,
    seed: int,
    bots: tuple[str, ...],
    max_rounds: int | None,
    jobs: int | None,
    compare: tuple[str, ...],
    sweep: str | None,
    deck: str | None,
    draw: int | None,
    report: str | None,
    out: str,
    paper: str,
    as_json: bool,
) -> None:
    """Let bots play many games, and report who wins, how long it takes and what is wrong.

    This runs the Python in the game's folder (rules.py and bots.py), so use it only on games that you trust.
    With --draw it runs none, and deals sample hands from any deck or spreadsheet.
    """
    from pnp.api.simulate import simulate
    from pnp.loading.game import read_game
    from pnp.sim.findings import CODES

    if deck is not None and draw is None:
        raise click.UsageError("--deck needs --draw N, the size of a hand.")
    if draw is not None and (bots or players is not None or max_rounds is not None):
        raise click.UsageError("--draw deals hands and plays no game: leave out --players, --bot and --max-rounds.")
    game = read_game(request)
    path = report
    if report == "":
        from pnp.kits.editions import edition_folder, file_name

        asked = {"players": players, "bot": ",".join(bots), "deck": deck, "draw": draw, "sweep": sweep}
        tail = [f"{key}-{value}" for key, value in (asked | {"compare": "-".join(compare)}).items() if value]
        path = str(edition_folder(out, game, ["simulation"], tail) / file_name(game, "report"))
    result: Simulation | Hands
    with as_usage(), progress_bar() as progress:
        if draw is None:
            result = simulate(
                game,
                players=players,
                games=games,
                seed=seed,
                bots=bots,
                max_rounds=max_rounds,
                jobs=jobs,
                compare=compare,
                sweep=sweep,
                report=path,
                paper=paper,
                progress=progress,
            )
        else:
            result = simulate(
                game,
                deck=deck,
                draw=draw,
                games=games,
                seed=seed,
                compare=compare,
                sweep=sweep,
                report=path,
                paper=paper,
                progress=progress,
            )
    if as_json:
        finish(True, result.diagnostics, result.to_json())
        return
    finish(False, (found for found in result.diagnostics if found.code not in CODES))
    _print_tables(game, result)
    if draw is None:
        _print_findings(result)
    if path:
        from pnp.resources import shown

        say(f"\nWrote {shown(Path(path))}")


def _wrapped(text: str, first: str = "  ", rest: str = "  ") -> str:
    return textwrap.fill(text, _LINE, initial_indent=first, subsequent_indent=rest)


def _print_tables(game: Game, result: Simulation | Hands) -> None:
    from pnp.sim.sections import headline, in_force, sections

    answer(game.title, bold=True)
    answer("\n".join(filter(None, [headline(result), in_force(game)])))
    for section in sections(game, result):
        answer()
        answer(section.title, bold=True)
        if section.note:
            answer(_wrapped(section.note))
        if len(section.rows[0].cells) == 1:
            answer("\n".join(_wrapped(clipped(row.cells[0], 600), rest="     ") for row in section.rows))
            continue
        scale = _BAR_SCALE / section.longest
        rows = [
            [
                *(cell if len(cell) < 64 else clipped(cell, 64) for cell in cells),
                bar(size.value * scale) if size else "",
            ]
            for cells, size in section.rows
        ]
        right = {index for index in range(len(rows[0]) - 1) if section.holds_figures(index)}
        table([*section.head, ""] if section.head else (), rows, right)


def _print_findings(result: Simulation | Hands) -> None:
    from pnp.sim.findings import CODES, NOTHING_WRONG, sentence

    answer()
    answer("What stands out", bold=True)
    findings = [found for found in result.diagnostics if found.code in CODES]
    if not findings:
        answer(_wrapped(NOTHING_WRONG))
    hints = set()
    for found in findings:
        answer(_wrapped(sentence(found), "  - ", "    "), fg="yellow" if found.severity == "warning" else None)
        if found.hint and found.hint not in hints:
            hints.add(found.hint)
            answer(f"    {found.hint}", dim=True)
