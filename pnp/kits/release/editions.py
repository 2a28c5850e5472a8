"""The editions of a release, checked and laid out but not yet written."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import msgspec

from pnp.checks.pipeline import Review, check
from pnp.diagnostics import BadValue, Diagnostic, PnpError, Report
from pnp.kits.home.cards import card_parts, selected_runs
from pnp.kits.home.changes import Baseline, compare, saved
from pnp.kits.home.choices import Choices, parse_paper
from pnp.kits.home.differences import change_list, differences
from pnp.kits.home.kit import plan_kit
from pnp.kits.home.part import Part
from pnp.kits.home.selection import Selection
from pnp.kits.manifest import CardChange
from pnp.kits.purposes import home_purpose
from pnp.kits.release.record import Cards, Record, public_cells
from pnp.loading.catalogues import po_name
from pnp.loading.game import read_game
from pnp.model.catalogue import phrase
from pnp.model.game import Game
from pnp.model.language import language_tag
from pnp.progress import Progress
from pnp.sheets.grid import Setup
from pnp.units import parse_length


class Update(NamedTuple):
    """What brings a copy of an earlier release up to date."""

    parts: Sequence[Part]
    changes: tuple[CardChange, ...]


class Edition(NamedTuple):
    folder: str
    review: Review
    choices: Choices
    parts: Sequence[Part]
    cards: Cards
    update: Update | None
    """None where there is no earlier release, or it lacks this language in this ink."""


def plan_editions(game: Game, earlier: Record | None, report: Report, progress: Progress | None) -> list[Edition]:
    """Checks each strictly, and adds what is found to `report`. Raises PnpError at the first with errors."""
    table, editions = game.release, []
    papers = dict.fromkeys(map(parse_paper, table.papers))
    box = bool(game.boxes) if table.box is None else table.box
    for each in _in_each_language(game):
        for paper, ink in product(papers, dict.fromkeys(table.inks)):
            choices = Choices(Setup(paper, table.layout, bleed=parse_length(table.bleed)), ink=ink, box=box)
            review = check(each, home_purpose(each, choices, Selection(), strict=True), progress)
            try:
                if not review.failed:
                    editions.append(_planned(review, choices, earlier))
            except PnpError as error:
                review.report.extend(error.diagnostics)
            report.extend(map(for_a_release, review.diagnostics))
            if review.failed and each is not game and not table.languages:
                message = f'the edition in "{each.language}" stops the release, which has every language of the game'
                hint = f'to leave it out, add languages = ["{game.own_language}"] to [release] in game.toml'
                report.add("unfinished-edition", message, hint=hint)
            report.raise_errors()
    return editions


def for_a_release(found: Diagnostic) -> Diagnostic:
    """A release takes its bleed from its table, and not from an option."""
    hint = "bleed = 2 under [release] gives each card bleed of its own"
    return replace(found, hint=hint) if found.code == "butted-edges" else found


def _in_each_language(game: Game) -> Iterator[Game]:
    """Only in the one that was asked for; or in those of `[release]`; or in its own and all it has translations for."""
    if game.request.lang:
        yield game
        return
    tags = game.release.languages or [game.own_language, *sorted({*game.languages, *_po_languages(game)})]
    for tag in dict.fromkeys(map(language_tag, tags)):
        yield game if tag == game.language else read_game(replace(game.request, lang=tag))


def _po_languages(game: Game) -> Iterator[str]:
    for name in game.files.names("*.po"):
        with suppress(BadValue):
            if po_name(game, tag := language_tag(name.split(".")[-2])) == name:
                yield tag


def _planned(review: Review, choices: Choices, earlier: Record | None) -> Edition:
    game, components = review.game, review.components
    runs = selected_runs(components, Selection())
    parts = [part for part in plan_kit(review, runs, choices, Selection()) if part.pages]
    now = {**saved(components, runs), "cells": public_cells(components.studio, runs)}
    cards = msgspec.convert({"language": game.language, "ink": choices.ink, **now}, Cards)
    update = None
    if earlier and (old := {(c.language, c.ink): c for c in earlier.cards}.get((cards.language, cards.ink))):
        added, removed = compare(components, runs, Baseline(game.id, old.fingerprints))
        changes = differences(game, old.cells, cards.cells, added, removed)
        reprints = card_parts(components, added, choices, "changes", phrase("Changed cards"))
        update = Update([*(change_list(components, changes) if changes else ()), *reprints], changes)
    words = replace(choices, setup=Setup(choices.setup.paper), box=False).words()
    words += [game.language.lower()] if game.original else []
    return Edition("-".join(words), review, choices, parts, cards, update)
