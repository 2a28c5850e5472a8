"""Every cell against its column's rule."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

from pnp.checks.causes import is_whole
from pnp.checks.conditions import holds, scope_of
from pnp.checks.wording import called, checked_by, listed, named, rule_place
from pnp.diagnostics import BadValue, Cause, Place, PnpError, Report, fault, quoted, suggest
from pnp.expressions.compiled import Expression, Scope
from pnp.expressions.sandbox import as_text
from pnp.model.check import FieldRule
from pnp.model.colour import parse_colour
from pnp.model.deck import UNITS, Card, Deck
from pnp.model.game import Game

if TYPE_CHECKING:
    from pnp.dice import Roll
    from pnp.draw.art import Gallery
    from pnp.draw.icons import Icons

_GUESSWORK = 30_000
"""Names compared in looking for a column's likely slips. Later faults get no guess."""
_ICONS_ALIKE = 600


def check_fields(game: Game, deck: Deck, scope: Scope, report: Report) -> None:
    keys = {"name", "count", *(column.key for column in deck.columns)}
    for key, rule in deck.rules.items():
        if key in keys and deck.cards:
            _Column(game, deck, key, rule, scope, report).check()


class _Column:
    def __init__(self, game: Game, deck: Deck, key: str, rule: FieldRule, scope: Scope, report: Report) -> None:
        self.game, self.deck, self.key, self.rule, self.scope, self.report = game, deck, key, rule, scope, report
        self.filled = [card for card in deck if card[key] not in (None, "")]
        self._compared = 0
        self._cause = Cause("rule", key, deck.id)

    def check(self) -> None:
        """A cell has one fault at most: each test sees only the cells that passed the last."""
        with self._rule():
            self._check_required()
        sound = self.filled
        tests: list[Callable[[Card], None]] = [self._check_type]
        if self.rule.choices:
            tests.append(self._check_choice)
        if self.rule.min is not None or self.rule.max is not None:
            with self._rule():
                tests.append(self._range_test())
        if self.rule.refers_to is not None:
            with self._rule():
                tests.extend(self._reference_test(self.rule.refers_to))
        for test in tests:
            sound = [card for card in sound if self._passes(test, card)]
        if self.rule.unique and self.key != "name":
            self._check_unique(sound)

    @contextmanager
    def _rule(self) -> Iterator[None]:
        """Reports a fault of the rule itself."""
        try:
            yield
        except PnpError as error:
            self.report.extend(error.diagnostics)

    def _passes(self, test: Callable[[Card], None], card: Card) -> bool:
        try:
            test(card)
        except PnpError as error:
            self.report.extend(error.diagnostics)
            return False
        return True

    def _rule_place(self, *keys: str) -> Place:
        return rule_place(self.game, self.deck, self.key, *keys)

    def _at(self, card: Card) -> Place:
        return checked_by(card.place, self._rule_place())

    def _dice(self, card: Card) -> Roll:
        from pnp.dice import parse_dice

        return parse_dice(self._text(card))

    def _text(self, card: Card) -> str:
        return card.texts.get(self.key, str(card[self.key]))

    def _cell(self, card: Card) -> str:
        return f"the {self.key} of {named(card)} is {quoted(self._text(card))}"

    def _guess(self, among: int, guess: Callable[[], str]) -> str:
        if self.rule.hint or self._compared > _GUESSWORK:
            return self.rule.hint or "check its spelling"
        self._compared += among
        return guess()

    def _check_required(self) -> None:
        required, hint = self.rule.required, self.rule.hint or "fill in the cell"
        empty = [card for card in self.deck if card[self.key] is None] if required else []
        why = ""
        if isinstance(required, str):
            when = Expression(required, self._rule_place("required"), bare=True)
            # The first card is asked even if its cell is filled, so that a fault in the rule shows at once.
            holds(when, self.scope, self.deck.cards[0])
            empty, why = (
                [card for card in empty if holds(when, self.scope, card)],
                f", which it needs because `{required}`",
            )
        if len(empty) > 1 and not self.filled:
            message = f"no {'unit' if self.deck.id == UNITS else f'card of {called(self.deck)}'} has a {self.key}"
            message += f", and {listed(map(named, empty))} need one"
            place = checked_by(self.deck.place, self._rule_place())
            self.report.error("missing-value", message, place, self.rule.hint or "fill in the column", self._cause)
            return
        for card in empty:
            self.report.error(
                "missing-value", f"{named(card)} has no {self.key}{why}", self._at(card), hint, self._cause
            )

    def _check_type(self, card: Card) -> None:
        kind, value, hint = self.rule.type, card[self.key], self.rule.hint
        bounded = self.rule.min is not None or self.rule.max is not None
        if kind == "integer" and (isinstance(value, str) or value != int(value)):
            message = f"{self._cell(card)}, which is not a whole number"
            raise fault("wrong-type", message, self._at(card), hint or "write it in digits alone, as in 3", self._cause)
        if (kind == "number" or (kind == "text" and bounded)) and isinstance(value, str):
            message = f"{self._cell(card)}, which is not a number"
            raise fault(
                "wrong-type", message, self._at(card), hint or "write it in digits alone, as in 3 or 1.5", self._cause
            )
        if kind == "icon" and (name := self._text(card)) not in self._icons:
            hint = self._guess(_ICONS_ALIKE, lambda: self._icons.hint(name))
            raise fault("unknown-icon", f'there is no icon "{name}"', self._in_cell(card), hint, Cause("value", name))
        if kind == "art":
            self._gallery.get(self._text(card), self._in_cell(card), self.report)
        if kind in ("dice", "colour"):
            self._check_notation(card)

    def _in_cell(self, card: Card) -> Place:
        return card.place._replace(detail=f"card {named(card)}, field {self.key}")

    @cached_property
    def _icons(self) -> Icons:
        from pnp.draw.icons import Icons

        return Icons(self.game.files, self.report)

    @cached_property
    def _gallery(self) -> Gallery:
        from pnp.draw.art import Gallery

        return Gallery(self.game.files)

    def _check_notation(self, card: Card) -> None:
        try:
            if self.rule.type == "dice":
                self._dice(card)
            else:
                parse_colour(self._text(card), self.game.colours)
        except BadValue as error:
            message, hint = f"the {self.key} of {named(card)}: {error.message}", self.rule.hint or error.hint
            if self.rule.type == "dice":
                raise fault("bad-dice", message, self._at(card), hint) from None
            raise fault("wrong-type", message, self._at(card), hint, self._cause) from None

    def _check_choice(self, card: Card) -> None:
        choices = self.rule.choices
        if card[self.key] not in choices and self._text(card) not in choices:
            hint = self._guess(len(choices), lambda: suggest(self._text(card), map(str, choices)))
            raise fault("bad-choice", f"{self._cell(card)}, which is not one of its choices", self._at(card), hint)

    def _range_test(self) -> Callable[[Card], None]:
        least, most = self._bound("min", self.rule.min), self._bound("max", self.rule.max)

        def test(card: Card) -> None:
            if self.rule.type == "dice":
                low, high = self._dice(card).bounds()
            elif isinstance(low := card[self.key], str):
                return
            else:
                high = low
            for side, source, bound in (("least", self.rule.min, least(card)), ("most", self.rule.max, most(card))):
                if bound is not None and (low < bound if side == "least" else high > bound):
                    limit = as_text(bound) + (f" ({source})" if isinstance(source, str) else "")
                    hint = self.rule.hint or f"{'raise' if side == 'least' else 'lower'} it, or change the rule"
                    message = f"{self._cell(card)}, and must be at {side} {limit}"
                    raise fault("out-of-range", message, self._at(card), hint)

        return test

    def _bound(self, key: str, source: float | str | None) -> Callable[[Card], float | Fraction | None]:
        """An expression is worked out once, unless it reads the card."""
        if not isinstance(source, str):
            return lambda card: source
        expression = Expression(source, self._rule_place(key), bare=True)

        def of(card: Card) -> float | Fraction | None:
            value = expression(scope_of(expression, self.scope, card))
            if value is None or isinstance(value, int | float | Fraction):
                return value
            raise fault("bad-value", f"{key} must give a number", expression.place, f"`{source}` gives something else")

        first = self.deck.cards[0]
        if "card" in expression.names or expression.names & {"name", "count", "number", *first.fields}:
            return of
        fixed = of(first)
        return lambda card: fixed

    def _reference_test(self, target_id: str) -> list[Callable[[Card], None]]:
        target = self.game.list_named(target_id)
        if target is None:
            hint = suggest(target_id, self.game.all_lists)
            raise fault(
                "unknown-name",
                f'there is no deck "{target_id}"',
                self._rule_place("refers_to"),
                hint,
                Cause("entry", target_id, "decks"),
            )
        names, left_out = dict.fromkeys(card.name for card in target), {card.name for card in target.left_out}

        def test(card: Card) -> None:
            if (name := self._text(card)) not in names:
                hint = self._guess(len(names), lambda: suggest(name, names))
                hint = "that row has a count of 0" if name in left_out else hint
                message = f"{self._cell(card)}, which is not in {called(target)}"
                raise fault("broken-reference", message, self._at(card), hint)

        return [test] if is_whole(self.game, target) else []

    def _check_unique(self, cards: list[Card]) -> None:
        firsts: dict[object, Card] = {}
        for card in cards:
            if (first := firsts.setdefault(card[self.key], card)) is not card:
                place = card.place._replace(detail=f"first at line {first.place.line}")
                message = f"{self._cell(card)}, the same as that of {named(first)}"
                self.report.error("duplicate-value", message, place, self.rule.hint or "give each row its own")
