"""Writes an order's files, and reads each back before any is kept."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from pnp.checks.pipeline import Review
from pnp.components.whole import Components
from pnp.diagnostics import NOWHERE, Place, counted
from pnp.draw.geometry import Matrix, mapped
from pnp.draw.shapes import Face, Page, Shared
from pnp.kits.card_images import CardImages, ImageNames
from pnp.kits.editions import file_name
from pnp.kits.manifest import Kit, KitFile
from pnp.kits.staging import Stage
from pnp.loading.products import Fit
from pnp.model.deck import UNITS
from pnp.output.press.lists import Line, OrderRow, card_rows, order_csv, order_xml
from pnp.output.press.order import Batch, Item, Order, bled_page
from pnp.resources import shown
from pnp.units import CARD_SIZES, INCH, Size, size_name


def write_order(order: Order, review: Review, stage: Stage, max_dpi: int) -> Kit:
    """The kit, written to `stage` and ready to publish. Raises PnpError if the order or any file of it has a fault."""
    from pnp.output.press.note import order_note

    game = review.game
    writer = _Writer(order, review.components, stage, max_dpi)
    if order.press:
        writer.pdfs()
    else:
        writer.images()
    review.raise_errors()
    listed = [
        (file.path.name, file.print) for file in writer.files if file.role in _LISTED and file.path.suffix != ".png"
    ]
    note = order_note(order, game, listed, review.components.studio.credits)
    writer.save("README.txt", "note", "read this first", note.encode())
    decks: dict[str, int] = {}
    for card, _, _ in (each for batch in order.batches for each in batch.cards if each.card.deck != UNITS):
        decks[card.deck] = decks.get(card.deck, 0) + card.count
    for item in (item for item in order.items if item.role == "card-front" and item.table != UNITS):
        decks[item.table] = decks.get(item.table, 0) + item.copies
    return Kit(tuple(writer.files), decks, tuple(review.diagnostics))


_LISTED = frozenset({"cards", "stat-blocks", "boards", "pieces", "reference", "rules", "document", "order", "cut"})


class _Writer:
    def __init__(self, order: Order, components: Components, stage: Stage, max_dpi: int) -> None:
        self.files: list[KitFile] = []
        self._max_dpi = max_dpi
        self._order, self._service, self._stage = order, order.service, stage
        self._game, self._report, self._progress = components.studio.game, components.studio.report, components.progress

    def save(self, name: str, role: str, how: str, data: bytes) -> None:
        self._stage.path(name).write_bytes(data)
        self._list(name, role, None, how)

    def _list(self, name: str, role: str, pages: int | None, how: str) -> None:
        self.files.append(KitFile(self._stage.folder / name, self._game.id, role, pages, how))

    def _fail(self, name: str, faults: Iterable[str]) -> None:
        for found in faults:
            hint = "check the service's profile and any art on that page; if both are sound, this is a fault in pnp"
            message = f"{name} is not fit for {self._service.title}: {found}"
            self._report.error("preflight", message, Place(shown(self._service.path)), hint)

    def pdfs(self) -> None:
        order = self._service.profile.page_order
        sides = "back before front" if order == "back-first" else "front before back"
        for batch in self._order.batches:
            how = f"{self._describe(batch)}; a face a page, {sides}; {self._page_size(batch.cut)}"
            pages = list(self._card_pages(batch))
            self._pdf(batch.role, batch.part, pages, [batch.cut] * 2 * batch.copies, how)
            if self._service.profile.components == "all" and batch.cards[0].front.outline:
                self._cut_line(batch)
        for role, part, faces, how in self._order.sheets:
            pages = [
                bled_page(face.shapes, face.size, face.size, self._service.with_bleed(face.size)) for face in faces
            ]
            self._pdf(role, part, pages, [face.size for face in faces], f"cut to {faces[0].size}; {how}")
        press = self._order.press
        if press and press.held_back:
            self._report.note(
                "ink-limit",
                f"the press profile asks for more than {self._service.profile.ink_limit}% ink in the darkest colours, "
                "so they were held to that",
                NOWHERE,
                "they may print a little lighter; a profile made for this limit avoids it",
            )

    def _cut_line(self, batch: Batch) -> None:
        """A shop needs a shape's outline to make a die, or for its cutting table."""
        from pnp.output.cut_svg import cut_svg

        face, paper = batch.cards[0].front, self._service.with_bleed(batch.cut)
        turn = 90 * ((face.size.width > face.size.height) != (batch.cut.width > batch.cut.height))
        centred = Matrix(e=-face.size.width / 2, f=-face.size.height / 2)
        outline = mapped(face.cut(), centred.then(Matrix.placing(paper.width / 2, paper.height / 2, turn)))
        name = file_name(self._game, "cut", "-".join(filter(None, [batch.role, batch.part])), ".svg")
        how = f"the line to cut along, over each front of {file_name(self._game, batch.role, batch.part)}"
        self.save(name, "cut", how, cut_svg(paper, outline, ()))

    def _card_pages(self, batch: Batch) -> Iterator[Page]:
        paper = self._service.with_bleed(batch.cut)
        made: dict[tuple[Face, bool], Page] = {}
        for card, front, back in batch.cards:
            sides = [(front, False), (back, True)]
            for face, is_back in sides:
                if (face, is_back) not in made:
                    drawn = [Shared(face.shapes)] if is_back or card.count > 1 else face.shapes
                    made[face, is_back] = bled_page(drawn, face.size, batch.cut, paper, back=is_back)
            if self._service.profile.page_order == "back-first":
                sides.reverse()
            yield from [made[side] for side in sides] * card.count

    def _pdf(self, role: str, part: str, pages: Sequence[Page], trims: Sequence[Size], how: str) -> None:
        from pnp.output.pdf import WRITING
        from pnp.output.press.pdfx import write_pdfx
        from pnp.output.press.preflight import check_pdf

        def told(stage: str, done: int, total: int) -> None:
            self._progress(f"Writing {role}" if stage == WRITING else stage, done, total)

        press, name = self._order.press, file_name(self._game, role, part)
        assert press
        # A registered name describes only the profile that the service's file gives.
        own = self._service.icc == press.path
        title = f"{self._game.title}: {role.replace('-', ' ')}"
        path = self._stage.path(name)
        condition = self._service.profile.condition * own
        count = write_pdfx(
            path, pages, title=title, press=press, condition=condition, max_dpi=self._max_dpi, progress=told
        )
        self._fail(name, check_pdf(path, trims, self._service, self._progress))
        self._list(name, role, count, how)

    def images(self) -> None:
        from pnp.output.png_files import Shot, save_pngs
        from pnp.output.press.png_preflight import check_png

        service, profile, names = self._service, self._service.profile, CardImages(self._game, ".png")
        lists: dict[str, tuple[str, list[OrderRow]]] = {}
        for batch in self._order.batches:
            lines = [Line(c, names.distinct_front(c, front), names.back(c, back)) for c, front, back in batch.cards]
            stem, about = "-".join(filter(None, ["order", batch.part])), self._describe(batch)
            step = min((step for step in profile.deck_steps if step >= batch.copies), default=None)
            about += f"; choose the deck size of up to {step} cards" if step else ""
            if profile.order_list == "autofill" and service.is_one_of(batch.cut, [profile.autofill_size]):
                self.save(f"{stem}.xml", "order", f"for MPC Autofill: {about}", order_xml(lines, step, profile.stock))
            product = profile.deck_names.get(
                service.is_one_of(batch.cut, profile.deck_names) or "", size_name(batch.cut, CARD_SIZES, rough=True)
            )
            lists[stem] = f"each card's images and quantity: {about}", card_rows(lines, product)
        products, rows = self._products(names.files)
        if rows:
            about, cards = lists.get("order", ("", []))
            others = f"the product, images and quantity of {'all else' if lists else 'each part'}"
            lists["order"] = "; then ".join(filter(None, [about, others])), cards + rows
        for stem, (about, rows) in lists.items():
            self.save(f"{stem}.csv", "order", about, order_csv(rows))
        shots = []
        for name, (role, face) in names.faces.items():
            cut = self._service.cut_for(face.size)
            pixels = self._service.pixels(cut)
            paper = Size(*(count / profile.dpi * INCH for count in pixels))
            page = bled_page(face.shapes, face.size, cut, paper, back=role == "card-back")
            shots.append(Shot(page, pixels, self._stage.path(name), profile.dpi))
            self._list(name, role, None, f"upload as it is: {pixels[0]} × {pixels[1]} pixels with bleed")
        for name, (role, fit, page) in products.items():
            pixels = fit.product.pixels
            shots.append(Shot(page, pixels, self._stage.path(name), profile.dpi))
            self._list(name, role, None, f"upload to a {fit.name}: {pixels[0]} × {pixels[1]} pixels with bleed")
        save_pngs(shots, None, self._progress, self._max_dpi)
        for shot in shots:
            self._fail(shot.path.name, check_png(shot.path, shot.pixels, profile.dpi))

    def _products(self, names: ImageNames) -> tuple[dict[str, tuple[str, Fit, Page]], list[OrderRow]]:
        """The role, product and page of each image by its file's name, and their rows. Like faces share an image."""
        from pnp.kits.products import product_page

        images: dict[str, tuple[str, Fit, Page]] = {}
        known: dict[tuple[Face, str, bool], str] = {}

        def image(item: Item, face: Face, back: bool) -> str:
            if (key := (face, item.fit.name, back)) not in known:
                role = "card-back" if back and item.role == "card-front" else item.role
                known[key] = names.new(role, item.part, "back" * (back and role == item.role))
                images[known[key]] = role, item.fit, product_page(face, item.fit, self._service.profile.dpi, back)
            return known[key]

        rows = []
        for item in self._order.items:
            front = image(item, item.front, False)
            same = item.back is item.front and not item.fit.turns(item.front.size, item.fit.product.shape)
            back = front if same else image(item, item.back, True) if item.back else ""
            rows.append(OrderRow(item.table, item.name, item.copies, front, back, product=item.fit.name))
        return images, rows

    def _describe(self, batch: Batch) -> str:
        name = size_name(batch.cut, CARD_SIZES, rough=True)
        size = str(batch.cut) if name[0].isdigit() else f"{name} size ({batch.cut})"
        return f"{counted(batch.copies, 'card')}, {size}"

    def _page_size(self, cut: Size) -> str:
        paper = self._service.with_bleed(cut)
        return f"pages of {paper} ({round(paper.width / INCH, 2):g} × {round(paper.height / INCH, 2):g} in)"
