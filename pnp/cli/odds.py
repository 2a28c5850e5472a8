"""`pnp odds`: exact chances for draws and dice."""

from __future__ import annotations

import re
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import click

from pnp.cli.charts import bar, table
from pnp.cli.options import GameCommand, game_options
from pnp.cli.terminal import answer, finish, reporting
from pnp.diagnostics import BadValue, Diagnostic, PnpError, Report, counted
from pnp.model.request import Request

if TYPE_CHECKING:
    from pnp.expressions.compiled import Scope
    from pnp.model.deck import Deck
    from pnp.model.game import Game
    from pnp.odds.distribution import Distribution, Outcome

_ROWS = 60
_FRACTION_WIDTH = 32
_FAINT = Fraction(1, 20_000)
_COLUMNS = 9
_MOST_DRAWS = 100


class _Question(NamedTuple):
    deck: str | None
    additions: tuple[str, ...]
    draws: range
    where: str | None
    total: str | None
    distinct: str | None
    need: str | None


def _draws(_context: click.Context, _parameter: click.Parameter, text: str | None) -> range | None:
    if text is None:
        return None
    match = re.fullmatch(r"\s*\+?([0-9]{1,18})\s*(?:\.\.\s*([0-9]{1,18})\s*)?", text)
    if not match or not (draws := range(int(match[1]), int(match[2] or match[1]) + 1)):
        raise click.BadParameter(f'"{text[:40]}" is neither a number of cards, nor a rising range such as 5..10')
    if len(draws) > _MOST_DRAWS:
        raise click.BadParameter(f'"{text}" is over the limit of {_MOST_DRAWS} sizes of hand')
    return draws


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
  pnp odds --game my-game --deck loot --draw 3 --sum "gold + 2 * gems"
  pnp odds --game my-game --deck starter --add "market[Trader]=2" --draw 5..10 --need "sum(coins) >= 5"\
""",
)
@game_options(required=False)
@click.option("--deck", metavar="ID", help="The deck to draw from. A game with one deck needs none.")
@click.option("--add", "additions", metavar="CARD", multiple=True, help='Shuffle in "DECK[Card]=COPIES". Repeatable.')
@click.option("--draw", metavar="N", callback=_draws, help="How many cards are drawn, or a range such as 5..10.")
@click.option(
    "--where",
    metavar="EXPR",
    multiple=True,
    callback=_all_of,
    help="Count only the cards that match this expression over their fields. Repeatable: all must hold.",
)
@click.option("--sum", "total", metavar="EXPR", help="Add up this field, or expression, over the drawn cards.")
@click.option("--distinct", metavar="FIELD", help="Count the different values of this field.")
@click.option("--need", metavar="EXPR", help="The chance that a condition over sum(…) and count(…) holds.")
@click.option("--roll", metavar="DICE", help='Dice, such as 2d6+1, 4d6kh3, d6! or "d20+5 >= 15".')
@reporting
def command(
    request: Request,
    deck: str | None,
    additions: tuple[str, ...],
    draw: range | None,
    where: str | None,
    total: str | None,
    distinct: str | None,
    need: str | None,
    roll: str | None,
    as_json: bool,
) -> None:
    """Work out exact chances: of a hand drawn from any deck, or of a roll of dice."""
    asked = any(option is not None for option in (where, total, distinct, need))
    if roll is not None:
        if asked or additions or deck is not None or draw is not None:
            raise click.UsageError("--roll is a question of its own: leave out the options for a draw.")
        _roll(request, roll, as_json)
    elif not request.game or draw is None:
        raise click.UsageError("Give --roll DICE, or --game and --draw with --where, --sum, --distinct or --need.")
    elif not asked:
        raise click.UsageError(
            "Say what to count in the draw: --where EXPR, --sum EXPR, --distinct FIELD or --need EXPR."
        )
    elif [total, distinct, need].count(None) < 2:
        raise click.UsageError("Give only one of --sum, --distinct and --need.")
    else:
        _draw(request, _Question(deck, additions, draw, where, total, distinct, need), as_json)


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


def _draw(request: Request, asked: _Question, as_json: bool) -> None:
    from pnp.api.load import load_request
    from pnp.expressions.views import game_scope
    from pnp.odds.draws import draw_meter, draw_odds
    from pnp.odds.needs import need_odds

    game = load_request(request)
    scope, where, total, distinct = game_scope(game), asked.where, asked.total, asked.distinct
    try:
        deck = _deck(game, asked)
        if asked.need is not None:
            odds = need_odds(deck, asked.draws, asked.need, where=where, scope=scope)
        else:
            ask = partial(draw_odds, deck, where=where, total=total, distinct=distinct, scope=scope, meter=draw_meter())
            odds = [ask(draw) for draw in asked.draws]
        found = (*game.diagnostics, *_unmatched(deck, asked, scope))
    except PnpError as error:
        raise PnpError([*game.diagnostics, *error.diagnostics]) from None
    what = f"Total {total} of cards" if total else f"Different values of {distinct} on cards" if distinct else "Cards"
    what = f"{asked.need.strip()}{' among cards' if where else ''}" if asked.need else what
    sizes = " to ".join(f"{draw:,}" for draw in dict.fromkeys((asked.draws[0], asked.draws[-1])))
    source = deck.title + (f" with {', '.join(asked.additions)}" if asked.additions else "")
    title = f"{what}{f' where {where},' if where else ''} in a draw of {sizes} from {source} ({deck.size:,})"
    heading = "holds" if asked.need else "total" if total else "values" if distinct else "cards"
    if len(odds) == 1:
        _report(title, heading, odds[0], found, as_json)
    else:
        _report_each(title, heading, dict(zip(asked.draws, odds, strict=True)), found, as_json)


def _deck(game: Game, asked: _Question) -> Deck:
    from pnp.odds.decks import deck_to_draw, with_cards

    option = "--deck"
    try:
        deck, option = deck_to_draw(game, asked.deck), "--add"
        return with_cards(game, deck, asked.additions) if asked.additions else deck
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint=option) from None


def _unmatched(deck: Deck, asked: _Question, scope: Scope) -> Report:
    """A condition that no card meets is most often a slip."""
    from pnp.odds.needs import terms_of
    from pnp.odds.worth import matching

    report, terms = Report(), terms_of(asked.need)[1] if asked.need else []
    for source in (asked.where, *(term.source for term in terms if term.function == "count")):
        if source is not None and not matching(deck.cards, source, scope):
            hint = "text must match exactly, capitals too; `pnp show` lists the values"
            report.note("no-match", f"no card of the {deck.id} deck matches `{source}`", deck.place, hint)
    return report


def _as_json(odds: Distribution) -> dict[str, object]:
    chances = {_outcome(outcome): str(chance) for outcome, chance in odds.chances.items()}
    return {"distribution": chances, "mean": str(odds.mean), "tail": str(odds.tail)}


def _report_each(
    title: str, heading: str, draws: dict[int, Distribution], found: tuple[Diagnostic, ...], as_json: bool
) -> None:
    """A row for each size of hand."""
    finish(as_json, found, {"draws": [{"draw": draw, **_as_json(odds)} for draw, odds in draws.items()]})
    if as_json:
        return
    answer(title, bold=True)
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


def _report(title: str, heading: str, odds: Distribution, found: tuple[Diagnostic, ...], as_json: bool) -> None:
    if as_json:
        finish(True, found, _as_json(odds))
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
