"""Exact chances of a draw or a roll. The function is not called `odds`, as a package has that name."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from pnp.diagnostics import BadValue, Diagnostic, PnpError, Report

if TYPE_CHECKING:
    from pnp.api.load import Source
    from pnp.expressions.compiled import Scope
    from pnp.model.deck import Deck
    from pnp.model.game import Game
    from pnp.odds.distribution import Distribution, Outcome

_MOST_DRAWS = 100


class BadQuestion(ValueError):
    """Options that ask nothing, or several things, or that do not suit the game."""


@dataclass(frozen=True)
class Chances:
    title: str
    outcome: str
    """What an outcome is: "holds", "total", "values" or "cards"."""
    draws: Mapping[int, Distribution]
    """For each size of hand. A roll has one entry, at 0."""
    diagnostics: tuple[Diagnostic, ...]

    @property
    def first(self) -> Distribution:
        return next(iter(self.draws.values()))

    @property
    def distribution(self) -> Mapping[Outcome, Fraction]:
        return self.first.chances

    @property
    def mean(self) -> Fraction:
        return self.first.mean

    @property
    def tail(self) -> Fraction:
        return self.first.tail

    def to_json(self) -> dict[str, object]:
        if len(self.draws) == 1:
            return _as_json(self.first)
        return {"draws": [{"draw": draw, **_as_json(odds)} for draw, odds in self.draws.items()]}


class _Question(NamedTuple):
    deck: str | None
    additions: tuple[str, ...]
    draws: range
    where: str | None
    total: str | None
    distinct: str | None
    need: str | None


def chances(
    game: Source | None = None,
    *,
    deck: str | None = None,
    add: Iterable[str] = (),
    draw: int | str | None = None,
    where: Iterable[str] = (),
    sum: str | None = None,
    distinct: str | None = None,
    need: str | None = None,
    roll: str | None = None,
) -> Chances:
    """Do what `pnp odds` does. Each keyword is the flag of the same name, and a roll needs no game.

    Raises ValueError for a wrong option, and PnpError where the game or an expression has errors.
    """
    additions, conditions = ((each,) if isinstance(each, str) else tuple(each) for each in (add, where))
    condition = " and ".join(f"({each})" for each in conditions) if conditions[1:] else next(iter(conditions), None)
    asked = any(option is not None for option in (condition, sum, distinct, need))
    if roll is not None:
        if asked or additions or deck is not None or draw is not None:
            raise BadQuestion("--roll is a question of its own: leave out the options for a draw.")
        return _roll(None if game is None else _sound(game), roll)
    if game is None or draw is None:
        raise BadQuestion("Give --roll DICE, or --game and --draw with --where, --sum, --distinct or --need.")
    draws = _draws(str(draw))
    if not asked:
        raise BadQuestion("Say what to count in the draw: --where EXPR, --sum EXPR, --distinct FIELD or --need EXPR.")
    if [sum, distinct, need].count(None) < 2:
        raise BadQuestion("Give only one of --sum, --distinct and --need.")
    return _draw(_sound(game), _Question(deck, additions, draws, condition, sum, distinct, need))


def outcome_text(value: Outcome) -> str:
    return str(value) if value.denominator == 1 else repr(float(value))


def _sound(source: Source) -> Game:
    from pnp.api.load import as_game

    game = as_game(source)
    Report(game.diagnostics).raise_errors()
    return game


def _draws(text: str) -> range:
    match = re.fullmatch(r"\s*\+?([0-9]{1,18})\s*(?:\.\.\s*([0-9]{1,18})\s*)?", text)
    if not match or not (draws := range(int(match[1]), int(match[2] or match[1]) + 1)):
        raise BadQuestion(f'--draw: "{text[:40]}" is neither a number of cards, nor a rising range such as 5..10')
    if len(draws) > _MOST_DRAWS:
        raise BadQuestion(f'--draw: "{text}" is over the limit of {_MOST_DRAWS} sizes of hand')
    return draws


def _roll(game: Game | None, text: str) -> Chances:
    from pnp.dice import COMPARISONS, Operation, parse_dice

    params = {key: value for key, value in game.params.items() if isinstance(value, int | str)} if game else {}
    try:
        roll = parse_dice(text, **params)
    except BadValue as error:
        from pnp.odds.functions import bad_dice

        raise bad_dice(error) from None
    from pnp.odds.rolls import roll_odds

    compared = isinstance(roll, Operation) and roll.sign in COMPARISONS
    return Chances(
        text.strip(), "holds" if compared else "total", {0: roll_odds(roll)}, game.diagnostics if game else ()
    )


def _draw(game: Game, asked: _Question) -> Chances:
    from pnp.expressions.views import game_scope
    from pnp.odds.draws import draw_meter, draw_odds
    from pnp.odds.needs import need_odds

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
    return Chances(title, heading, dict(zip(asked.draws, odds, strict=True)), found)


def _deck(game: Game, asked: _Question) -> Deck:
    from pnp.odds.decks import deck_to_draw, with_cards

    option = "--deck"
    try:
        deck, option = deck_to_draw(game, asked.deck), "--add"
        return with_cards(game, deck, asked.additions) if asked.additions else deck
    except ValueError as error:
        raise BadQuestion(f"{option}: {error}") from None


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
    listed = {outcome_text(outcome): str(chance) for outcome, chance in odds.chances.items()}
    return {"distribution": listed, "mean": str(odds.mean), "tail": str(odds.tail)}
