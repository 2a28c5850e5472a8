"""`pnp balance`: which card is too strong or too weak, and which changes would mend the game."""

from __future__ import annotations

from typing import Any

import click

from pnp.cli.command import LOOK, SectionedCommand
from pnp.cli.options import game_options
from pnp.cli.results import finding_lines, print_lines, print_section, report_path, say_wrote, told_apart
from pnp.cli.simulate import RUN_SECTIONS, as_usage, bot_option, cap_option, players_option, run_options
from pnp.cli.terminal import answer, progress_bar, reporting
from pnp.model.request import Request


@click.command(
    "balance",
    cls=SectionedCommand,
    unlisted=LOOK,
    sections=RUN_SECTIONS,
    epilog="""\b
Examples:
  pnp balance --game my-game --report
  pnp balance --game my-game --adjust "market[*].cost=1..8" --target cards
  pnp balance --game my-game --adjust head_start=0..6 --target even
  pnp balance --game my-game --players 1 --adjust goal=10..40 --target wins=0.6""",
)
@game_options()
@click.option("--adjust", metavar="KEY=A..B", multiple=True, help="A --set key that may change. Repeatable.")
@click.option("--target", metavar="AIM", multiple=True, help="even, cards, wins=0.6 or rounds=12. Repeatable.")
@click.option("--cost", metavar="FIELD", help="The column of costs, if it is not called cost or price.")
@click.option("--minutes", metavar="N", type=float, default=2, show_default=True, help="The most time to take.")
@players_option
@click.option("--games", metavar="N", type=int, help="Games for each figure. By default, as many as time allows.")
@bot_option("One bot for all, or one for each seat. By default every competent bot plays, the learner too.")
@cap_option
@run_options
@reporting
def command(request: Request, report: str | None, out: str, full: bool, as_json: bool, **options: Any) -> None:
    """Rank cards by what they do to the chance of winning, and search for the changes that meet a target.

    It edits no file. Ctrl+C gives the best so far.

    This runs the Python in the game's folder (rules.py and bots.py), so use it only on games that you trust.
    """
    from pnp.api.balance import balance
    from pnp.loading.game import read_game
    from pnp.sim.balance.sections import assurance, headline, sections
    from pnp.sim.sections import in_force

    game = read_game(request)
    path = report_path(report, out, game, "balance", options)
    with as_usage(), progress_bar() as progress:
        result = balance(game, report=path, progress=progress, **options)
    if not told_apart(result, as_json):
        return
    answer(game.title, bold=True)
    answer("\n".join(filter(None, [headline(result), in_force(game)])))
    for section in sections(result, full=full):
        print_section(section)
    print_lines(finding_lines(result.diagnostics, assurance(result), result.unsimulated))
    if result.adjustment and result.adjustment.variant:
        answer("\nTo try it, paste this into game.toml", bold=True)
        answer(result.adjustment.variant.rstrip())
    say_wrote(path)
