"""People at the terminal: what they are shown, and how they are asked."""

import shutil
import sys
import time
from collections.abc import Container, Sequence
from typing import Any

import click

from pnp.cli.redraw import news
from pnp.cli.terminal import answer, answers, plain
from pnp.cli.typed import matching, own_texts
from pnp.diagnostics import clipped
from pnp.sim.session import Left, Session, Undone
from pnp.table import Choice, draw_rows
from pnp.table.watcher import Watcher

_LISTED = 120
_LEAVE = ("q", "quit")
_UNDO = ("u", "undo")
_HELP = "Type an option, part of one, or its number; ? shows the table, u takes back a choice, and q leaves."


class Terminal(Watcher):
    """Prints the public log, and a seat's secrets only while that seat has the keyboard."""

    session: Session

    def __init__(self, seats: Sequence[int], *, asking: bool, delay: float) -> None:
        super().__init__()
        self._seats, self._asking, self._delay = seats, asking, delay
        self._seated = seats[0] if len(seats) == 1 else None
        self._secrets: dict[int, list[str]] = {seat: [] for seat in seats}
        self._recent: list[str] = []
        self._drawn = ""
        self._new_round = False
        self._catching_up = False
        """True while the game is played again, unseen, up to a choice that was taken back."""
        self._ahead: list[tuple[int, Any]] = []
        """What is left of a shorthand: seats, and their answers."""
        self._unasked: set[int] = set()
        """The numbers of the choices that a shorthand answered."""

    def line(self, text: str, only: int | None) -> None:
        self._ahead.clear()  # Once something has happened, the rest of a shorthand is stale.
        if self._catching_up:
            return
        if only is None:
            self._recent.append(text)
        if only is None or (only == self._seated and len(self._seats) == 1):
            answer(f"  {text}")
        elif only in self._secrets:
            self._secrets[only].append(text)

    def round(self, number: int) -> None:
        self._new_round = True
        if self._catching_up:
            return
        if not self._asking:
            self.draw()
            time.sleep(self._delay)
        answer(f"\nRound {number}", bold=True)

    def draw(self, *, again: bool = False, last: bool = False) -> None:
        """The table as whoever has the keyboard sees it, if it has changed: whole once a round, then only the news."""
        drawing = self.session.table.drawing(self._seated)
        whole = again or ((self._new_round or last) and drawing != self._drawn)
        if shown := drawing if whole else news(self._drawn, drawing):
            answer(f"\n{shown}\n")
            self._new_round = False
        self._drawn = drawing

    def wait(self, seat: int, prompt: str) -> None:
        if self._asking and seat in self._seats and not (self.session.replaying or self._catching_up):
            self._hand_to(seat)
            self._read(f"{self.session.table.names[seat]}: {prompt} (Enter) ")

    def ask(self, choice: Choice[Any]) -> Any:
        self._catching_up = False
        if taken := self._typed_ahead(choice):
            self._unasked.add(len(self.session.answers))
            return taken[0]
        self._hand_to(choice.seat)
        labels = choice.labels
        answer(f"{self.session.table.names[choice.seat]}: {choice.prompt}", bold=True)
        _list(labels, range(len(labels)), _LISTED)
        while True:
            typed = self._read("Choose: " if _renumbered(labels) else f"Choose 1-{len(labels)}: ", own_texts(labels))
            if typed == "?":
                self.draw(again=True)
                _list(labels, range(len(labels)), len(labels))
            elif taken := self._understood(typed, choice, labels):
                return taken[0]

    def _understood(self, typed: str, choice: Choice[Any], labels: Sequence[str]) -> list[Any]:
        """The one option that was meant. Where there is none, it says why and gives an empty list."""
        if choice._shorthand and typed.casefold() not in own_texts(labels):
            try:
                self._ahead = [(choice.seat, option) for option in choice._shorthand(typed) or ()]
            except ValueError as error:
                answer(f"{clipped(error, 200)}.")
                return []
            if taken := self._typed_ahead(choice):
                return taken
        fits = matching(typed, choice, labels)
        if len(fits) == 1:
            return [choice.options[fits[0]]]
        if fits:
            answer(f'"{typed[:40]}" fits more than one option:')
            _list(labels, fits, _LISTED)
        else:
            answer(f'"{typed[:40]}" is not an option. {_HELP}' if typed else _HELP)
        return []

    def _typed_ahead(self, choice: Choice[Any]) -> list[Any]:
        """The next answer of a shorthand that fits. One that does not was for a lone option, which is never asked."""
        while self._ahead:
            seat, option = self._ahead.pop(0)
            if seat == choice.seat and option in choice.options:
                return [option]
        return []

    def _undo(self) -> None:
        """Raises Undone, unless no person has chosen anything yet."""
        made = self.session.answers
        own = [n for n, one in enumerate(made) if one.seat in self._seats and n not in self._unasked]
        if not own:
            answer("There is no choice to take back.")
            return
        answer(f'\nTook back "{made[own[-1]].label}".', bold=True)
        self._unasked = {number for number in self._unasked if number < own[-1]}
        self._catching_up, self._drawn, self._recent = True, "", []
        for lines in self._secrets.values():
            lines.clear()
        raise Undone(own[-1])

    def _hand_to(self, seat: int) -> None:
        table = self.session.table
        if seat != self._seated:
            secret = self._secrets[seat] or table.drawing(seat) != table.drawing(self._seated)
            if secret and sys.stdin and sys.stdin.isatty():
                click.clear()
                answer("\n".join(f"  {text}" for text in self._recent[-20:]))
                self._read(f"Pass the keyboard to {table.names[seat]} (Enter) ")
            self._seated, self._drawn = seat, "" if secret else self._drawn
        for text in self._secrets[seat]:
            answer(f"  {text}")
        self._secrets[seat].clear()
        self.draw()

    def _read(self, prompt: str, options: Container[str] = ()) -> str:
        """A line from the keyboard. A word that leaves or undoes does so, unless it is one of `options`."""
        while (typed := self._line(prompt)).casefold() not in options and typed.casefold() in (*_LEAVE, *_UNDO):
            if typed.casefold() in _LEAVE:
                raise Left
            self._undo()
        return typed

    def _line(self, prompt: str) -> str:
        click.echo(plain(prompt), answers(), nl=False)
        try:
            line = sys.stdin.readline() if sys.stdin else ""
        except UnicodeDecodeError:
            line = "\ufffd"
        except (OSError, ValueError):
            line = ""
        if not line or not sys.stdin.isatty():
            answer(line.strip()[:200])
        if not line:
            raise Left
        return line.strip()


def _renumbered(labels: Sequence[str]) -> bool:
    """Whether some option's menu number is another option's own text, so that menu numbers would mislead."""
    texts = own_texts(labels)
    return any(texts.get(str(index + 1), index) != index for index in range(len(labels)))


def _list(labels: Sequence[str], indexes: Sequence[int], most: int) -> None:
    digits, bare = len(str(len(labels))), _renumbered(labels)
    items = [("  " if bare else f"{index + 1:>{digits + 2}}. ") + labels[index] for index in indexes[:most]]
    across = max(1, min(shutil.get_terminal_size().columns, 120) // (max(map(len, items)) + 2)) if len(items) > 8 else 1
    down = -(-len(items) // across)
    answer(draw_rows(items[row::down] for row in range(down)))
    if len(indexes) > most:
        answer(f"  … and {len(indexes) - most:,} more. {_HELP}")
