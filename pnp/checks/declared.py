"""The `[[checks]]` of game.toml: invariants, deck sizes, and supply against demand."""

import math
import operator
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from pnp.checks.causes import is_whole
from pnp.checks.conditions import Figures, holds, scope_of
from pnp.checks.wording import called, checked_by, listed, named
from pnp.diagnostics import Cause, Diagnostic, Place, PnpError, Report, closest, counted, fault, quoted, suggest
from pnp.expressions.compiled import Expression, Scope, is_template
from pnp.expressions.sandbox import as_text
from pnp.model.check import Check
from pnp.model.deck import UNITS, Card, Deck
from pnp.model.game import Game

_BOUNDS = {"size": (operator.eq, ""), "min_size": (operator.ge, "at least "), "max_size": (operator.le, "at most ")}
_MOST_EXPLAINED = 200
"""Failures of one check that get their figures or a guess, which cost more than the check."""


@dataclass(frozen=True)
class _Failure:
    subject: object
    """What failed, so that failures at several player counts make one report."""
    found: Diagnostic


def check_declared(game: Game, scope: Scope, report: Report) -> None:
    misread = {found.place[:2] for found in game.diagnostics if found.severity == "error"}
    spoilt = {path[:2] for path, line in game.origin.lines.items() if (game.origin.file, line) in misread}
    for index, check in enumerate(game.checks):
        if check and check.allow is None and ("checks", index) not in spoilt:
            try:
                _Asker(game, index, check, report).ask(scope)
            except PnpError as error:
                report.extend(error.diagnostics)


