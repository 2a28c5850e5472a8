"""The decks and units that game.toml declares, read from their lists."""

import re
from dataclasses import replace
from pathlib import Path

from pnp.diagnostics import BadValue, Place, PnpError, Report
from pnp.files import Files
from pnp.loading.lists import read_deck
from pnp.loading.schema import DeckTable
from pnp.loading.toml import convert
from pnp.model.check import FieldRule
from pnp.model.colour import parse_colour
from pnp.model.deck import UNITS, Card, Deck
from pnp.model.game import Game, KeyPath, Origin
from pnp.model.request import Request
from pnp.model.shape import parse_shape
from pnp.resources import decoded, shown
from pnp.units import CARD_SIZES, Size, parse_size

LIST_SUFFIXES = (".csv", ".tsv", ".xlsx", ".ods", ".xls")


def titled(identifier: str) -> str:
    words = " ".join(re.split(r"[-_\s]+", decoded(identifier))).strip()
    return words[:1].upper() + words[1:]


def card_size(text: str, place: Place, report: Report) -> Size:
    try:
        return parse_size(text, CARD_SIZES)
    except BadValue as error:
        report.extend(error.at(place).diagnostics)
        return CARD_SIZES["poker"]


def declared_deck(game: Game, path: KeyPath, table: object, usual_size: Size, report: Report) -> Deck:
    """The deck at `path` in game.toml. Where its list cannot be read, the deck has no cards."""
    deck_id, origin, request = str(path[-1]), game.origin, game.request
    spec = convert(table, DeckTable, origin, path, report) or DeckTable()
    size = CARD_SIZES["tarot"] if deck_id == UNITS else usual_size
    if chosen := (deck_id != UNITS and request.card_size) or spec.card_size:
        size = card_size(chosen, origin.place(*path, "card_size"), report)
    colour = None
    try:
        colour = parse_colour(spec.colour, game.colours) if spec.colour else None
    except BadValue as error:
        report.extend(error.at(origin.place(*path, "colour"), "bad-colour").diagnostics)
    shape = None
    try:
        shape = parse_shape(spec.shape)
    except BadValue as error:
        report.extend(error.at(origin.place(*path, "shape")).diagnostics)
    if spec.per_player and not game.players:
        message = "per_player needs to know how many can play"
        report.error("missing-key", message, origin.place(*path, "per_player"), "add a line such as players = [2, 4]")
    return replace(
        _rows(game, path, spec, report) or Deck(deck_id, "", place=origin.place(*path)),
        title=spec.title or titled(deck_id),
        card_size=size,
        shape=shape,
        template=(deck_id != UNITS and request.template) or spec.template,
        back=spec.back,
        colour=colour,
        icon=spec.icon,
        vars=spec.vars,
        sets=max(game.players, default=1) if spec.per_player else None,
        tooltip=spec.tooltip,
        rules={key: _rule(rule, origin, (*path, "fields", key), report) for key, rule in spec.fields.items()},
    )


def _rule(table: object, origin: Origin, path: KeyPath, report: Report) -> FieldRule:
    """A rule with a fault asks nothing of its column, as what is left of it could fault sound cells."""
    rule = convert(table, FieldRule, origin, path, found := Report())
    report.extend(found)
    return rule if rule and not found.failed else FieldRule()


def with_dice_as_text(deck: Deck) -> Deck:
    """A plain 3 in a column of dice stays notation, so that rules cannot take it for a three-sided die."""
    keys = [key for key, rule in deck.rules.items() if rule.type == "dice"]

    def kept(card: Card) -> Card:
        return replace(card, fields={**card.fields, **{key: card.texts[key] for key in keys if card.texts.get(key)}})

    return replace(deck, cards=tuple(map(kept, deck.cards))) if keys else deck


def list_request(spec: DeckTable, asked: Request) -> Request:
    """How a deck's list is read: as its table says, and otherwise as the command line does."""
    return Request(
        asked.game,
        sheet=spec.sheet or asked.sheet,
        count_column=asked.count_column if spec.count_column is None else spec.count_column,
        name_column=spec.name_column or asked.name_column,
        encoding=spec.encoding or asked.encoding,
        header=spec.header and asked.header,
    )


def find_lists(files: Files, deck_id: str, spec: DeckTable, place: Place) -> list[Path]:
    """The files that a deck could come from. JSON and YAML have other uses, so a spreadsheet comes before them."""
    stems = dict.fromkeys([deck_id, deck_id.replace("-", "_")])
    for suffixes in (LIST_SUFFIXES, (".json", ".yaml", ".yml")):
        names = [spec.file] if spec.file else [stem + suffix for stem in stems for suffix in suffixes]
        if found := [file for name in names if (file := files.find(name, place))]:
            return found
    return []


def _rows(game: Game, path: KeyPath, spec: DeckTable, report: Report) -> Deck | None:
    deck_id, place = str(path[-1]), game.origin.place(*path, "file")
    try:
        files = find_lists(game.files, deck_id, spec, place)
        if not files:
            name = shown(game.folder / (spec.file or deck_id + LIST_SUFFIXES[0]))
            hint = "fetch it with `pnp pull`" if spec.source else 'put it there, or name it with file = "…"'
            report.error("missing-file", f'the list of "{deck_id}" is missing: there is no {name}', place, hint)
            return None
        if len(files) > 1:
            message = f'"{deck_id}" could come from {files[0].name} or from {files[1].name}'
            report.error("ambiguous-file", message, place, f'say which, as in file = "{files[1].name}"')
        deck = read_deck(game.files.use(files[0], place), deck_id, list_request(spec, game.request), report)
    except PnpError as error:
        report.extend(error.diagnostics)
        return None
    game.files.embedded.update(deck.pictures if deck else {})
    return deck
