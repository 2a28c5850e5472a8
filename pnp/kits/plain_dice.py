"""The ordinary dice that a game leaves its players to bring, which a virtual table must supply."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from pnp.diagnostics import BadValue
from pnp.dice import Dice, Operation, Roll, Successes, parse_dice
from pnp.model.game import Game

MOST_ALIKE = 12
_MOST_SIDES = 100
_NUMBERS = "one two three four five six seven eight nine ten eleven twelve"
_WORDS = {word: number for number, word in enumerate(_NUMBERS.split(), 1)} | {"twenty": 20, "pair of": 2}
_NUMBER = rf"[0-9]{{1,3}}|{'|'.join(_WORDS)}"
# "2d6", "a d20", "two red six-sided dice" and "3 dice". W is the D of German, as in "2W6".
_NEEDED = re.compile(
    rf"\b(?:(?P<count>{_NUMBER})(?:\s?[x×]\s?|\s(?:(?!(?:and|or|an?|{_NUMBER})\s)[a-z]+\s)??)?)?"
    rf"(?:[dw](?P<short>[0-9]{{1,3}})s?|(?P<long>{_NUMBER})[- ]sided|die|dice|würfel|dés?|dados?)\b(?: die| dice)?"
)


def plain_dice(game: Game) -> Counter[int]:
    """How many there are of each number of sides: enough for the game's `needs`, and for any one cell of dice.

    A die piece with the usual numbers counts towards them.
    """
    written, wanted = game.as_written, Counter[int]()
    for need in written.needs:
        for found in _NEEDED.finditer(need.lower()):
            if need[found.start() : found.end()] == "die" and not written.language.startswith("en"):
                continue  # It is a common word in German and Dutch.
            wanted[_number(found["short"] or found["long"] or "6")] += _number(found["count"] or "1")
    for deck in written.all_lists.values():
        keys = [key for key, rule in deck.rules.items() if rule.type == "dice"]
        for text in sorted({card.texts.get(key, "") for card in deck for key in keys}):
            with suppress(BadValue):
                wanted |= sum(_thrown(parse_dice(text)), Counter())
    for piece in (piece for group in game.pieces.values() for piece in group if piece.kind == "die"):
        if not piece.faces:
            wanted[len(piece.die_faces)] -= piece.count
    return Counter({sides: min(n, MOST_ALIKE) for sides, n in sorted((+wanted).items()) if 2 <= sides <= _MOST_SIDES})


def _number(text: str) -> int:
    return _WORDS.get(text) or int(text)


def _thrown(roll: Roll) -> Iterator[Counter[int]]:
    if isinstance(roll, Dice):
        yield Counter({roll.sides: roll.count})
    elif isinstance(roll, Successes):
        yield from _thrown(roll.dice)
    elif isinstance(roll, Operation):
        yield from (*_thrown(roll.left), *_thrown(roll.right))
