"""`pnp odds`: exact chances for draws and dice."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING

import click

from pnp.cli.charts import bar, table
from pnp.cli.options import GameCommand, game_options
from pnp.cli.terminal import answer, finish, reporting
from pnp.diagnostics import BadValue, Diagnostic, PnpError, Report, counted
from pnp.model.request import Request

if TYPE_CHECKING:
    from pnp.model.deck import Deck
    from pnp.model.game import Game
    from pnp.odds.distribution import Distribution, Outcome

_ROWS = 60
_FRACTION_WIDTH = 32
_FAINT = Fraction(1, 20_000)


def _all_of(_context: click.Context, _parameter: click.Parameter, conditions: tuple[str, ...]) -> str | None:
    return " and ".join(f"({each})" for each in conditions) if len(conditions) > 1 else next(iter(conditions), None)


@click.command(
    "odds",
    cls=GameCommand,
    epilog="""\b
Examples:
  pnp odds --roll "2d6+1"
  pnp odds --roll "d10! + 3 > d10"
  pnp odds --game cards.csv --draw 7 --where "type == 'spell' and cost > 2"
  pnp odds --game my-game --deck loot --draw 3 --sum gold""",
)
@game_options(required=False)
@click.option("--deck", metavar="ID", help="The deck to draw from. A game with one deck needs none.")
@click.option("--draw", metavar="N", type=click.IntRange(min=0), help="How many cards are drawn.")
@click.option(
    "--where",
    metavar="EXPR",
    multiple=True,
    callback=_all_of,
    help="Count only the cards that match this expression over their fields. Repeatable: all must hold.",
)
@click.option("--sum", "total", metavar="FIELD", help="Add up this field of the drawn cards.")
@click.option("--distinct", metavar="FIELD", help="Count the different values of this field.")
@click.option("--roll", metavar="DICE", help='Dice, such as 2d6+1, 4d6kh3, d6! or "d20+5 >= 15".')
@reporting
def command(
    request: Request,
    deck: str | None,
    draw: int | None,
    where: str | None,
    total: str | None,
    distinct: str | None,
    roll: str | None,
    as_json: bool,
) -> None:
    """Work out exact chances: of a hand drawn from any deck, or of a roll of dice."""
    asked = any(option is not None for option in (where, total, distinct))
    if roll is not None:
        if asked or deck is not None or draw is not None:
            raise click.UsageError("--roll is a question of its own: leave out the options for a draw.")
        _roll(request, roll, as_json)
    elif not request.game or draw is None:
        raise click.UsageError("Give --roll DICE, or --game and --draw with --where, --sum or --distinct.")
    elif not asked:
        raise click.UsageError("Say what to count in the draw: --where EXPR, --sum FIELD or --distinct FIELD.")
    elif total is not None and distinct is not None:
        raise click.UsageError("Give --sum or --distinct, not both.")
    else:
        _draw(request, deck, draw, where, total, distinct, as_json)


def _roll(request: Request, text: str, as_json: bool) -> None:
    from pnp.dice import COMPARISONS, Operation, parse_dice

    params: dict[str, int | str] = {}
    found: tuple[Diagnostic, ...] = ()
    if request.game:
        from pnp.api.load import load_request

        game = load_request(request)
        params = {key: value for key, value in game.params.items() if isinstance(value, int | str)}
        found = game.diagnostics
    try:
        roll = parse_dice(text, **params)
    except BadValue as error:
        from pnp.odds.functions import bad_dice

        raise bad_dice(error) from None
    from pnp.odds.rolls import roll_odds

    compared = isinstance(roll, Operation) and roll.sign in COMPARISONS
    _report(text.strip(), "holds" if compared else "total", roll_odds(roll), found, as_json)


def _draw(
    request: Request,
    deck_id: str | None,
    draw: int,
    where: str | None,
    total: str | None,
    distinct: str | None,
    as_json: bool,
) -> None:
    from pnp.api.load import load_request
    from pnp.expressions.views import game_scope
    from pnp.odds.draws import draw_odds, matching

    game = load_request(request)
    try:
        deck = _deck(game, deck_id)
        odds = draw_odds(deck, draw, where=where, total=total, distinct=distinct, scope=game_scope(game))
    except PnpError as error:
        raise PnpError([*game.diagnostics, *error.diagnostics]) from None
    report = Report(game.diagnostics)
    if where is not None and set(odds.chances) == {0} and not matching(deck.cards, where, game_scope(game)):
        hint = "text must match exactly, capitals too; `pnp show` lists the values"
        report.note("no-match", f"no card of the {deck.id} deck matches `{where}`", deck.place, hint)
    what = f"Total {total} of cards" if total else f"Different values of {distinct} on cards" if distinct else "Cards"
    title = f"{what}{f' where {where},' if where else ''} in a draw of {draw:,} from {deck.title} ({deck.size:,})"
    _report(title, "total" if total else "values" if distinct else "cards", odds, tuple(report), as_json)


def _deck(game: Game, deck_id: str | None) -> Deck:
    from pnp.odds.decks import deck_to_draw

    try:
        return deck_to_draw(game, deck_id)
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="--deck") from None


def _report(title: str, heading: str, odds: Distribution, found: tuple[Diagnostic, ...], as_json: bool) -> None:
    if as_json:
        chances = {_outcome(outcome): str(chance) for outcome, chance in odds.chances.items()}
        finish(True, found, {"distribution": chances, "mean": str(odds.mean), "tail": str(odds.tail)})
        return
    finish(False, found)
    answer(title, bold=True)
    rows, peak, above, faint = [], max(odds.chances.values()), 1 - odds.tail, []
    for outcome, chance in odds.chances.items():
        if (odds.tail or len(odds.chances) > _ROWS) and chance < peak * _FAINT:
            faint.append(chance)
        else:
            label = ("no", "yes")[int(outcome)] if heading == "holds" else _outcome(outcome)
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


def _outcome(value: Outcome) -> str:
    return str(value) if value.denominator == 1 else repr(float(value))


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
