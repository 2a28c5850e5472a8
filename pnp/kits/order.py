"""Orders for a print service: what one holds and whether it may go. `pnp.kits.order_files` writes it.

service = find_service(name, game)
components = lay_out(Studio(game, report, safe=service.safe), paper)
order = plan_order(service, components)      # all that `validate --service` needs
kit = write_order(order, components, stage)  # raises PnpError on any error; the caller publishes the kit
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from pnp.components.whole import Components
from pnp.diagnostics import NOWHERE, PnpError, counted
from pnp.draw.separation import Separation
from pnp.draw.shapes import Face
from pnp.kits.card_images import with_backs
from pnp.kits.order_files import write_order as write_order
from pnp.loading import service as profiles
from pnp.loading.service import Service, size_name
from pnp.model.deck import UNITS, Card, Deck
from pnp.model.game import DOCUMENTS, Game
from pnp.output.press.order import Batch, Order, OrderedCard, OrderedPages, split
from pnp.units import POINT, Size

if TYPE_CHECKING:
    from pnp.draw.shapes import Page

FATAL = frozenset({"overflow", "missing-glyph", "missing-art", "low-resolution", "unsafe-text", "unsupported-art"})
"""Warnings at home that stop an order."""

Wanted = Callable[[str, Card | None], bool]
"""Whether to order a role's card, or with None a role that has no cards."""

_LONGEST_PAGE = 14_400 * POINT
_OTHERS = {"boards": "the boards", "pieces": "the pieces", "reference": "the reference sheet", "rules": "the rulebook"}


def find_service(name: str | PathLike[str], game: Game) -> Service:
    """A bundled service, one in the game's templates/services, or a .toml file. Raises PnpError."""
    return profiles.find_service(str(name), game.folder)


def plan_order(
    service: Service,
    components: Components,
    *,
    icc: str | PathLike[str] | None = None,
    wanted: Wanted = lambda role, card: True,
) -> Order:
    """Lays out what the service makes. Whatever would spoil the order is an error in the studio's report."""
    report = components.studio.report
    press = _press(service, components, icc)
    batches = _batches(service, components, wanted)
    everything = service.profile.components == "all"
    sheets = [each for each in _sheets(service, components) if wanted(each.role, None)] if everything else []
    report.promote(FATAL)
    if not batches and not sheets and not report.failed:
        hint = "--service print-shop takes boards, pieces and documents too" if not everything else "check --only"
        report.error("empty-order", f"there is nothing here for {service.title} to make", NOWHERE, hint)
    game = components.studio.game
    present = {"boards": bool(components.board_ids), "pieces": bool(game.pieces)}
    present |= {role: not game.bare and (game.folder / name).exists() for role, name in DOCUMENTS.items()}
    held = {each.role for each in sheets}
    left_out = {role: words for role, words in _OTHERS.items() if present[role] and role not in held}
    ordered = sum(batch.copies for batch in batches)
    if others := sum(deck.size for deck in game.lists.values()) - ordered:
        left_out["cards"] = f"{counted(others, 'card')} that --only does not pick"
    return Order(service, batches, sheets, left_out, press)


def _press(service: Service, components: Components, icc: str | PathLike[str] | None) -> Separation | None:
    report = components.studio.report
    if service.profile.files != "pdf":
        if icc:
            message = f"{service.title} takes RGB images, so a press profile has no use"
            report.error("bad-icc", message, NOWHERE, "leave out --icc")
        return None
    try:
        if icc:
            return Separation(Path(icc), service.profile.ink_limit)
        return Separation(service.icc, service.profile.ink_limit, service.origin.place("icc"))
    except PnpError as error:
        report.extend(error.diagnostics)
        return None


def _batches(service: Service, components: Components, wanted: Wanted) -> list[Batch]:
    """A batch for each size; a shop that makes every component also keeps the stat blocks apart."""
    groups: dict[tuple[str, Size], list[OrderedCard]] = {}
    for deck in components.studio.game.lists.values():
        role = "stat-blocks" if deck.id == UNITS else "cards"
        chosen = {card for card in deck.cards if wanted(role, card)}
        if chosen and (made := _in_a_size_made(service, components, deck)):
            key = role if service.profile.components == "all" else "cards", service.cut_for(made.card_size)
            groups.setdefault(key, []).extend(with_backs(components, made, chosen))
        elif chosen:
            components.cards(deck)  # Its other faults are still worth hearing of.
    most = max(service.profile.deck_steps, default=None)
    batches = []
    for (role, cut), cards in groups.items():
        sized = [size_name(cut)] if sum(other == role for other, _ in groups) > 1 else []
        runs = split(cards, most) if most else [cards]
        if len(runs) > 1:
            message = f"{service.title} makes up to {most:,} cards a deck, so these go as {len(runs)} orders"
            components.studio.report.note("split-order", message)
        for number, run in enumerate(runs, 1):
            batches.append(Batch(cut, run, "-".join(sized + [str(number)] * (len(runs) > 1)), role))
    return [batch for batch in batches if batch.cards]


def _in_a_size_made(service: Service, components: Components, deck: Deck) -> Deck | None:
    """The deck; or stat blocks laid out afresh on the nearest card; or None, with the error reported."""
    if service.makes(deck.card_size):
        return deck
    game, report = components.studio.game, components.studio.report
    name, size = _nearest(service, deck.card_size)
    if deck.id == UNITS:
        message = f"{service.title} has no {deck.card_size} card, so the stat blocks go as {name} cards"
        report.note("resized", message, game.origin.place(UNITS, "card_size"))
        return replace(deck, card_size=size)
    place = deck.place if game.bare else game.origin.place("decks", deck.id, "card_size")
    report.error(
        "unsupported-size",
        f"the {deck.id} deck is {deck.card_size}, which {service.title} does not make",
        place,
        f"try --card-size {name}; the sizes on offer are {', '.join(service.card_sizes)}",
    )
    return None


def _nearest(service: Service, size: Size) -> tuple[str, Size]:
    """The smallest card on offer that holds `size`, or else the largest, turned as `size` is."""
    offered = sorted(service.card_sizes.items(), key=lambda pair: pair[1].width * pair[1].height)
    roomy = (pair for pair in offered if min(pair[1]) >= min(size) - 1 and max(pair[1]) >= max(size) - 1)
    name, found = next(roomy, offered[-1])
    return name, Size(*sorted(found, reverse=size.width > size.height))


def _sheets(service: Service, components: Components) -> Iterator[OrderedPages]:
    game, report = components.studio.game, components.studio.report
    for board_id, face in components.boards.items():
        if max(service.with_bleed(face.size)) > _LONGEST_PAGE:
            message = f"the board is {face.size}, over the limit of {_LONGEST_PAGE:,.0f} mm for a side of a PDF page"
            report.error("limit", message, game.origin.place("boards", board_id), "make it smaller")
        yield OrderedPages(
            "boards", board_id if len(components.boards) > 1 else "", [face], "single-sided, in one piece"
        )
    if components.pieces:
        from pnp.sheets.pieces import piece_pages

        if pages := components.attempt(lambda: piece_pages(components.studio, components.pieces, components.paper)):
            yield OrderedPages("pieces", "", _faces(pages), "single-sided, on card, to cut and fold by hand")
    for role, pages in components.documents.items():
        how = "single pages in reading order" if len(pages) > 1 else "single-sided"
        yield OrderedPages(role, "", _faces(pages), how)


def _faces(pages: list[Page]) -> list[Face]:
    return [Face(page.size, page.shapes) for page in pages]
