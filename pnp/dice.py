"""Dice notation, such as `2d6+1`, `4d6kh3`, `d10!` or `d20+5 >= 15`, read into a tree that can be thrown."""

from __future__ import annotations

import math
import operator
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from pnp.diagnostics import BadValue, suggest

MAX_DICE = 1000
MAX_SIDES = 10_000
MAX_LENGTH = 200
ENDLESS = 1000
"""How often an exploding die is thrown again at most, so that dice fixed at their top face still end."""

COMPARISONS: Mapping[str, Callable[[int, int], int]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}
OPERATIONS: Mapping[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "max": max,
    "min": min,
    **COMPARISONS,
}

Die = Callable[[int], int]
"""Throws one die with so many sides."""
Bounds = tuple[float, float]
"""The least and the greatest throw, which may be infinite."""

_EXAMPLES = "write dice as in 2d6+1, 4d6kh3, d10! or d20+5 >= 15"
_SPELLINGS = str.maketrans({"−": "-", "–": "-", "×": "*", "÷": "/", "≥": ">=", "≤": "<=", "≠": "!="})
_DICE = re.compile(r"([0-9]*)d([0-9]+|%)(!o|!(?!=(?!=)))?(?:(k[hl]?|d[hl])([0-9]*))?(?![a-z_0-9])", re.IGNORECASE)
_TOKEN = re.compile(rf"{_DICE.pattern}|\w+|[<>=!]=|\S", re.IGNORECASE)


class TooManyDice(BadValue):
    """The notation is sound, but passes a limit."""


@dataclass(frozen=True)
class Number:
    value: int

    def throw(self, die: Die) -> int:
        return self.value

    def bounds(self) -> Bounds:
        return self.value, self.value


@dataclass(frozen=True)
class Dice:
    count: int
    sides: int
    explosions: int = 0
    """How often a die on its top face may be thrown again and added."""
    keep: int | None = None
    lowest: bool = False

    def faces(self, die: Die) -> list[int]:
        """The value of each die that is kept."""
        values = [self._one(die) for _ in range(self.count)]
        return values if self.keep is None else sorted(values, reverse=not self.lowest)[: self.keep]

    def _one(self, die: Die) -> int:
        total = face = die(self.sides)
        for _ in range(self.explosions):
            if face != self.sides:
                break
            total += (face := die(self.sides))
        return total

    def throw(self, die: Die) -> int:
        return sum(self.faces(die))

    def bounds(self) -> Bounds:
        kept = self.count if self.keep is None else self.keep
        return kept, math.inf if kept and self.explosions == ENDLESS else kept * self.sides * (self.explosions + 1)


@dataclass(frozen=True)
class Successes:
    """`count(5d6 >= 5)`: how many of the dice meet the target."""

    dice: Dice
    sign: str
    target: int

    def throw(self, die: Die) -> int:
        return sum(COMPARISONS[self.sign](face, self.target) for face in self.dice.faces(die))

    def bounds(self) -> Bounds:
        return 0, self.dice.bounds()[0]


@dataclass(frozen=True)
class Operation:
    """A comparison gives 1 or 0, and a division rounds down."""

    sign: str
    left: Roll
    right: Roll

    def throw(self, die: Die) -> int:
        return int(OPERATIONS[self.sign](self.left.throw(die), self.right.throw(die)))

    def bounds(self) -> Bounds:
        return joined_bounds(self.sign, self.left.bounds(), self.right.bounds())


