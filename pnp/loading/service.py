"""What a print service asks for, read from a TOML profile."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct

from pnp.diagnostics import BadValue, Place, Report, fault, suggest
from pnp.files import Files, inside
from pnp.loading.products import Count, Fit, Kind, Product
from pnp.loading.toml import convert, read_toml
from pnp.model.flaws import Flaw, Flaws
from pnp.model.game import Origin
from pnp.resources import TEMPLATES, shown
from pnp.units import (
    CARD_SIZES,
    INCH,
    MAX_BLEED,
    SAME_SIZE,
    Pixels,
    Size,
    parse_length,
    parse_size,
    pixels_at,
    size_among,
)

BUNDLED = TEMPLATES / "services"

Standard = Literal["PDF/X-1a", "PDF/X-4"]


class Profile(Struct, frozen=True, forbid_unknown_fields=True):
    """The keys of a service's TOML file."""

    title: str
    """The service's name."""
    sources: tuple[str, ...]
    """Where its figures come from."""
    date: str
    """When the figures were taken from the sources."""
    files: Literal["pdf", "png"]
    """What it takes."""
    bleed: str | float
    """How far art reaches past the cut, up to 6 mm."""
    safe: str | float
    """How far text keeps inside the cut."""
    dpi: Annotated[int, Meta(ge=72, le=1200)] = 300
    """Of PNGs, and what pictures are reduced to."""
    components: Literal["cards", "all"] = "cards"
    """For PDFs: whether it makes more than cards."""
    card_sizes: tuple[str, ...] = ()
    """Empty where the service cuts any size."""
    confirmed_sizes: tuple[str, ...] | None = None
    """Where only some of those are known to be right; any other gets a note."""
    deck_names: dict[str, str] = {}
    """What the service calls the deck of each card size."""
    products: dict[str, Product] = {}
    """For orders of images: boards, mats, tiles, chits and booklets, by name."""
    pixels: dict[str, tuple[Count, Count]] = {}
    """Image sizes that are not the card and its bleed."""
    page_order: Literal["front-first", "back-first"] = "front-first"
    """For PDFs: which face of a card comes first."""
    standard: Standard = "PDF/X-1a"
    """For PDFs."""
    icc: str = "swop-240.icc"
    """For PDFs: a CMYK profile beside this file, or a bundled one."""
    condition: str = ""
    """The registered name of the printing condition that `icc` describes."""
    ink_limit: Annotated[int, Meta(ge=100, le=400)] = 240
    """For PDFs: the most ink at any spot, in per cent."""
    order_list: Literal["csv", "autofill"] = "csv"
    """For PNGs: autofill adds the XML list of MPC Autofill."""
    autofill_size: str = "euro-poker"
    """The one card size that the XML list can order."""
    deck_steps: tuple[Count, ...] = ()
    """The deck sizes on sale."""
    stock: str = ""
    """The card stock to choose."""
    instructions: tuple[str, ...] = ()
    """Lines for the order's note."""

    def __post_init__(self) -> None:
        flaws = Flaws()
        with flaws.at("bleed"):
            if not 0 <= parse_length(self.bleed) <= MAX_BLEED:
                raise BadValue(f"bleed must be 0 to {MAX_BLEED:g} mm", "backgrounds reach no further past the cut")
        with flaws.at("safe"):
            if not 0 <= parse_length(self.safe) <= 20:
                raise BadValue("safe must be 0 to 20 mm", "it is how far text keeps inside the cut")
        if self.files == "png" and self.components == "all":
            message = "only PDF orders hold all components"
            flaws.add(message, 'write components = "cards", or files = "pdf"', "components")
        if self.files == "png" and self.standard != "PDF/X-1a":
            flaws.add(f"only PDF orders can be {self.standard}", 'write files = "pdf", or leave it out', "standard")
        for index, name in enumerate(self.card_sizes):
            with flaws.at("card_sizes", index):
                parse_size(name, CARD_SIZES)
        named = {"confirmed_sizes": self.confirmed_sizes or (), "deck_names": self.deck_names}
        for key, names in (*named.items(), ("autofill_size", [self.autofill_size])):
            with flaws.at(key):
                for name in names:
                    parse_size(name, CARD_SIZES)
        if self.products and self.files != "png":
            flaws.add("only orders of images have products", 'write files = "png", or leave them out', "products")
        for name, pixels in self.pixels.items():
            with flaws.at("pixels", name):
                self._check_pixels(name, pixels)
        flaws.raise_any()

    def _check_pixels(self, name: str, pixels: tuple[int, int]) -> None:
        sides = zip(parse_size(name, CARD_SIZES), pixels, strict=True)
        if not all(-SAME_SIZE <= count / self.dpi * INCH - side <= 2 * MAX_BLEED for side, count in sides):
            raise Flaw(
                f"{pixels[0]} × {pixels[1]} pixels at {self.dpi} dpi do not suit a {name} card",
                f"give the width and height of the card with up to {MAX_BLEED:g} mm of bleed all round",
                uses="dpi",
            )


