"""Variants and `--set`: both change parameters and the fields of named cards."""

import re
import tomllib
from dataclasses import replace
from typing import Any

from pnp.diagnostics import Cause, Place, PnpError, Report, fault, suggest
from pnp.loading.lists import parse_value
from pnp.model.deck import MAX_COPIES, Card, Deck
from pnp.model.game import Game, PlayerCount
from pnp.resources import decoded

CARD_KEY = re.compile(r"\s*([^\[\]]+?)\s*\[(.*)\]\s*\.\s*([^\]]+?)\s*", re.DOTALL)
_SETTING = re.compile(r"([^=\[]*(?:\[.*?\]\s*\.[^=]*)?)=(.*)", re.DOTALL)
_TRUTH = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}
_FORM = 'write PARAMETER=VALUE or "DECK[Card name].FIELD=VALUE"'


def with_changes(game: Game, report: Report) -> Game:
    """The game with its requested variants and settings applied. Every other variant is tried too, for its faults."""
    for name in game.variants:
        if name not in game.request.variants:
            _with_variant(game, name, report)
    for name in game.request.variants:
        if name in game.variants:
            game = _with_variant(game, name, report)
        else:
            message = f'{game.title} has no variant "{name}"'
            report.error("unknown-variant", message, game.origin.place("variants"), suggest(name, game.variants))
    for setting in map(decoded, game.request.settings):
        place = Place(detail=f"--set {setting}")
        if match := _SETTING.fullmatch(setting):
            game = _changed(game, match[1], match[2], place, report)
        else:
            report.error("bad-setting", f'cannot read the setting "{setting}"', place, _FORM)
    return game


def player_counts(written: PlayerCount | None, place: Place, report: Report) -> tuple[int, ...]:
    """Every number of players that a `players` key allows. There are none if it is left out, or runs backwards."""
    fewest, most = (written,) * 2 if isinstance(written, int) else written or (1, 0)
    if written and fewest > most:
        report.error("bad-value", "players runs backwards", place, f"write [{most}, {fewest}]")
    return tuple(range(fewest, most + 1))


def _with_variant(game: Game, name: str, report: Report) -> Game:
    variant = game.variants[name]
    if players := player_counts(variant.players, game.origin.place("variants", name, "players"), report):
        game = replace(game, players=players)
    for key in variant.unset:
        game = _changed(game, key, None, game.origin.place("variants", name, "unset"), report)
    for key, value in variant.set.items():
        game = _changed(game, key, value, game.origin.place("variants", name, "set", key), report)
    return game


def _changed(game: Game, key: str, value: Any, place: Place, report: Report) -> Game:
    """`value` is None to unset."""
    try:
        if match := CARD_KEY.fullmatch(key):
            return _with_field(game, match[1], match[2].strip(), match[3], value, place)
        return _with_parameter(game, key.strip(), value, place)
    except PnpError as error:
        report.extend(error.diagnostics)
        return game


def _with_parameter(game: Game, key: str, value: Any, place: Place) -> Game:
    key = key if key in game.params else key.replace("-", "_")
    if key not in game.params:
        hint = suggest(key, game.params) if game.params and "[" not in key else _FORM
        raise fault("unknown-name", f'there is no parameter "{key}"', place, hint, Cause("entry", key, "parameters"))
    if value is None:
        return replace(game, params={name: kept for name, kept in game.params.items() if name != key})
    return replace(game, params={**game.params, key: _like(game.params[key], value, key, place)})


def _like(old: Any, value: Any, key: str, place: Place) -> Any:
    """`value` as the kind of value that the parameter has. A word may give way to a number."""
    new = value
    if isinstance(value, str):
        text = value.strip()
        if isinstance(old, bool):
            new = _TRUTH.get(text.lower(), text)
        elif isinstance(old, list | dict):
            try:
                new = tomllib.loads(f"value = {text if text[:1] in '[{' else f'[{text}]'}")["value"]
            except (ValueError, RecursionError):
                new = text
        elif not isinstance(old, str) or str(parse_value(text)) == text:
            new = parse_value(text)
    kinds: dict[type, tuple[tuple[type, ...], str]] = {
        bool: ((bool,), "true or false"),
        int: ((int,), "a whole number"),
        float: ((int, float), "a number"),
        list: ((list,), "a list, as in [1, 2]"),
        dict: ((dict,), "a table, as in {a = 1}"),
    }
    allowed, words = kinds.get(type(old), ((type(new),), ""))
    if type(new) not in allowed:
        raise fault("bad-setting", f'{key} must be {words}, not "{value}"', place, f"it is now {str(old).lower()}")
    return new


def _with_field(game: Game, deck_id: str, name: str, field: str, value: Any, place: Place) -> Game:
    deck = game.list_named(deck_id)
    if deck is None:
        raise fault(
            "unknown-name",
            f'there is no deck "{deck_id}"',
            place,
            suggest(deck_id, game.all_lists),
            Cause("entry", deck_id, "decks"),
        )
    rows = sorted(deck.cards + deck.left_out, key=lambda card: card.place.line or 0)
    if not rows:
        return game  # The list could not be read, and that has been reported.
    if name != "*" and all(card.name != name for card in rows):
        hint = suggest(name, (card.name for card in rows))
        raise fault("unknown-name", f'the list "{deck_id}" has no "{name}"', place, hint, Cause("field", name, deck_id))
    key = _column(deck, field, place)
    text = "" if value is None else ("yes" if value else "") if isinstance(value, bool) else str(value).strip()
    rows = [_with_cell(card, key, text, place) if name in ("*", card.name) else card for card in rows]
    deck = replace(
        deck,
        cards=tuple(card for card in rows if card.count),
        left_out=tuple(card for card in rows if not card.count),
    )
    return game.with_lists({deck_id: deck})


def _column(deck: Deck, field: str, place: Place) -> str:
    keys = {"name": "name", "count": "count"} | {column.label.casefold(): column.key for column in deck.columns}
    keys |= {column.key: column.key for column in deck.columns}
    if field.casefold() not in keys:
        hint = suggest(field, dict.fromkeys(keys.values()))
        raise fault(
            "unknown-name", f'the list "{deck.id}" has no column "{field}"', place, hint, Cause("field", field, deck.id)
        )
    return keys[field.casefold()]


def _with_cell(card: Card, key: str, text: str, place: Place) -> Card:
    value = parse_value(text)
    if key == "name":
        return replace(card, name=text)
    if key != "count" or key in card.fields:
        return replace(card, fields={**card.fields, key: value}, texts={**card.texts, key: text})
    if not isinstance(value, int) or value < 0:
        raise fault("bad-setting", f'"{text}" is not a number of copies', place, "write 0 or a larger whole number")
    if value > MAX_COPIES:
        raise fault("limit", f"{value:,} is over the limit of {MAX_COPIES:,} copies of a row", place, "use fewer")
    return replace(card, count=value)