def joined_bounds(sign: str, first: Bounds, second: Bounds) -> Bounds:
    """The bounds of an operation's result, from those of its two sides."""
    low, high = first[0] - second[1], first[1] - second[0]
    ends: list[float]
    if sign == "-":
        ends = [low, high]
    elif sign in COMPARISONS:
        ends = [int(COMPARISONS[sign](int(min(high, max(low, gap))), 0)) for gap in (-1, 0, 1)]
    elif sign == "*":
        ends = [a * b if a and b else 0 for a in first for b in second]
    elif sign == "/":
        ends = [end if abs(end) == math.inf else end // second[0] for end in first]
    else:
        ends = [{"+": a + b, "max": max(a, b), "min": min(a, b)}[sign] for a, b in zip(first, second, strict=True)]
    return min(ends), max(ends)


Roll = Number | Dice | Successes | Operation


@lru_cache(maxsize=1024)
def parse_dice(text: str, /, **names: int | str) -> Roll:
    """Read dice notation. Each of `names` stands for a number, or for dice. Raises BadValue."""
    if len(text) > MAX_LENGTH:
        raise TooManyDice(f"this roll is over the limit of {MAX_LENGTH} characters", "shorten it")
    return _Reader(text, names).whole()


class _Reader:
    def __init__(self, text: str, names: Mapping[str, int | str]) -> None:
        self._text, self._names = text, names
        tokens = [match[0] for match in _TOKEN.finditer(text.translate(_SPELLINGS))]
        self._waiting = ["==" if token == "=" else token for token in reversed(tokens)]

    def whole(self) -> Roll:
        roll = self._comparison()
        if self._waiting:
            raise self._wrong(f'"{self._waiting[-1]}" is out of place')
        return roll

    def _wrong(self, reason: str, hint: str = _EXAMPLES) -> BadValue:
        return BadValue(f'"{self._text}" is not a roll of dice: {reason}', hint)

    def _take(self, *signs: str) -> str | None:
        return self._waiting.pop() if self._waiting and self._waiting[-1] in signs else None

    def _expect(self, sign: str) -> None:
        if not self._take(sign):
            raise self._wrong(f'a "{sign}" is missing')

    def _comparison(self) -> Roll:
        roll = self._sum()
        return Operation(sign, roll, self._sum()) if (sign := self._take(*COMPARISONS)) else roll

    def _sum(self) -> Roll:
        roll = self._product()
        while sign := self._take("+", "-"):
            roll = _joined(sign, roll, self._product())
        return roll

    def _product(self) -> Roll:
        roll = self._term()
        while sign := self._take("*", "/"):
            other = self._term()
            if sign == "/" and not (isinstance(other, Number) and other.value > 0):
                raise self._wrong("a roll can be divided only by a number above 0")
            roll = _joined(sign, roll, other)
        return roll

    def _term(self) -> Roll:
        if not self._waiting:
            raise self._wrong("it ends too soon")
        token = self._waiting.pop()
        if token in ("+", "-"):
            return self._term() if token == "+" else _joined("-", Number(0), self._term())
        if token == "(":
            roll = self._comparison()
            self._expect(")")
            return roll
        if token.isascii() and token.isdigit():
            return Number(int(token))
        if match := _DICE.fullmatch(token.lower()):
            return self._dice(match)
        if token in ("max", "min", "count") and self._take("("):
            return self._call(token)
        if token in self._names:
            value = self._names[token]
            return parse_dice(value) if isinstance(value, str) else Number(int(value))
        hint = suggest(token, self._names) if self._names else _EXAMPLES
        raise self._wrong(f'"{token}" is neither a number nor dice', hint)

    def _call(self, name: str) -> Roll:
        roll = self._comparison()
        while name != "count" and self._take(","):
            roll = _joined(name, roll, self._comparison())
        self._expect(")")
        if name != "count":
            return roll
        match roll:
            case Operation(sign, Dice() as dice, Number(target)) if sign in COMPARISONS:
                return Successes(dice, sign, target)
        raise self._wrong("count compares dice with a number", "write it as in count(5d6 >= 5)")

    def _dice(self, match: re.Match[str]) -> Dice:
        count, sides = int(match[1] or 1), 100 if match[2] == "%" else int(match[2])
        if count > MAX_DICE or sides > MAX_SIDES:
            limits = f"{MAX_DICE:,} dice of {MAX_SIDES:,} sides"
            raise TooManyDice(f'"{match[0]}" is over the limit of {limits}', "use fewer or smaller dice")
        if sides < 1 or (sides == 1 and match[3] == "!"):
            raise self._wrong("a die needs a side" if sides < 1 else "a d1 would explode for ever")
        explosions = {None: 0, "!o": 1, "!": ENDLESS}[match[3]]
        if not match[4]:
            return Dice(count, sides, explosions)
        number = int(match[5] or 1)
        if number > count:
            raise self._wrong(f"it picks {number} of only {count}")
        keep = count - number if match[4].startswith("d") else number
        return Dice(count, sides, explosions, keep, lowest=match[4] in ("kl", "dh"))


def _joined(sign: str, left: Roll, right: Roll) -> Roll:
    if isinstance(left, Number) and isinstance(right, Number):
        return Number(OPERATIONS[sign](left.value, right.value))
    return Operation(sign, left, right)
