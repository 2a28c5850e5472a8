"""What the learner makes of a Choice: facts about the situation, and about each option in that situation.

This is the only module of the learner that learns from a Choice. It reads the seat, the question, the options and their
labels, `about` and the view, and of the game only the cards that a label or a question names.
"""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from itertools import repeat
from math import dist
from typing import Any, NamedTuple

from pnp.sim.learner.facts import MOST_ITEMS, Facts, Point, Reader, Shape, point_of
from pnp.sim.naming import names_in, parts_of
from pnp.table import Card, Choice, Game, Space

MOST_OPTIONS = 60
"""Of more options than this, a sample is weighed."""
_WORD = re.compile(r"[^\W\d]{2,}")
_MOST_WORDS = 6
_MOST_NUMBERS = 4
_REMEMBERED = 20_000


class Sight(NamedTuple):
    question: str
    """With its numbers and any card's name taken out, so that a question written as an f-string is still one kind."""
    situation: Facts
    options: list[Facts]
    indexes: list[int]
    """Where each of `options` stands in the choice. Options that look alike are there once."""
    names: list[str]


class Memory:
    """What one seat has been asked and has answered in this game."""

    def __init__(self) -> None:
        self.asked: Counter[str] = Counter()
        self.taken: Counter[tuple[str, str]] = Counter()
        self.cards: dict[str, float] = {}
        """How often it chose each card, as words."""

    def note(self, sight: Sight, picked: int) -> None:
        name = sight.names[picked]
        self.asked[sight.question] += 1
        self.taken[sight.question, name] += 1
        if f"card={name}" in sight.options[picked].words:
            word = f"chose {sight.question}={name}"
            self.cards[word] = self.cards.get(word, 0) + 1


class _Text(NamedTuple):
    pattern: str
    card: Card | None
    facts: Facts


class _Surroundings:
    """A situation, arranged for relating options to it."""

    def __init__(self, situation: Facts, reader: Reader, last_option: Any) -> None:
        self._reader = reader
        self._paths: dict[str, list[tuple[str, float]]] = {}
        for name, number in situation.words.items():
            path, _, word = name.partition("=")
            if word != "None" and not path[-1].isdigit() and not path.endswith(".kind"):
                self._paths.setdefault(word, []).append((path, number))
        self._lists = {path: table for path, table in situation.tables.items() if type(table) is list}
        if type(last_option) is int:  # A list too short for some options is not what they number.
            self._lists = {path: items for path, items in self._lists.items() if last_option < len(items)}
        self._maps = {path: table for path, table in situation.tables.items() if type(table) is not list}
        self.landmarks = dict(situation.places)
        self._at: dict[Point, Facts] = {}
        for path, table in self._maps.items():
            if len(table) <= MOST_ITEMS and point_of(next(iter(table), None)):
                self._survey(path, table)

    def _survey(self, path: str, board: Mapping[Any, Any]) -> None:
        """Notes what lies at each place of a board, and which places have each trait."""
        alike: dict[int, tuple[Facts, list[Point]]] = {}
        for key, value in board.items():
            if point := (key.column, key.row) if type(key) is Space else point_of(key):
                facts = self._at[point] = self._reader.facts(value, f"{path}.at", 3)
                alike.setdefault(id(facts), (facts, []))[1].append(point)
        traits: dict[str, list[Point]] = {}
        for facts, points in alike.values():
            names = [f"{name}:{number > 0}" for name, number in facts.numbers.items()]
            names += self.matches(facts)
            if not facts.numbers:
                names += [name.replace("=", ":") for name in facts.words]
            for name in names:
                traits.setdefault(name, []).extend(points)
        self.landmarks.update(traits)

    def matches(self, facts: Facts) -> dict[str, float]:
        """For each word of `facts`, how often the situation has it elsewhere: cards of this suit in my hand."""
        found: dict[str, float] = {}
        for name in facts.words:
            own, _, word = name.partition("=")
            for path, number in self._paths.get(word, ()):
                found[f"{own}~{path}"] = number
        return found

    def look_up(self, key: Any, found: Facts) -> None:
        """Adds what the view's tables hold under a key."""
        if type(key) is int:
            for path, items in self._lists.items():
                if 0 <= key < len(items):
                    found.add(self._reader.facts(items[key], f"{path}.at", 3))
        if isinstance(key, int | str | Card):
            for path, table in self._maps.items():
                for form in (key, key.name) if isinstance(key, Card) else (key,):
                    if form in table:
                        found.add(self._reader.facts(table[form], f"{path}.at", 3))

    def locate(self, point: Point, found: Facts, wanted: Collection[str] | None) -> None:
        """Adds what lies at a place, and how far it is from the nearest of each landmark."""
        if point in self._at:
            found.add(self._at[point])
        for name, points in self.landmarks.items():
            if wanted is None or name in wanted:
                found.numbers[f"to {name}"] = min(map(dist, repeat(point), points))


