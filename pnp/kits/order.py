"""Orders for a print service: what one holds, and writing it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from pnp.checks.pipeline import Review, role_of
from pnp.checks.service import product_of_deck
from pnp.checks.wording import listed
from pnp.components.whole import Components
from pnp.diagnostics import NOWHERE, PnpError, counted, fault
from pnp.draw.separation import Separation
from pnp.draw.shapes import Face
from pnp.extras import install_command
from pnp.kits.card_images import with_backs
from pnp.kits.editions import edition_folder, max_dpi_words, safe_name
from pnp.kits.home.choices import CARD_THICKNESS, Choices
from pnp.kits.home.selection import Selection
from pnp.kits.manifest import Kit
from pnp.kits.order_files import write_order
from pnp.kits.staging import staged
from pnp.loading.service import Service
from pnp.model.document import DOCUMENTS, document_role
from pnp.output.press.order import Batch, Item, Order, OrderedCard, OrderedPages, split
from pnp.sheets.grid import Setup
from pnp.units import CARD_SIZES, PAPER_SIZES, Size, size_name

if TYPE_CHECKING:
    from pnp.draw.shapes import Page


_OTHERS = {
    "boards": "the boards",
    "pieces": "the pieces",
    "reference": "the reference sheet",
    "box": "the boxes",
    "rules": "the rulebook",
    "document": "the other documents",
}


def require_writer(service: Service) -> None:
    """Raises PnpError if the service takes PDF/X and pikepdf is absent, as it is where it has no wheel."""
    if service.profile.files == "pdf" and find_spec("pikepdf") is None:
        message = f"{service.title} takes PDF/X, which needs the package pikepdf, and that is not installed"
        hint = f"run: {install_command('press')}; on a Mac with Apple silicon, it needs macOS 14 or Python 3.12"
        raise fault("missing-package", message, hint=hint)


def build_order(
    review: Review,
    out: Path,
    choices: Choices,
    selection: Selection,
    icc: str | PathLike[str] | None,
    max_dpi: int | None,
) -> Kit:
    """Writes the order into the edition's folder. Raises PnpError, and writes nothing, if it has a fault."""
    order = plan_order(review, icc)
    review.raise_errors()
    words = [safe_name(order.service.id)]
    if order.sheets and choices.upright != PAPER_SIZES["a4"]:
        words += choices.words()
    if icc is not None:
        words.append(f"icc-{safe_name(Path(icc).stem, 30)}")
    usual = order.service.profile.dpi
    words += max_dpi_words(max_dpi, usual)
    if max_dpi and max_dpi < usual:
        message = f"pictures are reduced to {max_dpi} dpi, and {order.service.title} prints at {usual}"
        review.report.note("resized", message, hint="leave out --max-dpi for the order that you pay for")
    with staged(edition_folder(out, review.game, words, selection.words())) as stage:
        kit = write_order(order, review, stage, usual if max_dpi is None else max_dpi)
        return stage.publish(kit, {"game": review.game.id})


def plan_order(review: Review, icc: str | PathLike[str] | None = None) -> Order:
    """What the service will make of a game that was checked for it. Faults go to the review's report."""
    service, components, report = review.purpose.service, review.components, review.report
    assert service
    press = _press(service, components, icc)
    batches = _batches(service, review)
    everything = service.profile.components == "all"
    sheets = list(_sheets(review)) if everything else []
    items = _items(review, service)
    if not (batches or sheets or items) and not review.failed:
        hint = "--service print-shop takes boards, pieces and documents too" if not everything else "check --only"
        report.error("empty-order", f"there is nothing here for {service.title} to make", NOWHERE, hint)
    game = components.studio.game
    present = {"boards": bool(components.board_ids), "pieces": bool(game.pieces)}
    present |= {role: not game.bare and (game.folder / name).exists() for role, name in DOCUMENTS.items()}
    present["document"] = len(game.document_names) > len(DOCUMENTS)
    present["box"] = bool(game.boxes)
    held = {each.role for each in sheets} | {each.role for each in items}
    left_out = {role: words for role, words in _OTHERS.items() if present[role] and role not in held}
    ordered = sum(batch.copies for batch in batches) + sum(each.copies for each in items if each.role == "card-front")
    if others := sum(deck.printed_size for deck in game.lists.values()) - ordered:
        left_out["cards"] = f"{counted(others, 'card')} that --only does not pick"
    if left_out:
        hint = "pnp build, without --service, makes these for a home printer"
        report.add("left-out", f"this order leaves out {listed(left_out.values())}", hint=hint)
    return Order(service, batches, sheets, left_out, press, items)