class _Asker:
    def __init__(self, game: Game, index: int, check: Check, report: Report) -> None:
        self.game, self.index, self.check, self.report = game, index, check, report
        sources = {"assert": check.holds, "where": check.where, "when": check.when}
        sources |= {key: bound for key in _BOUNDS if isinstance(bound := getattr(check, key), str)}
        self.code = {
            key: Expression(text, self._place(key), bare=True) for key, text in sources.items() if text is not None
        }
        texts = {"message": check.message, "hint": check.hint}
        self.texts = {
            key: Expression(text, self._place(key)) for key, text in texts.items() if text and is_template(text)
        }
        self._failed = 0

    def _place(self, *keys: str) -> Place:
        return self.game.origin.place("checks", self.index, *keys)

    def ask(self, scope: Scope) -> None:
        if self._reads_broken_list():
            return
        by_players = any("players" in expression.names for expression in self.code.values())
        if by_players and not self.game.players:
            hint = "add a line such as players = [2, 4] at the top of game.toml"
            raise fault("unknown-name", "this check uses players, and the game gives none", self._place(), hint)
        failures: dict[object, list[tuple[int, Diagnostic]]] = {}
        for players in self.game.players if by_players else self.game.players[-1:] or (0,):
            for failure in self._failures({**scope, "players": players}):
                failures.setdefault(failure.subject, []).append((players, failure.found))
        for (players, found), *others in failures.values():
            message = f"with {counted(players, 'player')}, {found.message}" if by_players else found.message
            message += f"; it also fails with {listed(count for count, _ in others)}" if others else ""
            self.report.extend([replace(found, message=message)])

    def _reads_broken_list(self) -> bool:
        """Whether the check counts on a list that could not be read in full."""
        text = " ".join(expression.source for expression in self.code.values())
        words = {word.replace("-", "_") for word in re.findall(r"[\w-]+", text)}
        whole_game = re.search(r"\bdecks\b(?!\s*[.\[])", text)
        return any(
            deck.id in (self.check.deck, self.check.supplies) or deck.id.replace("-", "_") in words or whole_game
            for deck in (*self.game.decks.values(), self.game.units, *self.game.tables.values())
            if not is_whole(self.game, deck)
        )

    def _failures(self, scope: Scope) -> Iterator[_Failure]:
        if "when" in self.code and not holds(self.code["when"], scope):
            return
        if self.check.holds is not None:
            for card in self._cards("each", self.check.each, scope) if self.check.each is not None else [None]:
                yield from self._assertion(scope, card)
        elif self.check.supplies is not None:
            yield from self._shortages(self._deck("supplies", self.check.supplies), scope)
        else:
            yield from self._sizes(scope)

    def _deck(self, key: str, deck_id: str | None) -> Deck:
        deck = self.game.list_named(deck_id or "")
        if deck is None:
            hint = suggest(deck_id or "", self.game.all_lists)
            raise fault(
                "unknown-name",
                f'there is no deck "{deck_id}"',
                self._place(key),
                hint,
                Cause("entry", str(deck_id), "decks"),
            )
        return deck

    def _cards(self, key: str, deck_id: str | None, scope: Scope) -> list[Card]:
        deck, where = self._deck(key, deck_id), self.code.get("where")
        kept = []
        for card in deck:
            with self._blaming(card):
                if where is None or holds(where, scope, card):
                    kept.append(card)
        return kept

    @contextmanager
    def _blaming(self, card: Card | None) -> Iterator[None]:
        """Where a card's own cells make an expression fail, reports that card and lets the check go on."""
        try:
            yield
        except PnpError as error:
            found = error.diagnostics[0]
            if card is None or found.code not in ("empty-value", "bad-expression"):
                raise
            message, place = f"on {named(card)}, {found.message}", checked_by(card.place, found.place)
            self.report.extend([replace(found, message=message, place=place)])

    def _said(self, key: str, scope: Scope, card: Card | None = None) -> str | None:
        text = self.texts.get(key)
        return as_text(text(scope_of(text, scope, card))) if text else getattr(self.check, key)

    def _because(self, figures: str, scope: Scope, card: Card | None = None) -> str:
        return ": ".join(filter(None, (figures, self._said("message", scope, card))))

    @cached_property
    def _figures(self) -> Figures:
        return Figures(self.check.holds or "")

    def _assertion(self, scope: Scope, card: Card | None) -> Iterator[_Failure]:
        assertion, met = self.code["assert"], True
        with self._blaming(card):
            met = assertion(scope_of(assertion, scope, card))
        if met:
            return
        self._failed += 1
        message = self._said("message", scope, card) or f"`{' '.join(assertion.source.split())}` does not hold"
        if card and card.name not in message:
            message = f"{named(card)}: {message}"
        if self._failed <= _MOST_EXPLAINED and (figures := self._figures(scope, card)):
            message += f" ({figures})"
        place = checked_by(card.place, self._place()) if card else self._place("assert")
        hint = self._said("hint", scope, card) or "mend the data, or the check if the rules have changed"
        yield _Failure(card, Diagnostic(self.check.severity, "failed-check", message, place, hint))

    def _sizes(self, scope: Scope) -> Iterator[_Failure]:
        deck = self._deck("deck", self.check.deck)
        size = sum(card.count for card in self._cards("deck", self.check.deck, scope))
        for key, (fits, words) in _BOUNDS.items():
            bound = self.code[key](scope) if key in self.code else getattr(self.check, key)
            if key in self.code and (isinstance(bound, bool) or not isinstance(bound, int | float | Fraction)):
                hint = f"`{self.code[key].source}` gives something else"
                raise fault("bad-value", f"{key} must give a number", self._place(key), hint)
            if bound is None or fits(size, bound):
                continue
            noun = "unit" if deck.id == UNITS else "card"
            figures = f"{called(deck)} has {counted(size, noun)}"
            figures += f" where `{self.check.where}`" if self.check.where else ""
            figures += f", and needs {words}{as_text(bound)}" + (
                f" ({self.code[key].source})" if key in self.code else ""
            )
            hint = f"{'add' if size < bound else 'take out'} {counted(math.ceil(abs(size - bound)), noun)}"
            place, hint = checked_by(deck.place, self._place()), self._said("hint", scope) or hint
            yield _Failure(
                key, Diagnostic(self.check.severity, "deck-size", self._because(figures, scope), place, hint)
            )

    def _shortages(self, demand: Deck, scope: Scope) -> Iterator[_Failure]:
        deck, by = self._deck("deck", self.check.deck), self.check.by
        for each in (deck, demand):
            if by not in (keys := ["name", *(column.key for column in each.columns)]):
                message = f'the list "{each.id}" has no "{by}"'
                raise fault("unknown-name", message, self._place("by"), suggest(by, keys), Cause("field", by, each.id))
        supply = self._cards("deck", self.check.deck, scope)
        held, wanted = _copies(supply, by), _copies(list(demand), by)
        rows = {card[by]: card for card in (*reversed(demand.cards), *reversed(supply))}
        spare = [str(value) for value in held if value not in wanted]
        for value, number in wanted.items():
            if held[value] >= number:
                continue
            self._failed += 1
            what = quoted(value) if by == "name" else f"{by} {quoted(value)}"
            figures = f"{called(demand)} asks for {number:,} of {what}, and {called(deck)} has {held[value] or 'none'}"
            hint = f"add {number - held[value]:,} to {called(deck)}, or take as many from {called(demand)}"
            if not held[value] and self._failed <= _MOST_EXPLAINED and (likely := closest(str(value), spare[:200])):
                hint = f"{called(deck)} has {quoted(likely)}, which nothing asks for; should they match?"
            place, hint = checked_by(rows[value].place, self._place()), self._said("hint", scope) or hint
            message = self._because(figures, scope)
            yield _Failure(value, Diagnostic(self.check.severity, "short-supply", message, place, hint))


def _copies(cards: list[Card], key: str) -> Counter[object]:
    copies: Counter[object] = Counter()
    for card in cards:
        if card[key] not in (None, ""):
            copies[card[key]] += card.count
    return copies
