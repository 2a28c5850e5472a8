"""Blank and repeated names, and gaps in a numbered run."""

import re
from collections import defaultdict
from collections.abc import Container, Mapping
from itertools import pairwise

from pnp.checks.wording import called, listed
from pnp.diagnostics import Report, counted, quoted
from pnp.model.deck import Card, Deck
from pnp.model.game import Game

_NUMBERED = re.compile(r"([^0-9]*)([0-9]{1,9})([^0-9]*)")
_SERIALS = ("id", "no", "number", "card_no", "card_number")

Run = dict[int, tuple[Card, str]]
"""Each number, with its first card and its digits as typed."""
Runs = Mapping[tuple[str, str], Run]
"""By the text before and after the number."""


def check_names(game: Game, deck: Deck, report: Report) -> None:
    by_name: dict[str, list[Card]] = defaultdict(list)
    for card in deck:
        by_name[card.name].append(card)
    blank, repeated = by_name.pop("", []), [cards for cards in by_name.values() if len(cards) > 1]
    runs = _runs(deck, "name")
    meant = {name for cards in repeated if (name := _next_in_run(cards[0].name, runs))}
    if game.bare:
        _note(deck, blank, repeated, report)
    else:
        for card in blank:
            message = f"a row of {called(deck)} has no name"
            report.error("blank-name", message, card.place, "give it a name, or delete the row")
        for cards in repeated:
            _repeated(deck, cards, runs, report)
    if deck.table:
        return
    _gaps(game, deck, "name", runs, () if game.bare else meant, report)
    for column in deck.columns:
        if column.key in _SERIALS and len({card[column.key] for card in deck}) == len(deck.cards):
            _gaps(game, deck, column.key, _runs(deck, column.key), (), report)


def _note(deck: Deck, blank: list[Card], repeated: list[list[Card]], report: Report) -> None:
    if blank:
        message = f"{called(deck)} has {counted(len(blank), 'row')} with no name"
        report.note("blank-name", message, blank[0].place, "they print with no title; fill in any that should have one")
    if repeated:
        message = f"{called(deck)} lists {listed((quoted(cards[0].name) for cards in repeated), 4)} more than once"
        place = repeated[0][1].place._replace(detail=f"first at line {repeated[0][0].place.line}")
        report.note("duplicate-name", message, place, "every row prints; delete any that is there by mistake")


def _repeated(deck: Deck, cards: list[Card], runs: Runs, report: Report) -> None:
    first, name = cards[0], cards[0].name
    hint = "rename one, or keep one row and add up the counts"
    if (meant := _next_in_run(name, runs)) and (match := _NUMBERED.fullmatch(name)):
        run = runs[match[1], match[3]]
        hint = f"the names before it run {run[min(run)][0].name} to {name}; did you mean {quoted(meant)}?"
    message = f"{called(deck)} lists {quoted(name)} {'twice' if len(cards) == 2 else f'{len(cards):,} times'}"
    for card in cards[1:]:
        report.error("duplicate-name", message, card.place._replace(detail=f"first at line {first.place.line}"), hint)


def _runs(deck: Deck, key: str) -> Runs:
    """A row with a count of 0 keeps its number, which is how a designer leaves one out on purpose."""
    runs: dict[tuple[str, str], Run] = defaultdict(dict)
    for card in deck.cards + deck.left_out:
        if match := _NUMBERED.fullmatch(card.name if key == "name" else card.texts[key]):
            runs[match[1], match[3]].setdefault(int(match[2]), (card, match[2]))
    return runs


def _next_in_run(name: str, runs: Runs) -> str | None:
    """The name that a repeat of `name` was likely meant to have."""
    match = _NUMBERED.fullmatch(name)
    if not match:
        return None
    run, number = runs[match[1], match[3]], int(match[2])
    if number - 1 in run and number + 1 not in run:
        return f"{match[1]}{number + 1:0{len(match[2])}}{match[3]}"
    return None


def _gaps(game: Game, deck: Deck, key: str, runs: Runs, explained: Container[str], report: Report) -> None:
    for (before, after), run in runs.items():
        numbers = sorted(run)
        # With more gaps than one for every three numbers it is a set of values, as of coins, and not a run.
        if 3 * (numbers[-1] - numbers[0] + 1 - len(numbers)) > len(numbers):
            continue
        for low, high in pairwise(numbers):
            missing = [f"{before}{number:0{len(run[low][1])}}{after}" for number in range(low + 1, high)]
            if missing := [quoted(name) for name in missing if name not in explained]:
                ends = [quoted(before + run[number][1] + after) for number in (low, high)]
                message = f"{called(deck)} has no {key} {listed(missing, 4)}, between {ends[0]} and {ends[1]}"
                hint = "add the missing row; if it is left out on purpose, give it a count of 0"
                if game.bare:
                    report.note("number-gap", message, run[high][0].place, hint)
                else:
                    report.warning("number-gap", message, run[high][0].place, hint)
