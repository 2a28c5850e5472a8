"""The table at which one game is played: seats, rounds, chance, cards, choices and what is seen."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from math import floor
from random import Random
from typing import Any, TypeVar

from pnp.diagnostics import suggest
from pnp.dice import parse_dice
from pnp.model.deck import Card
from pnp.model.game import Game
from pnp.table.choice import Bot, Choice, IllegalChoice, Shorthand, random_bot
from pnp.table.outcome import UNFINISHED, Outcome
from pnp.table.pile import Event, Pile
from pnp.table.watcher import Watcher

T = TypeVar("T")
V = TypeVar("V")

STEPS_A_ROUND = 50_000
"""More dice and choices than this in one round mean that the round will never end."""

_STREAMS = 1024
_DICE, _SHUFFLES, _FIRST_SEAT = range(3)


class Endless(BaseException):
    """Not an Exception, so that rules cannot catch it by mistake."""


class ImpossibleDie(ValueError):
    """A test or a replay fixed a number that the die lacks."""


@lru_cache(maxsize=16)
def _numbered(players: int) -> tuple[str, ...]:
    return tuple(f"Seat {seat + 1}" for seat in range(players))


class Table:
    """`pnp simulate` and `pnp play` make the table; a test makes its own.

    `bots` answer for the seats in turn, repeated if they are too few. `dice` are rolled first, in order, and
    `stacked` names the cards on top of a deck, topmost first. `max_rounds` replaces the rules' own cap.
    """

    def __init__(
        self,
        game: Game,
        players: int | None = None,
        *,
        seed: int = 0,
        bots: Sequence[Bot | type] = (random_bot,),
        dice: Iterable[int] = (),
        stacked: Mapping[str, Sequence[str]] | None = None,
        max_rounds: int | None = None,
        _watcher: Watcher | None = None,
    ) -> None:
        self.game = game
        self.params = game.params
        self.players = players or max(game.players, default=2)
        self.seats = range(self.players)
        self.names: Sequence[str] = [*_numbered(self.players)]
        self.sides: Sequence[str] = self.names
        """Each seat's side. Wins are counted by side."""
        self.round = 0
        self.watched = _watcher is not None
        """Whether anyone reads the log. Test it before work that only a log line needs."""
        self._seed, self._watcher, self._max_rounds, self._stacked = seed * _STREAMS, _watcher, max_rounds, stacked
        self._bots = bots
        self._seated: dict[int, Bot] = {}
        self._streams: dict[int, Random] = {}
        self._die = Random(self._seed + _DICE).random
        self._chance = Random(self._seed + _SHUFFLES).random
        self._fixed = list(dice)[::-1]
        self._plain_dice = not (self._fixed or self.watched)
        self._steps = STEPS_A_ROUND
        self._cap, self._capped = 0, False
        self._see: Callable[[int | None], Any] = lambda _: None
        self._draw: Callable[[Any], str] = lambda _: ""
        self._piles: list[Pile] = []
        self._drawn: list[Event] = []
        self._used: list[Event] = []
        self._tracked: list[Card | str] = []
        self._counts: dict[str, float] = {}

    def run(self, play: Callable[["Table"], Outcome | None]) -> Outcome:
        """Play one game to its end."""
        try:
            outcome = play(self)
        except Endless:
            return UNFINISHED
        if outcome is None and self._capped:
            return UNFINISHED
        if not isinstance(outcome, Outcome) or not isinstance(outcome.reason, str):
            raise TypeError(f'play must return an Outcome, such as Outcome("most points", [seat]), not {outcome!r:.80}')
        if isinstance(outcome.winners, int) or not all(seat in self.seats for seat in outcome.winners):
            raise ValueError(f"winners must be a list of seats from 0 to {self.players - 1}, not {outcome.winners!r}")
        if outcome.scores and len(outcome.scores) != self.players:
            raise ValueError(f"scores must hold one number for each seat, not {outcome.scores!r}")
        return outcome

    # Seats and rounds

    def name_seats(self, *names: str) -> None:
        """What the log calls the seats. Spare names are ignored."""
        if len(names) < self.players:
            raise ValueError(f"{self.players} seats need {self.players} names, not {len(names)}")
        self.names = names[: self.players]

    def name_sides(self, *names: str) -> None:
        """One name makes every seat one team. Otherwise give one a seat; seats with the same name win together."""
        if len(names) not in (1, self.players):
            raise ValueError(f"give one side for all or one for each of the {self.players} seats, not {len(names)}")
        self.sides = names * self.players if len(names) == 1 else names
        if len(set(names)) == self.players > 1:
            self.names = names

    def rounds(self, cap: int = 1000) -> Iterator[int]:
        """Counts rounds from 1, and stops after `cap`."""
        last = self._cap = self._max_rounds or cap
        while self.round < last:
            self.round += 1
            self._steps = STEPS_A_ROUND
            if self._watcher:
                self._watcher.round(self.round)
            yield self.round
        self._capped = True

    # Chance

    def roll(self, dice: int | str = 6) -> int:
        """One die with so many sides, or the total of dice notation such as "2d6+1"."""
        sides: Any = dice
        try:  # Unlike a test of the type, this costs a plain die nothing.
            if sides < 1:
                raise ValueError(f"a die needs a side, and this has {sides}")
        except TypeError:
            if not isinstance(dice, str):
                raise TypeError(f'roll takes a number of sides, or dice such as "2d6+1", not {dice!r:.80}') from None
            return parse_dice(dice).throw(self.roll)
        steps = self._steps = self._steps - 1
        if steps < 0:
            raise Endless
        chance = self._die  # Python calls a local name sooner than an attribute, and games do little else but roll.
        value: int = floor(chance() * sides) + 1
        if self._plain_dice:
            return value
        if self._fixed:
            value = self._fixed.pop()
            if not 1 <= value <= sides:
                raise ImpossibleDie(f"the next fixed die is {value}, which a d{sides} cannot roll")
        if self._watcher:
            self._watcher.dice.append(value)
        return value

    def roll_off(self, seats: Iterable[int], dice: int | str = 6) -> list[int]:
        """The seats from the highest roll to the lowest. Those who tie roll again among themselves."""
        seats = list(seats)
        if len(seats) < 2:
            return seats
        if isinstance(dice, str) and len(set(parse_dice(dice).bounds())) == 1:
            raise ValueError(f'a roll-off with "{dice}" would always tie')
        rolls = {seat: self.roll(dice) for seat in seats}
        if self.watched:
            self.log("Roll-off: {}", ", ".join(f"{self.names[seat]} rolls {roll}" for seat, roll in rolls.items()))
        order = []
        for value in sorted(set(rolls.values()), reverse=True):
            order += self.roll_off([seat for seat in seats if rolls[seat] == value], dice)
        return order

    def uniform(self, low: float = 0.0, high: float = 1.0) -> float:
        """A number from `low` up to `high`, for chance that no die gives, such as a place on an open table."""
        return low + (high - low) * self._chance()

    # Cards

    def pile(self, seat: int | None = None) -> Pile:
        """An empty pile. Cards drawn onto it count as drawn by `seat`."""
        return self._lay_pile([], seat, None)

    def _lay_pile(self, cards: list[Card], seat: int | None, refill: Pile | None) -> Pile:
        pile = Pile(cards, seat, refill, self._chance, self._drawn)
        self._piles.append(pile)
        return pile

    def deck(self, deck_id: str, *, refill: Pile | None = None, seat: int | None = None) -> Pile:
        """Every copy of a deck's cards, shuffled. When it runs out, `refill` is shuffled to make it anew."""
        deck = self.game.decks.get(deck_id)
        if deck is None:
            raise LookupError(f'the game has no deck "{deck_id}"; {suggest(deck_id, self.game.decks)}')
        cards = deck.copies()
        pile = self._lay_pile(cards, seat, refill)
        pile.shuffle()
        if self._stacked:
            top = [cards.pop(cards.index(deck[name])) for name in self._stacked.get(deck_id, ())]
            cards += reversed(top)
        return pile

    def cards(self) -> Counter[Card]:
        """How many copies of each card lie in all the piles."""
        return Counter(card for pile in self._piles for card in pile)

    # Choices

    def choose(
        self,
        seat: int,
        question: str,
        options: Sequence[T],
        *,
        about: object = None,
        label: Callable[[T], str] = str,
        shorthand: Shorthand | None = None,
    ) -> T:
        """Ask a seat to pick one of `options`. A lone option is taken without asking.

        `about` fills a {} in the question and is handed to bots. `label` words an option for a person, and
        `shorthand` turns something else that a person types into answers to this choice and the next ones.
        """
        self._steps -= 1
        if self._steps < 0:
            raise Endless
        if len(options) < 2:
            if not options:
                raise ValueError(f'there is no option to choose for "{question}"')
            return options[0]
        bot = self._seated.get(seat) or self._seat_bot(seat)
        choice = Choice(self, seat, question, options, about, label, shorthand)
        answer: T = bot(choice)
        if answer not in options:
            raise IllegalChoice(choice, answer, bot)
        return answer

    def _seat_bot(self, seat: int) -> Bot:
        if seat not in self.seats:
            raise ValueError(f"seats run from 0 to {self.players - 1}, and {seat!r} is not one")
        bot = self._bots[seat % len(self._bots)]
        seated = self._seated[seat] = bot() if isinstance(bot, type) else bot
        return seated

    def _stream_of(self, seat: int) -> Random:
        if seat not in self._streams:
            self._streams[seat] = Random(self._seed + _FIRST_SEAT + seat)
        return self._streams[seat]

    def wait(self, seat: int, prompt: str) -> None:
        """Let a person press Enter before a step that needs no choice. Bots do not wait."""
        if self._watcher:
            self._watcher.wait(seat, prompt)

    # What is seen

    def show(self, see: Callable[[int | None], V], draw: Callable[[V], str] = str) -> None:
        """`see(seat)` gives what a seat may see, or with None an onlooker; `draw` makes text of that.

        Neither is called until a bot or a person looks.
        """
        self._see, self._draw = see, draw

    def view(self, seat: int | None) -> Any:
        return self._see(seat)

    def drawing(self, seat: int | None) -> str:
        return self._draw(self._see(seat))

    def log(self, text: str, *values: object, only: int | None = None) -> None:
        """A line of the game's story. `values` fill its {} only if it is read. `only` keeps it for one seat's eyes."""
        if self._watcher:
            self._watcher.line(text.format(*values) if values else text, only)

    # Events, which the simulator counts

    def use(self, what: Card | str, seat: int | None = None) -> None:
        """A card was played, a unit acted, or a named ability was used."""
        self._used.append((what, seat))

    def track(self, *things: Card | str) -> None:
        """Units and abilities to report even if they are never used."""
        self._tracked += things

    def count(self, name: str, amount: float = 1) -> None:
        """Add to a figure of the game's own, which is reported as a mean for each game."""
        self._counts[name] = self._counts.get(name, 0) + amount
