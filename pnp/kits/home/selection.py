"""--only: the decks, roles and named cards that a partial build prints."""

from collections.abc import Iterable
from dataclasses import dataclass

from pnp.checks.purpose import Wanted
from pnp.diagnostics import Report, suggest
from pnp.kits.editions import safe_name
from pnp.kits.home.choices import OptionError
from pnp.model.deck import UNITS, Card, Deck
from pnp.model.game import Game

ROLES = (
    "cards",
    "stat-blocks",
    "boards",
    "pieces",
    "reference",
    "rules",
    "document",
    "box",
    "cut",
    "guide",
    "combined",
)
_ABOUT_THE_KIT = frozenset({"cut", "guide", "combined"})


@dataclass(frozen=True)
class Selection:
    """Everything that any of its terms names; with no terms, the whole kit. Names are case-folded."""

    decks: frozenset[str] = frozenset()
    roles: frozenset[str] = frozenset()
    cards: frozenset[str] = frozenset()

    @property
    def partial(self) -> bool:
        return bool(self.decks or self.roles or self.cards)

    @property
    def covers_all(self) -> bool:
        """Whether the whole kit is laid out, as it is for a guide or a combined file that is asked for alone."""
        return not (self.decks or self.cards or self.roles - _ABOUT_THE_KIT)

    def has_role(self, role: str) -> bool:
        return role in self.roles or self.covers_all

    def has_deck(self, deck: Deck) -> bool:
        return self.has_role("stat-blocks" if deck.id == UNITS else "cards") or bool(self.decks & _names(deck))

    def has_card(self, card: Card) -> bool:
        return card.name.casefold() in self.cards

    def wanted(self, game: Game) -> Wanted:
        """The selection as the checks ask it."""
        whole = {deck.id for deck in game.lists.values() if self.has_deck(deck)}
        return lambda role, card: self.has_role(role) if card is None else card.deck in whole or self.has_card(card)

    def words(self) -> list[str]:
        terms = [
            *(f"deck-{d}" for d in sorted(self.decks)),
            *sorted(self.roles),
            *(f"card-{c}" for c in sorted(self.cards)),
        ]
        return [safe_name("-".join(["only", *terms]), 50)] if terms else []

    def check(self, game: Game, report: Report) -> None:
        """Report the names that the game lacks."""
        lists = game.lists
        for name in sorted(self.decks.difference(*map(_names, lists.values()))):
            report.error("nothing-selected", f'{game.title} has no deck "{name}"', hint=suggest(name, lists))
        if self.cards:
            known = dict.fromkeys(card.name for deck in lists.values() for card in deck)
            for name in sorted(self.cards - {name.casefold() for name in known}):
                report.error("nothing-selected", f'{game.title} has no card "{name}"', hint=suggest(name, known))


def parse_selection(terms: Iterable[str]) -> Selection:
    found: dict[str, set[str]] = {"deck": set(), "role": set(), "card": set()}
    for term in (terms,) if isinstance(terms, str) else terms:
        kind, _, name = (part.strip().casefold() for part in term.partition(":"))
        if kind not in found or not name:
            raise OptionError(f'--only takes deck:ID, role:ROLE or card:NAME, not "{term}"')
        if kind == "role" and name not in ROLES:
            raise OptionError(f'--only: "{name}" is not a role; {suggest(name, ROLES)}')
        found[kind].add(name)
    return Selection(frozenset(found["deck"]), frozenset(found["role"]), frozenset(found["card"]))


def _names(deck: Deck) -> set[str]:
    return {deck.id.casefold(), deck.title.casefold()}
