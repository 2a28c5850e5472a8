"""`pnp odds`: exact chances for draws and dice."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, Any

import click

from pnp.api.chances import BadQuestion, chances, outcome_text
from pnp.cli.charts import bar, table
from pnp.cli.command import LOOK, SectionedCommand
from pnp.cli.options import game_options
from pnp.cli.terminal import answer, finish, reporting
from pnp.diagnostics import counted
from pnp.model.request import Request

if TYPE_CHECKING:
    from pnp.odds.distribution import Distribution

_ROWS = 60
_FRACTION_WIDTH = 32
_FAINT = Fraction(1, 20_000)
_COLUMNS = 9


@click.command(
    "odds",
    cls=SectionedCommand,
    unlisted=LOOK,
    epilog="""\b
Examples:
  pnp odds --roll "2d6+1"
  pnp odds --roll "d10! + 3 > d10"
  pnp odds --game cards.csv --draw 7 --where "type == 'spell' and cost > 2"
  pnp odds --game my-game --deck loot --draw 3 --sum "gold + 2 * gems"
  pnp odds --game my-game --deck starter --add "market[Trader]=2" --draw 5..10 --need "sum(coins) >= 5"\
""",
)
@game_options(required=False)
@click.option("--deck", metavar="ID", help="The deck to draw from. A game with one deck needs none.")
@click.option("--add", metavar="CARD", multiple=True, help='Shuffle in "DECK[Card]=COPIES". Repeatable.')
@click.option("--draw", metavar="N", help="How many cards are drawn, or a range such as 5..10.")
@click.option(
    "--where",
    metavar="EXPR",
    multiple=True,
    help="Count only the cards that match this expression over their fields. Repeatable: all must hold.",
)
@click.option("--sum", metavar="EXPR", help="Add up this field, or expression, over the drawn cards.")
@click.option("--distinct", metavar="FIELD", help="Count the different values of this field.")
@click.option("--need", metavar="EXPR", help="The chance that a condition over sum(…) and count(…) holds.")
@click.option("--roll", metavar="DICE", help='Dice, such as 2d6+1, 4d6kh3, d6! or "d20+5 >= 15".')
@reporting
def command(request: Request, as_json: bool, **question: Any) -> None:
    """Work out exact chances: of a hand drawn from any deck, or of a roll of dice."""
    try:
        result = chances(request if request.game else None, **question)
    except BadQuestion as error:
        raise click.UsageError(str(error)) from None
    finish(as_json, result.diagnostics, result.to_json() if as_json else None)
    if as_json:
        return
    answer(result.title, bold=True)
    if len(result.draws) == 1:
        _report(result.outcome, result.first)
    else:
        _report_each(result.outcome, result.draws)


def _report_each(heading: str, draws: Mapping[int, Distribution]) -> None:
    """A row for each size of hand."""
    if heading == "holds":
        rows = [(str(draw), _exact(odds.mean), _percent(odds.mean), bar(odds.mean)) for draw, odds in draws.items()]
        table(("draw", "chance", "", ""), rows, right=range(3))
        return
    outcomes = sorted({outcome for odds in draws.values() for outcome in odds.chances})[1:]
    shown = outcomes[:: -(-len(outcomes) // _COLUMNS) or 1]
    cells = [
        (str(draw), f"{float(odds.mean):,.2f}", *(_percent(odds.at_least(outcome)) for outcome in shown))
        for draw, odds in draws.items()
    ]
    table(("draw", "mean", *(f"{float(outcome):,.6g}+" for outcome in shown)), cells, right=range(len(shown) + 2))
    answer("Each chance is of at least so many. --json gives every outcome as a fraction.")


def _report(heading: str, odds: Distribution) -> None:
    rows, peak, above, faint = [], max(odds.chances.values()), 1 - odds.tail, []
    for outcome, chance in odds.chances.items():
        if (odds.tail or len(odds.chances) > _ROWS) and chance < peak * _FAINT:
            faint.append(chance)
        else:
            label = ("no", "yes")[int(outcome)] if heading == "holds" else outcome_text(outcome)
            at_least = above + odds.tail_from(outcome)
            figures = _exact(chance), _percent(chance), _exact(at_least), _percent(at_least)
            rows.append((label, *figures, bar(chance / peak)))
        above -= chance
    table((heading, "chance", "", "at least", "", ""), rows, right=range(5))
    if faint:
        answer(f"  not shown: {counted(len(faint), 'rare outcome')}, {_percent(sum(faint, Fraction(0)))} in all")
    answer(f"Mean: {_with_decimal(odds.mean)}")
    if odds.tail:
        answer(f"The roll is endless: a chance of {float(odds.tail):.2g} was cut off.")
    if faint or any(row[1] == "…" for row in rows):
        answer("--json gives every fraction in full.")


def _exact(value: Fraction) -> str:
    return text if len(text := str(value)) <= _FRACTION_WIDTH else "…"


def _with_decimal(value: Fraction) -> str:
    if value.denominator == 1:
        return str(value)
    return f"{float(value):,.4f}" if _exact(value) == "…" else f"{value} = {float(value):,.4f}"


def _percent(chance: Fraction) -> str:
    """Never 0% for what can happen, nor 100% for what can fail."""
    if 0 < chance < _FAINT:
        return "<0.01%"
    return ">99.99%" if 1 - _FAINT <= chance < 1 else f"{float(chance):.2%}"