def _items(review: Review, service: Service) -> list[Item]:
    if not service.profile.products:
        return []
    from pnp.kits.products import product_items

    return product_items(review, service)


def _press(service: Service, components: Components, icc: str | PathLike[str] | None) -> Separation | None:
    report = components.studio.report
    if service.profile.files != "pdf":
        if icc:
            message = f"{service.title} takes RGB images, so a press profile has no use"
            report.error("bad-icc", message, NOWHERE, "leave out --icc")
        return None
    try:
        if icc:
            return Separation(Path(icc), service.profile.ink_limit, NOWHERE, service.profile.standard)
        return Separation(service.icc, service.profile.ink_limit, service.origin.place("icc"), service.profile.standard)
    except PnpError as error:
        report.extend(error.diagnostics)
        return None


def _batches(service: Service, review: Review) -> list[Batch]:
    """A batch for each size; a shop that makes every component also keeps the stat blocks and each shape apart."""
    groups: dict[tuple[str, Size, str], list[OrderedCard]] = {}
    for deck in (deck for deck in review.decks if not product_of_deck(service, deck)):
        chosen = {card for card in deck.cards if review.purpose.takes(role_of(deck), card)}
        apart, outline = service.profile.components == "all", review.components.layouts[deck].outline
        shape = f"{outline.kind}-{outline.digest[:4]}" if apart and outline else ""
        key = role_of(deck) if apart else "cards", service.cut_for(deck.card_size), shape
        groups.setdefault(key, []).extend(with_backs(review.components, deck, chosen))
    most = max(service.profile.deck_steps, default=None)
    batches = []
    for (role, cut, shape), cards in groups.items():
        sized = _words(cut, shape, groups) if sum(key[0] == role for key in groups) > 1 else []
        runs = split(cards, most) if most else [cards]
        if len(runs) > 1:
            message = f"{service.title} makes up to {most:,} cards a deck, so these go as {len(runs)} orders"
            review.report.note("split-order", message)
        for number, run in enumerate(runs, 1):
            batches.append(Batch(cut, run, "-".join(sized + [str(number)] * (len(runs) > 1)), role))
    return [batch for batch in batches if batch.cards]


def _words(cut: Size, shape: str, groups: Iterable[tuple[str, Size, str]]) -> list[str]:
    """What names a batch's files. An outline's digest is left off unless another of its kind has the same size."""
    if not shape:
        return [size_name(cut, CARD_SIZES, rough=True)]
    kind = shape.partition("-")[0]
    alike = {other for _, size, other in groups if size == cut and other.startswith(kind)}
    return [size_name(cut, CARD_SIZES, rough=True).replace(".", "_"), shape if len(alike) > 1 else kind]


def _sheets(review: Review) -> Iterator[OrderedPages]:
    components, takes = review.components, review.purpose.takes
    for board_id, face in components.boards.items() if takes("boards") else ():
        yield OrderedPages(
            "boards", board_id if len(components.boards) > 1 else "", [face], "single-sided, in one piece"
        )
    if takes("pieces") and components.pieces:
        from pnp.sheets.pieces import piece_sheets

        setup = Setup(components.paper)
        for sheets in components.attempt(lambda: list(piece_sheets(components.studio, components.pieces, setup))):
            part, sides = ("two-sided", "double-sided, flip on long edge") if sheets.backs else ("", "single-sided")
            if sheets.fronts:
                yield OrderedPages("pieces", part, _faces(sheets.pages), f"{sides}, on card, to cut and fold by hand")
    if takes("box") and review.game.boxes:
        from pnp.kits.home.boxes import checked_box_sheets

        if nets := list(checked_box_sheets(components, Selection(), Setup(components.paper), CARD_THICKNESS)):
            how = "single-sided, on card of about 300 g/m², to cut, fold and glue by hand"
            yield OrderedPages("box", "", _faces([net.page for net in nets]), how)
    for name in review.game.document_names:
        if takes(role := document_role(name)) and (pages := components.document(name)):
            copies = review.game.document_table(name).copies
            how = "single pages in reading order" if len(pages) > 1 else "single-sided"
            how += ", to saddle-stitch" * components.is_booklet(name) + f"; {copies} copies" * (copies > 1)
            yield OrderedPages(role, name if role == "document" else "", _faces(pages), how)


def _faces(pages: list[Page]) -> list[Face]:
    return [Face(page.size, page.shapes) for page in pages]