class Eyes:
    """Reads choices for every seat of one game. With `landmarks`, it measures the distances to those alone."""

    def __init__(self, game: Game, players: int, shape: Shape, landmarks: Collection[str] | None = None) -> None:
        self._readers = [Reader(game, seat, players, shape) for seat in range(players)]
        self._names, self._landmarks = names_in(game), landmarks
        self._texts: dict[tuple[str, str], _Text] = {}

    def uneven(self) -> frozenset[str]:
        """The paths at which it has met lists of several lengths."""
        met = [(path, length) for reader in self._readers for path, own in reader.lengths.items() for length in own]
        return frozenset(path for path, times in Counter(path for path, _ in set(met)).items() if times > 1)

    def see(self, choice: Choice[Any], memory: Memory) -> Sight:
        reader = self._readers[choice.seat]
        question, card, worded = self._text(choice.question, "asked")
        situation = Facts()
        about = choice.about if choice.about is not None else card
        if about is not None:
            situation.add(reader.facts(about, "about"))
        situation.numbers.update(worded.numbers)
        if choice.view is not None:
            situation.add(reader.facts(choice.view, "view"))
        around = _Surroundings(situation, reader, choice.options[-1])
        self._stand(situation, around)
        situation.numbers["turn"] = memory.asked[question]
        situation.words[f"seat={choice.seat}"] = 1
        situation.words.update(memory.cards)
        sight = Sight(question, situation, [], [], [])
        shown = _shown(choice)
        face_down = len({label for _, _, label in shown}) == 1
        seen = set()
        for index, option, label in shown[:1] if face_down else shown:
            if isinstance(option, Card | str | int):
                if (option, label) in seen:
                    continue
                seen.add((option, label))
            name, facts = self._option(option, self._text(label, "label"), reader, around)
            if (taken := memory.taken.get((question, name))) and f"card={name}" in facts.words:
                facts.words["taken before"] = taken
            sight.options.append(facts)
            sight.indexes.append(index)
            sight.names.append(name)
        _rank(sight.options)
        return sight

    def _stand(self, situation: Facts, around: _Surroundings) -> None:
        """Adds the facts of the place where the seat, or the piece that it is asked about, stands."""
        lone = [path for path, points in situation.places.items() if len(points) == 1 and ".rivals" not in path]
        if lone:
            here = Facts()
            around.locate(situation.places[lone[0]][0], here, self._landmarks)
            here.words.update(around.matches(here))
            situation.numbers.update({f"here {name}": number for name, number in here.numbers.items()})
            situation.words.update({f"here {name}": number for name, number in here.words.items() if "~" in name})

    def _option(self, option: Any, label: _Text, reader: Reader, around: _Surroundings) -> tuple[str, Facts]:
        found = Facts()
        parts = parts_of(option)
        card = next((part for part in parts if type(part) is Card), label.card)
        if card:
            found.add(reader.facts(card, "card"))
        if option is not card and type(option) is not str:
            found.add(reader.facts(option, "option", 2))
        for key in parts if not card or card in parts else (*parts, card):
            around.look_up(key, found)
        if found.places:
            around.locate(next(iter(found.places.values()))[0], found, self._landmarks)
        if type(option) is str:
            found.say("option", option[:40])
        found.words.update(around.matches(found))
        found.add(label.facts)
        name = card.name if card else str(option)[:40] if isinstance(option, str | int) else label.pattern
        found.words[f"is={name}"] = 1
        return name, found

    def _text(self, text: str, path: str) -> _Text:
        """A label or a question as its wording, the card that it names, and its words and numbers."""
        if (path, text) in self._texts:
            return self._texts[path, text]
        pattern, card, numbers = self._names.read(text)
        pattern, facts = pattern.replace("=", ":"), Facts()
        facts.numbers = {f"{path}.{index}": number for index, number in enumerate(numbers[:_MOST_NUMBERS])}
        for word in sorted(set(_WORD.findall(pattern)[:_MOST_WORDS])) if pattern.count(" ") or card else ():
            facts.say(path, word)
        if len(self._texts) > _REMEMBERED:
            self._texts.clear()
        read = self._texts[path, text] = _Text(pattern, card, facts)
        return read


def _shown(choice: Choice[Any]) -> list[tuple[int, Any, str]]:
    """Each option to weigh, with its index and its label."""
    options, number = choice.options, len(choice.options)
    indexes: Collection[int] = range(number)
    if number > MOST_OPTIONS:
        spread = (int((step + choice.random.random()) * number / MOST_OPTIONS) for step in range(MOST_OPTIONS))
        indexes = sorted({0, number - 1, *spread})
    return [(index, options[index], str(choice._label(options[index]))) for index in indexes]


def _rank(options: list[Facts]) -> None:
    """Where options are plain numbers, how far each is from the middle one."""
    numbers = [facts.numbers["option"] for facts in options if "option" in facts.numbers]
    if len(numbers) == len(options) > 2 and (span := max(numbers) - min(numbers)):
        middle = (max(numbers) + min(numbers)) / 2
        for facts, number in zip(options, numbers, strict=True):
            facts.numbers["off the middle"] = abs(number - middle) / span
