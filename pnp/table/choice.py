"""The one interface through which a person, a bot or a replay answers the rules."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, Generic, Protocol, TypeVar

from pnp.model.game import Game

T = TypeVar("T")

Shorthand = Callable[[str], Sequence[Any] | None]
"""Reads what a person types as answers to this choice and the next ones, or gives None. ValueError refuses it."""


class Asker(Protocol):
    """What a choice needs of the table that asks it."""

    game: Game

    def view(self, seat: int | None) -> Any: ...

    def _stream_of(self, seat: int) -> Random: ...


class Choice(Generic[T]):
    """A question put to one seat. Whoever answers returns one of `options`."""

    __slots__ = ("_label", "_shorthand", "_table", "_view", "about", "options", "question", "seat")

    def __init__(
        self,
        table: Asker,
        seat: int,
        question: str,
        options: Sequence[T],
        about: Any,
        label: Callable[[T], str],
        shorthand: Shorthand | None = None,
    ) -> None:
        self.seat = seat
        self.question = question
        """As the rules wrote it, with any {} unfilled, so that a bot can tell its kinds of choice apart."""
        self.options = options
        self.about = about
        self._table, self._label, self._shorthand = table, label, shorthand
        self._view: Any = None

    @property
    def game(self) -> Game:
        return self._table.game

    @property
    def view(self) -> Any:
        """What this seat may see. It is made on first use."""
        if self._view is None:
            self._view = self._table.view(self.seat)
        return self._view

    @property
    def random(self) -> Random:
        """This seat's own seeded stream. Drawing from it never changes the dice."""
        return self._table._stream_of(self.seat)

    @property
    def prompt(self) -> str:
        return self.question if self.about is None else self.question.format(self.about)

    @property
    def labels(self) -> list[str]:
        return [str(self._label(option)) for option in self.options]


Bot = Callable[[Choice[Any]], Any]


class IllegalChoice(ValueError):
    def __init__(self, choice: Choice[Any], answer: object, bot: Bot) -> None:
        super().__init__(f'the bot answered {answer!r:.80} to "{choice.prompt}", which is not one of the options')
        self.bot = bot


class OneGame:
    """A bot for one seat in one game. A class is made when it is first asked, so that its faults arise in the game."""

    def __init__(self, bot: Bot | type) -> None:
        self._given = bot
        self._made: Bot | None = None

    def __call__(self, choice: Choice[Any]) -> Any:
        """Raises IllegalChoice if the answer is not an option."""
        if self._made is None:
            self._made = self._given() if isinstance(self._given, type) else self._given
        answer = self._made(choice)
        if answer not in choice.options:
            raise IllegalChoice(choice, answer, self._made)
        return answer


def random_bot(choice: Choice[T]) -> T:
    """Takes any option, each as likely as the next."""
    return choice.options[int(choice.random.random() * len(choice.options))]


def scripted(*answers: object, then: Bot | None = None) -> Bot:
    """A bot for tests. Each answer is an option, or part of its label; `then` takes over when they run out."""
    left = list(reversed(answers))

    def answer(choice: Choice[Any]) -> Any:
        if not left:
            if then is None:
                raise LookupError(f'the script has no answer to "{choice.prompt}": {choice.labels}')
            return then(choice)
        wanted = left.pop()
        if wanted in choice.options:
            return wanted
        labels = choice.labels
        for fits in (str.__eq__, str.__contains__):
            for option, label in zip(choice.options, labels, strict=True):
                if fits(label, str(wanted)):
                    return option
        raise LookupError(f'"{wanted}" does not answer "{choice.prompt}": {labels}')

    return answer
