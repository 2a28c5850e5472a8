"""`pnp simulate`: bots play many games, or sample hands are dealt."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import click

from pnp.cli.command import LOOK, SectionedCommand
from pnp.cli.options import Command, game_options
from pnp.cli.paper import paper_option
from pnp.cli.results import (
    SCREEN,
    ResultLine,
    finding_lines,
    height,
    print_lines,
    print_section,
    report_path,
    say_wrote,
    told_apart,
    wrapped,
)
from pnp.cli.terminal import answer, progress_bar, reporting
from pnp.model.request import Request

if TYPE_CHECKING:
    from pnp.model.game import Game
    from pnp.sim.hands import Hands
    from pnp.sim.results import Simulation
    from pnp.sim.sections import Section

_ENDINGS = 6
"""How many reasons for a game's end fit on one screen."""
_BOTS = "One bot for all, or one for each seat, as in sensible,learner. By default, the game's first."

players_option = click.option("--players", metavar="N", type=int, help="How many play. By default, the most allowed.")
cap_option = click.option("--max-rounds", metavar="N", type=int, help="Replace the rules' own cap on rounds.")
_RUN_OPTIONS = [
    click.option("--seed", metavar="N", type=int, default=1, show_default=True, help="One seed gives one result."),
    click.option("--jobs", metavar="N", type=int, help="How many processes play. By default, one for each core."),
    click.option("--compare", metavar="VARIANT", multiple=True, help="Also play a variant, or KEY=VALUE. Repeatable."),
    click.option(
        "--sweep", metavar="KEY=A..B", help="Play each value of a --set key or of players: A..B[:STEP] or A,B,C."
    ),
    click.option("--report", metavar="[FILE]", is_flag=False, flag_value="", help="Write a PDF with charts."),
    click.option("--out", metavar="DIR", default="out", show_default=True, help="Where a report with no FILE goes."),
    paper_option,
    click.option("--full", is_flag=True, help="Print every table in full, and not just one screen."),
]

RUN_SECTIONS = {
    "Comparing versions": ("--compare", "--sweep"),
    "The result": ("--full", "--report", "--out", "--paper"),
    "How the games are run": ("--seed", "--max-rounds", "--jobs"),
}


def bot_option(about: str = _BOTS) -> Callable[[Command], Command]:
    return click.option("--bot", "bots", metavar="NAME", multiple=True, help=about)


def run_options(command: Command) -> Command:
    """The options that `simulate` and `balance` share, from --seed to --full."""
    for option in reversed(_RUN_OPTIONS):
        command = option(command)
    return command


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
    cls=SectionedCommand,
    unlisted=LOOK,
    sections={**RUN_SECTIONS, "Sample hands": ("--draw", "--deck")},
    epilog="""\b
Examples:
  pnp simulate --game my-game --players 3 --games 5000
  pnp simulate --game my-game --compare long-game --report
  pnp simulate --game my-game --sweep "loot[Ruby].gold=1..5"
  pnp simulate --game cards.csv --draw 7""",
)
@game_options()
@players_option
@click.option("--games", metavar="N", type=int, help="How many to play. By default, 1,000 games or 10,000 hands.")
@bot_option()
@cap_option
@run_options
@click.option("--deck", metavar="ID", help="The deck to deal from. A game with one deck needs none.")
@click.option("--draw", metavar="N", type=int, help="Deal sample hands of N cards instead. This needs no rules.")
@reporting
def command(request: Request, report: str | None, out: str, full: bool, as_json: bool, **options: Any) -> None:
    """Let bots play many games, and report who wins, how long it takes and what is wrong.

    This runs the Python in the game's folder (rules.py and bots.py), so use it only on games that you trust.
    With --draw it runs none, and deals sample hands from any deck or spreadsheet.
    """
    from pnp.api.simulate import simulate
    from pnp.loading.game import read_game

    if options["deck"] is not None and options["draw"] is None:
        raise click.UsageError("--deck needs --draw N, the size of a hand.")
    if options["draw"] is not None and (options["bots"] or (options["players"], options["max_rounds"]) != (None, None)):
        raise click.UsageError("--draw deals hands and plays no game: leave out --players, --bot and --max-rounds.")
    game = read_game(request)
    path = report_path(report, out, game, "simulation", options)
    with as_usage(), progress_bar() as progress:
        result = simulate(game, report=path, progress=progress, **options)
    if told_apart(result, as_json):
        _print(game, result, full=full)
        say_wrote(path)


def _print(game: Game, result: Simulation | Hands, *, full: bool) -> None:
    from pnp.sim.findings import assurance
    from pnp.sim.results import Simulation
    from pnp.sim.sections import headline, in_force, sections

    about, shown, closing = list(filter(None, [headline(result), in_force(game)])), sections(game, result), []
    if isinstance(result, Simulation):
        closing = finding_lines(result.diagnostics, assurance(result), result.unsimulated)
        if not full:
            shown, left_out = _one_screen(shown, SCREEN - 1 - len(about) - len(closing))
            more = f"--full adds {', '.join(left_out)}." if left_out else ""
            more += " `pnp balance` ranks cards by cause, not correlation." if "the cards" in left_out else ""
            closing += (
                [ResultLine(""), *(ResultLine(line, {"dim": True}) for line in wrapped(more, "", ""))] if more else []
            )
    answer(game.title, bold=True)
    answer("\n".join(about))
    for section in shown:
        print_section(section)
    print_lines(closing)


def _one_screen(sections: list[Section], room: int) -> tuple[list[Section], list[str]]:
    """The sections cut down towards so many lines, and what was left out. The main figures always stay."""
    steps: dict[str, Callable[[Section], Section | None]] = {
        "the cards": lambda one: None if one.detail == "the cards" else one,
        "the spread of lengths": lambda one: one._replace(rows=()) if one.chart == "histogram" else one,
        "the rarer endings": lambda one: (
            one._replace(rows=one.rows[:_ENDINGS]) if one.title == "Why games ended" and not one.detail else one
        ),
    }
    for detail in dict.fromkeys(section.detail for section in sections if section.detail):
        steps.setdefault(detail, lambda one, detail=detail: None if one.detail == detail else one)  # type: ignore[misc]
    left_out: list[str] = []
    for name, step in steps.items():
        if sum(map(height, sections)) <= room - 3 * bool(left_out):
            break
        fewer = list(filter(None, map(step, sections)))
        left_out += [name] * (sum(map(height, fewer)) < sum(map(height, sections)))
        sections = fewer
    return sections, left_out
