"""People at the terminal: what they are shown, and how they are asked."""

import shutil
import sys
import time
from collections.abc import Sequence
from typing import Any

import click

from pnp.cli.terminal import answer, answers, plain
from pnp.sim.session import Left, Session
from pnp.table import Choice, draw_rows
from pnp.table.watcher import Watcher

_LISTED = 120
_LEAVE = ("q", "quit")
_HELP = "Type a number or part of an option; ? shows the table and every option, and q leaves."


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

    def line(self, text: str, only: int | None) -> None:
        if only is None:
            self._recent.append(text)
        if only is None or (only == self._seated and len(self._seats) == 1):
            answer(f"  {text}")
        elif only in self._secrets:
            self._secrets[only].append(text)

    def round(self, number: int) -> None:
        if not self._asking:
            self.draw()
            time.sleep(self._delay)
        answer(f"\nRound {number}", bold=True)

    def draw(self, *, again: bool = False) -> None:
        """The table as whoever has the keyboard sees it, unless it is unchanged."""
        drawing = self.session.table.drawing(self._seated)
        if drawing and (again or drawing != self._drawn):
            answer(f"\n{drawing}\n")
        self._drawn = drawing

    def wait(self, seat: int, prompt: str) -> None:
        if self._asking and seat in self._seats and not self.session.replaying:
            self._hand_to(seat)
            self._read(f"{self.session.table.names[seat]}: {prompt} (Enter) ")

    def ask(self, choice: Choice[Any]) -> Any:
        self._hand_to(choice.seat)
        labels = choice.labels
        answer(f"{self.session.table.names[choice.seat]}: {choice.prompt}", bold=True)
        _list(labels, range(len(labels)), _LISTED)
        while True:
            typed = self._read(f"Choose 1-{len(labels)}: ")
            if typed == "?":
                self.draw(again=True)
                _list(labels, range(len(labels)), len(labels))
                continue
            fits = _matching(typed, labels)
            if len(fits) == 1:
                return choice.options[fits[0]]
            if fits:
                answer(f'"{typed[:40]}" fits more than one option:')
                _list(labels, fits, _LISTED)
            else:
                answer(f'"{typed[:40]}" is not an option. {_HELP}' if typed else _HELP)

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

    def _read(self, prompt: str) -> str:
        click.echo(plain(prompt), answers(), nl=False)
        try:
            line = sys.stdin.readline() if sys.stdin else ""
        except UnicodeDecodeError:
            line = "\ufffd"
        except (OSError, ValueError):
            line = ""
        if not line or not sys.stdin.isatty():
            answer(line.strip()[:200])
        if not line or line.strip().lower() in _LEAVE:
            raise Left
        return line.strip()


def _matching(typed: str, labels: Sequence[str]) -> list[int]:
    """A number is always a place in the list. Other text is a whole label, or else part of one."""
    if typed.isdecimal():
        return [int(typed) - 1] if len(typed) < 10 and 1 <= int(typed) <= len(labels) else []
    text, folded = typed.casefold(), [label.casefold() for label in labels]
    if text in folded:
        return [folded.index(text)]
    return [index for index, label in enumerate(folded) if text and text in label]


def _list(labels: Sequence[str], indexes: Sequence[int], most: int) -> None:
    digits = len(str(len(labels)))
    items = [f"{index + 1:>{digits + 2}}. {labels[index]}" for index in indexes[:most]]
    across = max(1, min(shutil.get_terminal_size().columns, 120) // (max(map(len, items)) + 2)) if len(items) > 8 else 1
    down = -(-len(items) // across)
    answer(draw_rows(items[row::down] for row in range(down)))
    if len(indexes) > most:
        answer(f"  … and {len(indexes) - most:,} more. {_HELP}")