@dataclass(frozen=True)
class Service:
    id: str
    """As it was asked for, which names the folder of an order."""
    path: Path
    profile: Profile
    origin: Origin

    @property
    def title(self) -> str:
        return self.profile.title

    @property
    def bleed(self) -> float:
        return parse_length(self.profile.bleed)

    @property
    def safe(self) -> float:
        return parse_length(self.profile.safe)

    @property
    def card_sizes(self) -> dict[str, Size]:
        return {name: parse_size(name, CARD_SIZES) for name in self.profile.card_sizes}

    @property
    def icc(self) -> Path:
        """The press profile: beside the service's file, or else a bundled one."""
        place = self.origin.place("icc")
        own = inside(self.path.parent, self.profile.icc, place)
        bundled = inside(BUNDLED, self.profile.icc, place)
        return bundled if bundled.is_file() and not own.is_file() else own

    def fits(self, *kinds: Kind) -> list[Fit]:
        """Its products of some kinds, those of the first kind first."""
        products = [pair for kind in kinds for pair in self.profile.products.items() if pair[1].kind == kind]
        return [Fit.of(name, product, self.profile.dpi, self.bleed) for name, product in products]

    def fit_for(self, use: str) -> Fit | None:
        """The product that takes "pieces", the "reference" or the "rules" by default."""
        return next((fit for fit in self.fits("mat", "board", "booklet") if fit.product.use == use), None)

    def takes(self, role: str) -> bool:
        """Whether it makes the components of a role that has no cards."""
        if role in ("boards", "pieces") and self.profile.products:
            return True
        return self.profile.components == "all" or self.fit_for(role) is not None

    def is_one_of(self, size: Size, names: Iterable[str]) -> str | None:
        """Which of some card sizes `size` is, either way up."""
        named = {name: parse_size(name, CARD_SIZES) for name in names}
        return _among(size, named) or _among(size.turned(), named)

    def makes(self, size: Size) -> bool:
        return not self.profile.card_sizes or any(_among(way, self.card_sizes) for way in (size, size.turned()))

    def cut_for(self, size: Size) -> Size:
        """The size that a card is cut to: its own, or turned where the service lists it that way up."""
        listed = self.card_sizes
        name = _among(size, listed) or _among(size.turned(), listed)
        return listed[name] if name else size

    def pixels(self, cut: Size) -> Pixels:
        """The image size for a card, bleed included."""
        own = _among(cut, {name: parse_size(name, CARD_SIZES) for name in self.profile.pixels})
        return self.profile.pixels[own] if own else pixels_at(self.with_bleed(cut), self.profile.dpi)

    def with_bleed(self, cut: Size) -> Size:
        return Size(cut.width + 2 * self.bleed, cut.height + 2 * self.bleed)


def _among(size: Size, named: dict[str, Size]) -> str | None:
    return size_among(size, named, SAME_SIZE)


def find_service(name: str, files: Files) -> Service:
    """A profile by its path, or by name from the game's templates/services or the bundled ones. Raises PnpError."""
    if name.lower().endswith(".toml"):
        return _read(files, files.admit(Path(name)), Path(name).name.removesuffix(".toml"))
    homes = {BUNDLED: "*.toml", files.folder: "templates/services/*.toml"}
    known = {Path(file).stem.lower(): (home, file) for home in homes for file in files.names(homes[home], home)}
    if name.lower() not in known:
        hint = f"{suggest(name, known)} (or give the path of a .toml profile of your own)"
        raise fault("unknown-service", f'there is no print service "{name}"', hint=hint)
    home, file = known[name.lower()]
    files.path(file, Place(shown(home / file)), home)
    return _read(files, home / file, name)


def _read(files: Files, path: Path, name: str) -> Service:
    table, origin = read_toml(files, path)
    report = Report()
    profile = convert(table, Profile, origin, (), report)
    report.raise_errors()
    assert profile is not None
    return Service(name, path, profile, origin)
