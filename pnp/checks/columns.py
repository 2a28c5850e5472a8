"""Columns that a rule needs and the list lacks, and columns that nothing reads."""

from pnp.checks.readers import Readers, near
from pnp.checks.wording import called, checked_by, rule_place
from pnp.diagnostics import Report, closest, quoted
from pnp.model.deck import BACK, Deck
from pnp.model.game import Game

_STANDARD = ("name", "count", BACK)


def check_columns(game: Game, readers: Readers, report: Report) -> None:
    for deck in game.all_lists.values():
        if deck.cards and not game.bare:
            strangers = {c.key: c.label for c in deck.columns if c.key not in deck.rules and c.key not in _STANDARD}
            for key in _missing(game, deck, strangers, readers, report):
                strangers.pop(key, None)
            if not deck.table:
                _unread(deck, strangers, readers, report)


def _missing(game: Game, deck: Deck, strangers: dict[str, str], readers: Readers, report: Report) -> list[str]:
    """Reports each rule that has no column, and gives the columns that look like slips for those."""
    present, slips = {"name", "count", *(column.key for column in deck.columns)}, []
    for key, rule in deck.rules.items():
        if key in present:
            continue
        place = checked_by(deck.place, rule_place(game, deck, key))
        if slip := near(key, strangers) or closest(key, (name for name in strangers if name not in readers.words)):
            message = f"{called(deck)} has a column {quoted(strangers[slip])}, and lacks {quoted(key)}"
            report.error("unknown-column", message, place, f'did you mean "{key}"?')
            slips.append(slip)
            continue
        message, hint = f"{called(deck)} has no column {quoted(key)}", "add the column, or take out its rule"
        if rule.required:
            report.error("missing-column", message, place, rule.hint or hint)
        else:
            report.warning("missing-column", message, place, hint)
    return slips


def _unread(deck: Deck, strangers: dict[str, str], readers: Readers, report: Report) -> None:
    present = {column.key for column in deck.columns}
    for key, label in strangers.items():
        if key in readers.words:
            continue
        automatic = readers.prints_every_column(deck)
        # Every count is 1 where the list has no column for it.
        known = [*deck.rules, *(["count"] if deck.size == len(deck.cards) else [])]
        known += [] if automatic else [name for name in (*readers.card_fields, BACK) if name not in present]
        keep = f"if it is meant, declare it in game.toml as fields.{key} = {{}}"
        if meant := near(key, known):
            message = f"{called(deck)} has a column {quoted(label)}, which is not declared"
            report.warning("unknown-column", message, deck.place, f'did you mean "{meant}"? Or {keep}')
        elif deck.rules and not automatic:
            message = f"{called(deck)} has a column {quoted(label)}, which nothing declares, prints or reads"
            report.warning("unknown-column", message, deck.place, keep)
